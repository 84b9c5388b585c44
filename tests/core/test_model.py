"""The rules of the classifier and the regressor, against hand sums, fractions and scikit-learn."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import METRICS, KNNClassifier, KNNRegressor, decision_map, error_by_k, fit_scaler
from knn_core.distances import Metric
from knn_core.pca_models import PCAClassifier, PCARegressor
from tests.core.samples import sample

SCALERS = {None: None, "standard": StandardScaler, "minmax": MinMaxScaler}
LINE = [[2, 0], [500, 0], [3, 0], [4, 0]]
COLORS = ["blue", "blue", "red", "red"]


@pytest.mark.parametrize(
    ("metric", "weights", "scale"), list(product(METRICS, ["uniform", "distance"], SCALERS))
)
def test_agrees_with_scikit_learn(metric, weights, scale):
    for n_features, k in ((2, 4), (3, 1), (12, 9)):
        rows, labels = sample("clusters", 230, n_features, 3)
        rows[:, 0] *= 40
        X, y, Q, truth = rows[:150], labels[:150], rows[150:], labels[150:]
        scaled = SCALERS[scale]().fit(X).transform if scale else np.asarray
        settings = {"weights": weights, "metric": metric, "p": 3 if metric == "minkowski" else 2}
        ours = KNNClassifier(k, **settings, ties="lowest", scale=scale).fit(X, y)
        theirs = KNeighborsClassifier(k, **settings).fit(scaled(X), y)
        (distances, indices), expected = ours.kneighbors(Q), theirs.kneighbors(scaled(Q))
        assert np.array_equal(indices, expected[1])
        assert np.allclose(distances, expected[0], rtol=1e-9, atol=1e-15)
        assert np.array_equal(ours.predict(Q), theirs.predict(scaled(Q)))
        assert np.allclose(ours.predict_proba(Q), theirs.predict_proba(scaled(Q)), atol=1e-5)
        assert ours.score(Q, truth) == theirs.score(scaled(Q), truth)
        ours = KNNRegressor(k, **settings, scale=scale).fit(X, X[:, 1])
        theirs = KNeighborsRegressor(k, **settings).fit(scaled(X), X[:, 1])
        assert np.allclose(ours.predict(Q), theirs.predict(scaled(Q)), atol=1e-5)
        assert ours.score(Q, Q[:, 1]) == pytest.approx(theirs.score(scaled(Q), Q[:, 1]))


@pytest.mark.parametrize(
    ("p", "ties", "balanced", "scale"),
    list(product([1, 2, 3, np.inf], ["nearest", "lowest"], [False, True], SCALERS)),
)
def test_ties_agree_with_exact_arithmetic(p, ties, balanced, scale):
    random = np.random.RandomState(1)
    column = random.randint(11, size=40)
    X, y = np.column_stack([column, random.permutation(column)]), random.randint(3, size=40)
    Q, sizes = random.randint(11, size=(30, 2)), Counter(y)
    model = KNNClassifier(6, "uniform", "minkowski", p, ties, scale, balanced).fit(X, y)
    for query, found, predicted in zip(Q, model.kneighbors(Q)[1], model.predict(Q), strict=True):
        differences = np.abs(X - query)  # both columns have one spread, so scaling changes no order
        lengths = differences.max(axis=1) if p == np.inf else (differences**p).sum(axis=1)
        nearest = sorted(range(40), key=lambda row: (lengths[row], row))[:6]
        votes = Counter(y[nearest])
        totals = {c: Fraction(votes[c], sizes[c] if balanced else 1) for c in votes}
        tied = [c for c in totals if totals[c] == max(totals.values())]
        assert found.tolist() == nearest
        assert predicted == (tied[0] if ties == "nearest" else min(tied))
        assert model.explain(query).tied.tolist() == sorted(tied)


def test_worked_example():
    plain = KNNClassifier(4).fit(LINE, COLORS).explain([0, 0])
    assert (plain.prediction, plain.tie_rule, plain.tally.tolist()) == ("blue", "nearest", [2, 2])
    assert (plain.left_out, plain.left_out_distance, plain.equal_at_cutoff) == (None, None, False)
    weighted = KNNClassifier(4, "distance").fit(LINE, COLORS).explain([0, 0])
    assert (weighted.prediction, weighted.winner, weighted.tie_rule) == ("red", 1, None)
    assert weighted.tally == pytest.approx([1 / 2 + 1 / 500, 1 / 3 + 1 / 4])
    assert weighted.indices.tolist() == [0, 2, 3, 1]
    assert weighted.weights.tolist() == [1 / 2, 1 / 3, 1 / 4, 1 / 500]


def test_explanation_names_the_first_row_left_out():
    model = KNNRegressor(2, "distance").fit([[1], [3], [-3], [9]], [10, 20, 30, 40])
    working = model.explain([0])
    assert (working.left_out, working.left_out_distance, working.equal_at_cutoff) == (2, 3, True)
    assert working.targets.tolist() == [10, 20]
    assert working.prediction == pytest.approx(12.5)
    assert not working.exact_match
    assert not model.explain([0.5]).equal_at_cutoff


def test_neighbors_at_distance_zero_share_the_whole_vote():
    X = [[1e-9], [0], [0], [1e-9], [0]]
    model = KNNClassifier(5, "distance").fit(X, list("abcab"))
    assert model.predict_proba([[0]]).tolist() == [[0, 2 / 3, 1 / 3]]
    assert model.explain([0]).exact_match
    assert KNNRegressor(5, "distance").fit(X, [9, 1, 2, 9, 3]).predict([[0]]).tolist() == [2]


def test_balanced_totals_tie_exactly():
    X = np.r_[1, 2, 3, 100:127, 0, 200:209][:, None]
    working = KNNClassifier(4, balanced=True).fit(X, [0] * 30 + [1] * 10).explain([0])
    assert (working.tied.tolist(), working.winner) == ([0, 1], 1)
    assert working.weights.tolist() == [1 / 10, 1 / 30, 1 / 30, 1 / 30]


@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("n_features", [1, 20])
def test_small_differences_at_1e9(scale, n_features):
    X = 1e9 + np.arange(2000)[:, None] * np.full(n_features, 0.1)
    found = KNNClassifier(2, scale=scale).fit(X, np.arange(2000)).kneighbors(X[:-1] + 0.03)[1]
    assert np.array_equal(found, np.arange(1999)[:, None] + [0, 1])


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_equal_differences_stay_equal_under_scaling(scale):
    X = np.column_stack([np.arange(0, 200, 2), np.full(100, 7)])
    X[-1] = 901, 40
    distances, indices = (
        KNNClassifier(2, scale=scale).fit(X, X[:, 0]).kneighbors(np.add(X[:90], [1, 3]))
    )
    assert np.array_equal(distances[:, 0], distances[:, 1])
    assert np.array_equal(indices[:, 0], np.arange(90))


@pytest.mark.parametrize(("metric", "scale"), list(product(METRICS, ["standard", "minmax"])))
def test_a_constant_column_adds_nothing(metric, scale):
    X, y = sample("clusters", 30)
    wide = KNNClassifier(5, metric=metric, scale=scale).fit(np.c_[X, np.full(30, 0.1)], y)
    narrow = KNNClassifier(5, metric=metric, scale=scale).fit(X, y)
    assert np.array_equal(wide.kneighbors([[1, 2, 1e9]]), narrow.kneighbors([[1, 2]]))


@pytest.mark.parametrize("kind", ["standard", "minmax"])
def test_scaler_agrees_with_scikit_learn_and_inverts(kind):
    X = sample("outlier", 500, 3)[0] * [1, 1e-3, 1e4]
    scaler = fit_scaler(kind, X)
    assert np.allclose(
        scaler.transform(X), SCALERS[kind]().fit_transform(X), rtol=1e-10, atol=1e-12
    )
    assert np.allclose(scaler.inverse_transform(scaler.transform(X)), X)
    assert np.array_equal(fit_scaler(kind, X[::-1]).spread, scaler.spread)
    assert np.array_equal(fit_scaler(None, X).transform(X), X)


@pytest.mark.parametrize(("p", "size"), list(product([2, 3, 400, 1e6], [1e-200, 1, 1e140])))
def test_powers_neither_overflow_nor_vanish(p, size):
    X = np.array([[8, 8], [0, 7], [0, 0]]) * size
    distances = KNNClassifier(3, metric="minkowski", p=p).fit(X, X[:, 0]).kneighbors([[0, 0]])[0]
    assert distances[0] / size == pytest.approx([0, 7, 8 * 2 ** (1 / p)])


def test_cosine_rays_and_zero_vectors():
    model = KNNClassifier(5, metric="cosine").fit(
        [[-1, -3], [0, 0], [7, 21], [1, 3], [1, 3.000001]], range(5)
    )
    distances, indices = model.kneighbors([[3, 9], [0, 0]])
    assert indices.tolist() == [[2, 3, 4, 1, 0], [0, 1, 2, 3, 4]]
    assert distances[0] == pytest.approx([0, 0, 5e-15, 1, 2], rel=1e-5, abs=0)
    assert distances[1].tolist() == [1] * 5


@pytest.mark.parametrize(
    ("metric", "expected"),
    [("euclidean", 9 / 25), ("manhattan", 3 / 7), ("chebyshev", 0), ("minkowski", 27 / 91)],
)
def test_feature_shares(metric, expected):
    model = KNNClassifier(1, metric=metric, p=3, scale="minmax").fit(
        [[0, 0], [3, 400], [10, 1000]], range(3)
    )
    shares = model.feature_shares([0, 0], [1, 0])
    assert np.allclose(shares, [[expected, 1 - expected], [0, 0]])


def test_cosine_feature_shares():
    model = KNNClassifier(1, metric="cosine").fit([[0, 5, 0], [2, 0, 0], [0, 0, 0]], range(3))
    assert model.feature_shares([1, 0, 0], [0, 1]).tolist() == [[0.5, 0.5, 0], [0, 0, 0]]
    assert model.feature_shares([0, 0, 0], [2]).sum() == pytest.approx(1)


@pytest.mark.parametrize("labels", [["b", "a"], [2.5, -1.0], [True, False], [(1, "x"), (0, "y")]])
def test_any_sortable_labels(labels):
    model = KNNClassifier(1).fit([[0], [1]], labels)
    assert model.classes_.tolist() == sorted(labels)
    assert model.predict([[0], [1]]).tolist() == labels
    assert model.explain([0]).prediction == labels[0]


def test_the_model_keeps_its_own_rows_and_answers_no_queries():
    X, y = sample("clusters", 20, 9)
    model, Q = KNNRegressor(1).fit(X, y := y.astype(float)), X.copy()
    expected = y.copy()
    X[:], y[:] = 0, 7
    assert np.array_equal(model.predict(Q), expected)
    assert model.predict(Q[:0]).shape == (0,)
    assert KNNClassifier().fit(Q, expected).predict_proba(Q[:0]).shape == (0, 2)


def test_a_new_metric_needs_only_its_class_and_its_name(monkeypatch):
    class Canberra(Metric):
        def distances(self, a, b):
            return (np.abs(a - b) / (np.abs(a) + np.abs(b))).sum(axis=0)

    monkeypatch.setitem(METRICS, "canberra", lambda scaler, p: Canberra(scaler))
    X, y = sample("clusters", 60)
    model = KNNClassifier(3, metric="canberra").fit(X, y)
    theirs = KNeighborsClassifier(3, metric="canberra", algorithm="brute").fit(X, y)
    cells = [[x + 0.5, y + 0.5] for y in range(-3, 3) for x in range(-4, 4)]
    picture = decision_map(model, (-4, 4), (-3, 3), (6, 8))
    assert np.array_equal(picture.ravel(), theirs.predict(cells))
    model.scale = "standard"
    others = [np.arange(60) != row for row in range(60)]
    wrong = [model.fit(X[kept], y[kept]).predict(X[~kept]) != y[~kept] for kept in others]
    assert error_by_k(model, X, y, [3], np.arange(60)) == [np.mean(wrong)]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: KNNClassifier(0).fit(LINE, COLORS), "at least 1"),
        (lambda: KNNClassifier(2.5).fit(LINE, COLORS), "whole number"),
        (lambda: KNNClassifier(5).fit(LINE, COLORS), "lower k"),
        (lambda: KNNClassifier(weights="far").fit(LINE, COLORS), "'uniform', 'distance'"),
        (lambda: KNNClassifier(metric="crow").fit(LINE, COLORS), "'euclidean'"),
        (lambda: KNNClassifier(p=0.5).fit(LINE, COLORS), "p must"),
        (lambda: KNNClassifier(p=np.nan).fit(LINE, COLORS), "p must"),
        (lambda: KNNClassifier(ties="coin").fit(LINE, COLORS), "'nearest', 'lowest'"),
        (lambda: KNNClassifier(scale="log").fit(LINE, COLORS), "'standard'"),
        (lambda: KNNClassifier().fit([1, 2, 3, 4], COLORS), "shape"),
        (lambda: KNNClassifier().fit([[1], [2, 3], [4], [5]], COLORS), "equal length"),
        (lambda: KNNClassifier().fit([[np.inf]] * 4, COLORS), "infinity"),
        (lambda: KNNClassifier().fit([[1e200]] * 4, COLORS), "larger unit"),
        (lambda: KNNClassifier().fit(np.empty((0, 2)), []), "add rows"),
        (lambda: KNNClassifier().fit(LINE, COLORS[:3]), "each of 4 rows"),
        (lambda: KNNClassifier().fit(LINE, [1, 2, np.nan, 1]), "NaN"),
        (lambda: KNNClassifier().fit(LINE, ["a", "b", np.nan, "a"]), "no missing values"),
        (lambda: KNNRegressor().fit(LINE, COLORS), "numbers"),
        (lambda: KNNClassifier().predict(LINE), "call fit"),
        (lambda: KNNClassifier().predict_proba(LINE), "call fit"),
        (lambda: KNNClassifier().fit(LINE, COLORS).predict([[1, 2, 3]]), "2 features"),
        (lambda: KNNClassifier().fit(LINE, COLORS).predict([[1, np.nan]]), "NaN"),
        (lambda: KNNClassifier().fit(LINE, COLORS).explain([1]), "2 numbers"),
        (lambda: KNNClassifier().fit(LINE, COLORS).score(LINE, ["red"]), "each of 4 rows"),
        (lambda: KNNClassifier().fit(LINE, COLORS).feature_shares([0, 0], [4]), "0 to 3"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_input_says_what_to_change(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()


@pytest.mark.parametrize("kind", [KNNClassifier, KNNRegressor, PCAClassifier, PCARegressor])
@pytest.mark.parametrize("settings", [{}, {"scale": "standard"}, {"metric": "cosine"}])
@pytest.mark.parametrize("n_features", [2, 9])
def test_a_model_gives_back_what_it_was_given(kind, settings, n_features):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, n_features))
    X[60:, 1:] = X[60:, 1:].round(2)  # typed columns, with some values between their steps
    frame = pd.DataFrame(X.copy()).add_prefix("x")
    model = kind(**settings).fit(frame, pd.Series(np.arange(200) % 2, name="kind"))
    assert np.array_equal(model.as_point(frame.iloc[3, ::-1]), X[3])
    frame.iloc[:] = 0
    model.training_rows_[:] = 0
    assert np.array_equal(model.training_rows_, X)
    assert model.target_name_ == "kind"
    assert model.fit(X, np.arange(200) % 2).target_name_ is None
