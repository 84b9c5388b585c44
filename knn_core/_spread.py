"""The center and the spread of each column, from sums that no rounding can change."""

import numpy as np

from knn_core.arrays import Floats, Ints

BASE = 2.0**28  # two digits of this base hold a float, and 60 million of them add up exactly


def center_and_spread(kind: str, columns: Floats, without: Ints | None = None) -> Floats:
    """Origin, shift and width: (3, columns), or for one column without each of some rows."""
    low, high = columns.min(axis=1), columns.max(axis=1)
    if kind == "minmax":
        return np.array([low, np.zeros_like(low), high - low])
    origin, unit, terms = _moment_terms(columns, low, high)
    totals, n = terms.sum(axis=2), columns.shape[1]
    if without is not None:
        totals, n = totals - terms[:, 0, without], n - 1
    mean, mean_square = (totals[::2] + totals[1::2] / BASE) / BASE / n
    deviation = np.sqrt(np.maximum(mean_square - mean * mean, 0))
    return np.array(np.broadcast_arrays(origin, mean * unit, deviation * unit))


def _moment_terms(columns: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats, Floats]:
    """Each value and its square, as a coarse and a fine whole number: (4, features, rows).

    Whole numbers add up without rounding, so the order of the rows cannot change a deviation and
    one row can be taken out again exactly. Measuring from mid-range keeps digits at 1e9.
    """
    origin, unit = (low + high) / 2, np.ldexp(1.0, np.frexp(high - low)[1])
    values = (columns - origin[:, None]) / unit[:, None]
    terms = np.empty((2, 2, *columns.shape))
    for (coarse, fine), moment in zip(terms, (values, values * values), strict=True):
        np.rint(moment * BASE, out=coarse)
        np.rint((moment * BASE - coarse) * BASE, out=fine)
    return origin, unit, terms.reshape(4, *columns.shape)
