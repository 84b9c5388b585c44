"""How near and how far each shortlisted point can be from anywhere in a tile.

Every result is (candidates, children), with padding infinitely far away. Bounds are widened by
far more than equal distances can differ by, so no tile decides between them. Distances from single
cells are exactly the metric's own.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from knn_core._maps.canvas import Size
from knn_core._maps.tiles import Batch, edges, gather
from knn_core.arrays import Floats
from knn_core.distances import SMALLEST_POWER, Metric, Minkowski, length, power, root
from knn_core.equality import NOISE

MARGIN = 100 * NOISE
Bounds = tuple[Floats, Floats]


class _AxisScores(NamedTuple):
    low: Floats  # bounds on each point's score along one axis
    high: Floats
    to_reference: Bounds  # from the tile's two edges


class Geometry(Protocol):
    """A metric's view of a grid."""

    shape: Size  # of the cells as they are laid out for tiling
    cell: tuple[float, float]  # one cell's height and width there, as the metric sees them

    @property
    def metric(self) -> Metric:
        """The model's metric."""

    def distances(self, batch: Batch) -> Floats:
        """The distances from single cells."""

    def distance_bounds(self, batch: Batch) -> Bounds:
        """The least and the greatest distance from each tile."""

    def rank_bounds(self, batch: Batch) -> Bounds:
        """Bounds on a score that, at any one cell, puts the points in order of distance."""

    def restore(self, picture: NDArray[Any]) -> NDArray[Any]:
        """Put the painted cells back where they belong on the grid."""


