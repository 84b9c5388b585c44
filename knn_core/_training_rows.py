"""Give back a model's training rows as they came, without holding them twice."""

import numpy as np

from knn_core._search import Search
from knn_core.arrays import Floats, Ints, blocks
from knn_core.distances import Minkowski


class TrainingRows:
    """Reads the rows from the search's points, and copies only those that the points have lost."""

    def __init__(self, rows: Floats, search: Search, is_reduced: bool) -> None:
        self.search, self.per_unit = search, search.metric.scaler.per_unit
        self.is_lost = np.full(len(rows), is_reduced or type(search.metric) is not Minkowski)
        if not self.is_lost.all() and (self.per_unit != 1).any():
            for block in blocks(*rows.shape):  # a value between two steps may have been rounded
                differs = search.points.T[block] / self.per_unit != rows[block]
                self.is_lost[block] = differs.any() and differs.any(axis=1)
        self.lost = rows[self.is_lost]

    def read(self, which: Ints) -> Floats:
        """Those rows as a new (rows, features) array, in data units."""
        if len(self.lost) == len(self.is_lost):
            return np.asarray(self.lost[which])
        rows: Floats = self.search.points.T[which]
        rows /= self.per_unit
        is_lost = self.is_lost[which]
        rows[is_lost] = self.lost[np.searchsorted(np.flatnonzero(self.is_lost), which[is_lost])]
        return rows
