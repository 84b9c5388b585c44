"""A threshold's map from plain votes, which tiles can paint.

A share reaches t exactly when positive / t is at least others / (1 - t). That is a balanced vote
between two classes. A second vote, with the positive class muted, picks among the others.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools, Floats, Ints
from knn_core.equality import NOISE
from knn_core.model import KNNClassifier
from knn_core.threshold_models import ThresholdClassifier

Winners = tuple[NDArray[np.integer], Bools]

EDGE = 1e-6  # a threshold nearer to 0 or 1 would be a divisor of nearly 0
MUTED = 1e200


def is_plain_vote(model: ThresholdClassifier) -> bool:
    """Whether `winners_at_threshold` can paint it."""
    others = np.count_nonzero(model.classes_ != model.positive)
    fits = others == 1 or (others > 1 and not model.balanced)
    return bool(fits and others < len(model.classes_) and EDGE < model.threshold < 1 - EDGE)


def winners_at_threshold(
    model: ThresholdClassifier, paint: Callable[[KNNClassifier], Winners]
) -> Winners:
    is_positive = model.classes_ == model.positive
    positive, other = int(is_positive.argmax()), int(is_positive.argmin())
    # Lowered as in `reaches`: without that, rounding leaves 4 votes of 5 short of 0.8.
    threshold = model.threshold / (1 + NOISE)
    divisors = model.divisors_[[positive, other]] * [threshold, 1 - threshold]
    # The positive class comes first here, so it wins a tie.
    is_short = paint(_voting(model, (model.codes_ != positive).astype(np.intp), divisors, "lowest"))
    falls_short = is_short[0].astype(np.bool_)
    if len(model.classes_) == 2:
        return falls_short.view(np.uint8) ^ np.uint8(positive), np.zeros_like(falls_short)
    best, tied = paint(_voting(model, model.codes_, np.where(is_positive, MUTED, 1.0), model.ties))
    return np.where(falls_short, best, positive), tied & falls_short


def _voting(model: KNNClassifier, codes: Ints, divisors: Floats, ties: str) -> KNNClassifier:
    """As much of a fitted classifier as a painter reads."""
    voting = KNNClassifier(model.n_neighbors, model.weights, ties=ties, balanced=True)
    voting.classes_, voting.codes_, voting.divisors_ = np.arange(len(divisors)), codes, divisors
    return voting
