"""Quadratic discriminant analysis: each class is a bell-shaped cloud, so borders are curves.

A class's mean and covariance come from its rows. Bayes' rule then weighs each cloud's density at
the query by the size of its class.
"""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.rivals.base import Classifier, softmax
from knn_core.rivals.whitening import Whitening

# A class with too few rows, or with all of them on one line, is flat and has no density.
# Only such a class is thickened. Both numbers are shares of the variance of all the rows.
FLAT = 1e-12
THICKNESS = 0.01


class Cloud:
    """A normal distribution fitted to (axes, rows)."""

    def __init__(self, Z: Floats) -> None:
        self.size = Z.shape[1]
        self.mean = Z.mean(axis=1, keepdims=True)
        covariance = (Z - self.mean) @ (Z - self.mean).T / max(self.size - 1, 1)
        self.variances, self.directions = np.linalg.eigh(covariance)
        if (self.variances < FLAT).any():
            self.variances += THICKNESS

    def score(self, Z: Floats) -> Floats:
        """log(size * density) at each column, but for a constant that all clouds share."""
        deviations = (self.directions / np.sqrt(self.variances)).T @ (Z - self.mean)
        squared = np.square(deviations.clip(-1e150, 1e150)).sum(axis=0)
        return np.asarray(np.log(self.size) - (squared + np.log(self.variances).sum()) / 2)


class QDA(Classifier):
    def _learn(self, rows: Floats, codes: Ints) -> None:
        self.whiten_ = Whitening(rows)
        Z = self.whiten_(rows)
        self.clouds_ = [Cloud(Z[:, codes == code]) for code in range(len(self.classes_))]

    def _probabilities(self, queries: Floats) -> Floats:
        Z = self.whiten_(queries)
        return softmax(np.array([cloud.score(Z) for cloud in self.clouds_]))
