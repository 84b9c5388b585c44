"""Trace the borders in a map of labels as smooth lines with few points."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats
from knn_core.decision_map import Range

Corner = tuple[int, int]  # (column, row) of a point where cells meet

SMOOTHING_PASSES = 3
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
    return [low + cell * _simplify(_smooth(chain)) for chain in _chains(_walls(grid))]


def _walls(grid: Floats) -> dict[Corner, list[Corner]]:
    """For each corner, the corners joined to it by a wall between two unlike cells."""
    walls: dict[Corner, list[Corner]] = defaultdict(list)
    upright = np.argwhere(grid[:, 1:] != grid[:, :-1]).tolist()
    level = np.argwhere(grid[1:] != grid[:-1]).tolist()
    pairs = [((col + 1, row), (col + 1, row + 1)) for row, col in upright]
    pairs += [((col, row + 1), (col + 1, row + 1)) for row, col in level]
    for start, end in pairs:
        walls[start].append(end)
        walls[end].append(start)
    return walls


def _chains(walls: dict[Corner, list[Corner]]) -> Iterator[list[Corner]]:
    """Use up the walls: first from every end and junction, then around the islands left over."""
    ends = {corner for corner, others in walls.items() if len(others) != 2}
    for start in [*sorted(ends), *walls]:
        while walls[start]:
            chain = [start]
            while len(chain) == 1 or (chain[-1] not in ends and walls[chain[-1]]):
                following = walls[chain[-1]].pop()
                walls[following].remove(chain[-1])
                chain.append(following)
            yield chain


def _smooth(chain: list[Corner]) -> Floats:
    """Average away the staircase. Ends stay put, so lines still meet."""
    corners = np.array(chain, dtype=float)
    line = np.vstack([corners[:1], (corners[:-1] + corners[1:]) / 2, corners[-1:]])
    if chain[0] == chain[-1]:
        line = np.vstack([line[1:-1], line[1:2]])
    # A tiny island would be averaged away altogether.
    for _ in range(min(SMOOTHING_PASSES, len(chain) // 8)):
        line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    return line


def _simplify(line: Floats) -> Floats:
    """Douglas and Peucker's method: keep the point farthest from each chord until all are near."""
    points = line[:, 0] + 1j * line[:, 1]
    kept = [0]
    waiting = [len(line) - 1]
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
    return line[kept]
