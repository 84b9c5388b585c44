"""Fill each gap, a value that is NaN, with the mean of the nearest rows that have that value.

Those rows are the gap's donors. The answers are those of scikit-learn's `KNNImputer`, except that
of two equally near donors, the earlier row always comes first.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from knn_core import checks, voting
from knn_core._column_names import column_names, in_training_order
from knn_core.arrays import Floats, Ints, blocks
from knn_core.equality import highest_equal
from knn_core.neighbors import smallest
from knn_core.scaling import SCALINGS, fit_scaler


def nan_euclidean(Q: Floats, X: Floats) -> Floats:
    """(queries, rows) distances over the features that both have, scaled up to all features.

    Two rows with no feature in common are infinitely far apart.
    """
    squares, shared = np.zeros((2, len(Q), len(X)))
    for asked, known in zip(Q.T, X.T, strict=True):
        square = np.square(asked[:, None] - known)
        shared += ~np.isnan(square)
        squares += np.fmax(square, 0)  # a gap adds nothing
    return np.where(shared > 0, np.sqrt(squares * X.shape[1] / np.maximum(shared, 1)), np.inf)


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
            raise ValueError("X has no rows to fill gaps from: add at least one.")
        self.is_empty_ = np.asarray(np.isnan(self.rows_).all(axis=0))
        self.means_, self.divisors_ = np.zeros(len(self.is_empty_)), np.ones(len(self.is_empty_))
        for column in np.flatnonzero(~self.is_empty_):
            known = self.rows_[~np.isnan(self.rows_[:, column]), column]
            self.means_[column] = known.mean()
            self.divisors_[column] = fit_scaler(self.scale, known[:, None]).divisor[0]
        self.scaled_ = np.asfortranarray(self.rows_ / self.divisors_)
        return self

    def transform(self, Q: ArrayLike) -> Floats:
        """A copy of Q with every gap filled."""
        filled = self._queries(Q)
        incomplete = np.flatnonzero(np.isnan(filled).any(axis=1))
        for block in blocks(len(incomplete), len(self.rows_)):
            rows = incomplete[block]
            gaps = np.isnan(filled[rows])
            distances = nan_euclidean(filled[rows] / self.divisors_, self.scaled_)
            for column in np.flatnonzero(gaps.any(axis=0)).tolist():
                needy = gaps[:, column]
                filled[rows[needy], column] = self._fill(distances[needy], column)[0]
        filled[:, self.is_empty_] = 0
        return filled if self.keep_empty_features else filled[:, ~self.is_empty_]

    def fit_transform(self, X: ArrayLike, y: object = None) -> Floats:
        """Fill the training rows from each other."""
        return self.fit(X).transform(X)

    def explain(self, point: ArrayLike) -> list[Filling]:
        """The donors behind each gap of one row, from left to right."""
        query = self._queries([point])  # type: ignore[arg-type]
        to_every_row = nan_euclidean(query / self.divisors_, self.scaled_)
        fillings = []
        for column in np.flatnonzero(np.isnan(query)).tolist():
            (value,), (rows,), (distances,), (weights,) = self._fill(to_every_row, column)
            used = np.isfinite(distances)
            shares = weights[used] / weights.sum()
            fillings.append(Filling(column, float(value), rows[used], distances[used], shares))
        return fillings

    def _fill(self, to_every_row: Floats, column: int) -> tuple[Floats, Ints, Floats, Floats]:
        """Each query's value for one column, and its donors' rows, distances and weights."""
        known = self.rows_[:, column]
        usable = np.where(np.isnan(known), np.inf, to_every_row)
        k = min(self.n_neighbors, len(known))
        # Sorting is slow, so sort only the rows that are among some query's k nearest.
        kth = np.partition(usable, k - 1, axis=1)[:, k - 1, None]
        near = np.flatnonzero((usable <= highest_equal(kth)).any(axis=0))
        distances, places = smallest(usable[:, near], k, highest_equal)
        rows, found = near[places], np.isfinite(distances)
        weights = voting.vote_weights(distances, self.weights) * found
        values, has_donor = np.full(len(rows), self.means_[column]), found[:, 0]
        values[has_donor] = voting.means(np.nan_to_num(known[rows[has_donor]]), weights[has_donor])
        return values, rows, distances, weights

    def _queries(self, Q: ArrayLike) -> Floats:
        if not hasattr(self, "rows_"):
            raise ValueError("This imputer has no training rows yet: call fit first.")
        return _with_gaps(in_training_order(Q, self.names_, "Q"), "Q", self.rows_.shape[1])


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
