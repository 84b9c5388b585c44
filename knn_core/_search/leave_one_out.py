"""Leave-one-out without fitting a model for every row.

Unscaled, a row's neighbors among the others are its neighbors among all, less itself. Scaled,
each row has its own scaler, but one very near the scaler of all rows. So the search of all rows
gives a shortlist, which is measured again with the row's own scaler; it is made longer until
nothing beyond it could have come close enough to matter.
"""

from collections.abc import Callable, Iterator

import numpy as np

from knn_core._layout import pick
from knn_core._search.copies import first_copies
from knn_core._search.search import Search
from knn_core._search.sorting import smallest
from knn_core._spread import center_and_spread
from knn_core.arrays import Floats, Ints, blocks
from knn_core.decimals import in_steps, steps_per_unit
from knn_core.distances import Cosine, Metric, Minkowski
from knn_core.scaling import Scaler

MARGIN = 1e-9  # far more than equal distances can differ by
NEAR_ORIGIN = 24  # for cosine, the points always measured: a new center can turn them any way


def nearest_others(search: Search, X: Floats, rows: Ints, k: int) -> tuple[Floats, Ints]:
    """The k nearest other rows of each of `rows`. The search holds all of X, unscaled."""
    distances, indices = search.nearest(X[rows], k + 1)
    is_other = indices != rows[:, None]
    is_other[:, k] &= ~is_other.all(axis=1)  # earlier copies of a row can crowd it out
    return distances[is_other].reshape(-1, k), indices[is_other].reshape(-1, k)


def nearest_rescaled_others(
    search: Search,
    X: Floats,
    rows: Ints,
    k: int,
    scale: str,
    make_metric: Callable[[Scaler], Metric],
) -> tuple[Floats, Ints]:
    """The same for a scaled search: each row is measured with the scaler of the other rows."""
    scalers = list(scalers_without_each_row(scale, X, rows))
    metric, points, kept = search.metric, search.points, first_copies(X.T, k + 1)
    search = Search(metric, pick(points, kept))
    always, lower_bound = _lower_bound(metric, X)

    def measure(row: int, scaler: Scaler, shortlist: Ints) -> Floats:
        own_metric, both = make_metric(scaler), np.append(shortlist, row)
        # Minkowski places its points the same way under any scale.
        placed = pick(points, both) if type(metric) is Minkowski else own_metric.place(X[both])
        return own_metric.distances(placed[:, -1:], placed[:, :-1])

    distances, indices = np.empty((len(rows), k)), np.empty((len(rows), k), np.intp)
    unsettled, length = np.arange(len(rows)), k + k // 8 + 8
    while len(unsettled):
        length = min(length, len(kept))
        again: list[int] = []
        for batch in blocks(len(unsettled), length, size=1 << 18):
            current = unsettled[batch]
            old, listed = search.nearest(X[rows[current]], length)
            lists = np.sort(np.hstack([kept[listed], np.tile(always, (len(current), 1))]), axis=1)
            new, bounds = np.empty(lists.shape), np.empty(len(current))
            for i, position in enumerate(current):
                new[i] = measure(rows[position], scalers[position], lists[i])
                bounds[i] = lower_bound(rows[position], scalers[position], old[i, -1])
            is_repeat = np.diff(lists, axis=1, prepend=-1) == 0
            new[is_repeat | (lists == rows[current, None])] = np.inf
            distances[current], columns = smallest(new, k, metric.highest_equal)
            indices[current] = np.take_along_axis(lists, columns, axis=1)
            if length < len(kept):
                again += current[distances[current, -1] >= bounds].tolist()
        unsettled, length = np.array(again, np.intp), 4 * length
    return distances, indices


def _lower_bound(metric: Metric, X: Floats) -> tuple[Ints, Callable[[int, Scaler, float], float]]:
    """Rows to measure always, and how near any other can come when the scaler changes.

    The function takes the row left out, its scaler, and a distance under the scaler of all rows.
    """
    old, varies = metric.scaler, metric.scaler.spread > 0
    if type(metric) is Minkowski:

        def shrunk(row: int, new: Scaler, distance: float) -> float:
            ratios = old.width[varies] / np.where(new.width > 0, new.width, np.inf)[varies]
            return float(distance * ratios.min(initial=1) * (1 - MARGIN))

        return np.arange(0), shrunk
    if type(metric) is Cosine:
        sizes = np.linalg.norm(old.transform_as_typed(X), axis=1)
        by_size = np.argsort(sizes)
        least_size = sizes[by_size[min(NEAR_ORIGIN, len(X) - 1)]]

        def turned(row: int, new: Scaler, distance: float) -> float:
            if min(least_size, sizes[row]) == 0:
                return 0
            stretch = np.abs(old.spread / new.divisor - varies).max()
            shift = np.linalg.norm(
                ((old.origin - new.origin) + (old.shift - new.shift)) / old.per_unit / new.divisor
            )
            # A vector that moves by a fraction f of its size turns by a chord of at most 2f.
            turn = 2 * (2 * stretch + shift / least_size + shift / sizes[row]) + MARGIN
            return float(max(np.sqrt(2 * distance) - turn, 0) ** 2 / 2)

        return by_size[:NEAR_ORIGIN], turned
    return np.arange(0), lambda row, new, distance: 0


def scalers_without_each_row(kind: str, X: Floats, rows: Ints) -> Iterator[Scaler]:
    """For each of `rows`, what `fit_scaler` learns from all the other rows."""
    per_unit, learned = steps_per_unit(X), np.empty((3, len(rows), X.shape[1]))
    for feature in range(X.shape[1]):
        column = in_steps(X[:, [feature]], per_unit[[feature]]).T
        learned[:, :, feature] = center_and_spread(kind, column, without=rows)
        for extreme in {column.argmin(), column.argmax()}:  # without it, the range may be another
            if (is_it := rows == extreme).any():
                learned[:, is_it, feature] = center_and_spread(
                    kind, np.delete(column, extreme, axis=1)
                )
    return (Scaler(per_unit, *fields) for fields in zip(*learned, strict=True))
