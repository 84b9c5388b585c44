"""The KD-tree: cut a box in two along one feature, again and again."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints
from knn_core.cell_tree import ROUNDING, Cell, CellTree, halve
from knn_core.checks import check_count
from knn_core.search_trace import as_points


@dataclass(frozen=True)
class BoxCell(Cell):
    low: Floats  # the corner with the lowest value of every feature
    high: Floats
    axis: int | None = None  # the feature that it is cut along; None for a leaf
    cut: float | None = None

    def least_distance(self, query: Floats) -> float:
        closest = np.minimum(np.maximum(query, self.low), self.high)
        return math.dist(query.tolist(), closest.tolist()) * (1 - ROUNDING)


def build_kd_tree(X: ArrayLike, leaf_size: int = 8) -> CellTree[BoxCell]:
    """Cut each box at the median of its widest feature until it holds `leaf_size` rows at most."""
    points = as_points(X)
    check_count("leaf_size", leaf_size)
    boxes: dict[int, BoxCell] = {}

    def grow(number: int, rows: Ints, depth: int, low: Floats, high: Floats) -> None:
        if len(rows) <= leaf_size:
            boxes[number] = BoxCell(rows, depth, low, high)
            return
        axis = int(np.ptp(points[rows], axis=0).argmax())
        below, above = halve(rows, points[rows, axis])
        cut = float(points[below[-1], axis] + points[above[0], axis]) / 2
        boxes[number] = BoxCell(rows, depth, low, high, axis, cut)
        on_axis = np.arange(len(low)) == axis
        grow(2 * number + 1, below, depth + 1, low, np.where(on_axis, cut, high))
        grow(2 * number + 2, above, depth + 1, np.where(on_axis, cut, low), high)

    grow(0, np.arange(len(points)), 0, points.min(axis=0), points.max(axis=0))
    return CellTree(points, boxes)
