"""Experiments that count the work of the searches, and what HNSW misses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.ball_tree import build_ball_tree
from knn_core.checks import as_rows
from knn_core.hnsw import HNSW
from knn_core.kd_tree import build_kd_tree
from knn_core.model import KNNRegressor


@dataclass(frozen=True)
class TreeWork:
    """Distances taken for the average query. A tree's include those to its cells."""

    brute_force: float
    kd_tree: float
    ball_tree: float
    kd_tree_rows: float  # those of the KD-tree's distances that are to rows


@dataclass(frozen=True)
class Recall:
    recall: float  # the share of the true k nearest that were found
    evaluations: float  # for the average query
    share_measured: float  # of the graph's rows


def tree_work(size: int, dimensions: int, k: int = 5, queries: int = 8, seed: int = 0) -> TreeWork:
    """Search `size` points spread evenly through a cube."""
    points = np.random.RandomState(seed).random_sample((queries + size, dimensions))
    Q, X = points[:queries], points[queries:]
    kd_tree, ball_tree = build_kd_tree(X, leaf_size=16), build_ball_tree(X, leaf_size=16)
    traces = [(kd_tree.search(query, k), ball_tree.search(query, k)) for query in Q]
    counts = [(kd.evaluations, ball.evaluations, kd.rows_measured) for kd, ball in traces]
    return TreeWork(len(X), *np.mean(counts, axis=0).tolist())


def hnsw_recall(graph: HNSW, Q: ArrayLike, k: int, width: int) -> Recall:
    """Compare the graph's answers with the plain search's. A row as near as the k-th counts."""
    queries = as_rows(Q, "Q")
    exact = KNNRegressor(k).fit(graph.points[: graph.size], np.zeros(graph.size))
    blur = 2 * np.spacing(np.abs(queries)).sum(axis=1)  # the graph subtracts in plain floats
    radii = exact.kneighbors(queries)[0][:, -1] * (1 + 1e-12) + blur
    traces = [graph.search(query, k, width) for query in queries]
    hits = [(trace.distances <= radius).sum() for trace, radius in zip(traces, radii, strict=True)]
    evaluations = float(np.mean([trace.evaluations for trace in traces]))
    return Recall(float(np.mean(hits)) / k, evaluations, evaluations / graph.size)
