"""Predictions on rows a model has not seen, for every k from one search."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import Floats, Ints
from knn_core.checks import as_column, as_indices, as_numbers, as_rows, check_count, encode
from knn_core.held_out import answers_by_k, held_out_neighbors
from knn_core.model import KNNClassifier, Model


def error_by_k(
    model: Model, X: ArrayLike, y: ArrayLike, ks: Iterable[int], folds: ArrayLike
) -> Floats:
    """For each k, wrong rows / all rows, or the mean squared error of a regressor.

    `folds` gives each row its fold's number; `np.arange(n)` is leave-one-out.
    """
    predicted = held_out_predictions(model, X, y, ks, folds)
    truth = _answers(model, y, predicted.shape[1])
    if isinstance(model, KNNClassifier):
        return np.array([np.mean(row != truth) for row in predicted])
    return np.array([np.mean(np.square(row - truth)) for row in predicted])


def predictions_by_k(model: Model, Q: ArrayLike, ks: Iterable[int]) -> NDArray[Any]:
    """(len(ks), len(Q)) indices into a fitted model's `classes_`, or a regressor's predictions."""
    counts = _as_ks(ks)
    batches = model.neighbor_batches(Q, max(counts), len(counts))
    return np.concatenate([answers_by_k(model, *found, counts) for found in batches], axis=1)


def held_out_predictions(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    ks: Iterable[int],
    folds: ArrayLike,
    rows: ArrayLike | None = None,
) -> NDArray[Any]:
    """(len(ks), len(rows)): each row predicted from the other folds, as indices into np.unique(y).

    The model gives only its settings. A regressor's predictions are floats.
    """
    table = as_rows(X, "X")
    answers = _answers(model, y, len(table))
    counts = _as_ks(ks)
    fold_of = encode(as_column(folds, "folds", len(table)), "folds")[1]
    wanted = np.arange(len(table)) if rows is None else as_indices(rows, "rows", len(table))
    fold_sizes = np.bincount(fold_of)
    if max(counts) > (fewest := len(table) - fold_sizes[fold_of[wanted]].max(initial=0)):
        raise ValueError(f"k is {max(counts)} but a fold leaves {fewest} training rows: lower k.")
    predicted = np.empty((len(counts), len(wanted)), dtype=answers.dtype)
    for found in held_out_neighbors(model, table, answers, max(counts), fold_of, wanted):
        predicted[:, found.positions] = found.answers(counts)
        del found  # with its model, before the next fold's rows are copied
    return predicted


def shuffled_folds(n: int, n_folds: int, seed: int) -> Ints:
    """A fold number for each of n rows, at random; fold sizes differ by at most one."""
    return stratified_folds(np.zeros(check_count("n", n)), n_folds, seed)


def stratified_folds(y: ArrayLike, n_folds: int, seed: int) -> Ints:
    """A fold number for each row, at random, with every class spread evenly over the folds."""
    classes = encode(as_column(y, "y"), "y")[1]
    if check_count("The number of folds", n_folds, least=2) > len(classes):
        raise ValueError(f"{len(classes)} rows are too few for {n_folds} folds: use fewer folds.")
    # RandomState's stream is frozen, so a seed gives the same folds under every NumPy version.
    shuffled = np.random.RandomState(seed).permutation(len(classes))
    dealing_order = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(classes), dtype=np.intp)
    folds[dealing_order] = np.arange(len(classes)) % n_folds
    return folds


def _answers(model: Model, y: ArrayLike, n_rows: int) -> NDArray[Any]:
    column = as_column(y, "y", n_rows)
    return encode(column, "y")[1] if isinstance(model, KNNClassifier) else as_numbers(column, "y")


def _as_ks(ks: Iterable[int]) -> list[int]:
    counts = [check_count("k", k) for k in ks]
    if not counts:
        raise ValueError("ks is empty: give at least one k.")
    return counts
