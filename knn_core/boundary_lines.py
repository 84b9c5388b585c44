"""Trace the borders in a map of labels as smooth lines with few points."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import Floats, Ints
from knn_core.decision_map import Range

SMOOTHED_WALLS = 2  # on each side of a corner
TOLERANCE = 0.3  # cells: how far a line may move when points are dropped


def boundary_lines(labels: ArrayLike, x_range: Range, y_range: Range) -> list[Floats]:
    """Lines of (points, 2) in data units, from a map laid out like `decision_map`.

    A line ends at the map's edge or where borders meet; an island's line ends where it began.
    """
    grid = np.asarray(labels)
    if grid.ndim != 2 or grid.size == 0:
        raise ValueError(f"labels must have the shape (rows, cols), not {grid.shape}.")
    low, high = np.transpose([x_range, y_range])
    cell = (high - low) / grid.shape[::-1]
    points = trace_walls(*find_walls(grid), grid.shape[1])
    gaps = np.flatnonzero(np.isnan(points))
    lines = (points[start + 1 : stop] for start, stop in zip([-1, *gaps], gaps, strict=False))
    return [low + cell * _simplify(line) for line in lines]


def trace_walls(starts: Ints, ends: Ints, cols: int, stride: int = 1) -> NDArray[Any]:
    """Every `stride`-th point of each line, as the complex number column + i row, and then NaN."""
    corners, counts = _joined(starts, ends)
    row, col = np.divmod(corners, cols + 1)
    return _smoothed(col + 1j * row, counts, stride)


def find_walls(labels: NDArray[Any]) -> tuple[Ints, Ints]:
    """Where each wall between two unlike cells starts and ends, sorted by start.

    The cells' corners are numbered row by row. A wall has the higher label on its left, so the
    next one along a boundary starts where it ends.
    """
    cols, cells = labels.shape[1], labels.ravel()
    upright = np.flatnonzero(cells[1:] != cells[:-1]) + 1
    upright = upright[upright % cols > 0]  # the end of a row does not touch the start of the next
    level = np.flatnonzero(cells[cols:] != cells[:-cols]) + cols
    forward = np.concatenate(
        [cells[upright - 1] > cells[upright], cells[level] > cells[level - cols]]
    )
    first = np.concatenate([upright, level])
    first += first // cols
    second = first + np.repeat([cols + 1, 1], [len(upright), len(level)])
    starts, ends = np.where(forward, first, second), np.where(forward, second, first)
    order = np.argsort(starts)
    return starts[order], ends[order]


def _joined(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The corners of one line after another, and how many each line has."""
    count = len(starts)
    following = starts.searchsorted(ends)
    # A line stops at the map's edge, and where more than two walls meet.
    following[starts.searchsorted(ends, "right") != following + 1] = count
    arriving = np.bincount(following, minlength=count + 1)
    following[arriving[following] > 1] = count
    after: list[int] = [*following.tolist(), -1]  # -1 for a wall that is used
    order: list[int] = []
    stops = [0]
    # Lines with two ends come first. What remains are loops, which can start anywhere.
    for wall in chain(np.flatnonzero(arriving[:-1] != 1).tolist(), range(count)):
        if after[wall] < 0:
            continue
        while after[wall] >= 0:
            order.append(wall)
            after[wall], wall = -1, after[wall]
        order.append(order[-1] + count)  # the end of the last wall
        stops.append(len(order))
        if len(order) == count + len(stops) - 1:
            break
    return np.concatenate([starts, ends])[order], np.diff(stops)


def _smoothed(corners: NDArray[Any], counts: Ints, stride: int) -> NDArray[Any]:
    """Average away the staircase. Ends stay put, so lines still meet."""
    stops = np.cumsum(counts)
    behind = np.arange(len(corners)) - np.repeat(stops - counts, counts)
    ahead = np.repeat(counts - 1, counts) - behind
    kept = np.flatnonzero((behind % stride == 0) | (ahead == 0))
    behind, ahead = behind[kept], ahead[kept]
    # A tiny island would be averaged away altogether.
    most = np.minimum((behind + ahead) // 6, SMOOTHED_WALLS)
    reach = np.minimum(np.minimum(behind, ahead), most)
    # The mean of the walls' middles, from running totals.
    totals = np.cumsum(corners) - corners / 2
    means = (totals[kept + reach] - totals[kept - reach]) / np.maximum(2 * reach, 1)
    line = np.where(reach > 0, means, corners[kept])
    return np.insert(line, np.flatnonzero(ahead == 0) + 1, complex(np.nan, np.nan))


def _simplify(points: NDArray[Any]) -> Floats:
    """Douglas and Peucker's method: keep the point farthest from each chord until all are near."""
    kept = [0]
    waiting = [len(points) - 1]
    while waiting:
        first, last = kept[-1], waiting[-1]
        offsets = points[first : last + 1] - points[first]
        chord = complex(offsets[-1])
        along = (offsets / chord).real.clip(0, 1) if chord else 0
        deviations = np.abs(offsets - along * chord)
        farthest = int(deviations.argmax())
        if deviations[farthest] > TOLERANCE:
            waiting.append(first + farthest)
        else:
            kept.append(waiting.pop())
    return np.column_stack([points.real, points.imag])[kept]
