"""The decision boundary: smooth lines where the classes of a map meet."""

import math

import numpy as np

from knn_core.arrays import Floats
from knn_core.boundary_lines import find_walls, trace_walls

from ..state.requests import Frame
from ..ui import marks
from ..ui.marks import Mark
from .regions import Regions

WIDTH = 2.0  # pixels
MOST_INK = 0.025  # of the map's area: a longer boundary is drawn thinner
THINNEST = 0.35  # a boundary that would be thinner is everywhere, and is left out
STEP_PIXELS = 5  # between the corners of the drawn line


def boundary_marks(regions: Regions, frame: Frame) -> list[Mark]:
    """One path, or none if the map has no classes that meet."""
    if regions.class_ids is None:
        return []
    rows, cols = regions.class_ids.shape
    starts, ends = find_walls(regions.class_ids)
    cell_pixels = math.sqrt(frame.width * frame.height / (rows * cols))
    width = min(WIDTH, MOST_INK * rows * cols * cell_pixels / max(len(starts), 1))
    if not len(starts) or width < THINNEST:
        return []
    line = trace_walls(starts, ends, cols, stride=max(1, round(STEP_PIXELS / cell_pixels)))
    x, y = _in_data_units(line.real / cols, frame.x), _in_data_units(line.imag / rows, frame.y)
    return [marks.path([], width=round(width, 2)) | {"x": x, "y": y}]


def _in_data_units(shares: Floats, ends: tuple[float, float]) -> list[float | None]:
    """With only the digits that a screen can show, which keeps the reply short."""
    low, high = ends
    digits = min(4 - math.floor(math.log10(high - low)), 300)
    values: list[float | None] = np.round(low + shares * (high - low), digits).tolist()
    for gap in np.flatnonzero(np.isnan(shares)).tolist():
        values[gap] = None
    return values
