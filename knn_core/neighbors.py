"""The plain search: measure the distance to every training point and keep the k smallest.

Every faster search in this package gives exactly this answer, and leaves equal distances to
`smallest`.
"""

import numpy as np

from knn_core.arrays import Floats, Ints, blocks
from knn_core.distances import Metric
from knn_core.equality import HighestEqual, equalize_rows


def plain_search(metric: Metric, points: Floats, queries: Floats, k: int) -> tuple[Floats, Ints]:
    """The distances and rows of each query's k nearest points, nearest first: (queries, k) each.

    `points` and `queries` come from `metric.place`.
    """
    n_queries = queries.shape[1]
    distances = np.empty((n_queries, k))
    indices = np.empty((n_queries, k), dtype=np.intp)
    for block in blocks(n_queries, points.size):
        to_every_point = metric.distances(queries[:, block, None], points[:, None, :])
        distances[block], indices[block] = smallest(to_every_point, k, metric.highest_equal)
    return distances, indices


def smallest(distances: Floats, k: int, highest: HighestEqual) -> tuple[Floats, Ints]:
    """Each row's k smallest values in order, and their columns.

    This is the rule for equal distances: the sort is stable, so the earlier column comes first.
    """
    distances = equalize_rows(distances, highest)
    columns = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(distances, columns, axis=1), columns
