"""The steps behind one prediction, as `model.explain(point)` returns it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import voting
from knn_core._column_names import Names
from knn_core._describe import Described, describe_mean, describe_vote
from knn_core._display import Block
from knn_core.arrays import Floats, Ints
from knn_core.equality import equalize_rows


@dataclass(frozen=True, eq=False)
class Context:
    """What an explanation needs only to display itself."""

    point: Floats
    names: Names
    target_name: str | None
    neighbors: Floats  # (k, features) in data units; no columns if there are too many to show
    distance: str  # a sentence


@dataclass(frozen=True, eq=False)
class Explanation:
    """What both tasks report. The arrays have one entry for each neighbor, nearest first."""

    indices: Ints  # training rows
    distances: Floats
    weights: Floats  # what each neighbor adds to the vote
    prediction: Any
    left_out: int | None  # the row that would be next; None when every row is a neighbor
    left_out_distance: float | None
    equal_at_cutoff: bool  # it is as far as the last neighbor, and lost only by coming later
    exact_match: bool  # weighted, and neighbors at distance 0 took the whole vote
    context: Context


@dataclass(frozen=True, eq=False, repr=False)
class VoteExplanation(Explanation, Described):
    """A classifier's vote. Classes are indices into `classes_`."""

    tally: Floats  # one total for each class
    winner: int
    tied: Ints  # the classes that share the top total; only the winner when there is no tie
    tie_rule: str | None  # "nearest" or "lowest", if a tie had to be broken
    classes: NDArray[Any]  # the model's `classes_`
    codes: Ints  # each neighbor's class
    is_balanced: bool  # the weights were divided by class sizes
    threshold: tuple[int, float] | None = None  # a class, and the share at which it wins

    def _describe(self) -> list[Block]:
        return describe_vote(self)

    __repr__ = Described.__str__


@dataclass(frozen=True, eq=False, repr=False)
class MeanExplanation(Explanation, Described):
    """A regressor's mean."""

    targets: Floats

    def _describe(self) -> list[Block]:
        return describe_mean(self)

    __repr__ = Described.__str__


def explain_neighbors(
    distances: Floats, indices: Ints, k: int, weights: str, context: Context
) -> Explanation:
    """All but the prediction, from the k nearest rows and the next one, if there is one."""
    has_next = len(indices) > k
    return Explanation(
        indices=indices[:k],
        distances=distances[:k],
        weights=voting.vote_weights(distances[None, :k], weights)[0],
        prediction=None,
        left_out=int(indices[k]) if has_next else None,
        left_out_distance=float(distances[k]) if has_next else None,
        equal_at_cutoff=has_next and bool(distances[k] == distances[k - 1]),
        exact_match=weights == "distance" and bool(distances[0] <= voting.TOUCHING),
        context=context,
    )


def explain_vote(
    neighbors: Explanation, labels: NDArray[Any], codes: Ints, divisors: Floats, ties: str
) -> VoteExplanation:
    """Add a classifier's vote, from its `classes_`, `codes_` and `divisors_`."""
    classes = codes[neighbors.indices]
    totals = voting.tally(classes[None], neighbors.weights[None], divisors)
    leading = voting.leaders(totals)
    winner = int(voting.winners(leading, classes[None], ties)[0])
    tied = np.flatnonzero(leading)
    vote = {
        "weights": neighbors.weights / divisors[classes],
        "prediction": labels[winner : winner + 1].tolist()[0],
    }
    return VoteExplanation(
        **(vars(neighbors) | vote),
        tally=equalize_rows(totals)[0],
        winner=winner,
        tied=tied,
        tie_rule=ties if len(tied) > 1 else None,
        classes=labels,
        codes=classes,
        is_balanced=bool((divisors != 1).any()),
    )


def explain_mean(neighbors: Explanation, all_targets: Floats) -> MeanExplanation:
    """Add a regressor's mean, from its `targets_`."""
    targets = all_targets[neighbors.indices]
    mean = float(voting.means(targets[None], neighbors.weights[None])[0])
    return MeanExplanation(**vars(replace(neighbors, prediction=mean)), targets=targets)
