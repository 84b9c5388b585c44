"""Shortlists for many queries with few features: a k-d tree walked by all of them at once.

The points around a query's own leaf give it a radius that holds k of them. No point of a box
farther away than that can be a neighbor, so each level keeps only the (query, box) pairs within
the radius. Lengths are compared as their p-th powers, with a margin for rounding.
"""

from collections.abc import Iterator

import numpy as np

from knn_core.arrays import BLOCK_SIZE, Floats, Ints, as_intp, blocks
from knn_core.distances import SMALLEST_POWER, Minkowski, power_sum
from knn_core.equality import NOISE

LEAF_SIZE = 16  # at most
PAIR_LIMIT = 1 << 19  # (query, point) pairs held at once
Pairs = tuple[slice, Ints, Ints]  # a block of queries, and its (query, point) pairs


class Tree:
    """Halves the points at each level, across the widest feature of each box.

    Box i of a level has boxes 2i and 2i + 1 of the next as its halves.
    """

    def __init__(self, metric: Minkowski, points: Floats) -> None:
        self.metric = metric
        self.n_points = points.shape[1]
        self.depth = ((self.n_points - 1) // LEAF_SIZE).bit_length()
        self.boxes: list[tuple[Floats, Floats]] = []
        self.axes: list[Ints] = []
        order = self._split(points)
        # A short leaf is padded with NaN, which is never within reach.
        starts = self._starts(self.depth)
        positions = starts[:-1, None] + np.arange(np.diff(starts).max())
        self.leaf_rows = order.take(positions, mode="clip")
        self.leaves = points.T.take(self.leaf_rows, axis=0)
        self.leaves[positions >= starts[1:, None]] = np.nan

    def _split(self, points: Floats) -> Ints:
        """Record the boxes, and return the rows in an order that makes each box one slice."""
        by_rank = np.argsort(points, axis=1).astype(np.int32)
        ranks, order = np.empty_like(by_rank), np.arange(self.n_points)
        np.put_along_axis(ranks, by_rank, order, axis=1)
        for level in range(self.depth + 1):
            starts, self.points = self._starts(level), points.take(order, axis=1)
            low = np.minimum.reduceat(self.points, starts[:-1], axis=1)
            high = np.maximum.reduceat(self.points, starts[:-1], axis=1)
            self.boxes.append((low, high))
            if level < self.depth:
                # One sort, by box and then by rank along that box's axis, halves every box.
                self.axes.append(self.metric.differences(high, low).argmax(axis=0))
                sizes = np.diff(starts)
                along = (self.axes[-1] * self.n_points).repeat(sizes)
                keys = (np.arange(len(sizes), dtype=np.int64) << 32).repeat(sizes)
                keys |= ranks.take(along + order)
                order = as_intp(by_rank.take(along + as_intp(np.sort(keys) & 0xFFFFFFFF)))
        return order

    def shortlists(self, queries: Floats, k: int) -> Iterator[Pairs]:
        """Every query's possible neighbors, a block of queries at a time."""
        waiting = list(blocks(queries.shape[1], 2 * k + 24, BLOCK_SIZE // 2))
        while waiting:
            block = waiting.pop()
            with np.errstate(over="ignore"):
                pairs = self._pairs(queries[:, block], k)
            if pairs is None:
                middle = block.start + queries[:, block].shape[1] // 2
                waiting += [slice(block.start, middle), slice(middle, block.stop)]
            else:
                yield block, *pairs

    def _pairs(self, queries: Floats, k: int) -> tuple[Ints, Ints] | None:
        """The (query, point) pairs within the radii, or None if there are too many to hold."""
        queries, radii = np.ascontiguousarray(queries), self._first_radii(queries, k)
        query_ids, boxes = np.arange(len(radii)), np.zeros(len(radii), np.intp)
        for level in range(1, self.depth + 1):
            halves = 2 * boxes + np.arange(2)[:, None]
            centers = queries.take(query_ids, axis=1)[:, None]
            low, high = (side.take(halves, axis=1) for side in self.boxes[level])
            below, above = (
                self.metric.differences(low, centers),
                self.metric.differences(centers, high),
            )
            if self.n_points >> level >= k and len(query_ids) > 2 * len(radii):
                # A box with k points also bounds the radius, by its far corner.
                far_corners = self._power_sum(np.minimum(below, above)).min(axis=0)
                np.minimum.at(radii, query_ids, _widen(far_corners))
            differences = np.maximum(np.maximum(below, above, out=below), 0, out=below)
            kept = np.flatnonzero(self._power_sum(differences) <= radii.take(query_ids))
            query_ids, boxes = query_ids.take(kept, mode="wrap"), halves.take(kept)
            if len(query_ids) * LEAF_SIZE > PAIR_LIMIT and len(radii) > 1:
                return None
        found = [
            self._scan(queries, radii, query_ids[some], boxes[some])
            for some in blocks(len(query_ids), LEAF_SIZE * len(queries), BLOCK_SIZE // 2)
        ]
        query_ids, rows = (np.concatenate(field) for field in zip(*found, strict=True))
        return query_ids, rows

    def _scan(
        self, queries: Floats, radii: Floats, query_ids: Ints, leaves: Ints
    ) -> tuple[Ints, Ints]:
        # Each leaf is fetched in one piece, which spares the cache, and then turned feature first.
        points = np.ascontiguousarray(self.leaves.take(leaves, axis=0).T)
        centers = queries.take(query_ids, axis=1)[:, None]
        sizes = self._power_sum(self.metric.differences(centers, points))
        kept = np.flatnonzero(sizes <= radii.take(query_ids))
        positions = kept // len(query_ids)
        pairs = kept - positions * len(query_ids)
        rows = self.leaf_rows.take(leaves.take(pairs) * len(sizes) + positions)
        return query_ids.take(pairs), rows

    def _first_radii(self, queries: Floats, k: int) -> Floats:
        """The k-th distance among the points of the box that the query falls in."""
        wanted = min(2 * k + 8, self.n_points)
        depth = min(self.depth, (self.n_points // wanted).bit_length() - 1)
        query_ids = np.arange(queries.shape[1])
        homes = np.zeros_like(query_ids)
        for level in range(depth):
            axes, upper_halves = self.axes[level].take(homes), 2 * homes + 1
            borders = self.boxes[level + 1][0][axes, upper_halves]
            homes = upper_halves - (queries[axes, query_ids] < borders)
        positions = self._starts(depth).take(homes)[:, None] + np.arange(self.n_points >> depth)
        sizes = self._power_sum(
            self.metric.differences(queries[:, :, None], self.points.take(positions, axis=1))
        )
        sizes.partition(k - 1)
        return _widen(sizes[:, k - 1])

    def _starts(self, level: int) -> Ints:
        return as_intp((np.arange((1 << level) + 1, dtype=np.int64) * self.n_points) >> level)

    def _power_sum(self, differences: Floats) -> Floats:
        return power_sum(differences, self.metric.p)


def _widen(radii: Floats) -> Floats:
    """Far enough to keep equally distant rows, though a p-th power has p times their noise."""
    return radii * (1 + 10_000 * NOISE) + SMALLEST_POWER
