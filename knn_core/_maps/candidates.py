"""Which shortlisted points are a tile's neighbors: possibly, surely, or at one cell exactly.

Arrays are (candidates, tiles). `needed` is how many neighbors each tile still has to find.
"""

from math import isqrt

import numpy as np

from knn_core import neighbors
from knn_core._maps.tiles import Batch, Counts, count
from knn_core._search import smallest
from knn_core.arrays import Bools, Floats, Ints
from knn_core.equality import HighestEqual

SHORT_LIST = 16  # up to here, comparing every pair is quicker than partitioning


def possible_neighbors(low: Floats, high: Floats, needed: Counts) -> Bools:
    """A point is out if `needed` others are closer all over the tile."""
    if needed.max() == 1:
        return np.asarray(low <= high.min(axis=0))
    if len(low) <= SHORT_LIST:
        return np.asarray(count((high[:, None] < low).swapaxes(0, 1)) < needed.astype(np.uint8))
    return np.asarray(low <= _ranked(high, needed))


def roughly_possible(low: Floats, high: Floats, needed: Counts) -> Bools:
    """`possible_neighbors` for long lists: quicker, but it keeps a few points too many."""
    # The k-th smallest of some groups' minima is no less than the k-th smallest of all.
    group_size = len(high) // (4 * int(needed.max()) + 4 * isqrt(len(high)))
    if group_size > 1 and needed.max() > 1:
        n_groups = len(high) // group_size
        whole = high[: n_groups * group_size]
        if high.flags.c_contiguous:
            high = whole.reshape(group_size, n_groups, -1).min(axis=0)
        else:
            high = whole.T.reshape(-1, group_size, n_groups).min(axis=1).T
        return np.asarray(low <= _ranked(high, needed))
    return possible_neighbors(low, high, needed)


def possible_and_sure(low: Floats, high: Floats, needed: Counts) -> tuple[Bools, Bools | None]:
    """The possible neighbors, and the sure ones: fewer than `needed` others can be as close.

    Sure ones are not looked for where they would add little: in a long list, or to find just one.
    """
    most_needed = int(needed.max())
    if most_needed == 1 or len(low) > 6 * most_needed + 50:
        return roughly_possible(low, high, needed), None
    if len(low) <= 1.5 * SHORT_LIST:  # one comparison saves two partitions here
        closer, few = high[:, None] < low, needed.astype(np.uint8)
        return count(closer.swapaxes(0, 1)) < few, count(closer) >= len(low) - few
    first_out = np.where(needed < len(low), _ranked(low, np.minimum(needed + 1, len(low))), np.inf)
    return possible_neighbors(low, high, needed), high < first_out


def exact_neighbors(distances: Floats, needed: Counts, highest: HighestEqual) -> Bools:
    """The `needed` nearest points of single cells."""
    chosen = possible_neighbors(distances, highest(distances), needed)
    # Too many are chosen only where distances are equal, and there the rule must decide.
    if len(cells := np.flatnonzero(count(chosen) > needed)):
        most = int(needed[cells].max())
        nearest = neighbors.smallest(distances.T[cells], most, highest)[1]
        chosen[:, cells] = False
        chosen[nearest, cells[:, None]] = np.arange(most) < needed[cells, None]
    return chosen


def in_order(
    batch: Batch, distances: Floats, cells: Ints, k: int, highest: HighestEqual
) -> tuple[Floats, Ints]:
    """The k nearest points of those cells, as `kneighbors` gives them."""
    measured, positions = smallest(np.ascontiguousarray(distances.T), k, highest)
    return measured, batch.training_rows(cells, positions)


def _ranked(values: Floats, rank: Counts) -> Floats:
    """Each column's rank-th smallest value, counted from 1.

    It partitions, since in a browser a sort takes ten times as long. That needs one rank for all,
    so a column of lower rank gets extra values that come before its own.
    """
    last, length = int(rank.max()), len(values)
    extra = last - int(rank.min())
    rows = np.empty((values.shape[1], length + extra))
    rows[:, :length] = values.T
    if extra:
        rows[:, length:] = np.where(np.arange(extra) < (last - rank)[:, None], -np.inf, np.inf)
    rows.partition(last - 1)
    return rows[:, last - 1].copy()
