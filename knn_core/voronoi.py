"""The walls between points' Voronoi cells: where the two nearest points are equally near."""

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints
from knn_core.checks import as_rows


def voronoi_walls(X: ArrayLike, reach: float) -> tuple[Floats, Ints]:
    """Each wall's two ends, (walls, 2, 2), and the two rows that it parts, (walls, 2).

    A wall with no end is cut off `reach` from the middle of its two points.
    """
    points = as_rows(X, "X", 2)
    walls, pairs = [np.empty((0, 2, 2))], [np.empty((0, 2), dtype=np.intp)]
    for row, point in enumerate(points):
        offsets = points - point
        lengths = np.hypot(*offsets.T)
        others = np.flatnonzero((np.arange(len(points)) > row) & (lengths > 0))
        # Each bisector is middle + t * along. Every third point caps t from one side.
        middles = offsets[others] / 2
        along = offsets[others, ::-1] * [-1, 1] / lengths[others, None]
        rates, slack = along @ offsets.T, lengths**2 / 2 - middles @ offsets.T
        level = np.abs(rates) <= 1e-12 * lengths
        caps = slack / np.where(level, 1, rates)
        low = np.where(~level & (rates < 0), caps, -reach).max(axis=1, initial=-reach)
        high = np.where(~level & (rates > 0), caps, reach).min(axis=1, initial=reach)
        blocked = (level & (slack < -1e-12 * lengths**2)).any(axis=1)
        real = (low < high) & ~blocked
        ends = middles[:, None] + np.column_stack([low, high])[..., None] * along[:, None]
        walls.append(point + ends[real])
        pairs.append(np.column_stack([np.full(real.sum(), row), others[real]]))
    return np.concatenate(walls), np.concatenate(pairs)
