"""Some rows' predictions for many values of k, from one search."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_core import Model
from knn_core.arrays import Bools, Floats, Ints
from knn_core.held_out import NeighborBatch, held_out_neighbors, neighbors_of

from ..state.errors import InputError
from ..state.settings import Settings
from ..training.models import make_model
from .plan import Curve, Plan, rows_of


class Answers(NamedTuple):
    predicted: NDArray[Any]  # (ks, rows): positions in the classes, or numbers
    equally_far: Bools  # whether neighbor `settings.k` and the next one are
    shares: Floats  # of the vote at that k, for the positive class; 0 without one


def answer_batch(
    plan: Plan, settings: Settings, curve: Curve, positions: Ints, ks: tuple[int, ...]
) -> Answers:
    k, positive = settings.k, settings.positive_in(plan.training.classes)
    predicted = np.empty((len(ks), len(positions)), plan.training.y.dtype)
    tied = np.zeros(len(positions), np.bool_)
    shares = np.zeros(len(positions))
    try:
        for found in _neighbors(plan, settings, curve, positions, max(*ks, k + 1)):
            predicted[:, found.positions] = found.answers([*ks])
            if k < found.distances.shape[1]:
                tied[found.positions] = found.distances[:, k - 1] == found.distances[:, k]
            if positive is not None:
                shares[found.positions] = found.shares_of(positive, k)
            del found  # with its model, before the next fold's rows are copied
    except ValueError as error:
        raise InputError(str(error)) from None
    return Answers(predicted, tied, shares)


def _neighbors(
    plan: Plan, settings: Settings, curve: Curve, positions: Ints, depth: int
) -> Iterator[NeighborBatch]:
    training, shuffle = plan.training, plan.shuffle(settings)
    model = make_model(
        replace(settings, k=1), regression=training.is_regression, classes=training.classes
    )
    if curve == "validation" and training.gaps is not None:
        return _filling_each_fold(plan, model, plan.order(settings), positions, depth)
    X, y, folds = training.X, training.y, plan.folds
    if shuffle is not None:
        X, y, folds = X[shuffle], y[shuffle], folds[shuffle]
    if curve != "validation":
        return neighbors_of(model.fit(X, y), rows_of(plan, curve).X[positions], depth)
    rows = positions if shuffle is None else np.argsort(shuffle)[positions]
    return held_out_neighbors(model, X, y, depth, folds, rows)


def _filling_each_fold(
    plan: Plan, model: Model, order: Ints, positions: Ints, depth: int
) -> Iterator[NeighborBatch]:
    """No fit can be shared, since the rows left out would have filled the gaps of the others."""
    for fold in np.unique(plan.folds[positions]).tolist():
        X, voters = plan.features_in(fold), order[plan.folds[order] != fold]
        asked = np.flatnonzero(plan.folds[positions] == fold)
        fitted = replace(model).fit(X[voters], plan.training.y[voters])
        for found in neighbors_of(fitted, X[positions[asked]], depth):
            yield found._replace(positions=asked[found.positions])
