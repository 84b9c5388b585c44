"""Maps whose answer depends on the neighbors' distances: weighted votes, and means.

Sure neighbors at their farthest give each class a least total, and possible ones at their nearest
a greatest. Where one class's least beats every other's greatest, it wins the whole tile.
"""

from collections.abc import Callable

import numpy as np

from knn_core import voting
from knn_core._maps.candidates import exact_neighbors, in_order, possible_and_sure, roughly_possible
from knn_core._maps.canvas import Canvas
from knn_core._maps.geometry import Geometry
from knn_core._maps.tiles import Batch, Tiles, columns, count
from knn_core._maps.voters import VotePainter
from knn_core.arrays import Bools, Floats, Ints

CLOSE_CALL = 1e-9  # totals this near each other may owe their order to rounding


class WeightPainter(VotePainter):
    """The winners of a weighted vote."""

    def paint_tiles(self, batch: Batch) -> Tiles:
        voters = self.voters(batch)
        possible, sure = possible_and_sure(*self.geometry.rank_bounds(batch), voters.needed)
        if sure is None:
            contending = voters.counts(possible) > 0
        else:
            near, far = self.geometry.distance_bounds(batch)
            # A point that may touch the tile outweighs any sum of sure votes.
            least = self._totals(batch, sure, np.add(far, 1e-200, out=far))
            most = self._totals(batch, possible, np.add(near, voting.TOUCHING, out=near))
            contending = most > least.max(axis=0) * (1 - CLOSE_CALL)
        decided = count(contending) == 1
        self.paint_winners(batch, self.only_leader(contending), np.zeros_like(decided), decided)
        children = self.undecided(batch, decided)
        return batch.narrow(
            children, columns(possible, children), columns(voters.sure_votes, children)
        )

    def paint_cells(self, batch: Batch) -> None:
        voters, distances = self.voters(batch), self.geometry.distances(batch)
        chosen = exact_neighbors(distances, voters.needed, self.highest)
        totals = self._totals(batch, chosen, distances + voting.TOUCHING)
        top = totals.max(axis=0)
        # The nearest neighbor's weight is the one that equalizing can change by the largest share.
        nearest = distances.min(axis=0) + voting.TOUCHING
        leading = totals >= top * (nearest / self.highest(nearest) - CLOSE_CALL)
        winners, tied = self.only_leader(leading), (count(leading) > 1) | (top > 1e200)
        if len(cells := np.flatnonzero(tied)):  # close calls and exact matches get the plain vote
            k = self.model.n_neighbors
            found = in_order(batch, columns(distances, cells), cells, k, self.highest)
            winners[cells], tied[cells] = self.model.vote(*found)
        self.paint_winners(batch, winners, tied, np.ones_like(tied))

    def _totals(self, batch: Batch, voters: Bools, distances: Floats) -> Floats:
        """(classes, children), by one matrix product for each parent. Overwrites the distances."""
        weights = np.divide(voters, distances, out=distances)
        by_parent = weights.reshape(len(weights), -1, batch.shape[2], order=batch.order).T
        codes = self.codes.take(batch.candidates[:, 0, 0].T)
        is_member = codes[:, None] == np.arange(self.n_classes, dtype=codes.dtype)[:, None]
        totals = (by_parent @ is_member.astype(np.float64).swapaxes(1, 2)).T
        return self.balance(
            np.ascontiguousarray(totals.reshape(self.n_classes, -1, order=batch.order))
        )


class NeighborPainter:
    """Any answer computed from each cell's neighbors in order; tiles only shorten the lists."""

    def __init__(
        self, geometry: Geometry, canvas: Canvas, k: int, answer: Callable[[Floats, Ints], Floats]
    ) -> None:
        self.geometry, self.canvas, self.k, self.answer = geometry, canvas, k, answer

    def paint_tiles(self, batch: Batch) -> Tiles:
        low, high = self.geometry.rank_bounds(batch)
        possible = roughly_possible(low, high, np.full(low.shape[1], self.k))
        children = np.flatnonzero(self.canvas.covers(batch.positions))
        sure_votes = np.zeros((0, len(children)), np.int32)
        return batch.narrow(children, columns(possible, children), sure_votes)

    def paint_cells(self, batch: Batch) -> None:
        distances = self.geometry.distances(batch)
        cells, highest = np.arange(distances.shape[1]), self.geometry.metric.highest_equal
        neighbors = in_order(batch, distances, cells, self.k, highest)
        self.canvas.paint(batch.positions, self.answer(*neighbors))
