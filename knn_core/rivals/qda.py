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
        # The covariance's eigenvectors: as many as there are axes, or rows if those are fewer.
        self.directions, lengths, _ = np.linalg.svd(Z - self.mean, full_matrices=False)
        self.variances = np.square(lengths) / self.size
        if (self.variances < FLAT).any():
            self.variances += THICKNESS

    def score(self, Z: Floats) -> Floats:
        """log(size * density) at each column, but for a constant that all clouds share."""
        offsets = (Z - self.mean).clip(-1e100, 1e100)  # so that their squares stay finite
        along = self.directions.T @ offsets
        misfit = (1 / self.variances) @ np.square(along) + np.log(self.variances).sum()
        if unseen := len(Z) - len(along):  # the directions in which the class has no extent
            across = offsets - self.directions @ along
            misfit += np.square(across).sum(axis=0) / THICKNESS + unseen * np.log(THICKNESS)
        return np.asarray(np.log(self.size) - misfit / 2)


class QDA(Classifier):
    def _learn(self, rows: Floats, codes: Ints) -> None:
        self.whiten_ = Whitening(rows)
        Z = self.whiten_(rows)
        self.clouds_ = [Cloud(Z[:, codes == code]) for code in range(len(self.classes_))]

    def _probabilities(self, queries: Floats) -> Floats:
        Z = self.whiten_(queries)
        return softmax(np.array([cloud.score(Z) for cloud in self.clouds_]))
