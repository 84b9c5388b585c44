"""Decimals as typed give the answer of exact arithmetic, by every way of asking."""

from itertools import product

import numpy as np
import pytest

from knn_core import (
    METRICS,
    KNNClassifier,
    KNNRegressor,
    cell_centers,
    decision_map,
    decision_regions,
    held_out_predictions,
    neighbors,
    predictions_by_k,
    share_map,
    voting,
)
from knn_core._search.search import Search
from knn_core._search.sieve import Sieve
from knn_core._search.tree import Tree
from knn_core.ball_tree import build_ball_tree
from knn_core.equality import NOISE, equalize_rows
from knn_core.kd_tree import build_kd_tree
from knn_core.pca_models import PCAClassifier
from knn_core.search_trace import brute_force
from tests.core.exact_answers import ByHand, mean, verdict
from tests.core.plain_answers import plain_neighbors

pytestmark = pytest.mark.filterwarnings("error")

SIDE = 7
# Each column's lowest value and its step.
GRIDS = {
    "one decimal": [(4.9, 0.1), (-0.3, 0.1)],
    "two decimals": [(0.01, 0.01), (0.02, 0.01)],
    "mixed": [(1.1, 0.1), (70.35, 0.05)],
    "offset": [(1000.1, 0.1), (2019.5, 0.1)],
    "at 1e9": [(1e9 + 0.1, 0.001), (-0.003, 0.001)],
}
VOTES = list(product(["uniform", "distance"], ["nearest", "lowest"], [False, True]))
CASES = list(product(GRIDS, METRICS, [None, "standard", "minmax"]))


def on_grid(grid, steps):
    lowest, step = np.resize(GRIDS[grid], (steps.shape[1], 2)).T
    return np.array([[float(f"{value:.4f}") for value in row] for row in lowest + steps * step])


def dense(grid, n, seed=0, n_features=2):
    """The columns hold the same steps in different orders, so that ties survive scaling."""
    random = np.random.RandomState(seed)
    column = np.r_[0, 0, SIDE - 1, SIDE - 1, random.randint(SIDE, size=n - 4)]
    steps = np.column_stack([random.permutation(column) for _ in range(n_features)])
    return on_grid(grid, steps), random.permutation(n) % 5 % 3


def cases(seed):
    # At 1e9 unscaled rows differ in direction by less than floats can hold.
    kept = [case for case in CASES if case != ("at 1e9", "cosine", None)]
    return [(*case, seed + number) for number, case in enumerate(kept)]


@pytest.mark.parametrize(("grid", "metric", "scale", "seed"), cases(0))
def test_queries_and_maps(grid, metric, scale, seed, monkeypatch):
    X, y = dense(grid, 30, seed)
    Q = on_grid(grid, np.argwhere(np.ones((SIDE, SIDE)))[:, ::-1])
    view = *on_grid(grid, np.array([[-0.5] * 2, [SIDE - 0.5] * 2])).T, (SIDE, SIDE)
    assert cell_centers(view[0], SIDE).tolist() == Q[:SIDE, 0].tolist()
    by_hand = ByHand(X, metric, scale)
    rankings, settings = [by_hand.ranked(q) for q in Q], {"metric": metric, "p": 3, "scale": scale}
    exact, order = np.moveaxis(np.array(rankings), 2, 0)

    model = KNNClassifier(**settings).fit(X, y)
    indexes = [None, *[Tree] * (metric != "cosine"), *[Sieve] * (metric != "minkowski")]
    for index, k in product(indexes, [1, 4, 30]):
        with monkeypatch.context() as patch:
            patch.setattr(Search, "_best_index", lambda *_, index=index: index)
            distances, rows = model.kneighbors(Q, k)
        assert np.array_equal(rows, order[:, :k])
        assert np.allclose(distances, exact[:, :k].astype(float), rtol=1e-7, atol=0)
        assert np.array_equal(np.diff(distances) == 0, np.diff(exact[:, :k]) == 0)

    ks = [1, 2, 3, 4, 8]
    for turn, (weights, ties, balanced) in enumerate(VOTES):
        expected = [[verdict(r[:k], y, weights, ties, balanced) for r in rankings] for k in ks]
        winners = [[winner for winner, _ in answers] for answers in expected]
        place = 1 + (turn + seed) % 4
        k, leaders = ks[place], [tied for _, tied in expected[place]]
        model = KNNClassifier(k, weights, ties=ties, balanced=balanced, **settings).fit(X, y)
        assert predictions_by_k(model, Q, ks).tolist() == winners
        assert model.predict(Q).tolist() == winners[place]
        picture, is_tied = decision_regions(model, *view)
        assert picture.ravel().tolist() == winners[place]
        assert is_tied.ravel().tolist() == [len(tied) > 1 for tied in leaders]
        shares = share_map(model, *view).reshape(len(Q), -1)
        assert [np.flatnonzero(row == row.max()).tolist() for row in shares] == leaders
        assert np.allclose(proba := model.predict_proba(Q), shares, rtol=3e-16, atol=0)
        assert proba.argmax(axis=1).tolist() == winners[place]
        for query in range(turn, len(Q), len(VOTES)):
            working = model.explain(Q[query])
            assert (working.winner, working.tied.tolist()) == expected[place][query]
            assert working.equal_at_cutoff == (exact[query, k - 1] == exact[query, k])

    targets = np.random.RandomState(seed).normal(size=len(X))
    for weights in ("uniform", "distance"):
        model = KNNRegressor(3, weights, **settings).fit(X, targets)
        means = [mean(ranking[:3], targets, weights) for ranking in rankings]
        assert model.predict(Q) == pytest.approx(means)
        assert decision_map(model, *view).ravel() == pytest.approx(means)


