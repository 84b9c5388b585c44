"""Principal component analysis: the directions along which rows vary most."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from knn_core._column_names import Names, column_names, in_training_order
from knn_core.arrays import Floats, blocks
from knn_core.checks import as_rows
from knn_core.decimals import in_steps
from knn_core.scaling import Scaler, fit_scaler


@dataclass(frozen=True)
class PCA:
    mean: Floats  # (features,)
    components: Floats  # (n_components, features): unit rows at right angles, widest first
    explained: Floats  # (n_components,): each one's share of the total variance
    names: Names = None

    def transform(self, X: ArrayLike) -> Floats:
        """(rows, features) -> (rows, n_components)."""
        rows = as_rows(in_training_order(X, self.names, "X"), "X", len(self.mean))
        return (rows - self.mean) @ self.components.T

    def inverse_transform(self, scores: ArrayLike) -> Floats:
        """(rows, n_components) -> the rows rebuilt from those components alone."""
        return as_rows(scores, "scores", len(self.components)) @ self.components + self.mean

    def first(self, count: int) -> "PCA":
        """The same fit, cut to its first components."""
        return PCA(self.mean, self.components[:count], self.explained[:count], self.names)


@dataclass(frozen=True)
class Reduction:
    """Scaling, then PCA.

    Nothing is scaled after PCA, which would make the slightest component count like the first.
    """

    scaler: Scaler
    pca: PCA

    def transform(self, X: ArrayLike, name: str = "X") -> Floats:
        """(rows, features) in data units -> (rows, n_components)."""
        rows = as_rows(in_training_order(X, self.scaler.names, name), name, len(self.pca.mean))
        scores = np.empty((len(rows), len(self.pca.components)))
        for block in blocks(*rows.shape):
            centered = np.ascontiguousarray(
                self.scaler.transform_as_typed(rows[block]) - self.pca.mean
            )
            # One product for each row, so that its scores do not depend on the rows beside it.
            scores[block] = (centered[:, None] @ self.pca.components.T)[:, 0]
        return scores


def fit_reduction(scale: str | None, X: ArrayLike, n_components: int) -> Reduction:
    """Learn both steps from training rows."""
    scaler, rows = fit_scaler(scale, X), as_rows(X, "X")
    if scale is None and len(rows):  # counted from the lowest value, no digits are lost
        scaler = replace(scaler, origin=in_steps(rows.min(axis=0)[None], scaler.per_unit)[0])
    return Reduction(scaler, fit_pca(scaler.transform(rows), n_components, overwrite=True))


def fit_pca(X: ArrayLike, n_components: int, *, overwrite: bool = False) -> PCA:
    """Fit to the rows of X as they are: standardize first if the features' units differ.

    `overwrite` saves a copy of a large X, and leaves it spoiled.
    """
    rows = as_rows(X, "X")
    if len(rows) == 0:
        raise ValueError("X must have at least one row.")
    if not 1 <= n_components <= rows.shape[1]:
        raise ValueError(f"n_components must be from 1 to {rows.shape[1]}, the number of features.")
    mean = rows.mean(axis=0)
    centered = np.subtract(rows, mean, out=rows if overwrite else None)
    # So that squares neither overflow nor vanish.
    centered /= max(centered.max(), -centered.min()) or 1
    components = _widest_directions(centered, n_components)
    # A direction and its opposite are equally right; fix one so that pictures never flip.
    largest = components[np.arange(n_components), np.abs(components).argmax(axis=1)]
    components = components * np.sign(largest)[:, None]
    variances = ((centered @ components.T) ** 2).sum(axis=0)
    return PCA(mean, components, variances / (np.vdot(centered, centered) or 1), column_names(X))


def _widest_directions(centered: Floats, count: int) -> Floats:
    """Eigenvectors of the smaller of the two product matrices: far quicker than a full SVD."""
    n_rows, n_features = centered.shape
    if count <= n_rows < n_features:
        mixes = np.linalg.eigh(centered @ centered.T).eigenvectors[:, ::-1][:, :count]
        return np.asarray(np.linalg.qr(centered.T @ mixes).Q.T)
    return np.asarray(np.linalg.eigh(centered.T @ centered).eigenvectors[:, ::-1][:, :count].T)
