"""What the rivals share: they check their input, and a classifier picks the likeliest class."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core import checks
from knn_core._column_names import column_names, in_training_order
from knn_core.arrays import Floats, Ints


class Rival:
    def _note_columns(self, X: ArrayLike, rows: Floats) -> None:
        if not len(rows):
            raise ValueError("X has no rows to learn from: add at least one.")
        self.n_features_in_, self._names = rows.shape[1], column_names(X)

    def _queries(self, Q: ArrayLike) -> Floats:
        if not hasattr(self, "n_features_in_"):
            raise ValueError("This model is not fitted yet: call fit(X, y) first.")
        return checks.as_rows(in_training_order(Q, self._names, "Q"), "Q", self.n_features_in_)


class Classifier(Rival, ABC):
    @abstractmethod
    def _learn(self, rows: Floats, codes: Ints) -> None:
        """`codes` gives each row's class as an index into `classes_`."""

    @abstractmethod
    def _probabilities(self, queries: Floats) -> Floats:
        """(classes, queries)"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from (rows, features) and one label for each row."""
        rows, self.classes_, codes = checks.labelled_rows(X, y)
        self._note_columns(X, rows)
        self._learn(rows, codes)
        return self

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Each class's probability: (queries, classes)."""
        return self._probabilities(self._queries(Q)).T

    def predict(self, Q: ArrayLike) -> NDArray[Any]:
        """The likeliest label for each query; of equals, the first in sorted order."""
        likeliest: Ints = self.predict_proba(Q).argmax(axis=1)
        return self.classes_[likeliest]


class Regressor(Rival, ABC):
    @abstractmethod
    def _learn(self, rows: Floats, targets: Floats) -> None: ...

    @abstractmethod
    def _answers(self, queries: Floats) -> Floats: ...

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from (rows, features) and one number for each row."""
        rows, targets = checks.rows_with_targets(X, y)
        self._note_columns(X, rows)
        self._learn(rows, targets)
        return self

    def predict(self, Q: ArrayLike) -> Floats:
        """One number for each query."""
        return self._answers(self._queries(Q))


def one_hot(codes: Ints) -> Floats:
    """(classes, rows): 1 where the row is of that class, else 0."""
    return np.asarray(codes == np.arange(codes.max() + 1)[:, None], np.float64)


def softmax(scores: Floats) -> Floats:
    """Turn (classes, rows) scores into probabilities in proportion to exp(score)."""
    odds = np.exp(scores - scores.max(axis=0))  # at most 1, so nothing overflows
    return np.asarray(odds / odds.sum(axis=0))
