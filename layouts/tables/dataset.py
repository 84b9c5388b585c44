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
    gaps: NDArray[np.bool_] | None = None  # the cells of X that were filled, if any were

    @property
    def unfilled(self) -> NDArray[np.float64]:
        """X as it was read, with NaN for each gap."""
        return self.X if self.gaps is None else np.where(self.gaps, np.nan, self.X)

    @property
    def is_regression(self) -> bool:
        return not self.classes
