"""Cross-validation of KNN on principal components, with nothing learned from the tested rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import Floats
from knn_core.checks import as_column, as_rows, check_count
from knn_core.model import KNNClassifier, Model
from knn_core.pca import fit_reduction

# From a model, training rows, their answers, queries and counts, to predictions for each count.
Reduced = Callable[[Model, Floats, NDArray[Any], Floats, Sequence[int]], NDArray[Any]]


def pca_predictions(
    model: Model, X: ArrayLike, y: ArrayLike, Q: ArrayLike, counts: Sequence[int]
) -> NDArray[Any]:
    """(len(counts), len(Q)) labels or numbers, from that many components of the training rows.

    The model gives only its settings. One fit serves every count.
    """
    most = max((check_count("A count", count) for count in counts), default=0)
    reduction = fit_reduction(model.scale, X, most)
    training, queries = reduction.transform(X), reduction.transform(Q, "Q")
    unscaled = replace(model, scale=None)
    return np.array(
        [unscaled.fit(training[:, :count], y).predict(queries[:, :count]) for count in counts]
    )


def error_by_components(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    counts: Sequence[int],
    folds: ArrayLike,
    predict: Reduced = pca_predictions,
) -> Floats:
    """Like `error_by_k`, for each number of components. PCA is fitted again in every fold.

    Another way to keep fewer features can take its place as `predict`.
    """
    table = as_rows(X, "X")
    truth, fold_of = as_column(y, "y", len(table)), as_column(folds, "folds", len(table))
    losses = np.zeros(len(counts))
    for fold in np.unique(fold_of):
        tested = fold_of == fold
        predicted = predict(model, table[~tested], truth[~tested], table[tested], counts)
        if isinstance(model, KNNClassifier):
            losses += (predicted != truth[tested]).sum(axis=1)
        else:
            losses += np.square(predicted - truth[tested]).sum(axis=1)
    return losses / len(table)
