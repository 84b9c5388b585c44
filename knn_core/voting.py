"""From neighbors to an answer: weights, the tally, the tie rule, and the mean for regression.

Every array has one row for each query, with its neighbors nearest first. Classes are numbered
from 0, in the sorted order of their labels.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core._layout import sum_features
from knn_core.arrays import Bools, Floats, Ints
from knn_core.equality import NOISE, highest_equal

WEIGHTS = ("uniform", "distance")
TIES = ("nearest", "lowest")
TOUCHING = 1e-300  # any closer and 1/d leaves the range of floats, so it counts as distance 0


def vote_weights(distances: Floats, weights: str) -> Floats:
    """1 each, or 1/d. Weighted neighbors at distance 0 share the whole vote."""
    if weights == "uniform":
        return np.ones(distances.shape)
    if distances.size == 0 or distances.min() > TOUCHING:
        return 1 / distances
    touching = distances <= TOUCHING
    return np.where(touching[:, :1], touching, 1 / np.maximum(distances, TOUCHING))


def tally(classes: Ints, weights: Floats, divisors: Floats) -> Floats:
    """Each class's total weight over its divisor: (queries, classes).

    Totals that tie for the lead get the very same value.
    """
    n_queries, n_classes = len(classes), divisors.shape[-1]
    totals = np.bincount(_bins(classes, n_classes), weights.ravel(), n_queries * n_classes)
    # Column by column in memory, since NumPy is slow along short rows.
    by_class = np.divide(totals.reshape(n_queries, n_classes), divisors, order="F")
    return np.where(leaders(by_class), by_class.max(axis=1, keepdims=True), by_class)


def shares(totals: Floats) -> Floats:
    """Each class's part of the whole vote: (queries, classes)."""
    return np.asarray(totals / sum_features(totals.T)[:, None])


def with_winner_first(shares: Floats, classes: Ints, ties: str) -> Floats:
    """The shares, such that `argmax` finds the winner even in a tie, as scikit-learn relies on.

    `argmax` takes the first of equals, so a tied class before the winner gets the next float down.
    """
    leading = shares == shares.max(axis=1, keepdims=True)
    tied = np.flatnonzero(leading.sum(axis=1) > 1)
    is_before = np.arange(shares.shape[1]) < winners(leading[tied], classes[tied], ties)[:, None]
    result, top = shares.copy(order="K"), shares[tied]
    result[tied] = np.where(leading[tied] & is_before, np.nextafter(top, 0), top)
    return result


def leaders(totals: Floats) -> Bools:
    """Which classes have the top total, or one equal to it: (..., queries, classes)."""
    return np.asarray(highest_equal(totals) >= totals.max(axis=-1, keepdims=True))


def winners(leading: Bools, classes: Ints, ties: str) -> Ints:
    """The leading class, or of several, the one that the tie rule prefers: (..., queries)."""
    scores = tie_scores(closest_ranks(classes, leading.shape[-1]), ties)
    return np.asarray(np.where(leading, scores, np.inf).argmin(axis=-1))


def tie_scores(closest: NDArray[Any], ties: str) -> NDArray[Any]:
    """The rule for a tied vote: of the tied classes, the one with the lowest score wins.

    `closest`, (queries, classes), says how near each class's closest neighbor is.
    """
    return closest if ties == "nearest" else np.arange(closest.shape[-1])


def closest_ranks(classes: Ints, n_classes: int) -> Ints:
    """(queries, classes): 0 for the class of the nearest neighbor, and k for one with none."""
    n_queries, k = classes.shape
    ranks = np.full(n_queries * n_classes, k)
    np.minimum.at(ranks, _bins(classes, n_classes), np.tile(np.arange(k), n_queries))
    return ranks.reshape(n_queries, n_classes)


def means(targets: Floats, weights: Floats) -> Floats:
    """The weighted mean of the neighbors' targets: (queries,)."""
    return running_means(targets, weights)[:, -1].copy()


def running_means(targets: Floats, weights: Floats) -> Floats:
    """The weighted mean of the first 1, 2, ... k targets: (queries, k)."""
    relative = weights / weights[:, :1]  # so that one neighbor's mean is exactly its target
    terms = relative * targets
    sums = np.cumsum(terms, axis=1)
    if terms.min(initial=0) < 0:  # 0.1 + 0.2 - 0.3 is 0 by hand
        sums[np.abs(sums) < NOISE * np.cumsum(np.abs(terms), axis=1)] = 0
    return np.asarray(sums / np.cumsum(relative, axis=1))


def _bins(classes: Ints, n_classes: int) -> Ints:
    """Each neighbor's entry in a flat table of (queries, classes)."""
    return np.ravel(classes + n_classes * np.arange(len(classes))[:, None])
