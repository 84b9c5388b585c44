"""Rows ready for a model, whether drawn, generated, built in or read from a file."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    X: NDArray[np.float64]  # (rows, features), in the data's own units
    y: NDArray[Any]  # positions in `classes`, or the numbers to predict
    features: tuple[str, ...]
    target: str
    classes: tuple[str, ...]  # sorted as ties="lowest" sorts them; empty for regression
    rows: NDArray[np.intp]  # each row's number as the user counts it, from 1

    @property
    def is_regression(self) -> bool:
        return not self.classes
