"""How many tested rows gave the positive class each share of the vote. The curves come from it."""

import numpy as np

from knn_core.arrays import Bools, Floats
from knn_core.equality import highest_equal
from knn_core.thresholds import ThresholdCurves, threshold_curves

# [share, positive rows, other rows]
ShareCounts = list[list[float]]

# The page carries the counts with each request, and a weighted vote gives each row its own share.
STEPS_IN_THE_PAGE = 2_000


def with_rows(counts: ShareCounts, shares: Floats, is_positive: Bools) -> ShareCounts:
    return _merged(
        np.vstack([_table(counts), np.column_stack([shares, is_positive, ~is_positive])])
    )


def shortened(counts: ShareCounts) -> ShareCounts:
    """With the shares rounded down to a fine grid, if there are too many."""
    if len(counts) <= STEPS_IN_THE_PAGE:
        return counts
    table = _table(counts)
    table[:, 0] = np.floor(highest_equal(table[:, 0]) * STEPS_IN_THE_PAGE) / STEPS_IN_THE_PAGE
    return _merged(table)


def are_sound(counts: ShareCounts, tested: int) -> bool:
    table = _table(counts)
    return bool((table >= 0).all() and (table[:, 0] <= 1).all() and table[:, 1:].sum() <= tested)


def curves_from(counts: ShareCounts) -> ThresholdCurves | None:
    """None unless there are both positive rows and others."""
    table = _table(counts)
    rows = table[:, 1:].astype(np.intp)
    if not rows.any(axis=0).all():
        return None
    is_positive = np.tile([True, False], len(table))
    return threshold_curves(
        *(each.repeat(rows.ravel()) for each in (is_positive, table[:, [0, 0]]))
    )


def _table(counts: ShareCounts) -> Floats:
    return np.array(counts, np.float64).reshape(-1, 3)


def _merged(table: Floats) -> ShareCounts:
    shares, places = np.unique(table[:, 0], return_inverse=True)
    rows = [np.bincount(places, column) for column in table[:, 1:].T]
    return list(np.column_stack([shares, *rows]).tolist())
