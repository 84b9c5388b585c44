"""What a batch of tiles knows about a classifier's vote, and how a winner is painted."""

from dataclasses import dataclass

import numpy as np

from knn_core._maps.canvas import Canvas
from knn_core._maps.geometry import Geometry
from knn_core._maps.tiles import Batch, Counts, columns, count, gather
from knn_core.arrays import Bools, Floats, Ints
from knn_core.model import KNNClassifier


@dataclass(frozen=True, eq=False)
class Voters:
    """The candidates by class, one column for each tile."""

    members: Bools  # (classes, candidates, tiles)
    sure_votes: Counts  # (classes, tiles)
    needed: Counts  # neighbors still to be found

    def only(self, tiles: Ints) -> "Voters":
        """The voters of some of the tiles."""
        members = columns(self.members, tiles)
        return Voters(members, columns(self.sure_votes, tiles), self.needed[tiles])

    def counts(self, marks: Bools) -> Counts:
        """How many of the marked candidates each class has: (classes, tiles)."""
        return count(self.members & marks).astype(np.int32, copy=False)

    def vote_bounds(self, possible: Bools, sure: Bools | None) -> tuple[Counts, Counts]:
        """The least and the most votes each class can get, given that they add up to k."""
        n_possible = self.counts(possible)
        n_sure = np.zeros_like(n_possible) if sure is None else self.counts(sure)
        least = np.maximum(n_sure, n_possible + (self.needed - n_possible.sum(0, dtype=np.int32)))
        most = np.minimum(n_possible, n_sure + (self.needed - n_sure.sum(0, dtype=np.int32)))
        return self.sure_votes + least, self.sure_votes + most

    def minima(self, scores: Floats) -> Floats:
        """Each class's lowest score: (classes, tiles)."""
        return np.array(
            [(scores + infinite_unless(is_member)).min(axis=0) for is_member in self.members]
        )


class VotePainter:
    """What the painters of a classifier share."""

    def __init__(self, geometry: Geometry, canvas: Canvas, model: KNNClassifier) -> None:
        self.geometry, self.canvas, self.model = geometry, canvas, model
        self.n_classes, self.highest = len(model.classes_), geometry.metric.highest_equal
        self.codes = model.codes_.astype(np.min_scalar_type(self.n_classes))
        self.classes = np.arange(self.n_classes, dtype=self.codes.dtype)[:, None, None]

    def voters(self, batch: Batch) -> Voters:
        """The candidates and the sure votes that the children inherit."""
        codes, sure_votes = (
            batch.flat(gather(self.codes, batch.candidates)),
            batch.flat(batch.sure_votes),
        )
        sure_votes = np.ascontiguousarray(sure_votes)
        needed = int(self.model.n_neighbors) - sure_votes.sum(axis=0, dtype=np.int32)
        return Voters(codes == self.classes, sure_votes, needed)

    def balance(self, totals: Counts) -> Counts:
        """(classes, tiles) totals as the model compares them."""
        return totals / self.model.divisors_[:, None] if self.model.balanced else totals

    def undecided(self, batch: Batch, decided: Bools) -> Ints:
        """The children to look at more closely."""
        return np.flatnonzero(~decided & self.canvas.covers(batch.positions))

    def only_leader(self, leading: Bools) -> Counts:
        """The marked class of each (classes, children) column that has just one."""
        classes = np.arange(self.n_classes, dtype=self.canvas.dtype)[:, None]
        return np.asarray((leading * classes).max(axis=0))

    def paint_winners(self, batch: Batch, winners: Counts, tied: Bools, decided: Bools) -> None:
        """Paint the children that are decided."""
        self.canvas.paint(batch.positions, pack(winners, tied) * decided)


def pack(winners: Counts, tied: Bools) -> Counts:
    """One number for a winner and whether its vote was tied, so that one canvas holds both."""
    return np.asarray(2 * winners + tied)


def unpack(packed: Counts) -> tuple[Counts, Bools]:
    """Undo `pack`."""
    return packed >> 1, (packed & 1).astype(np.bool_)


def infinite_unless(marks: Bools) -> Floats:
    """0 where marked and infinite elsewhere; adding this is much quicker than `np.where`."""
    return gather(np.array([np.inf, 0.0]), marks.view(np.uint8))
