"""Geometries for a flat cut through many features.

To a cell, a training point has only three numbers that matter: two along the cut, and its distance
from the cut, which is the same for every cell. So the features are read only once.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core._maps.geometry import MARGIN, Bounds, MinkowskiGeometry, pad
from knn_core._maps.tiles import Batch, edges, gather
from knn_core.arrays import Floats, blocks
from knn_core.distances import Cosine, Minkowski, length, power

BLOCK = 1 << 16


class SliceGeometry(MinkowskiGeometry):
    """A cut along two of the features, with the others held at `through`: any Minkowski metric."""

    def __init__(
        self,
        metric: Minkowski,
        points: Floats,
        axes: list[int],
        through: Floats,
        xs: Floats,
        ys: Floats,
    ) -> None:
        held, self.rest = metric.place(through[None]), np.empty(points.shape[1])
        for block in blocks(points.shape[1], len(points), BLOCK):
            differences = metric.differences(points[:, block], held)
            differences[axes] = 0
            self.rest[block] = length(differences, metric.p)
        fields = ("per_unit", "origin", "shift", "width")
        scaler = replace(
            metric.scaler, **{name: getattr(metric.scaler, name)[axes] for name in fields}
        )
        super().__init__(Minkowski(scaler, metric.p), np.ascontiguousarray(points[axes]), xs, ys)
        fits = self.p < 1000 and self.p * np.log10(1 + self.rest.max()) < 300
        vanishes = ((self.rest > 0) & (self.rest < self.least_safe)).any()
        self.powers_fit &= bool(fits and not vanishes)
        if self.powers_fit:
            self.rest_powers = power(self.rest, self.p)

    def rank_bounds(self, batch: Batch) -> Bounds:
        if not self.powers_fit:
            return self.distance_bounds(batch)
        low, high = super().rank_bounds(batch)
        rest = batch.flat(gather(self.rest_powers, batch.candidates))
        return np.add(low, rest, out=low), np.add(high, rest * (1 + MARGIN * self.p), out=high)

    def distance_bounds(self, batch: Batch) -> Bounds:
        near, far = super().distance_bounds(batch)
        return near * (1 - MARGIN), far * (1 + MARGIN)

    def _lengths(self, batch: Batch, x: Floats, y: Floats) -> Floats:
        rest = gather(self.rest, batch.candidates)
        if self.p == np.inf:
            return super()._lengths(batch, np.maximum(np.abs(x), rest, order=batch.order), y)
        if self.powers_fit and not (self._underflows(x) or self._underflows(y)):
            x_and_rest = power(x, self.p) + gather(self.rest_powers, batch.candidates)
            return self._root_of_sum(batch, x_and_rest, power(y, self.p))
        return pad(batch, length(np.stack([*map(batch.flat, (x, y, rest))]), self.p))


class TiltedGeometry:
    """A cut at any angle, for the Euclidean and the cosine metric.

    Under both, points are ranked by a score that is linear along the cut. So a tile's middle, and
    how the score slopes, bound it over the whole tile. See `geometry.Geometry` for each method.
    """

    def __init__(
        self, metric: Minkowski | Cosine, points: Floats, corners: Floats, shape: tuple[int, int]
    ) -> None:
        """`corners` are the first cell, the last of its row and the last of its column."""
        self.metric, self.shape, self.is_cosine = metric, shape, isinstance(metric, Cosine)
        placed = metric.place(corners)

        def measured(some: Floats) -> Floats:
            """Scaled; and for the Euclidean metric, from the first cell."""
            return (
                metric.differences(some, placed[:, :1]) if isinstance(metric, Minkowski) else some
            )

        first, *ends = (
            metric.scaler.transform_as_typed(corners) if self.is_cosine else measured(placed).T
        )
        vectors = np.column_stack([ends[0] - first, ends[1] - first, first])
        axes = np.linalg.qr(vectors[:, : 2 + self.is_cosine])[0]
        self.across, self.up, self.first = vectors.T @ axes
        self.points, self.rest = (
            np.empty((axes.shape[1], points.shape[1])),
            np.empty(points.shape[1]),
        )
        for block in blocks(points.shape[1], len(points), BLOCK):
            some = measured(points[:, block])
            self.points[:, block] = along = axes.T @ some
            self.rest[block] = np.square(some - axes @ along).sum(axis=0)
            if self.is_cosine:  # a zero vector is as far from everything as a right angle
                self.rest[block] += ~some.any(axis=0)
        # Each cell's share of the way from the first to the last.
        self.shares = np.linspace(0, 1, shape[1]), np.linspace(0, 1, shape[0])
        self.sides = np.linalg.norm([self.across, self.up], axis=1)
        self.cell = float(self.sides[1] / shape[0]), float(self.sides[0] / shape[1])
        self.slopes = self.across @ self.points, self.up @ self.points

    def restore(self, picture: NDArray[Any]) -> NDArray[Any]:
        return picture

    def distances(self, batch: Batch) -> Floats:
        cells, sizes = self._directions(self._tiles(batch)[0])
        squares = self._squares(batch, cells)
        if not self.is_cosine:
            return pad(batch, batch.flat(np.sqrt(squares)))
        # As in the metric itself, a zero vector is at distance 1 from everything.
        return pad(batch, batch.flat(np.where(sizes > 0, squares / 2, 1.0)))

    def distance_bounds(self, batch: Batch) -> Bounds:
        middles, halves = self._tiles(batch)
        cells, sizes = self._directions(middles)
        lengths = np.sqrt(self._squares(batch, cells))
        reach = halves[0] * self.sides[0] + halves[1] * self.sides[1]
        if self.is_cosine:  # a vector that moves by a share f of its size turns by at most 2f
            reach = np.minimum(2 * reach / np.maximum(sizes, 1e-200), 2) + 2 * (sizes == 0)
        reach = reach + MARGIN * (
            lengths + self.sides.sum() * (not self.is_cosine) + self.is_cosine
        )
        near, far = np.maximum(lengths - reach, 0), lengths + reach
        if self.is_cosine:
            near, far = near * near / 2, far * far / 2
        return pad(batch, batch.flat(near)), pad(batch, batch.flat(far))

    def rank_bounds(self, batch: Batch) -> Bounds:
        """Score = half the squared distance; for cosine, the distance times the cell's size.

        Less what is the same for all points, it falls along each axis by the point's own slope.
        """
        middles, halves = self._tiles(batch)
        cells, sizes = self._directions(middles)
        score = self._squares(batch, cells) * (sizes / 2)
        slack = MARGIN * (score + (sizes if self.is_cosine else np.square(self.sides).sum()))
        for half, slopes, side in zip(halves, self.slopes, (self.across, self.up), strict=True):
            own = gather(slopes, batch.candidates)
            # The tile's own slope, but held within the bulk of the list: see MinkowskiGeometry.
            some = np.sort(own[:: len(own) // 32 + 1], axis=0)
            usual = np.clip(
                np.tensordot(side, cells, 1), some[len(some) // 8], some[-1 - len(some) // 8]
            )
            slack = slack + np.abs(own - usual) * (half * (1 + MARGIN))
        return pad(batch, batch.flat(score - slack)), pad(batch, batch.flat(score + slack))

    def _tiles(self, batch: Batch) -> tuple[Floats, list[Floats]]:
        """The children's middles, as (axes, 1, ...), and their half sides in shares of the grid."""
        (left, right), (bottom, top) = (
            edges(self.shares[axis], *batch.along(axis)) for axis in (0, 1)
        )
        outer = np.multiply.outer
        middles = outer(self.across, (left + right) / 2) + outer(self.up, (bottom + top) / 2)
        return middles + self.first.reshape(-1, 1, 1, 1, 1), [
            (right - left) / 2,
            (top - bottom) / 2,
        ]

    def _directions(self, cells: Floats) -> tuple[Floats, Floats]:
        """The cells as the metric measures them, and by how much that shrank them."""
        if not self.is_cosine:
            return cells, np.ones(1)
        sizes = np.linalg.norm(cells, axis=0)
        return cells / np.where(sizes > 0, sizes, 1), sizes

    def _squares(self, batch: Batch, cells: Floats) -> Floats:
        squares = gather(self.rest, batch.candidates)
        for own, cell in zip(self.points, cells, strict=True):
            offsets = np.subtract(cell, gather(own, batch.candidates), order=batch.order)
            squares = np.add(np.square(offsets, out=offsets), squares, out=offsets)
        return np.asarray(squares)
