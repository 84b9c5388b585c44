"""Gaps in features, filled from the nearest training rows.

Nearness is always measured on standardized features, so no setting of the model moves a point.
"""

from dataclasses import replace

import numpy as np

from knn_core.arrays import Bools, Floats
from knn_core.imputing import KNNImputer

from ..state.errors import InputError
from ..state.table_limits import check_filling
from .dataset import Dataset

DONORS = 5


def imputer_of(training: Floats) -> KNNImputer:
    """`training` has NaN for its own gaps."""
    return KNNImputer(DONORS, scale="standard", keep_empty_features=True).fit(training)


def fill(X: Floats, training: Floats) -> Floats:
    """X with a number for each NaN, learned from the training rows alone."""
    gaps = np.isnan(X)
    if not gaps.any():
        return X
    check_filling(int(gaps.sum()), len(training))
    try:
        return np.where(gaps, imputer_of(training).transform(X), X)
    except ValueError:
        raise InputError("A feature has numbers too large to measure: change its unit.") from None


def gaps_in(X: Floats) -> Bools | None:
    gaps = np.isnan(X)
    return gaps if gaps.any() else None


def filled(dataset: Dataset, training: Dataset | None = None) -> Dataset:
    """The dataset with its gaps filled afresh, from its own rows or from those of `training`."""
    if dataset.gaps is None:
        return dataset
    return replace(dataset, X=fill(dataset.unfilled, (training or dataset).unfilled))
