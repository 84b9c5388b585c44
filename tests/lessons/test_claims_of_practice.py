"""What regression, scaling, metrics and when-not-to say, against independent answers."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core.generators import two_clouds
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.staging import BLUE, RED, asking
from knn_playground.lessons.when_not_to import Clinic, scores

ROAD = np.linspace(0, 76, 1521)[:, None]


def test_a_plain_mean_of_three_stops_short_of_the_coldest_station(opened):
    step = opened("regression", 1, asking(74, 74))
    theirs = KNeighborsRegressor(3).fit(*step.data).predict([(74, 74)])[0]
    assert theirs == np.sort(step.data[1])[:3].mean() == 12
    assert (step.shown.headline, step.facts["coldest"]) == ("(9 + 13 + 14) ÷ 3 = 12.0\xa0°C", "9°")


def test_larger_k_means_fewer_steps(opened):
    curves = [
        opened("regression", 2, {"model.k": k}).look.fitted.predict(ROAD) for k in range(1, 11)
    ]
    jumps = [int((np.abs(np.diff(curve)) > 1e-9).sum()) for curve in curves]
    assert jumps == list(range(9, -1, -1))


def test_weights_leave_only_smaller_jumps(opened):
    plain = opened("regression", 3)
    steps, slopes = (np.abs(np.diff(s.look.fitted.predict(ROAD))) for s in (plain, plain.solved()))
    assert 0.2 < slopes.max() < steps.max()
    assert slopes[slopes > 0.1].sum() < steps.sum() / 2


@pytest.mark.parametrize("weighted", [False, True])
def test_no_estimate_follows_the_trend_below_the_coldest_reading(opened, weighted):
    step = opened("regression", 4, {"model.weighted": weighted})
    far = np.array([[100], [120], [1000]])
    assert len(set(map(tuple, step.look.fitted.model.kneighbors(far)[1]))) == 1
    assert step.look.fitted.predict(far).min() >= step.data[1].min() == 8.5
    assert step.facts == {"last": "70", "coldest": "8.5\xa0°C"}
    assert step.solved().shown.headline.endswith("The trend says −2.5\xa0°C.")


def test_unscaled_cleanliness_changes_nothing(opened):
    steps = [opened("scaling", 1, asking(90_000, cleanliness)) for cleanliness in range(1, 11)]
    assert len({tuple(step.look.working.rows) for step in steps}) == 1
    spans = {"Income": "from 20,000 to 200,000", "Cleanliness": "from 1 to 10"}
    assert steps[8].facts.items() >= {"winner": "Clashed", **spans}.items()
    assert steps[8].charts[1].layers[0].texts == ["> 99.9%", "< 0.1%"]


@pytest.mark.parametrize(
    ("scale", "scaler"), [("standard", StandardScaler), ("minmax", MinMaxScaler)]
)
def test_scaled_neighbors_shares_and_rates_are_scikit_learns(opened, scale, scaler):
    step = opened("scaling", 3, {"model.scale": scale})
    X, y = step.data
    scaled = scaler().fit(X).transform
    squares = (scaled(X) - scaled([(90_000, 9)])) ** 2
    rows = np.argsort(squares.sum(axis=1))[:3]
    assert step.look.working.rows.tolist() == rows.tolist()
    assert (y[rows] == BLUE).all()
    shares = squares[rows].sum(axis=0) / squares[rows].sum()
    assert step.charts[1].layers[0].values == pytest.approx(shares)
    income, cleanliness = np.diff(scaled([(0, 0), (1, 1)]), axis=0)[0]
    assert step.facts["rate"] == f"{cleanliness / income:,.0f}"


def test_scaling_takes_the_penguins_from_298_to_336(opened):
    raw = opened("scaling", 4)
    assert raw.solved().facts == {"all": 342, "right": 336, "unscaled": 298}
    assert raw.charts[0].layers[0].values[-1] > 0.95  # body mass


@pytest.mark.parametrize("p", [1, 1.5, 2, 10])
def test_the_formula_gives_the_distance_shown(opened, p):
    step = opened("metrics", 1, {"model.p": p})
    by_formula = eval(step.visit.step.code, {"diff": np.array([3, -4]), "p": p})
    assert step.facts == {
        "blocks": "7",
        "line": "5",
        "larger": "4",
        "p": str(p),
        "distance": f"{by_formula:.3g}",
    }


def test_three_metrics_give_three_answers(opened):
    step = opened("metrics", 2).solved()
    names = step.look.workspace.source.classes
    metrics = "euclidean", "cityblock", "cosine"
    theirs = [names[cdist([step.look.working.point], step.data[0], m).argmin()] for m in metrics]
    assert [chart.title.split(": ")[1] for chart in step.charts] == theirs
    assert len(set(theirs)) == 3


def test_copies_sway_euclidean_and_never_cosine(opened):
    tables = [opened("metrics", 3, {knob("copies"): n}).charts[0].rows for n in range(1, 9)]
    assert (tables[0][0][2], tables[-1][0][2]) == ("Politics", "Sport")
    assert {rows[1] for rows in tables} == {("Cosine", "0.001", "Sport")}


def test_manhattan_forgives_a_gap_between_the_circle_and_the_diamond(opened):
    for gap in (2.7, 2.9, 3.9, 4.1):
        assert opened("metrics", 4, {knob("gap"): gap}).visit.met == (np.hypot(2, 2) < gap < 4)
    steady = [np.full(features, 2) for features in (2, 3, 10)]
    ranges = [np.linalg.norm(gaps, 1) - np.linalg.norm(gaps) for gaps in steady]
    assert ranges == sorted(ranges)


def test_accuracy_rises_as_recall_falls(opened):
    step = opened("when-not-to", 1).solved()
    accuracy, recall = (line.y for line in step.charts[0].layers[:2])
    assert (np.diff(accuracy) > 0).all() and (np.diff(recall) < 0).all()
    Q, truth = two_clouds(3000, 0.2, 1.5, seed=2)
    said = KNeighborsClassifier(15).fit(*two_clouds(400, 0.2, 1.5)).predict(Q)
    assert (accuracy[6], recall[6]) == (accuracy_score(truth, said), recall_score(truth, said))


def test_separated_classes_are_fine_until_k_is_large():
    assert scores(Clinic(95, 6, 15, balanced=False))[1] > 0.95
    assert scores(Clinic(95, 6, 45, balanced=False))[1] == 0


def test_balanced_votes_trade_accuracy_for_recall(opened):
    plain = opened("when-not-to", 3)
    before, after = (step.charts[0].layers[0].values for step in (plain, plain.solved()))
    assert after[0] < before[0] and after[1] > before[1] + 0.5
    assert [plain.facts[name] for name in ("well", "sick", "ratio")] == [380, 20, "19"]


def test_a_far_query_gets_a_unanimous_vote(opened):
    step = opened("when-not-to", 4).solved()
    (X, y), query = step.data, [step.look.working.point]
    assert KNeighborsClassifier(5).fit(X, y).predict_proba(query)[0, RED] == 0
    usual = np.median(np.sort(cdist(X, X))[:, 1])
    assert step.facts["times"] == f"{cdist(query, X).min() / usual:.0f}"


def test_shuffled_labels_keep_the_explanation_and_lose_the_accuracy(opened):
    real = opened("when-not-to", 5)
    shuffled = real.solved()
    for step, low, high in ((real, 0.85, 1), (shuffled, 0.4, 0.6)):
        accuracy = cross_val_score(KNeighborsClassifier(5), *step.data, cv=LeaveOneOut()).mean()
        assert step.facts["accuracy"] == f"{accuracy:.0%}"
        assert low <= accuracy <= high
        assert [row[0] for row in step.charts[0].rows].count(step.facts["winner"]) >= 4
