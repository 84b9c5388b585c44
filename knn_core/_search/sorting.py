"""Find the smallest distances without the slow stable sort, where no two of them are equal.

Floats that are not negative sort like their bits read as integers. So the low bits can be replaced
by a column's number, and NumPy's quick unstable sort used. A query whose distances then look equal
goes to `neighbors.smallest`, which alone holds the rule for equal distances.
"""

import numpy as np

from knn_core import neighbors
from knn_core.arrays import Floats, Ints, as_intp
from knn_core.equality import HighestEqual

LARGEST_KEY = np.float64(1e308).view(np.int64)  # infinity with a column's number would read as NaN


def smallest(
    distances: Floats, k: int, highest: HighestEqual, *, is_shortlist: bool = False
) -> tuple[Floats, Ints]:
    """`neighbors.smallest`, only quicker. Wide rows are first cut down to shortlists."""
    width = distances.shape[1]
    is_wide, column_bits = width > 4 * k + 100, (1 << width.bit_length()) - 1
    keys = distances.view(np.int64) & ~column_bits
    keys |= np.arange(width)
    if is_wide:
        keys.partition(k)
        keys = keys[:, : k + 1].copy()
    keys.sort()
    columns = as_intp(keys[:, :k] & column_bits)
    values = distances.take(columns + np.arange(0, distances.size, width)[:, None])
    # Without those bits a key is no more than its distance, and with all of them set no less.
    head = np.ascontiguousarray(keys[:, : k + 1].T)
    np.minimum(head, LARGEST_KEY, out=head)
    most, next_least = head[:-1] | column_bits, head[1:] & ~column_bits
    may_be_equal = next_least.view(np.float64) <= highest(most.view(np.float64))
    if len(unsure := np.flatnonzero(may_be_equal.any(axis=0))):
        table = distances[unsure]
        if is_wide and not is_shortlist:
            near = np.flatnonzero(table <= highest(values[unsure].max(axis=1, keepdims=True)))
            found = smallest_of_pairs(*np.divmod(near, width), table.take(near), k, highest)
        else:
            found = neighbors.smallest(table, k, highest)
        values[unsure], columns[unsure] = found
    return values, columns


def smallest_of_pairs(
    queries: Ints, rows: Ints, distances: Floats, k: int, highest: HighestEqual
) -> tuple[Floats, Ints]:
    """The same from (query, training row) pairs, sorted by query and then by row.

    Each query needs its k nearest, and every row that may be as far as the k-th.
    """
    counts = np.bincount(queries)
    starts = np.cumsum(counts) - counts
    values, indices = np.empty((len(counts), k)), np.empty((len(counts), k), np.intp)
    # Queries with about as many pairs share one table, so that little of it is padding.
    groups = np.frexp(counts - k)[1] // 2
    for group in np.flatnonzero(np.bincount(groups)):
        members = np.flatnonzero(groups == group)
        first, columns = starts[members, None], np.arange(counts[members].max())
        table = distances.take(first + columns, mode="clip")
        table[columns >= counts[members, None]] = np.inf
        values[members], chosen = smallest(table, k, highest, is_shortlist=True)
        indices[members] = rows.take(first + chosen)
    return values, indices
