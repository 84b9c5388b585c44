"""How points lie in memory, and sums whose rounding does not depend on it."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from knn_core.arrays import Floats, Ints

FEW_FEATURES = 8  # below this, NumPy is quickest a feature at a time; from here, a row at a time


def feature_first(X: Floats) -> Floats:
    """Transpose (rows, features), laid out in memory the way it is quickest to measure."""
    return np.ascontiguousarray(X.T) if X.shape[1] < FEW_FEATURES else np.ascontiguousarray(X).T


def pick(points: Floats, which: Ints) -> Floats:
    """`points[:, which]`, keeping the layout of `feature_first`."""
    return points.take(which, axis=1) if len(points) < FEW_FEATURES else points.T[which].T


def sum_features(terms: Floats) -> Floats:
    """Add up the first axis in an order that the other axes cannot change.

    Rounding depends on the order, and a pair must get the same distance in any batch.
    """
    if len(terms) >= FEW_FEATURES:
        return np.asarray(np.ascontiguousarray(np.moveaxis(terms, 0, -1)).sum(axis=-1))
    total: Floats = terms[0]
    for feature in range(1, len(terms)):
        total = total + terms[feature]
    return total


@contextmanager
def small_buffers() -> Iterator[None]:
    """NumPy broadcasts through buffers, and at their default size they overflow the cache."""
    with np.errstate():  # which restores the size
        np.setbufsize(1024)
        yield
