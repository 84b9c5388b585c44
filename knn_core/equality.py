"""When two distances, or two vote totals, count as equal.

Floats make 0.1 + 0.2 a little more than 0.3. That must not decide who is a neighbor or who wins,
so numbers that agree to 13 digits are equal, and are then given the very same value.
"""

from collections.abc import Callable

import numpy as np

from knn_core.arrays import Bools, Floats

NOISE = 1e-13  # as a share of a number; one rounding is about 1e-16
HighestEqual = Callable[[Floats], Floats]


def highest_equal(values: Floats) -> Floats:
    """The largest number that still counts as equal to each value."""
    return values * (1 + NOISE)


def equalize(ascending: Floats, is_first: Bools, highest: HighestEqual) -> Floats:
    """Give each group of equal numbers the value of its lowest.

    `ascending` holds sorted lists end to end, and `is_first` marks where each list starts.
    A group takes in all that equal its lowest number, and the next number starts a new group.
    """
    starts_group = is_first.copy()
    starts_group[1:] |= ascending[1:] > highest(ascending[:-1])
    while True:
        lowest = ascending[np.maximum.accumulate(np.arange(len(ascending)) * starts_group)]
        too_high = ascending > highest(lowest)  # many tiny rises can add up to a real one
        if not too_high.any():
            return lowest
        starts_group[1:] |= too_high[1:] & ~too_high[:-1]


def equalize_rows(values: Floats, highest: HighestEqual = highest_equal) -> Floats:
    """The same within each row of a table, whose numbers may be in any order."""
    ascending = np.sort(values, axis=1)
    lower, higher = ascending[:, :-1], ascending[:, 1:]
    noisy = np.flatnonzero(((lower < higher) & (higher <= highest(lower))).any(axis=1))
    if len(noisy) == 0:
        return values
    is_first = np.tile(np.arange(values.shape[1]) == 0, len(noisy))
    groups = equalize(ascending[noisy].ravel(), is_first, highest).reshape(len(noisy), -1)
    equalized = values.copy()
    equalized[noisy[:, None], np.argsort(values[noisy], axis=1)] = groups
    return equalized