@pytest.mark.parametrize(("grid", "metric", "scale", "seed"), cases(100))
def test_held_out_rows(grid, metric, scale, seed):
    X, y = dense(grid, 21, seed, n_features=2 + seed % 2)
    ks = [1, 2, 4, 5]
    for folds in (np.arange(21), np.arange(21) % 3):
        training = [folds != fold for fold in folds]
        rankings = [ByHand(X[t], metric, scale).ranked(q) for t, q in zip(training, X, strict=True)]
        for weights, ties, balanced in VOTES[seed % 3 :: 3]:
            expected = [
                [
                    verdict(ranking[:k], y[kept], weights, ties, balanced)[0]
                    for ranking, kept in zip(rankings, training, strict=True)
                ]
                for k in ks
            ]
            model = KNNClassifier(1, weights, metric, 3, ties, scale, balanced)
            assert held_out_predictions(model, X, y, ks, folds).tolist() == expected


@pytest.mark.parametrize("grid", GRIDS)
def test_traced_searches_and_a_full_set_of_components(grid):
    X, y = dense(grid, 60)
    by_hand, trees = ByHand(X, "euclidean", None), [build_kd_tree(X, 2), build_ball_tree(X, 2)]
    rotated = PCAClassifier(5, components=2).fit(X, y)
    for query in dense(grid, 25, seed=1)[0]:
        expected = [row for _, row in by_hand.ranked(query)[:5]]
        for trace in (brute_force(X, query, 5), *(tree.search(query, 5) for tree in trees)):
            assert trace.indices.tolist() == expected
        assert rotated.explain(query).indices.tolist() == expected


def test_components_do_not_depend_on_the_batch():
    X = np.random.RandomState(0).normal(size=(50, 30))
    model = PCAClassifier(components=7).fit(X, np.arange(50))
    assert np.array_equal(model.reduce(X), [model.reduce([row])[0] for row in X])


@pytest.mark.parametrize("offset", [0, 1000, 1e9])
def test_weighted_totals_of_different_distances_tie(offset):
    X = np.round(offset + np.array([[0.3], [-0.4], [0.4], [0.6], [9]]), 1)  # 1/3 + 1/6 = 1/4 + 1/4
    for labels in ([0, 1, 1, 0, 2], [1, 0, 0, 1, 2]):
        working = KNNClassifier(4, "distance").fit(X, labels).explain([offset])
        assert (working.tied.tolist(), working.winner) == ([0, 1], labels[0])
        assert working.tally[0] == working.tally[1]


def test_small_real_differences_stay():
    beside_a_large_column = [[1.7e12, 3e-9], [1.7e12, 2e-9], [1.7e12, 1e-9]]
    one_float_apart = 1e9 + np.spacing(1e9) * np.array([[3], [2], [1]])
    twelfth_digit = [[1.00000000003], [1.00000000002], [1.00000000001]]
    for X, query in (
        (beside_a_large_column, [1.7e12, 0]),
        (one_float_apart, [1e9]),
        (twelfth_digit, [0]),
    ):
        assert KNNClassifier().fit(X, range(3)).explain(query).indices.tolist() == [2, 1, 0]


def test_a_few_computed_values_do_not_spoil_a_typed_column():
    X = [[1000.3], [1000.1], [1000.9], [1000 + 2 / 3]]
    working = KNNClassifier(1).fit(X, range(4)).explain([1000.2])
    assert (working.prediction, working.distances[0], working.equal_at_cutoff) == (0, 0.1, True)


def test_tiny_rises_do_not_chain_into_one_group():
    rising = 1 + 0.4 * NOISE * np.arange(7)
    assert equalize_rows(rising[None, ::-1])[0].tolist() == rising[[6, 3, 3, 3, 0, 0, 0]].tolist()


def test_a_mean_that_is_zero_by_hand_is_zero():
    model = KNNRegressor(3).fit([[0], [1], [2]], [0.1, 0.2, -0.3])
    assert model.predict([[0]]).tolist() == [0]


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_fast_paths_follow_a_change_to_the_two_tie_rules(weights, monkeypatch):
    X = np.argwhere(np.ones((12, 12)))
    Q = np.argwhere(np.ones((24, 24)))[:, ::-1] / 2
    y = np.random.RandomState(0).randint(3, size=len(X))
    model = KNNClassifier(4, weights, "manhattan", ties="lowest").fit(X, y)
    before, earlier_first = model.predict(Q), neighbors.smallest

    def later_first(distances, k, highest):
        values, columns = earlier_first(distances[:, ::-1], k, highest)
        return values, distances.shape[1] - 1 - columns

    monkeypatch.setattr(neighbors, "smallest", later_first)
    monkeypatch.setattr(voting, "tie_scores", lambda closest, _: -np.arange(closest.shape[-1]))
    expected = model.vote(*plain_neighbors(model, Q))[0]
    assert (expected != before).any()
    assert np.array_equal(model.predict(Q), expected)
    assert np.array_equal(predictions_by_k(model, Q, [4])[0], expected)
    span = (-0.25, 11.75)
    assert np.array_equal(decision_map(model, span, span, (24, 24)).ravel(), expected)
