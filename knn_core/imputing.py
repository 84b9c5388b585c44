"""Fill each gap, a value that is NaN, with the mean of the nearest rows that have that value.

Those rows are the gap's donors. The answers are those of scikit-learn's `KNNImputer`, except that
of two equally near donors, the earlier row always comes first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from knn_core import checks, voting
from knn_core._column_names import column_names, in_training_order
from knn_core._search import possible_donors
from knn_core.arrays import Floats, Ints, blocks
from knn_core.decimals import in_steps
from knn_core.equality import highest_equal
from knn_core.neighbors import smallest
from knn_core.scaling import SCALINGS, fit_scaler


def nan_euclidean(Q: Floats, X: Floats) -> Floats:
    """(queries, rows) distances over the features that both have, scaled up to all features.

    Two rows with no feature in common are infinitely far apart.
    """
    return np.array([_lengths(query - X) for query in Q]).reshape(len(Q), len(X))


def _lengths(differences: Floats) -> Floats:
    """Of (pairs, features) differences, in which NaN is a gap in either row."""
    shared = np.count_nonzero(~np.isnan(differences), axis=1)
    squares = np.fmax(np.square(differences), 0).sum(axis=1)  # a gap adds nothing
    scaled_up = squares * differences.shape[1] / np.maximum(shared, 1)
    return np.where(shared > 0, np.sqrt(scaled_up), np.inf)


@dataclass(frozen=True, eq=False)
class Filling:
    """How one gap was filled. With no donors, the value is the column's mean."""

    column: int
    value: float
    rows: Ints  # the donors among the training rows, nearest first
    distances: Floats
    shares: Floats  # each donor's part in the mean


