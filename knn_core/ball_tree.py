"""The ball tree: wrap the rows in a ball, split them into two smaller balls, and repeat."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints
from knn_core.cell_tree import ROUNDING, Cell, CellTree, halve
from knn_core.checks import check_count
from knn_core.distances import length
from knn_core.search_trace import as_points


@dataclass(frozen=True)
class Ball(Cell):
    center: Floats
    radius: float

    def least_distance(self, query: Floats) -> float:
        """The triangle inequality. It is negative inside the ball, so the deeper half is first."""
        to_center = math.dist(query.tolist(), self.center.tolist())
        return to_center * (1 - ROUNDING) - self.radius * (1 + ROUNDING)


def build_ball_tree(X: ArrayLike, leaf_size: int = 8) -> CellTree[Ball]:
    """Halve each ball along the line between two far-apart rows, down to `leaf_size` rows."""
    points = as_points(X)
    check_count("leaf_size", leaf_size)
    balls: dict[int, Ball] = {}

    def grow(number: int, rows: Ints, depth: int) -> None:
        inside = points[rows]
        center = inside.mean(axis=0)
        from_center = length((inside - center).T, 2)
        balls[number] = Ball(rows, depth, center, float(from_center.max()))
        if len(rows) > leaf_size:
            from_edge = inside - inside[from_center.argmax()]
            across = from_edge[length(from_edge.T, 2).argmax()]
            near, far = halve(rows, from_edge @ across)
            grow(2 * number + 1, near, depth + 1)
            grow(2 * number + 2, far, depth + 1)

    grow(0, np.arange(len(points)), 0)
    return CellTree(points, balls)
