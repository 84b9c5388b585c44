"""What `other-models` and `thresholds` say, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from knn_core.dimensions import add_noise_columns
from knn_core.generators import generate
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.staging import answers_across, asking
from knn_playground.lessons.support import cluster_views, rival_views, threshold_views

MODELS, THRESHOLDS = "other-models", "thresholds"
TRAINING, (NEW, SICK) = threshold_views.patients(), threshold_views.patients(2000, seed=2)


def line():
    return LogisticRegression(C=1e12, tol=1e-10, max_iter=1000)


def shares(k, Q=NEW):
    return KNeighborsClassifier(k).fit(*TRAINING).predict_proba(Q)[:, 1].round(9)


def test_the_dashed_line_is_the_boundary_and_only_knn_makes_an_island(opened):
    first = opened(MODELS, 1)
    for step, knn in ((first, 0), (first.solved(), 1)):
        model, drawn = line().fit(*step.data), step.shown.marks[0]
        ends = np.column_stack([drawn["x"][:2], drawn["y"][:2]])
        assert abs(model.decision_function(ends) / np.linalg.norm(model.coef_)).max() < 0.1
        assert model.predict([rival_views.SPOT]) == 0
        assert KNeighborsClassifier(3).fit(*step.data).predict([rival_views.SPOT]) == knn


def test_no_k_beats_the_line_on_two_long_clouds(opened):
    step, test = opened(MODELS, 2).solved(), rival_views.long_clouds(1000, 999)
    samples = [rival_views.long_clouds(30, seed) for seed in range(1, 21)]
    for name, model in {"knn": KNeighborsClassifier(step.look.k), "line": line()}.items():
        error = np.mean([1 - model.fit(*sample).score(*test) for sample in samples])
        # Where a line separates a sample, no one line is the best.
        assert float(step.facts[name][:-1]) == pytest.approx(100 * error, abs=0.2)
    assert min(step.charts[2].layers[0].y) > error + 0.03


@pytest.mark.parametrize("shape", rival_views.SHAPES)
def test_the_four_scores_and_maps_are_scikit_learns(opened, shape):
    step, test = opened(MODELS, 3, {"data.name": shape}), generate(shape, 1000, 0.2, seed=999)
    tree = DecisionTreeClassifier(max_depth=4, random_state=0)
    models = KNeighborsClassifier(), line(), QuadraticDiscriminantAnalysis(), tree
    for model, chart in zip(models, step.charts, strict=True):
        near = 2 if model is tree else 0.6  # equally good cuts are chosen at random there
        score = 100 * model.fit(*step.data).score(*test)
        assert float(chart.title.split()[-1][:-1]) == pytest.approx(score, abs=near)
    for model, chart in zip(models[1:3], step.charts[1:3], strict=True):
        assert np.mean(chart.answers == answers_across(chart.box, model.predict)) > 0.995
    assert step.visit.met == (shape == "spirals")
    assert ("another model" in step.goal) == (shape in ("circles", "xor"))


def test_useless_columns_hurt_knn_more_than_the_line(opened):
    X, y = generate("moons", 1200, 0.2)
    for count in rival_views.COLUMNS:
        step, wide = opened(MODELS, 4, {knob("columns"): count}), add_noise_columns(X, count)
        models = make_pipeline(StandardScaler(), KNeighborsClassifier()), line()
        knn, straight = (m.fit(wide[:200], y[:200]).score(wide[200:], y[200:]) for m in models)
        assert step.facts["knn"] == f"{knn:.0%}"
        # With 50 columns a line separates the rows, and no one line is the best.
        near = 3 if count == 50 else 0.6
        assert float(step.facts["line"][:-1]) == pytest.approx(100 * straight, abs=near)
        assert step.visit.met == (straight > knn) == (count >= 10)


def test_k_means_ends_as_scikit_learns_and_ignores_the_labels(opened):
    theirs = KMeans(2, init=cluster_views.STARTS, n_init=1, tol=0)
    inertia = theirs.fit(opened(MODELS, 1).data[0]).inertia_
    assert opened(MODELS, 5).solved().facts["last"] == f"{inertia:.0f}"
    step = opened(MODELS, 6)
    (X, y), shuffled = step.data, step.solved()
    assert pd.crosstab(theirs.fit(X).labels_, y).min(axis=None) > 10  # it cuts both moons
    assert (y != shuffled.data[1]).any()
    for chart in (step.charts[1], shuffled.charts[1]):
        assert np.array_equal(chart.answers - 2, answers_across(chart.box, theirs.predict))


def test_the_share_is_predict_proba(opened):
    places = np.random.RandomState(0).uniform(-2, 3, (20, 2))
    for at, share in zip(places, shares(15, places), strict=True):
        step = opened(THRESHOLDS, 1, asking(*at))
        assert (step.facts["share"], step.visit.met) == (f"{share:.0%}", 0.3 <= share < 0.5)
    assert TRAINING[1].mean() == SICK.mean() == 0.2


@pytest.mark.parametrize("k", [1, 3, 15, 200])
def test_calibration_compares_each_groups_share_with_its_truth(opened, k):
    step, rows = (
        opened(THRESHOLDS, 2, {"model.k": k}),
        pd.DataFrame({"said": shares(k), "true": SICK}),
    )
    means = rows.groupby(np.digitize(rows.said, [0.2, 0.4, 0.6, 0.8])).transform("mean")
    assert step.facts["off"] == f"{100 * (means.said - means.true).abs().mean():.1f}"
    assert step.facts["sure"] == f"{metrics.precision_score(SICK, shares(1)):.0%}"
    assert bool(step.visit.hint) == (rows.said.max() < 0.5)


def test_every_threshold_gives_scikit_learns_matrix_rates_and_cost(opened):
    given, costs = shares(15), {}
    for threshold in threshold_views.PERCENTS:
        step, called = (
            opened(THRESHOLDS, 6, {knob("threshold"): threshold}),
            given >= threshold / 100,
        )
        tn, fp, fn, tp = metrics.confusion_matrix(SICK, called).ravel()
        cells = [cell for row in step.charts[-1].rows for cell in row[1:]]
        assert cells == [f"TP {tp:,}", f"FN {fn:,}", f"FP {fp:,}", f"TN {tn:,}"]
        for name, rate in {
            "recall": tp / 400,
            "precision": tp / (tp + fp),
            "rate": fp / 1600,
        }.items():
            assert step.facts[name] == f"{rate:.1%}"
        assert step.facts["needed"] == -(-15 * threshold // 100)
        assert step.facts["total"] == f"{5 * fn + fp:,}"
        costs[threshold] = 5 * fn + fp
    best = opened(THRESHOLDS, 6).solved()
    assert (best.look.knob("threshold"), best.facts["rule"]) == (min(costs, key=costs.get), "17%")


def test_the_curves_and_the_map_are_scikit_learns(opened):
    step, given = opened(THRESHOLDS, 4).solved(), shares(15)
    across, up, _ = metrics.roc_curve(SICK, given, drop_intermediate=False)
    curve, regions = step.charts[0].layers[2], step.charts[1]
    np.testing.assert_allclose([curve.x, curve.y], [across, up])
    assert (
        step.facts["auc"]
        == f"{np.mean(np.sign(given[SICK == 1, None] - given[SICK == 0]) + 1) / 2:.2f}"
    )
    called = answers_across(regions.box, lambda Q: shares(15, Q) >= 0.25)
    assert np.mean(regions.answers == called) > 0.999
    precision, recall, _ = metrics.precision_recall_curve(SICK, given)
    curve = opened(THRESHOLDS, 5).charts[0].layers[1]
    np.testing.assert_allclose([curve.x, curve.y], [recall[-2::-1], precision[-2::-1]])
