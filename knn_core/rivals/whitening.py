"""New axes along which the rows have mean 0, variance 1 and no correlation.

A line, logistic regression and QDA give the same answers on any axes. On these the arithmetic is
safe: units do not matter, and a feature that is constant or repeats the others adds no axis.
"""

import numpy as np

from knn_core.arrays import Floats

FLAT = 1e-13  # a variance this small, beside the largest, is only rounding error
NARROWEST = 1e-100  # a narrower feature counts as constant, since dividing by it could overflow


class Whitening:
    def __init__(self, rows: Floats) -> None:
        self.center = rows[0] + (rows - rows[0]).mean(axis=0)  # exact for a constant feature
        centered = rows - self.center
        reach = np.abs(centered).max(axis=0)
        reach[reach < NARROWEST] = np.inf
        scaled = centered / reach
        variances, directions = np.linalg.eigh(scaled.T @ scaled / len(rows))
        kept = variances > FLAT * variances.max()
        self.axes: Floats = (directions[:, kept] / np.sqrt(variances[kept])).T / reach

    def __call__(self, rows: Floats) -> Floats:
        """(axes, rows): one column for each row, since NumPy is quickest along long lines."""
        return np.asarray(self.axes @ (rows - self.center).T)
