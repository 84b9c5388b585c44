"""A classifier that answers with one class whenever its share of the vote reaches a threshold."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core import voting
from knn_core.arrays import Bools, Floats, Ints
from knn_core.explanation import VoteExplanation
from knn_core.model import KNNClassifier
from knn_core.pca_models import OnComponents
from knn_core.thresholds import reaches


@dataclass(eq=False, repr=False)
class ThresholdClassifier(KNNClassifier):
    """Predict `positive` if its share is at least `threshold`; else the others vote as usual.

    If no training row is of that class, as can happen in a fold, it is never the answer.
    """

    positive: Any = 1
    threshold: float = 0.5

    def vote(self, distances: Floats, indices: Ints) -> tuple[Ints, Bools]:
        leading = self.leaders(self.tally(distances, indices))
        return voting.winners(leading, self.codes_[indices], self.ties), leading.sum(axis=1) > 1

    def leaders(self, totals: Floats) -> Bools:
        """The positive class alone, or the best of the others: (..., queries, classes)."""
        is_positive: Bools = self.classes_ == self.positive
        share = totals[..., is_positive].sum(axis=-1) / totals.sum(axis=-1)
        is_called = reaches(share, self.threshold) & is_positive.any()
        others = voting.leaders(np.where(is_positive, 0, totals))
        return np.where(is_called[..., None], is_positive, others)

    def explain(self, point: ArrayLike) -> VoteExplanation:
        vote = super().explain(point)
        if not len(positive := np.flatnonzero(self.classes_ == self.positive)):
            return vote
        leading = self.leaders(vote.tally[None])
        winner = int(voting.winners(leading, vote.codes[None], self.ties)[0])
        return replace(
            vote,
            winner=winner,
            prediction=self.classes_[[winner]].tolist()[0],
            tied=np.flatnonzero(leading),
            tie_rule=self.ties if leading.sum() > 1 else None,
            threshold=(int(positive[0]), self.threshold),
        )


@dataclass(eq=False, repr=False)
class PCAThresholdClassifier(OnComponents, ThresholdClassifier):
    pass
