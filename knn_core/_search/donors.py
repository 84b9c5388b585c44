"""The few rows that can be a gap's donors, found by quick matrix products in single precision.

The products are rounded, so this keeps every row that rounding could have misplaced.
"""

from collections.abc import Iterator

import numpy as np

from knn_core.arrays import Floats, Ints, Singles, blocks

GROUPS = 256  # of rows; with more, the bound on the k-th distance is closer but slower to find
BLOCK_SIZE = 1 << 18
FEWEST_QUERIES = 16  # in one product, since each product reads all of X
ROUNDING, UNDERFLOW = float(np.finfo(np.float32).eps), 1e-30


def possible_donors(Q: Floats, X: Floats, k: int) -> Iterator[tuple[Ints, Ints, Ints]]:
    """For each block of Q's gaps, in reading order: it, and pairs of a place in it and a row of X.

    Both tables must be scaled and centered. The pairs come by gap, and then by row.
    """
    size = max(np.fmax.reduce(np.abs(table), axis=None, initial=1e-300) for table in (Q, X))
    (q, q_has), (x, x_has) = _values_and_presence(Q / size), _values_and_presence(X.T / size)
    asked, known = np.hstack([q * q, -2 * q, q_has]), np.vstack([x_has, x, x * x])
    unusable = np.where(x_has, np.float32(0), np.float32(np.nan))
    error = 16 * (asked.shape[1] + 4) * ROUNDING
    fewest_shared = np.maximum(q_has.sum(axis=1) + x_has.sum(axis=0).min() - Q.shape[1], 1)
    slack = error * (q * q).sum(axis=1) / fewest_shared + UNDERFLOW
    queries, columns = np.nonzero(np.isnan(Q))
    for run in blocks(len(Q), len(X), max(BLOCK_SIZE, FEWEST_QUERIES * len(X))):
        mean_squares = asked[run] @ known
        with np.errstate(invalid="ignore"):  # NaN, where two rows share no feature
            mean_squares /= q_has[run] @ x_has
        gaps = np.arange(*np.searchsorted(queries, [run.start, run.stop]))
        for block in (gaps[part] for part in blocks(len(gaps), len(X), BLOCK_SIZE)):
            usable = mean_squares[queries[block] - run.start]
            usable += unusable[columns[block]]
            bound = _at_least_kth(usable, k) * (1 + error) + slack[queries[block]]
            yield block, *np.divmod(np.flatnonzero(usable <= bound[:, None]), len(X))


def _values_and_presence(table: Floats) -> tuple[Singles, Singles]:
    """A gap is 0 in both."""
    is_known = ~np.isnan(table)
    values = np.where(is_known, table, 0)
    return values.astype(np.float32, order="C"), is_known.astype(np.float32, order="C")


def _at_least_kth(values: Singles, k: int) -> Singles:
    """For each row, a number that k of its values do not exceed; infinity will always do."""
    groups = min(values.shape[1], max(GROUPS, k))
    whole = values[:, : values.shape[1] // groups * groups]
    lowest = np.fmin.reduce(whole.reshape(len(values), -1, groups), axis=1)
    kth = np.partition(lowest, k - 1, axis=1)[:, k - 1]
    return np.where(np.isnan(kth), np.float32(np.inf), kth)
