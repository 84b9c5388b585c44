"""Keep only the training rows that a nearest-neighbor boundary needs."""

import numpy as np
from numpy.typing import ArrayLike

from knn_core import checks
from knn_core.arrays import Ints
from knn_core.evaluation import held_out_predictions
from knn_core.model import KNNClassifier


def condense(X: ArrayLike, y: ArrayLike) -> Ints:
    """Hart's condensed nearest neighbor: the kept rows, in the order in which they were kept.

    Keep the first row. Then go round the rows, and keep each one that its nearest kept row would
    label wrongly, until a whole round keeps none.
    """
    rows, _, labels = checks.labelled_rows(X, y)
    kept: list[int] = []
    nearest, answers = np.full(len(rows), np.inf), np.full(len(rows), -1)
    row = 0
    # A twin of a kept row with another label stays wrong, so no row is kept twice.
    while len(wrong := np.setdiff1d(np.flatnonzero(answers != labels), kept)):
        row = int(wrong[np.searchsorted(wrong, row) % len(wrong)])
        kept.append(row)
        distances = np.linalg.norm(rows - rows[row], axis=1)
        answers[distances < nearest] = labels[row]
        nearest = np.minimum(nearest, distances)
    return np.array(kept, dtype=np.intp)


def edit(X: ArrayLike, y: ArrayLike, k: int = 3) -> Ints:
    """Wilson's edited nearest neighbor: the rows whose label wins among their k nearest others."""
    rows, _, labels = checks.labelled_rows(X, y)
    voted = held_out_predictions(KNNClassifier(), rows, labels, [k], np.arange(len(rows)))[0]
    return np.flatnonzero(voted == labels)
