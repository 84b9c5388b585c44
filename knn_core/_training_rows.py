"""Give back a model's training rows as they came, without holding them twice."""

import numpy as np

from knn_core._search import Search
from knn_core.arrays import Floats, blocks
from knn_core.distances import Minkowski


class TrainingRows:
    """Reads the rows from the search's points, and copies only those that the points have lost."""

    def __init__(self, rows: Floats, search: Search, is_reduced: bool) -> None:
        self.steps = search.points.T
        self.per_unit = search.metric.scaler.per_unit
        self.is_lost = np.full(len(rows), is_reduced or type(search.metric) is not Minkowski)
        if not self.is_lost.all() and (self.per_unit != 1).any():
            for block in blocks(*rows.shape):  # a value between two steps may have been rounded
                differs = self.steps[block] / self.per_unit != rows[block]
                self.is_lost[block] = differs.any() and differs.any(axis=1)
        self.lost = rows[self.is_lost]

    def read(self) -> Floats:
        """A new (rows, features) array, in data units."""
        if self.is_lost.all():
            return self.lost.copy()
        rows = self.steps / self.per_unit
        rows[self.is_lost] = self.lost
        return rows
