"""Answer with the class that matters, the positive one, whenever its share reaches a threshold.

Lowering the threshold finds more of the positive rows, and raises more false alarms. The ROC and
precision-recall curves show that trade for every threshold at once.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Bools, Floats, Ints
from knn_core.checks import as_column, as_numbers, as_rows
from knn_core.equality import NOISE, highest_equal


def reaches(shares: Floats, threshold: float) -> Bools:
    """Which shares are at least the threshold. One that is short by rounding error counts."""
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must be from 0 to 1, not {threshold!r}.")
    return np.asarray(highest_equal(shares) >= threshold)


def decide(shares: ArrayLike, positive: int, threshold: float) -> Ints:
    """For each row of (queries, classes) shares, the column of the answer.

    That is `positive` if its share reaches the threshold, and else the largest of the others.
    """
    others = as_rows(shares, "shares").copy()
    if positive not in range(others.shape[1]):
        raise ValueError(f"positive must be a column of shares, from 0 to {others.shape[1] - 1}.")
    is_called = reaches(others[:, positive], threshold)
    others[:, positive] = -1
    return np.where(is_called, positive, others.argmax(axis=1))


@dataclass(frozen=True, eq=False)
class ThresholdCurves:
    """One point for each threshold that changes an answer, from the highest down.

    ROC is `recall` against `false_positive_rate`. A rate out of no rows is NaN.
    """

    thresholds: Floats  # the first is infinite: no row is called positive
    true_positives: Ints
    false_positives: Ints

    @property
    def recall(self) -> Floats:
        """The share of the positive rows that are found: the true positive rate."""
        return _rate(self.true_positives)

    @property
    def false_positive_rate(self) -> Floats:
        """The share of the other rows that are called positive."""
        return _rate(self.false_positives)

    @property
    def precision(self) -> Floats:
        """The share of the rows called positive that are so; 1 where none is called."""
        called = self.true_positives + self.false_positives
        return np.where(called > 0, self.true_positives / np.maximum(called, 1), 1.0)

    @property
    def auc(self) -> float:
        """The area under ROC: how often a positive row has a larger share than another row."""
        heights = (self.recall[1:] + self.recall[:-1]) / 2
        return float(np.diff(self.false_positive_rate) @ heights)

    @property
    def average_precision(self) -> float:
        """The area under the steps of the precision-recall curve."""
        return float(np.diff(self.recall) @ self.precision[1:])

    def point_at(self, threshold: float) -> int:
        """Which point of the curves a threshold gives."""
        return int(reaches(self.thresholds[1:], threshold).sum())


def threshold_curves(is_positive: ArrayLike, shares: ArrayLike) -> ThresholdCurves:
    """The curves from each row's truth, and the positive class's share of that row's vote."""
    given = as_numbers(as_column(shares, "shares"), "shares")
    truth = as_column(is_positive, "is_positive", len(given))
    if not len(given) or not np.isin(truth, (0, 1)).all():
        raise ValueError("is_positive must hold True or False for each row, such as y == 'spam'.")
    order = np.argsort(-given)
    falling, found = given[order], np.cumsum(truth[order], dtype=np.intp)
    # Rows with equal shares change their answer together.
    ends = np.flatnonzero(np.append(-np.diff(falling) > NOISE * np.abs(falling[1:]), True))
    return ThresholdCurves(
        thresholds=np.append(np.inf, falling[ends]),
        true_positives=np.append(0, found[ends]),
        false_positives=np.append(0, ends + 1 - found[ends]),
    )


def _rate(counts: Ints) -> Floats:
    return np.asarray(counts / (counts[-1] or np.nan))