@dataclass(eq=False)
class KNNImputer:
    """`scale` changes only who is near: the filled values keep the data's units."""

    n_neighbors: int = 5
    weights: str = "uniform"
    scale: str | None = None
    keep_empty_features: bool = False  # set a column with no training value to 0, or drop it

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Remember (rows, features), gaps and all. The labels play no part."""
        checks.check_count("k", self.n_neighbors)
        checks.check_choice("weights", self.weights, voting.WEIGHTS)
        checks.check_choice("scale", self.scale, SCALINGS)
        self.rows_, self.names_ = _with_gaps(X, "X"), column_names(X)
        if len(self.rows_) == 0:
            raise ValueError("X has no rows to fill missing values from: add at least one.")
        self.is_empty_ = np.asarray(np.isnan(self.rows_).all(axis=0))
        self.means_, self.medians_ = np.zeros((2, len(self.is_empty_)))
        self.per_unit_, self.widths_ = np.ones((2, len(self.is_empty_)))
        for column in np.flatnonzero(~self.is_empty_):
            known = self.rows_[~np.isnan(self.rows_[:, column]), column]
            scaler = fit_scaler(self.scale, known[:, None])
            median = self.medians_[column] = np.median(known)
            self.means_[column] = median + (known - median).mean()  # exact if all are equal
            self.per_unit_[column] = scaler.per_unit[0]
            # As in scikit-learn, a feature that never changes keeps its unit.
            self.widths_[column] = scaler.width[0] or scaler.per_unit[0]
        self.steps_ = in_steps(self.rows_, self.per_unit_)
        return self

    def transform(self, Q: ArrayLike) -> Floats:
        """A copy of Q with every gap filled."""
        filled = self._queries(Q)
        incomplete = np.flatnonzero(np.isnan(filled).any(axis=1))
        # Equal rows are filled once. They are common just where equal distances make it slow.
        as_bytes = np.ascontiguousarray(filled[incomplete]).view(f"V{8 * filled.shape[1]}").ravel()
        _, first, copy_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        distinct = filled[incomplete[first]]
        values = [found[0] for found in self._fill(distinct)]
        distinct[np.isnan(distinct)] = np.concatenate([[], *values])
        filled[incomplete] = distinct[copy_of]
        filled[:, self.is_empty_] = 0
        return filled if self.keep_empty_features else filled[:, ~self.is_empty_]

    def fit_transform(self, X: ArrayLike, y: object = None) -> Floats:
        """Fill the training rows from each other."""
        return self.fit(X).transform(X)

    def explain(self, point: ArrayLike) -> list[Filling]:
        """The donors behind each gap of one row, from left to right."""
        query = self._queries([point])  # type: ignore[arg-type]
        columns = np.flatnonzero(np.isnan(query)).tolist()
        gaps = (gap for found in self._fill(query) for gap in zip(*found, strict=True))
        fillings = []
        for column, (value, rows, distances, weights) in zip(columns, gaps, strict=True):
            used = np.isfinite(distances)
            shares = weights[used] / weights.sum()
            fillings.append(Filling(column, float(value), rows[used], distances[used], shares))
        return fillings

    def _fill(self, Q: Floats) -> Iterator[tuple[Floats, Ints, Floats, Floats]]:
        """For each block of gaps: their values, and their donors' rows, distances and weights."""
        k, steps = min(self.n_neighbors, len(self.rows_)), in_steps(Q, self.per_unit_)
        queries, columns = np.nonzero(np.isnan(Q))
        center = self.medians_ * self.per_unit_  # an outlier would pull a mean away from the rest
        asked, known = ((table - center) / self.widths_ for table in (steps, self.steps_))
        for block, gaps, near in possible_donors(asked, known, k):
            measured = self._measure(steps, queries[block][gaps], near)
            rows, distances = _nearest(len(block), gaps, near, measured, k)
            found = np.isfinite(distances)
            weights = voting.vote_weights(distances, self.weights) * found
            given = np.nan_to_num(self.rows_[rows, columns[block, None]])
            values, has_donor = self.means_[columns[block]], found[:, 0]
            nearest = given[has_donor, 0]  # measured from it, equal donors give just their value
            offsets = given[has_donor] - nearest[:, None]
            values[has_donor] = nearest + voting.means(offsets, weights[has_donor])
            yield values, rows, distances, weights

    def _measure(self, steps: Floats, queries: Ints, rows: Ints) -> Floats:
        """The exact distance in each pair. One query's gaps share most pairs: measure each once."""
        codes = queries.astype(np.int64) * len(self.rows_) + rows
        _, first, copy_of = np.unique(codes, return_index=True, return_inverse=True)
        distances = np.empty(len(first))
        for block in blocks(len(first), steps.shape[1]):
            differences = steps[queries[first[block]]] - self.steps_[rows[first[block]]]
            distances[block] = _lengths(differences / self.widths_)
        return distances[copy_of]

    def _queries(self, Q: ArrayLike) -> Floats:
        if not hasattr(self, "rows_"):
            raise ValueError("This imputer has no training rows yet: call fit first.")
        return _with_gaps(in_training_order(Q, self.names_, "Q"), "Q", self.rows_.shape[1])


def _nearest(count: int, gaps: Ints, near: Ints, measured: Floats, k: int) -> tuple[Ints, Floats]:
    """Of each gap's possible donors, the k nearest. One that is lacking is infinitely far."""
    places = np.arange(len(gaps)) - np.searchsorted(gaps, np.arange(count))[gaps]
    shape = count, max(k, places.max(initial=0) + 1)
    rows, distances = np.zeros(shape, np.intp), np.full(shape, np.inf)
    rows[gaps, places], distances[gaps, places] = near, measured
    distances, kept = smallest(distances, k, highest_equal)
    return np.take_along_axis(rows, kept, axis=1), distances


def _with_gaps(values: ArrayLike, name: str, n_features: int | None = None) -> Floats:
    """A copy of a table that passes the usual checks, but may hold NaN."""
    try:
        rows = np.array(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers or NaN, in rows of equal length.") from error
    if np.isinf(rows).any():
        raise ValueError(f"{name} holds infinity: write a missing value as NaN.")
    checks.as_rows(np.nan_to_num(rows), name, n_features)
    return rows
