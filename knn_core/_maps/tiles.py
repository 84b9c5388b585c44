"""Cut a grid into ever smaller tiles, each with a shortlist of its possible neighbors.

A tile is a rectangle of cells, and the points on its shortlist are its candidates.
A painter looks at a batch of tiles, fills those whose answer is certain and hands back the rest
with shorter lists. Each of these is cut up again, down to single cells. Tiles with lists of
about one length share a batch, so a whole map takes only a few dozen rounds of array operations.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from knn_core._layout import small_buffers
from knn_core._maps.canvas import Canvas, Size, TilePositions
from knn_core.arrays import BLOCK_SIZE, Bools, Ints

Counts = NDArray[Any]  # whole numbers, in whichever width is quickest

PADDING_LIMIT = 35_000  # numbers wasted in a batch, beyond which another batch costs less
PENDING_LIMIT = 1 << 19  # shortlist entries that may wait at one level


@dataclass(frozen=True, eq=False)
class Tiles:
    """Tiles of one level, at `rows` and `cols` counted in tiles."""

    rows: Ints
    cols: Ints
    lengths: Ints
    candidates: Ints  # the shortlists end to end, each in training order
    sure_votes: Counts  # (classes, tiles): neighbors all over the tile, taken off its list


@dataclass(frozen=True, eq=False)
class Batch:
    """The children of some tiles, which inherit their parent's shortlist.

    Arrays broadcast as (candidates, child rows, child columns, parents).
    """

    size: Size
    rows: Ints
    cols: Ints
    candidates: Ints
    is_padding: Bools
    sure_votes: Counts

    @cached_property
    def shape(self) -> tuple[int, int, int]:
        return self.rows.shape[1], self.cols.shape[2], self.rows.shape[3]

    @cached_property
    def order(self) -> Literal["C", "F"]:
        return _layout(len(self.candidates), self.shape[2])

    @property
    def positions(self) -> TilePositions:
        """Where the children are on the canvas."""
        return TilePositions(self.size, self.rows, self.cols, self.order)

    def along(self, axis: int) -> tuple[Ints, int]:
        """The children's positions along x (0) or y (1), and their size that way."""
        return self.rows if axis else self.cols, self.size[1 - axis]

    def flat(self, values: NDArray[Any]) -> NDArray[Any]:
        """One column for each child: (anything, children)."""
        if values.shape[1:] != self.shape:
            spread = np.empty((len(values), *self.shape), values.dtype, self.order)
            spread[...] = values
            values = spread
        return values.reshape(len(values), -1, order=self.order)

    def training_rows(self, children: Ints, positions: Ints) -> Ints:
        """The rows at (children, anything) positions on those children's shortlists."""
        return np.asarray(self.candidates.T.take(positions + self._starts(children)[:, None]))

    def narrow(self, children: Ints, keep: Bools, sure_votes: Counts) -> Tiles:
        """Those children as tiles, with the (candidates, children) marked `keep` on their lists."""
        rows, cols = (self.flat(axis)[0].take(children) for axis in (self.rows, self.cols))
        lengths, kept = count(keep).astype(np.intp), keep.T.ravel().nonzero()[0]
        kept += (self._starts(children) - np.arange(0, keep.size, len(keep))).repeat(lengths)
        return Tiles(rows, cols, lengths, self.candidates.T.take(kept), sure_votes)

    def _starts(self, children: Ints) -> Ints:
        """Where those children's lists start, with the parents' lists laid end to end."""
        down, across, n_parents = self.shape
        quotients = children // (n_parents if self.order == "C" else down * across)
        return (children - quotients * n_parents if self.order == "C" else quotients) * len(
            self.candidates
        )


class Painter(Protocol):
    """Puts one kind of answer on its canvas."""

    canvas: Canvas

    def paint_tiles(self, batch: Batch) -> Tiles:
        """Fill the tiles whose answer is certain, and return the others."""

    def paint_cells(self, batch: Batch) -> None:
        """Answer single cells exactly."""


def paint_grid(painter: Painter, candidates: Ints, n_classes: int) -> NDArray[Any]:
    """Run a painter over its whole canvas: (rows, cols, depth)."""
    origin, length = np.zeros(1, np.intp), np.array([len(candidates)])
    no_votes = np.zeros((n_classes, 1), np.int32)
    with small_buffers():
        _descend(painter, Tiles(origin, origin, length, candidates, no_votes), level=0)
    return painter.canvas.picture()


