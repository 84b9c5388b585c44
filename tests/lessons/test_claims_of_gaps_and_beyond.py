"""What `gaps-and-categories` and `beyond-voting` say, against scikit-learn, pandas and sums."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.impute import KNNImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from knn_core.datasets import load
from knn_core.generators import generate
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.staging import asking
from knn_playground.lessons.support import (
    anomaly_views,
    category_views,
    condensing_views,
    gap_views,
    rating_views,
)

GAPS, BEYOND = "gaps-and-categories", "beyond-voting"


@pytest.mark.parametrize("missing", gap_views.PERCENTS)
def test_the_rows_left_are_those_that_pandas_keeps(opened, missing):
    step, gaps = opened(GAPS, 1, {knob("missing"): missing}), gap_views.hidden(missing)
    left = len(pd.DataFrame(load("penguins").X).mask(gaps).dropna())
    assert (step.facts["all"], step.facts["left"]) == (342, left)
    assert gaps.mean() == pytest.approx(missing / 100, abs=0.02)
    assert step.visit.met == (left <= 171)


def test_each_birds_donors_are_the_nearest_and_usually_beat_the_mean(opened):
    X, wins = gap_views.few_penguins()[0], []
    for row, (flipper, mass) in enumerate(X):
        step, others = opened(GAPS, 2, {"selected.row": row}), np.delete(X, row, axis=0)
        filled = others[np.argsort(abs(others[:, 0] - flipper), kind="stable")[:3], 1].mean()
        mean = others[:, 1].mean()
        assert (step.facts["filled"], step.facts["mean"]) == (f"{filled:,.0f}", f"{mean:,.0f}")
        assert step.visit.met == (abs(mean - mass) < abs(filled - mass))
        assert not step.visit.met or abs(mass - mean) < X[:, 1].std()  # "of about average mass"
        wins.append(step.visit.met)
    assert 0 < np.mean(wins) < 0.3


def test_the_errors_of_filling_are_scikit_learns(opened):
    training, test = gap_views.halves()
    holed, scaler = np.where(np.arange(4) == 2, np.nan, test), StandardScaler().fit(training)
    scaled = KNNImputer().fit(scaler.transform(training)).transform(scaler.transform(holed))
    guesses = {
        "mean": training[:, 2].mean(),
        "raw": KNNImputer().fit(training).transform(holed)[:, 2],
        "scaled": scaler.inverse_transform(scaled)[:, 2],
    }
    errors = {name: np.sqrt(np.mean((each - test[:, 2]) ** 2)) for name, each in guesses.items()}
    assert opened(GAPS, 3).facts == {name: f"{each:.1f} mm" for name, each in errors.items()}
    assert errors["scaled"] < errors["raw"] < errors["mean"]
    assert training.var(axis=0)[3] > 0.999 * training.var(axis=0).sum()  # the hint on grams


def test_only_numbered_categories_make_the_order_matter(opened):
    trips = pd.DataFrame(
        [*category_views.TRIPS, (*category_views.NEW_TRIP, None)], columns=[*"wke"]
    )

    def answer(codes):
        X = np.column_stack([trips.k, codes])
        return ["Late", "On time"][
            int(KNeighborsClassifier().fit(X[:-1], trips.e[:-1]).predict(X[-1:])[0])
        ]

    orders = category_views.ORDERS
    numbered = [answer(trips.w.map(order.split(", ").index)) for order in orders]
    assert len(set(numbered)) == 2
    for order, expected in zip(orders, numbered, strict=True):
        assert opened(GAPS, 4, {knob("order"): order}).facts["winner"] == expected.lower()
    step = opened(GAPS, 5)
    assert [row[0] for row in step.charts[1].rows] == numbered
    assert {row[0] for row in step.solved().charts[1].rows} == {answer(pd.get_dummies(trips.w))}
    assert [mark.get("text") for mark in step.solved().shown.marks].count("1.41") == 3


def test_an_anomaly_score_is_the_fifth_distance(opened):
    X = anomaly_views.readings(False)
    highest = np.sort(cdist(X, X))[:, 5].max()
    for at in np.random.RandomState(0).uniform(-4.5, 4.5, (40, 2)):
        step, score = opened(BEYOND, 1, asking(*at)), np.sort(cdist([at], X))[0, 4]
        assert float(step.facts["score"]) == pytest.approx(score, abs=0.005)
        assert (step.visit.met or bool(step.visit.hint)) == (score > highest)
        if step.visit.met:  # "Each sensor alone looks normal here"
            assert ((X.min(axis=0) < at) & (at < X.max(axis=0))).all()
    assert step.facts["highest"] == f"{highest:.2f}"


@pytest.mark.parametrize("k", range(1, 11))
def test_three_faults_need_three_neighbors(opened, k):
    X, step = anomaly_views.readings(True), opened(BEYOND, 2, {"model.k": k})
    found = (np.argsort(-np.sort(cdist(X, X))[:, k])[:3] >= 80).sum()
    assert step.shown.headline.startswith(f"{found} of")
    assert step.visit.met == (k >= 3) == (found == 3)


def test_predicted_stars_are_the_mean_of_the_two_nearest_who_saw_the_film(opened):
    users = rating_views.RATINGS[:7]
    for stars in itertools.product((1, 3, 5), (1, 2, 5), (1, 4, 5)):
        step = opened(BEYOND, 3, dict(zip(map(knob, rating_views.RATED), stars, strict=True)))
        (table, chart), squares = step.charts, ((users[:, :3] - stars) ** 2).mean(axis=1)
        nearest = users[np.argsort(squares, kind="stable"), 3:]
        expected = [film[~np.isnan(film)][:2].mean() for film in nearest.T]
        assert chart.layers[0].values.tolist() == expected
        assert [row[-1] for row in table.rows[1:]] == [f"{each**0.5:.1f}" for each in squares]
        for film, mean in enumerate(expected, 4):
            used = [int(row[film][1]) for row in table.rows if row[film].startswith("[")]
            assert (len(used), np.mean(used)) == (2, mean)


def test_two_new_users_change_the_recommendation(opened):
    steps = [opened(BEYOND, 4, {knob("common"): least}) for least in (1, 2, 3)]
    assert [step.facts["best"] for step in steps] == ["Love", "Space", "Space"]
    assert opened(BEYOND, 3).facts["best"] == "Space"
    assert [row[-1] for row in steps[0].charts[0].rows[-2:]] == ["0.0", "0.0"]


def test_the_kept_points_score_as_in_scikit_learn(opened):
    def score(step, noise, size=2000, seed=2):
        return (
            KNeighborsClassifier(1)
            .fit(*step.data)
            .score(*generate("moons", size, noise, seed=seed))
        )

    last = opened(BEYOND, 5).solved()
    for count in range(2, last.facts["count"] + 1):
        step = opened(BEYOND, 5, {knob("kept"): count})
        wrong = round(200 * (1 - score(step, condensing_views.CLEAN, 200, 1)))
        assert step.shown.headline == f"{count} points kept. They get {wrong} of the 200 wrong."
    assert (wrong, last.facts["now"]) == (0, f"{score(last, condensing_views.CLEAN):.1%}")
    steps = [opened(BEYOND, 6, {knob("method"): each}) for each in condensing_views.METHODS]
    everything, condensed, edited = scores = [score(step, condensing_views.NOISY) for step in steps]
    assert [step.facts["now"] for step in steps] == [f"{each:.1%}" for each in scores]
    assert condensed < everything < edited
