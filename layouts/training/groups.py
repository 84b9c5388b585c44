"""Rows that belong together: those with one value in a column, or copies of one row."""

import numpy as np

from knn_core.arrays import Floats, Ints

from ..tables.dataset import Dataset


def groups_by_value(values: Floats) -> Ints:
    """A number from 0 for each value, the same for equal values."""
    return np.unique(values, return_inverse=True)[1]


def groups_of_copies(X: Floats) -> Ints:
    """A number from 0 for each row, the same for equal rows."""
    order = np.lexsort(X.T)
    is_new = np.zeros(len(X), np.bool_)
    for column in X.T:
        in_order = column[order]
        is_new[1:] |= in_order[1:] != in_order[:-1]
    groups = np.empty(len(X), np.intp)
    groups[order] = np.cumsum(is_new)
    return groups


def group_classes(dataset: Dataset, groups: Ints) -> Ints:
    """Each group's commonest class, by which it is dealt to a fold. All 0 for regression."""
    count, classes = int(groups.max()) + 1, len(dataset.classes)
    if dataset.is_regression:
        return np.zeros(count, np.intp)
    counts = np.bincount(groups * classes + dataset.y, minlength=count * classes)
    return np.asarray(counts.reshape(count, classes).argmax(axis=1), np.intp)
