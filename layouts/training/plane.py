"""The flat cut through feature space that the stage shows."""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Floats, blocks

BLOCK_CELLS = 1 << 17  # a large table is projected without a copy of the whole


@dataclass(frozen=True, eq=False)
class Plane:
    axes: tuple[str, str]
    same_unit: bool
    origin: Floats  # (features,): what lies at the stage's (0, 0)
    basis: Floats  # (2, features): a step along each of the stage's axes
    reading: Floats  # (features, 2): how far along each axis a feature's unit goes
    reduced: bool = False  # the model measures along principal components, not the features

    @property
    def is_whole(self) -> bool:
        """Whether the stage's two axes are the model's two features, and so show all of it."""
        return not self.reduced and np.array_equal(self.basis, np.eye(2))

    def lift(self, coordinates: Floats) -> Floats:
        """(n, 2) on the stage to (n, features)."""
        return self.origin + coordinates @ self.basis

    def project(self, X: Floats) -> Floats:
        """(n, features) to (n, 2) on the stage."""
        if X.size <= BLOCK_CELLS:
            return (X - self.origin) @ self.reading
        return np.concatenate(
            [self.project(X[run]) for run in blocks(len(X), X.shape[1], BLOCK_CELLS)]
        )


def plain_plane(axes: tuple[str, str], n_features: int, *, same_unit: bool) -> Plane:
    """The stage of a model with one feature or two."""
    basis = np.eye(2, n_features)
    return Plane(axes, same_unit, np.zeros(n_features), basis, basis.T)


def slice_plane(names: tuple[str, ...], through: Floats, x: int, y: int) -> Plane:
    """Features x and y, with the others held at their values in `through`."""
    basis = np.zeros((2, len(names)))
    basis[[0, 1], [x, y]] = 1
    origin = np.where(basis.any(axis=0), 0, through)
    return Plane((names[x], names[y]), False, origin, basis, basis.T)
