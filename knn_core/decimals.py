"""Subtract decimals as they were typed.

In floats, 1000.3 - 1000.2 is 0.09999999999990905. Counted in whole steps, as cents count money,
the difference is exact, however far from zero the two numbers are.
"""

import numpy as np

from knn_core.arrays import Floats, blocks

DIGITS = 15  # a float keeps any decimal of this length
POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that are exact floats
SAMPLE = 64  # rows that are enough to tell a typed column from a computed one
BLOCK = 1 << 14  # numbers handled at once, so that every pass over them stays in the nearest cache


def steps_per_unit(X: Floats) -> Floats:
    """For each column, the power of ten that makes its decimals whole numbers.

    It is 1 for a column of computed numbers, most of which need every digit of a float.
    """
    sample = X[:: len(X) // SAMPLE + 1]
    finest = _finest_steps(sample)
    is_typed = 2 * (np.rint(sample * finest) / finest == sample).sum(axis=0) > len(sample)
    return np.where(is_typed, _finest_steps(X) if is_typed.any() else 1.0, 1.0)


def in_steps(X: Floats, per_unit: Floats) -> Floats:
    """(rows, columns) counted in steps. A value that lies between two steps is not rounded."""
    if (per_unit == 1).all():
        return X
    counted, factors = np.empty_like(X), _block_like(X, per_unit)
    for block in blocks(len(X), X.shape[1], BLOCK):
        values, whole = X[block], counted[block]
        steps = factors[: len(values)]
        np.rint(np.multiply(values, steps, out=whole), out=whole)
        if (is_between := whole / steps != values).any():
            np.copyto(whole, values * steps, where=is_between)
    return counted


def _finest_steps(X: Floats) -> Floats:
    """The most steps per unit that keep each column within `DIGITS` digits."""
    sizes = _block_like(X, 0)
    for block in blocks(len(X), X.shape[1], BLOCK):
        so_far = sizes[: len(X[block])]
        np.maximum(so_far, np.abs(X[block]), out=so_far)
    largest = sizes.max(axis=0, initial=1e-30)
    exponents = DIGITS - 1 - np.floor(np.log10(largest)).astype(np.intp)
    return np.asarray(POWERS_OF_TEN.take(exponents, mode="clip"))


def _block_like(X: Floats, row: Floats | float) -> Floats:
    """One block of X's shape filled with a row: NumPy is slow to broadcast along short rows."""
    return np.full_like(X[: max(1, BLOCK // X.shape[1])], row)
