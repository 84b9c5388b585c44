"""Choose the quickest way to the plain search's answer.

A fast path only shortlists. The metric itself then measures the shortlist, so every path gives
the same distances to the last bit, and the same order among equals. So a shortlist must
reach a little past the k-th distance, to all that `Metric.highest_equal` counts as equal to it.
"""

from collections.abc import Iterable

import numpy as np

from knn_core._layout import FEW_FEATURES, pick
from knn_core._search.copies import first_copies
from knn_core._search.sieve import CHUNK, Sieve
from knn_core._search.sorting import smallest, smallest_of_pairs
from knn_core._search.tree import Pairs, Tree
from knn_core.arrays import Floats, Ints, as_intp, blocks
from knn_core.distances import Cosine, Metric, Minkowski
from knn_core.neighbors import plain_search


class Search:
    """Training points placed by a metric. An index is built only once a search needs it."""

    def __init__(self, metric: Metric, points: Floats) -> None:
        self.metric = metric
        self.points = points
        self.n_features, self.n_points = points.shape
        # For each kind of index: the k it was built for, the rows it holds, and the index.
        self._indexes: dict[type, tuple[int, Ints, Tree | Sieve]] = {}

    def nearest(self, Q: Floats, k: int) -> tuple[Floats, Ints]:
        """The distances and rows of the k nearest points to each row of Q, nearest first."""
        queries = self.metric.place(Q)
        if len(Q) * self.n_points < 500 or type(self.metric) not in (Minkowski, Cosine):
            return plain_search(self.metric, self.points, queries, k)
        distances, indices = np.empty((len(Q), k)), np.empty((len(Q), k), np.intp)
        rows, shortlists = self._shortlists(queries, k)
        for shortlist in shortlists:
            if isinstance(shortlist, slice):  # queries without a shortlist
                self._scan(queries[:, shortlist], distances[shortlist], indices[shortlist])
            else:
                some, query_ids, found = shortlist
                distances[some], indices[some] = self._measure(
                    queries[:, some], query_ids, rows[found], k
                )
        return distances, indices

    def _shortlists(self, queries: Floats, k: int) -> tuple[Ints, Iterable[Pairs | slice]]:
        kind = self._best_index(queries.shape[1], k)
        if kind is None:
            return np.arange(0), [slice(None)]
        if kind not in self._indexes or self._indexes[kind][0] < k:
            rows = first_copies(self.points, k)
            points = self.points if len(rows) == self.n_points else pick(self.points, rows)
            self._indexes[kind] = k, rows, kind(self.metric, points)
        _, rows, index = self._indexes[kind]
        return rows, index.shortlists(queries, k)

    def _best_index(self, n_queries: int, k: int) -> type | None:
        """The index of least estimated time, or None to scan. The figures are nanoseconds."""
        n, d = self.n_points, self.n_features
        if k > n // 4:
            return None
        p = getattr(self.metric, "p", 2)
        per_query: dict[type | None, float] = {
            None: n * (1 + d * (1 if p in (1, 2, np.inf) else 4))
        }
        to_build: dict[type | None, float] = {None: 0}
        if (p <= 16 or p == np.inf) and k <= CHUNK // 4 and d <= 5_000:
            per_point = 0.45 + d * {2: 0.015, 1: 0.17, np.inf: 0.17, 3: 0.3}.get(p, 1)
            per_query[Sieve] = n * per_point + (k + 5) * (55 + 2 * d)
            to_build[Sieve] = 1e5 + n * (20 + 2 * d)
        if isinstance(self.metric, Minkowski) and d < FEW_FEATURES and (p <= 16 or p == np.inf):
            per_query[Tree] = (400 + 60 * k) * 2.5 ** max(d - 2, 0)
            to_build[Tree] = 5e5 + n * 80 * d
        to_build.update(dict.fromkeys(self._indexes, 1e5))
        return min(per_query, key=lambda kind: to_build[kind] + n_queries * per_query[kind])

    def _measure(self, queries: Floats, query_ids: Ints, rows: Ints, k: int) -> tuple[Floats, Ints]:
        """The k nearest among (query, training row) pairs, which may come in any order."""
        keys = np.sort(query_ids.astype(np.int64, copy=False) << 32 | rows)
        query_ids, rows = as_intp(keys >> 32), as_intp(keys & 0xFFFFFFFF)
        distances = np.empty(len(keys))
        for block in blocks(len(rows), self.n_features, 1 << 15):
            ends = pick(queries, query_ids[block]), pick(self.points, rows[block])
            distances[block] = self.metric.distances(*ends)
        return smallest_of_pairs(query_ids, rows, distances, k, self.metric.highest_equal)

    def _scan(self, queries: Floats, distances: Floats, indices: Ints) -> None:
        """The plain search with a quicker sort, in pieces that fit the processor's cache."""
        for some in blocks(len(distances), self.points.size):
            to_every_point = np.empty((len(distances[some]), self.n_points))
            for block in blocks(self.n_points, self.n_features):
                ends = queries[:, some, None], self.points[:, None, block]
                to_every_point[:, block] = self.metric.distances(*ends)
            distances[some], indices[some] = smallest(
                to_every_point, distances.shape[1], self.metric.highest_equal
            )
