"""The picture that tiles are painted on, and the sizes of those tiles."""

from math import prod
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from knn_core.arrays import BLOCK_SIZE, Bools, Ints

Size = tuple[int, int]  # rows and columns
CROWDED = 12  # points for each tile, beyond which smaller steps shorten the lists for less work


class TilePositions(NamedTuple):
    """Tiles of one size, at rows and columns that broadcast, listed in that memory order."""

    size: Size
    rows: Ints
    cols: Ints
    order: Literal["C", "F"]


class Canvas:
    """One layer for each size of tile. Painted tiles never overlap, so the layers just add up."""

    def __init__(self, shape: Size, sizes: list[Size], dtype: DTypeLike, depth: int = 1) -> None:
        self.shape, self.sizes, self.dtype, self.depth = shape, sizes, np.dtype(dtype), depth
        self._layers: dict[Size, NDArray[Any]] = {}

    def branch(self, level: int) -> Size:
        """The rows and columns of this level's tiles in one tile of the level above."""
        return tile_counts(self.sizes[level - 1] if level else self.shape, self.sizes[level])

    def covers(self, tiles: TilePositions) -> Bools:
        """Which tiles are on the grid; the others hang over its edge."""
        size, rows, cols, order = tiles
        n_rows, n_cols = tile_counts(self.shape, size)
        return np.asarray(np.logical_and(rows < n_rows, cols < n_cols, order=order).ravel(order))

    def paint(self, tiles: TilePositions, values: NDArray[Any]) -> None:
        """Give each tile its row of values: zeros, if it is not decided yet."""
        size, rows, cols, order = tiles
        layer = self._layer(size)
        indices = np.add(rows * layer.shape[1], cols, order=order).ravel(order)
        layer.reshape(-1, *values.shape[1:])[indices] = values

    def picture(self) -> NDArray[Any]:
        """(rows, cols, depth)."""
        picture = self._layer(self.sizes[0])
        for level, size in enumerate(self.sizes[1:], start=1):
            (n_rows, n_cols), (down, across) = tile_counts(self.shape, size), self.branch(level)
            wider = picture.repeat(across, axis=1)[:, :n_cols]
            picture = self._layer(size)
            for offset in range(down):
                stripes = picture[offset:n_rows:down, :n_cols]
                stripes += wider[: len(stripes)]
        return picture[: self.shape[0], : self.shape[1]]

    def _layer(self, size: Size) -> NDArray[Any]:
        if size not in self._layers:
            overhang = self.branch(self.sizes.index(size))
            n_rows, n_cols = np.add(tile_counts(self.shape, size), overhang) - 1
            self._layers[size] = np.zeros((n_rows, n_cols, self.depth), self.dtype)
        return self._layers[size]


def tile_sizes(shape: Size, cell: tuple[float, float], n_points: int) -> list[Size]:
    """Sizes from large down to (1, 1), each 16 of the next, or 4 where tiles are crowded.

    Tiles are kept as square as they can be for a cell of that height and width, since a thin tile
    has a long shortlist. The fewer the points, the more tiles it pays to start with.
    """
    first_tiles = min(max(16, BLOCK_SIZE // 2 // n_points), 256)
    sizes, (height, width) = [(1, 1)], (1, 1)
    while (n_tiles := prod(tile_counts(shape, sizes[0]))) > first_tiles:
        for _ in range(2 if n_points > CROWDED * n_tiles else 4):
            is_flat = height * cell[0] < width * cell[1]
            if height < shape[0] and (is_flat or width >= shape[1]):
                height *= 2
            else:
                width *= 2
        sizes.insert(0, (height, width))
    return sizes


def tile_counts(shape: Size, size: Size) -> Size:
    """How many rows and columns of tiles cover a shape."""
    return -(-shape[0] // size[0]), -(-shape[1] // size[1])
