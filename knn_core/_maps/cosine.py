"""Bounds for the cosine metric, where only a cell's direction from the origin matters.

The cells are laid out in one row in order of angle, so that a tile is a thin arc of the unit
circle. There the distance is half the squared chord, and a chord is no longer than its arc.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core._maps.geometry import MARGIN, Bounds, along_axes, pad
from knn_core._maps.tiles import Batch, edges
from knn_core.arrays import Floats
from knn_core.distances import Cosine

NO_DIRECTION = 100  # the angle given to a cell at the origin, which sorts it last
ROUNDING = 1e-14  # of an angle


class CosineGeometry:
    """See `geometry.Geometry` for what each method gives."""

    def __init__(self, metric: Cosine, points: Floats, xs: Floats, ys: Floats) -> None:
        self.metric, self.points, self.xs, self.ys = metric, points, xs, ys
        self.shape, self.cell = (1, len(xs) * len(ys)), (1.0, 1.0)
        x, y = along_axes(metric.scaler.transform_as_typed, xs, ys)
        angles = np.arctan2(y[:, None], x)
        angles[np.ix_(y == 0, x == 0)] = NO_DIRECTION
        self.angles = angles.ravel()
        self.cells = np.argsort(self.angles)

    def restore(self, picture: NDArray[Any]) -> NDArray[Any]:
        restored = np.empty_like(picture[0])
        restored[self.cells] = picture[0]
        return np.reshape(restored, (len(self.ys), len(self.xs), -1))

    def distances(self, batch: Batch) -> Floats:
        rows, cols = np.divmod(self.cells.take(batch.cols, mode="clip").ravel(), len(self.xs))
        directions = self.metric.place(np.column_stack([self.xs[cols], self.ys[rows]]))
        return self._measure(batch, directions.reshape(2, *batch.cols.shape))

    def distance_bounds(self, batch: Batch) -> Bounds:
        middle, reach = self._arcs(batch)
        chord = np.sqrt(2 * self._measure(batch, middle))
        slack = batch.flat(reach) + MARGIN
        return np.maximum(chord - slack, 0) ** 2 / 2, (chord + slack) ** 2 / 2

    def rank_bounds(self, batch: Batch) -> Bounds:
        """Score = distance less that of a point m amid the shortlist.

        That is -direction . (point - m) plus a constant, so across a tile it moves by at most the
        tile's reach times |point - m|.
        """
        middle, reach = self._arcs(batch)
        x, y = self._coordinates(batch)
        amid = x.mean(axis=0), y.mean(axis=0)
        apart = np.hypot(x - amid[0], y - amid[1])
        distances = self._measure(batch, middle)
        # Equal distances differ by a share of the chord, which is at most `to_amid + apart`.
        to_amid = np.hypot(middle[0] - amid[0], middle[1] - amid[1]) + reach
        slack = np.multiply(reach + MARGIN, apart, order=batch.order)
        slack += MARGIN * (to_amid + MARGIN)
        return distances - batch.flat(slack), distances + batch.flat(slack)

    def _arcs(self, batch: Batch) -> Bounds:
        """Each tile's middle direction, and how far from it the tile reaches."""
        first, last = (self.angles[cells] for cells in edges(self.cells, batch.cols, batch.size[1]))
        middle = (first + last) / 2
        reach = np.where(last == NO_DIRECTION, 4, (last - first) / 2 + ROUNDING)
        return np.array([np.cos(middle), np.sin(middle)]), reach

    def _coordinates(self, batch: Batch) -> Floats:
        return self.points.take(batch.candidates, axis=1)

    def _measure(self, batch: Batch, directions: Floats) -> Floats:
        return pad(batch, batch.flat(self.metric.distances(directions, self._coordinates(batch))))