def count(marks: Bools) -> Counts:
    """The marks in each column, added as bytes or bits: several times quicker than `sum`."""
    length = marks.shape[-2]
    if length % 8 == 0 and (across := marks.mT).flags.c_contiguous:
        return np.asarray(np.bitwise_count(across.view(np.uint64)).sum(axis=-1, dtype=np.int32))
    dtype = np.uint8 if length < 256 else np.int32
    return np.asarray(np.add.reduce(marks.view(np.uint8), axis=-2, dtype=dtype))


def gather(values: NDArray[Any], indices: Ints) -> NDArray[Any]:
    """`values[indices]`, keeping the memory layout of `indices`."""
    return values.take(indices) if indices.flags.c_contiguous else values.take(indices.T).T


def columns(values: NDArray[Any], which: Ints) -> NDArray[Any]:
    """`values[..., which]`, keeping the memory layout."""
    if values.flags.c_contiguous:
        return values.take(which, axis=-1)
    return values.mT.take(which, axis=-2).mT


def edges(values: NDArray[Any], tiles: Ints, size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The values at the first and the last cell of each tile."""
    first = tiles * size
    return values.take(first, mode="clip"), values.take(first + (size - 1), mode="clip")


def _layout(n_candidates: int, n_parents: int) -> Literal["C", "F"]:
    """The order in memory that gives NumPy the longer inner loops."""
    return "F" if n_candidates > 2 * n_parents else "C"


def _descend(painter: Painter, parents: Tiles, level: int) -> None:
    size, branch = painter.canvas.sizes[level], painter.canvas.branch(level)
    pending: list[Tiles] = []
    for batch in _batches(parents, size, branch):
        if size == (1, 1):
            painter.paint_cells(batch)
            continue
        pending.append(painter.paint_tiles(batch))
        if (
            sum(waiting.candidates.size + waiting.sure_votes.size for waiting in pending)
            > PENDING_LIMIT
        ):
            _descend(painter, _join(pending), level + 1)
    if pending:
        _descend(painter, _join(pending), level + 1)


def _join(pending: list[Tiles]) -> Tiles:
    """Join the tiles and empty the list, so that they are not held twice."""
    fields = zip(*(vars(tiles).values() for tiles in pending), strict=True)
    pending.clear()
    return Tiles(*(np.concatenate(field, axis=-1) for field in fields))


def _batches(tiles: Tiles, size: Size, branch: Size) -> Iterator[Batch]:
    starts, n_children = np.cumsum(tiles.lengths) - tiles.lengths, branch[0] * branch[1]
    per_entry = n_children * (1 + len(tiles.sure_votes) // 32)  # each class takes a byte or two
    for group in _groups(tiles.lengths, per_entry, len(tiles.sure_votes) * n_children):
        lengths = tiles.lengths[group]
        width = int(lengths[-1])
        if width > 64:
            width += -width % 8  # so that `count` can take eight marks at once
        positions = np.arange(width).reshape(-1, 1, 1, 1)
        is_padding = np.greater_equal(positions, lengths, order=_layout(width, len(group)))
        indices = np.minimum(positions - lengths * is_padding, lengths - 1)  # padding starts over
        lists = gather(tiles.candidates, indices + starts[group]), is_padding
        sure_votes = tiles.sure_votes.take(group, axis=1)[:, None, None]
        rows = branch[0] * tiles.rows[group] + np.arange(branch[0]).reshape(1, -1, 1, 1)
        cols = branch[1] * tiles.cols[group] + np.arange(branch[1]).reshape(1, 1, -1, 1)
        if width * per_entry <= 8 * BLOCK_SIZE:
            yield Batch(size, rows, cols, *lists, sure_votes)
        else:  # one child at a time, to bound memory
            for row, col in product(np.split(rows, branch[0], 1), np.split(cols, branch[1], 2)):
                yield Batch(size, row, col, *lists, sure_votes)


def _groups(lengths: Ints, per_entry: int, per_tile: int) -> Iterator[Ints]:
    """Tiles with lists of about one length, the longest last, few enough to bound memory."""
    left = np.argsort(lengths)
    while len(left):
        longest = int(lengths[left[-1]])
        fitting = left[-max(1, BLOCK_SIZE // max(longest * per_entry, per_tile)) :]
        padding = np.cumsum(longest - lengths.take(fitting[::-1]))
        taken = int(padding.searchsorted(PADDING_LIMIT // per_entry, side="right"))
        yield left[-taken:]
        left = left[:-taken]
