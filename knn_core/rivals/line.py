"""Least squares: the straight line, or plane, with the smallest sum of squared misses."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.rivals.base import Regressor
from knn_core.rivals.whitening import Whitening


class StraightLine(Regressor):
    """Predict `intercept_ + x @ coef_`."""

    def _learn(self, rows: Floats, targets: Floats) -> None:
        whiten = Whitening(rows)
        self.center_, self.mean_ = whiten.center, float(targets.mean())
        slopes = np.linalg.lstsq(whiten(rows).T, targets - self.mean_)[0]
        self.coef_: Floats = slopes @ whiten.axes
        self.intercept_ = self.mean_ - float(self.center_ @ self.coef_)

    def _answers(self, queries: Floats) -> Floats:
        return np.asarray(self.mean_ + (queries - self.center_) @ self.coef_)
