"""Maps of a uniform vote: whole tiles from bounds on the counts, and single cells exactly.

Sure neighbors give each class a least count and possible ones a greatest. Where one class's least
beats every other's greatest, it wins the whole tile. Sure neighbors are counted once, as sure
votes, and leave the shortlist, so a large k costs little more than a small one.
"""

import numpy as np

from knn_core import voting
from knn_core._maps.candidates import exact_neighbors, in_order, possible_and_sure
from knn_core._maps.tiles import Batch, Counts, Tiles, columns, count
from knn_core._maps.voters import VotePainter, Voters, infinite_unless
from knn_core.arrays import Bools, Floats

WORTH_REMOVING = 6  # with fewer neighbors still to find, sure ones stay on the shortlist


class CountPainter(VotePainter):
    """The winners of a uniform vote."""

    @property
    def can_tie(self) -> bool:
        """Whether any vote can be tied."""
        k = self.model.n_neighbors
        always_has_majority = k % 2 == 1 and self.n_classes == 2 and not self.model.balanced
        return k > 1 and self.n_classes > 1 and not always_has_majority

    def paint_tiles(self, batch: Batch) -> Tiles:
        voters, (low, high) = self.voters(batch), self.geometry.rank_bounds(batch)
        possible, sure = possible_and_sure(low, high, voters.needed)
        least, most = map(self.balance, voters.vote_bounds(possible, sure))
        contending = most >= least.max(axis=0)
        contested = count(contending) > 1
        is_sure_tie = contested & ~(contending & (least != most)).any(axis=0)
        leading = contending.copy()
        if len(tiles := np.flatnonzero(is_sure_tie)):
            some = voters.only(tiles)
            bounds = some.minima(columns(low, tiles)), some.minima(columns(high, tiles))
            leading[:, tiles] = self._may_win_tie(contending[:, tiles], *bounds)
        decided = count(leading) == 1
        self.paint_winners(batch, self.only_leader(leading), contested, decided)

        children = self.undecided(batch, decided)
        keep = columns(possible, children)
        if sure is None or voters.needed.max() < WORTH_REMOVING:
            return batch.narrow(children, keep, columns(voters.sure_votes, children))
        voters, sure = voters.only(children), columns(sure, children)
        if self.can_tie and self.model.ties == "nearest":
            high, contending = columns(high, children), columns(contending, children)
            limit = _tie_limit(voters, high, contending, is_sure_tie[children])
            sure &= columns(low, children) > limit
        return batch.narrow(children, keep & ~sure, voters.sure_votes + voters.counts(sure))

    def paint_cells(self, batch: Batch) -> None:
        voters, distances = self.voters(batch), self.geometry.distances(batch)
        chosen = exact_neighbors(distances, voters.needed, self.highest)
        totals = self.balance(voters.sure_votes + voters.counts(chosen))
        leading = totals == totals.max(axis=0)  # counts, even divided, carry no noise
        tied = count(leading) > 1
        if len(cells := np.flatnonzero(tied)):
            closest = voters.only(cells).minima(columns(distances, cells))
            leading[:, cells] = self._may_win_tie(leading[:, cells], closest, self.highest(closest))
        winners = self.only_leader(leading)
        # What is left are tied classes whose closest neighbors are equally far.
        if len(cells := np.flatnonzero(count(leading) > 1)):
            most = int(voters.needed[cells].max())
            rows = in_order(batch, columns(distances, cells), cells, most, self.highest)[1]
            classes = self.model.codes_[rows]
            winners[cells] = voting.winners(leading.T[cells], classes, self.model.ties)
        self.paint_winners(batch, winners, tied, np.ones_like(tied))

    def _may_win_tie(self, tied: Bools, low: Floats, high: Floats) -> Bools:
        """The tied (classes, tiles) that may win, from bounds on each one's closest neighbor."""
        best, worst = (voting.tie_scores(bound.T, self.model.ties) for bound in (low, high))
        to_beat = np.where(tied.T, worst, np.inf).min(axis=1, keepdims=True)
        return np.asarray(tied & (best <= to_beat).T)


class SharePainter(VotePainter):
    """Each class's share of a uniform vote."""

    def paint_tiles(self, batch: Batch) -> Tiles:
        voters = self.voters(batch)
        keep, sure = possible_and_sure(*self.geometry.rank_bounds(batch), voters.needed)
        least, most = voters.vote_bounds(keep, sure)
        decided = (least == most).all(axis=0)
        self.canvas.paint(batch.positions, self._shares(most) * decided[:, None])
        children, sure_votes = self.undecided(batch, decided), voters.sure_votes
        if sure is not None:
            keep, sure_votes = keep & ~sure, sure_votes + voters.counts(sure)
        return batch.narrow(children, columns(keep, children), columns(sure_votes, children))

    def paint_cells(self, batch: Batch) -> None:
        voters = self.voters(batch)
        chosen = exact_neighbors(self.geometry.distances(batch), voters.needed, self.highest)
        self.canvas.paint(batch.positions, self._shares(voters.sure_votes + voters.counts(chosen)))

    def _shares(self, counts: Counts) -> Floats:
        return voting.shares(self.balance(counts).T)


def _tie_limit(voters: Voters, high: Floats, contending: Bools, is_sure_tie: Bools) -> Floats:
    """A score beyond which no point can break a tie, so that it may leave the shortlist.

    A tie has two contenders or more, so the point that breaks it is no farther than the second
    farthest of the contenders' closest points; if all of them tie, it is the closest.
    """
    if len(contending) == 2:
        return np.asarray(high.min(axis=0))
    minima = voters.minima(high)
    second_farthest = np.sort(np.where(contending, minima, -np.inf), axis=0)[-2]
    nearest = (minima + infinite_unless(contending)).min(axis=0)
    return np.asarray(np.where(is_sure_tie, nearest, second_farthest))
