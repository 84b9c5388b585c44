"""The winners for many values of k from one list of neighbors.

The tally for k + 1 is the tally for k and one more vote, so running sums give them all.
"""

from collections.abc import Callable

import numpy as np

from knn_core import voting
from knn_core.arrays import Bools, Floats, Ints, blocks


def winners_by_k(
    classes: Ints,
    weights: Floats,
    divisors: Floats,
    ties: str,
    ks: list[int],
    leaders: Callable[[Floats], Bools],
) -> Ints:
    """(len(ks), queries). The divisors are one for each class, or (queries, classes)."""
    n_classes, last = divisors.shape[-1], np.array(ks) - 1
    is_balanced = (divisors != 1).any()
    divisors = np.broadcast_to(divisors, (len(classes), n_classes))
    winners = np.empty((len(ks), len(classes)), np.intp)
    for block in blocks(len(classes), n_classes * classes.shape[1]):
        is_member = classes[block] == np.arange(n_classes)[:, None, None]
        totals = np.cumsum(weights[block] * is_member, axis=2).take(last, axis=2)
        if is_balanced:
            totals /= divisors[block].T[:, :, None]
        winners[:, block] = voting.winners(leaders(totals.T), classes[block], ties)
    return winners
