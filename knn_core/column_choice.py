"""Feature selection: keep the columns that say most about the answer, each judged on its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core._column_names import column_names, in_training_order
from knn_core.arrays import Floats, Ints
from knn_core.checks import as_column, as_numbers, as_rows, check_count, encode
from knn_core.model import KNNClassifier, Model
from knn_core.scaling import fit_scaler


def relevance(X: ArrayLike, y: ArrayLike, *, classes: bool) -> Floats:
    """The share of each column's variance that the classes, or a line through y, account for."""
    Z = fit_scaler("standard", X).transform(X)
    column = as_column(y, "y", len(Z))
    if classes:
        codes = encode(column, "y")[1]
        members = codes == np.arange(codes.max() + 1)[:, None]
        sizes = members.sum(axis=1)
        return np.asarray(sizes @ (members @ Z / sizes[:, None]) ** 2 / len(Z))
    target = as_numbers(column, "y")[:, None]
    return np.asarray((fit_scaler("standard", target).transform(target)[:, 0] @ Z / len(Z)) ** 2)


def best_columns(X: ArrayLike, y: ArrayLike, count: int, *, classes: bool) -> Ints:
    """The `count` most relevant, the best first."""
    order = np.argsort(-relevance(X, y, classes=classes), kind="stable")
    return order[: check_count("count", count)]


def best_column_predictions(
    model: Model, X: ArrayLike, y: ArrayLike, Q: ArrayLike, counts: Sequence[int]
) -> NDArray[Any]:
    """(len(counts), len(Q)) predictions from that many columns, chosen on the training rows."""
    training = as_rows(X, "X")
    queries = as_rows(in_training_order(Q, column_names(X), "Q"), "Q", training.shape[1])
    ranked = best_columns(training, y, max(counts), classes=isinstance(model, KNNClassifier))
    kept = [ranked[: check_count("A count", count)] for count in counts]
    return np.array([replace(model).fit(training[:, c], y).predict(queries[:, c]) for c in kept])