class MinkowskiGeometry:
    """Works one axis at a time: 4 columns and 4 rows of differences give all 16 children."""

    def __init__(self, metric: Minkowski, points: Floats, xs: Floats, ys: Floats) -> None:
        xs, ys = along_axes(lambda X: metric.place(X).T, xs, ys)
        self.metric, self.p, self.points, self.centers = metric, metric.p, points, (xs, ys)
        self.shape = len(ys), len(xs)
        width, height = np.divide([np.ptp(xs) / len(xs), np.ptp(ys) / len(ys)], metric.widths)
        self.cell = height, width
        # The largest and the least difference there can be tell whether their powers fit a float.
        corners = np.abs([[xs[0], xs[-1]], [ys[0], ys[-1]]]).max(axis=1)
        largest = 2 * (np.maximum(np.abs(points).max(axis=1), corners) / metric.widths).max()
        self.powers_fit = bool(self.p < 1000 and self.p * np.log10(1 + largest) < 300)
        # Two floats that differ at all do so by more than 1e-17 of the larger.
        sizes = np.abs(np.concatenate([points.ravel(), xs, ys]))
        least = 1e-17 * sizes.min(where=sizes > 0, initial=1) / metric.widths.max()
        self.least_safe = 2 * SMALLEST_POWER ** (1 / self.p)
        self.may_underflow = least < self.least_safe

    def restore(self, picture: NDArray[Any]) -> NDArray[Any]:
        return picture

    def distances(self, batch: Batch) -> Floats:
        x, y = (
            self._subtract(batch, axis, self._edges(batch, axis)[0], self._coordinates(batch, axis))
            for axis in (0, 1)
        )
        return self._lengths(batch, x, y)

    def distance_bounds(self, batch: Batch) -> Bounds:
        bounds = []
        for axis in (0, 1):
            coordinates, ends = self._coordinates(batch, axis), self._edges(batch, axis)
            bounds.append(
                _size_bounds(*(self._subtract(batch, axis, e, coordinates) for e in ends))
            )
        near, far = (self._lengths(batch, x, y) for x, y in zip(*bounds, strict=True))
        return near, far

    def rank_bounds(self, batch: Batch) -> Bounds:
        """Score = distance^p less that of a reference point amid the shortlist.

        Far from the data, all distances change together across a tile, and this cancels it.
        Along each axis the difference only rises or only falls, so the edges bound it.
        """
        if self.p != np.inf and not self.powers_fit:
            return self.distance_bounds(batch)
        x, y = (self._axis_scores(batch, axis) for axis in (0, 1))
        if self.p != np.inf:
            return _combine(batch, np.add, x.low, y.low), _combine(batch, np.add, x.high, y.high)
        # Chebyshev takes the larger axis, so the axis on which the reference is nearer lags.
        (near_x, far_x), (near_y, far_y) = (_size_bounds(*a.to_reference) for a in (x, y))
        lows = x.low + np.minimum(near_x - far_y, 0), y.low + np.minimum(near_y - far_x, 0)
        highs = x.high + np.minimum(far_x - near_y, 0), y.high + np.minimum(far_y - near_x, 0)
        return _combine(batch, np.maximum, *lows), _combine(batch, np.maximum, *highs)

    def _axis_scores(self, batch: Batch, axis: int) -> _AxisScores:
        p = 1 if self.p == np.inf else self.p
        coordinates, ends = self._coordinates(batch, axis), self._edges(batch, axis)
        # The tile's middle, but held within the bulk of the list, which no outlier can move.
        some = np.sort(coordinates[:: len(coordinates) // 32 + 1], axis=0)
        tail = len(some) // (4 if len(coordinates) < 100 else 8)
        reference = np.minimum(np.maximum((ends[0] + ends[1]) / 2, some[tail]), some[-1 - tail])
        before, after = (self._subtract(batch, axis, edge, reference) for edge in ends)
        references = power(before, p), power(after, p)
        first, last = (power(self._subtract(batch, axis, edge, coordinates), p) for edge in ends)
        first -= references[0]
        last -= references[1]
        low, high = np.minimum(first, last), np.maximum(first, last, out=last)
        high *= 1 + MARGIN * p  # a low is only ever compared with a high, so this covers both
        high += 2 * MARGIN * p * (references[0] + references[1]) + SMALLEST_POWER
        return _AxisScores(low, high, (before, after))

    def _edges(self, batch: Batch, axis: int) -> Bounds:
        """The first and the last cell center of each tile along x (0) or y (1)."""
        return edges(self.centers[axis], *batch.along(axis))

    def _coordinates(self, batch: Batch, axis: int) -> Floats:
        return gather(self.points[axis], batch.candidates)

    def _subtract(self, batch: Batch, axis: int, centers: Floats, coordinates: Floats) -> Floats:
        differences: Floats = np.subtract(centers, coordinates, order=batch.order)
        if self.metric.widths[axis] != 1:
            differences /= self.metric.widths[axis]
        return differences

    def _lengths(self, batch: Batch, x: Floats, y: Floats) -> Floats:
        if self.p == np.inf:
            lengths = _combine(batch, np.maximum, np.abs(x), np.abs(y))
        elif self.powers_fit and not (self._underflows(x) or self._underflows(y)):
            lengths = self._root_of_sum(batch, power(x, self.p), power(y, self.p))
        else:
            lengths = pad(batch, length(np.stack([batch.flat(x), batch.flat(y)]), self.p))
        return lengths

    def _root_of_sum(self, batch: Batch, x: Floats, y: Floats) -> Floats:
        return root(_combine(batch, np.add, x, y), self.p)

    def _underflows(self, differences: Floats) -> bool:
        if not self.may_underflow:
            return False
        return bool(((differences != 0) & (np.abs(differences) < self.least_safe)).any())


def along_axes(convert: Callable[[Floats], Floats], xs: Floats, ys: Floats) -> Bounds:
    """Convert a grid's x and y values with a function that takes (rows, 2) one column at a time."""
    count = max(len(xs), len(ys))
    converted = convert(np.column_stack([np.resize(xs, count), np.resize(ys, count)]))
    return converted[: len(xs), 0].copy(), converted[: len(ys), 1].copy()


def pad(batch: Batch, distances: Floats) -> Floats:
    """Move the padding infinitely far away."""
    np.copyto(distances, np.inf, where=batch.flat(batch.is_padding))
    return distances


def _size_bounds(first: Floats, last: Floats) -> Bounds:
    """The least and the greatest size of a difference that runs from `first` up to `last`."""
    near = np.maximum(first, -last).clip(0, np.inf)
    return near * (1 - MARGIN), np.maximum(-first, last) * (1 + MARGIN)


def _combine(batch: Batch, join: Callable[..., Floats], x: Floats, y: Floats) -> Floats:
    """Join every column's x term with every row's y term. Overwrites x."""
    np.copyto(x, np.inf, where=batch.is_padding)
    return batch.flat(join(x, y, order=batch.order))
