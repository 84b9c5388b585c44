"""Put features measured in different units on one scale."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from knn_core._column_names import Names, column_names, in_training_order
from knn_core._spread import center_and_spread
from knn_core.arrays import Floats, blocks
from knn_core.checks import as_rows, check_choice
from knn_core.decimals import in_steps, steps_per_unit
from knn_core.equality import NOISE

SCALINGS = (None, "standard", "minmax")


@dataclass(frozen=True, eq=False)
class Scaler:
    """Scaled value = (value - center) / spread, for each feature.

    A feature that was constant in training has a spread of 0, and always scales to 0.
    """

    per_unit: Floats  # the next three are counted in these steps; see `decimals.py`
    origin: Floats
    shift: Floats  # from the origin to the center: apart, the two keep more digits than their sum
    width: Floats
    names: Names = None

    @cached_property
    def center(self) -> Floats:
        return (self.origin + self.shift) / self.per_unit

    @cached_property
    def spread(self) -> Floats:
        return self.width / self.per_unit

    @property
    def divisor(self) -> Floats:
        """The spread, but infinite for a constant feature, so that dividing silences it."""
        return np.where(self.spread > 0, self.spread, np.inf)

    def transform(self, X: ArrayLike) -> Floats:
        """Data units to scaled units; features run along the last axis."""
        values = np.asarray(in_training_order(X, self.names, "X"), dtype=np.float64)
        return (values - self.center) / self.divisor

    def transform_as_typed(self, X: Floats) -> Floats:
        """`transform` for (rows, features), slower, but with the center subtracted exactly."""
        offsets = in_steps(X, self.per_unit) - self.origin - self.shift
        if self.shift.any():  # a mean is rounded, yet a value that equals it must scale to 0
            offsets *= np.abs(offsets) > NOISE / 100 * np.abs(self.shift)
        return offsets / np.where(self.width > 0, self.width, np.inf)

    def inverse_transform(self, Z: ArrayLike) -> Floats:
        """Scaled units to data units. A constant feature comes back as its one value."""
        return np.asarray(Z, dtype=np.float64) * self.spread + self.center


def fit_scaler(kind: str | None, X: ArrayLike) -> Scaler:
    """Learn a scaling from training rows: None, "standard" or "minmax".

    "standard" takes the mean and the standard deviation; "minmax" the lowest value and the range.
    """
    check_choice("scale", kind, SCALINGS)
    rows = as_rows(X, "X")
    per_unit, names = steps_per_unit(rows), column_names(X)
    if kind is None:
        return Scaler(per_unit, 0 * per_unit, 0 * per_unit, per_unit, names)
    if len(rows) == 0:
        raise ValueError("X has no rows to learn a scale from: add at least one.")
    origin, shift, width = learned = np.empty((3, rows.shape[1]))
    for block in blocks(rows.shape[1], len(rows)):
        columns = in_steps(np.asfortranarray(rows[:, block]), per_unit[block]).T
        learned[:, block] = center_and_spread(kind, columns)
    return Scaler(per_unit, origin, shift, width, names)
