"""A model's bookkeeping: checks on its settings and input, column names, and batches."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from numbers import Real
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from knn_core import voting
from knn_core._column_names import Names, column_names, in_training_order, target_name
from knn_core._describe import MOST_FEATURES, Described, describe_distance, describe_model
from knn_core._display import Block
from knn_core._scikit_learn import ScikitLearnProtocol, not_fitted, warn_of_column
from knn_core._search import Search, nearest_others
from knn_core._training_rows import TrainingRows
from knn_core.arrays import Floats, Ints, blocks
from knn_core.checks import as_indices, as_numbers, as_rows, check_choice, check_k
from knn_core.distances import METRICS, RowDistance
from knn_core.explanation import Context, Explanation, explain_neighbors
from knn_core.scaling import Scaler, fit_scaler

CHOICES = {
    "weights": voting.WEIGHTS,
    "metric": METRICS,
    "ties": voting.TIES,
    "balanced": (False, True),
}
# `fit` builds on these settings. The others are read anew for every answer.
FIXED_BY_FIT = ("metric", "p", "scale", "balanced", "components")


class Estimator(Described, ScikitLearnProtocol):
    """The base of every model. The models declare the settings, as dataclass fields."""

    n_neighbors: int
    weights: str
    metric: str | RowDistance
    p: float
    scale: str | None

    @abstractmethod
    def _build_search(self, rows: Floats) -> Search:
        """Make the training rows searchable, once `scaler_` is learned."""

    @property
    def search_(self) -> Search:
        """The training rows, ready to be searched. Every answer starts here."""
        if not self.__sklearn_is_fitted__():
            raise not_fitted()
        self._check_settings()
        for name, value in self._fitted_with.items():
            if getattr(self, name, None) != value:
                raise ValueError(f"{name} was {value!r} at the last fit: call fit(X, y) again.")
        return self._search

    @property
    def training_rows_(self) -> Floats:
        """A copy of the (rows, features) that `fit` was given, in data units."""
        rows = np.arange(self.search_.n_points)
        return self._training_rows.read(rows)

    def as_point(self, point: ArrayLike) -> Floats:
        """One query as (features,) floats, in data units and the order of the training columns."""
        _ = self.search_  # refuses a model that is not fitted
        query = np.atleast_2d(as_numbers(in_training_order(point, self._names, "point"), "point"))
        if query.shape != (1, self.n_features_in_):
            raise ValueError(
                f"A query point must be {self.n_features_in_} numbers, one for each feature."
            )
        return query.flatten()

    @overload
    def kneighbors(
        self,
        Q: ArrayLike | None = None,
        n_neighbors: int | None = None,
        return_distance: Literal[True] = True,
    ) -> tuple[Floats, Ints]: ...

    @overload
    def kneighbors(
        self,
        Q: ArrayLike | None = None,
        n_neighbors: int | None = None,
        *,
        return_distance: Literal[False],
    ) -> Ints: ...

    def kneighbors(
        self,
        Q: ArrayLike | None = None,
        n_neighbors: int | None = None,
        return_distance: bool = True,
    ) -> tuple[Floats, Ints] | Ints:
        """The distances and training rows of each query's neighbors, nearest first.

        Without Q, the queries are the training rows, and none is its own neighbor.
        """
        k, search = self._checked_k(n_neighbors), self._search
        if Q is not None:
            found = search.nearest(self._checked_queries(Q), k)
        elif k == search.n_points:
            raise ValueError(f"k is {k}, but each training row has {k - 1} others: lower k.")
        else:
            rows = self._measured(self.training_rows_)
            found = nearest_others(search, rows, np.arange(len(rows)), k)
        return found if return_distance else found[1]

    def neighbor_batches(
        self, Q: ArrayLike, k: int | None = None, extra: int | None = None
    ) -> Iterator[tuple[Floats, Ints]]:
        """`kneighbors` in batches, to bound memory.

        `extra` is how many more numbers the caller holds for each query: by default, one a class.
        """
        k, queries = self._checked_k(k), self._checked_queries(Q)
        extra = len(getattr(self, "classes_", ())) if extra is None else extra
        width = k + extra + self._search.n_features // 4
        for batch in blocks(max(len(queries), 1), width, size=1 << 19):
            yield self._search.nearest(queries[batch], k)

    def feature_shares(self, point: ArrayLike, indices: ArrayLike) -> Floats:
        """Each feature's share of the distance from a point to those training rows.

        The shape is (len(indices), features); a row sums to 1, or is all 0 at distance 0.
        """
        search = self.search_
        rows = as_indices(indices, "indices", search.n_points)
        query = search.metric.place(self._measured(self.as_point(point)[None]))
        contributions = search.metric.contributions(query, search.points[:, rows]).T
        totals = contributions.sum(axis=1, keepdims=True)
        return contributions / np.where(totals > 0, totals, 1)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_search")

    def __format__(self, spec: str) -> str:
        """Inside a sentence, as in f"{model} scores {score}", a model takes one line."""
        return format(repr(self), spec)

    def _describe(self) -> list[Block]:
        try:
            return describe_model(self, self.search_.n_points)
        except ValueError:  # it is not fitted, or not with these settings
            return [repr(self)]

    def _remember(self, X: ArrayLike, y: ArrayLike, rows: Floats) -> None:
        """Learn the scale and keep the rows. X and y are the caller's, and may carry names."""
        names = column_names(X)
        check_k(self.n_neighbors, len(rows))
        self._check_settings()
        warn_of_column(y)
        self.scaler_: Scaler = self._fit_scaler(rows, names)
        search = self._build_search(measured := self._measured(rows))
        if np.may_share_memory(search.points, rows):  # the caller may go on to change X
            search.points = search.points.copy(order="K")
        self._search: Search = search
        self._training_rows = TrainingRows(rows, search, is_reduced=measured is not rows)
        self.target_name_ = target_name(y)
        self._fitted_with = {name: getattr(self, name, None) for name in FIXED_BY_FIT}
        self._names, self.n_features_in_ = names, rows.shape[1]
        vars(self).pop("feature_names_in_", None)
        if names and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)

    def _fit_scaler(self, rows: Floats, names: Names) -> Scaler:
        return replace(fit_scaler(self.scale, rows), names=names)

    def _measured(self, rows: Floats) -> Floats:
        """The features that distances are taken along."""
        return rows

    def _explain_neighbors(self, point: ArrayLike) -> Explanation:
        k = self._checked_k(None)
        one_more = min(k + 1, self._search.n_points)
        query = self.as_point(point)
        (distances,), (indices,) = self._search.nearest(self._measured(query[None]), one_more)
        few = len(query) <= MOST_FEATURES
        rows = self._training_rows.read(indices[:k]) if few else np.empty((k, 0))
        context = Context(query, self._names, self.target_name_, rows, describe_distance(self))
        return explain_neighbors(distances, indices, k, self.weights, context)

    def _check_settings(self) -> None:
        for name, choices in CHOICES.items():
            if hasattr(self, name) and not (name == "metric" and callable(self.metric)):
                check_choice(name, getattr(self, name), choices)
        if not (isinstance(self.p, Real) and float(self.p) >= 1):
            raise ValueError(f"p must be a number of at least 1, not {self.p!r}.")

    def _checked_k(self, k: int | None) -> int:
        return check_k(self.n_neighbors if k is None else k, self.search_.n_points)

    def _checked_queries(self, Q: ArrayLike) -> Floats:
        queries = as_rows(in_training_order(Q, self._names, "Q"), "Q")
        if queries.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {queries.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input: give it the columns that fit had."
            )
        return self._measured(queries)
