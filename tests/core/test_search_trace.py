"""Brute force, the two trees and HNSW: their answers, their traces and their counts."""

from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_core import KNNRegressor, hnsw
from knn_core.ball_tree import build_ball_tree
from knn_core.digits import load_digits
from knn_core.hnsw import build_hnsw, start_hnsw
from knn_core.kd_tree import build_kd_tree
from knn_core.search_cost import hnsw_recall, tree_work
from knn_core.search_trace import brute_force

TREES = [build_kd_tree, build_ball_tree]
POINTS = np.random.default_rng(0).normal(size=(300, 2))
DRAWS = {
    "smooth": lambda random, shape: random.normal(size=shape),
    "ties": lambda random, shape: random.integers(0, 4, shape) * 0.1,
    "far": lambda random, shape: 1e9 + random.integers(0, 9, shape) * 0.1,
    "identical": lambda random, shape: np.ones(shape),
}


@pytest.mark.parametrize(("kind", "features", "size"), [*product(DRAWS, [1, 2, 9], [1, 7, 90])])
def test_exact_searches_equal_the_plain_search(kind, features, size):
    Q, X = np.split(DRAWS[kind](np.random.default_rng(size), (4 + size, features)), [4])
    trees = [build(X, leaf_size) for build in TREES for leaf_size in (1, 8)]
    for k in {1, min(5, size), size}:
        plain = KNNRegressor(k).fit(X, np.zeros(size)).kneighbors(Q)
        for query, distances, indices in zip(Q, *plain, strict=True):
            for trace in [brute_force(X, query, k), *(tree.search(query, k) for tree in trees)]:
                assert np.array_equal(trace.indices, indices)
                assert np.array_equal(trace.distances, distances)


@pytest.mark.parametrize("build", TREES)
def test_every_row_is_measured_or_rightly_pruned_once(build):
    tree, query = build(POINTS), [0.3, -0.2]
    trace, distances = tree.search(query, 5), cdist([query], POINTS)[0]
    pruned = [(tree.cells[s.node].rows, s.radius) for s in trace.steps if s.action == "prune"]
    assert all(distances[rows].min() > radius for rows, radius in pruned)
    covered = [row for step in trace.steps for row in step.measured]
    assert sorted([*covered, *np.concatenate([rows for rows, _ in pruned])]) == list(range(300))
    # Each step but the first deals with a cell that was measured.
    assert trace.evaluations == trace.rows_measured + len(trace.steps) - 1 < 150
    assert trace.steps[-1].best == tuple(trace.indices)


def test_cells_hold_their_rows_and_leaves_tile_the_root():
    tree = build_kd_tree(POINTS)
    for box in tree.cells.values():
        assert ((box.low <= POINTS[box.rows]) & (POINTS[box.rows] <= box.high)).all()
    areas = [np.prod(box.high - box.low) for box in tree.cells.values() if box.axis is None]
    assert sum(areas) == pytest.approx(np.ptp(POINTS, axis=0).prod())
    for ball in build_ball_tree(POINTS).cells.values():
        assert cdist([ball.center], POINTS[ball.rows]).max() == pytest.approx(ball.radius)


def test_trees_fall_back_to_brute_force_in_twenty_dimensions():
    flat, deep = tree_work(2000, 2), tree_work(2000, 20)
    assert max(flat.kd_tree, flat.ball_tree) < 0.1 * flat.brute_force
    assert min(deep.kd_tree, deep.ball_tree) > 0.95 * deep.brute_force


def test_hnsw_finds_the_digits_neighbors_with_little_work():
    Q, X = np.split(load_digits().X, [150])
    graph = build_hnsw(X)
    radii = np.sort(cdist(Q, X))[:, 9]
    found = [cdist([query], X[graph.search(query, 10).indices])[0] for query in Q]
    narrow, usual, wide = (hnsw_recall(graph, Q, 10, width) for width in (10, 24, 80))
    assert usual.recall == pytest.approx(np.mean(found <= radii[:, None]))
    assert usual.recall >= 0.95 and usual.share_measured <= 0.25
    assert narrow.recall < wide.recall and narrow.evaluations < wide.evaluations


def test_hnsw_walks_along_links_and_counts_every_distance(monkeypatch):
    graph, calls, dist = build_hnsw(POINTS, links=4), [], hnsw.dist
    monkeypatch.setattr(hnsw, "dist", lambda a, b: calls.append(b) or dist(a, b))
    trace = graph.search([1, 1], 3)
    assert [graph.points[row] for step in trace.steps for row in step.measured] == calls
    assert trace.evaluations == len(calls) == len(set(calls))
    entered = [step.layer for step in trace.steps if step.action == "enter"]
    assert entered == list(range(len(graph.layers)))[::-1]
    hops = [step for step in trace.steps if step.came_from is not None]
    assert hops and all(tuple(sorted((s.came_from, s.node))) in graph.edges(s.layer) for s in hops)


def test_hnsw_grows_in_steps_to_the_same_graph():
    first = graph = start_hnsw(POINTS)
    while not graph.complete:
        graph = graph.grow(37)
    assert graph == build_hnsw(POINTS) and first.size == 1


@pytest.mark.parametrize(("kind", "size"), [*product(DRAWS, [1, 2, 120])])
def test_hnsw_can_return_every_row_even_among_duplicates(kind, size):
    X = DRAWS[kind](np.random.default_rng(1), (size, 2))
    trace = build_hnsw(X, links=3).search(X[0], size)
    assert sorted(trace.indices) == list(range(size))
    assert trace.rows_measured == trace.evaluations == size


@pytest.mark.parametrize("build", [*TREES, build_hnsw])
@pytest.mark.parametrize(("query", "k"), [([0], 1), ([0, np.nan], 1), ([0, 0], 0), ([0, 0], 11)])
def test_bad_searches_are_refused(build, query, k):
    with pytest.raises(ValueError, match=r"^(query|k) "):
        build(POINTS[:10]).search(query, k)
