"""Choose how a map is painted: by which geometry and which painter, or cell by cell."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from knn_core import voting
from knn_core._maps.canvas import Canvas, tile_sizes
from knn_core._maps.cosine import CosineGeometry
from knn_core._maps.geometry import Geometry, MinkowskiGeometry
from knn_core._maps.slices import SliceGeometry, TiltedGeometry
from knn_core._maps.thresholded import is_plain_vote, winners_at_threshold
from knn_core._maps.tiles import Painter, paint_grid
from knn_core._maps.uniform import CountPainter, SharePainter
from knn_core._maps.voters import pack, unpack
from knn_core._maps.weighted import NeighborPainter, WeightPainter
from knn_core._search import first_copies
from knn_core.arrays import Bools, Floats, Ints, blocks
from knn_core.distances import Cosine, Minkowski
from knn_core.model import KNNClassifier, KNNRegressor, Model
from knn_core.pca_models import OnComponents
from knn_core.threshold_models import ThresholdClassifier

SQUARES_FIT = 1e60  # past this, products of squares could overflow
Cut = tuple[Floats, Floats]  # the row at (0, 0), and (2, features): a step along x and along y


def paints_by_tiles(model: Model, cut: Cut) -> bool:
    """Whether tiles speed up this map. If not, every cell needs a search of its own."""
    metric = model.search_.metric
    if type(metric) is Minkowski:
        return metric.p == 2 or _axes_of(model, cut) is not None
    return type(metric) is Cosine


def _axes_of(model: Model, cut: Cut) -> list[int] | None:
    """The two features that the cut runs along, if it is as simple as that."""
    origin, steps = cut
    axes = steps.argmax(axis=1)
    is_plain = np.array_equal(steps, axes[:, None] == np.arange(len(origin)))
    is_plain = is_plain and axes[0] != axes[1] and not origin[axes].any()
    return axes.tolist() if is_plain and not isinstance(model, OnComponents) else None


class MapGrid:
    """A fitted model, and the centers of a map's cells along x and y of a cut."""

    def __init__(self, model: Model, xs: Floats, ys: Floats, cut: Cut) -> None:
        self.model, self.xs, self.ys, self.cut = model, xs, ys, cut
        self.is_weighted = model.weights == "distance" and model.n_neighbors > 1
        self.points = model.search_.points
        # Without one, the map is answered cell by cell.
        self.geometry = self._geometry() if paints_by_tiles(model, cut) else None

    def _geometry(self) -> Geometry | None:
        model, xs, ys, points = self.model, self.xs, self.ys, self.points
        metric, axes = model.search_.metric, _axes_of(model, self.cut)
        assert isinstance(metric, Minkowski | Cosine)
        if axes == [0, 1] and len(points) == 2:
            if isinstance(metric, Cosine):
                return CosineGeometry(metric, points, xs, ys)
            return MinkowskiGeometry(metric, points, xs, ys)
        if axes and isinstance(metric, Minkowski):
            return SliceGeometry(metric, points, axes, self.cut[0], xs, ys)
        corners = self._rows_at(np.array([(xs[0], ys[0]), (xs[-1], ys[0]), (xs[0], ys[-1])]))
        if isinstance(model, OnComponents):
            corners = model.reduce(corners)
        if len(points) == 1 or max(np.abs(points).max(), np.abs(corners).max()) > SQUARES_FIT:
            return None
        return TiltedGeometry(metric, points, corners, (len(ys), len(xs)))

    def _rows_at(self, places: Floats) -> Floats:
        return self.cut[0] + places @ self.cut[1]

    def winners(self) -> tuple[NDArray[np.integer], Bools]:
        """(rows, cols) twice: each cell's winner, and whether its vote was tied."""
        model = self.model
        assert isinstance(model, KNNClassifier)
        if self.geometry is not None:
            paint = partial(self._painted_winners, self.geometry)
            if not isinstance(model, ThresholdClassifier):
                return paint(model)
            if is_plain_vote(model):
                return winners_at_threshold(model, paint)
        packed = self._from_neighbors(lambda *neighbors: pack(*model.vote(*neighbors)))
        return unpack(packed[..., 0].astype(np.min_scalar_type(2 * len(model.classes_))))

    def _painted_winners(
        self, geometry: Geometry, model: KNNClassifier
    ) -> tuple[NDArray[np.integer], Bools]:
        painter = partial(WeightPainter if self.is_weighted else CountPainter, model=model)
        dtype = np.min_scalar_type(2 * len(model.classes_))
        return unpack(self._paint(geometry, painter, dtype, model=model)[..., 0])

    def shares(self) -> Floats:
        """(rows, cols, classes): each class's share of the vote."""
        model = self.model
        assert isinstance(model, KNNClassifier)
        depth = len(model.classes_)
        if self.geometry is None or self.is_weighted:
            return self._from_neighbors(lambda *found: voting.shares(model.tally(*found)), depth)
        return self._paint(self.geometry, partial(SharePainter, model=model), float, depth)

    def means(self) -> Floats:
        """(rows, cols): a regressor's predictions."""
        assert isinstance(self.model, KNNRegressor)
        return np.ascontiguousarray(self._from_neighbors(self.model.mean)[..., 0])

    def _paint(
        self,
        geometry: Geometry,
        make_painter: Callable[[Geometry, Canvas], Painter],
        dtype: DTypeLike,
        depth: int = 1,
        model: Model | None = None,
    ) -> NDArray[Any]:
        """(rows, cols, depth), by tiles. `model` is the painter's, if that is not the grid's."""
        candidates = first_copies(self.points, self.model.n_neighbors)
        sizes = tile_sizes(geometry.shape, geometry.cell, len(candidates))
        painter = make_painter(geometry, Canvas(geometry.shape, sizes, dtype, depth))
        n_classes = len(getattr(model or self.model, "classes_", ()))
        return geometry.restore(paint_grid(painter, candidates, n_classes))

    def _from_neighbors(
        self, answer: Callable[[Floats, Ints], Any], depth: int = 1
    ) -> NDArray[Any]:
        """(rows, cols, depth): what `answer` makes of each cell's neighbors."""
        k = self.model.n_neighbors
        if self.geometry is not None:
            painter = partial(NeighborPainter, k=k, answer=answer)
            return self._paint(self.geometry, painter, float, depth)
        cells = np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)
        answers = [
            answer(*found)
            for block in blocks(len(cells), len(self.cut[0]), 1 << 18)
            for found in self.model.neighbor_batches(self._rows_at(cells[block]), k, depth)
        ]
        return np.concatenate(answers).reshape(len(self.ys), len(self.xs), depth)
