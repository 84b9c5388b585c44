"""The best that any classifier can do on generated data, and how near KNN comes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints, blocks
from knn_core.checks import as_rows, check_count
from knn_core.decision_map import Range, Shape, cell_centers
from knn_core.evaluation import predictions_by_k
from knn_core.generators import Clouds
from knn_core.model import KNNClassifier

GRID_CELLS = 500  # along each axis, when integrating


@dataclass(frozen=True)
class ErrorLimits:
    """Error rates with unlimited training data."""

    bayes: float  # R: no classifier does better
    one_neighbor: float  # where 1-NN settles
    upper_bound: float  # Cover and Hart's bound on that: 2R(1 - R) for two classes


@dataclass(frozen=True)
class ErrorsAtSize:
    one_neighbor: float
    k: int  # an odd number near the square root of the size
    growing_k: float


def true_probabilities(clouds: Clouds, X: ArrayLike) -> Floats:
    """(rows, classes): the chance that a point drawn there belongs to each class."""
    points = as_rows(X, "X", 2)
    classes, each, _ = clouds.anchors.shape
    anchors = clouds.anchors.reshape(-1, 2)
    densities: Floats = np.empty((len(points), classes))
    for block in blocks(len(points), len(anchors)):
        # The Gaussian's exponent, less the point's own square, which all classes share.
        exponents = (points[block] @ anchors.T - (anchors**2).sum(axis=1) / 2) / clouds.spread**2
        exponents -= exponents.max(axis=1, keepdims=True)  # far away, all would round to 0
        densities[block] = np.exp(exponents).reshape(-1, classes, each).sum(axis=2)
    densities /= densities.sum(axis=1, keepdims=True)
    return densities


def bayes_map(clouds: Clouds, x_range: Range, y_range: Range, shape: Shape) -> Ints:
    """The likeliest class of each cell, laid out like `decision_map`."""
    grid = np.meshgrid(cell_centers(x_range, shape[1]), cell_centers(y_range, shape[0]))
    probabilities = true_probabilities(clouds, np.stack(grid, axis=-1).reshape(-1, 2))
    return np.asarray(probabilities.argmax(axis=1).reshape(shape))


def error_limits(clouds: Clouds) -> ErrorLimits:
    """Integrate the class densities over the plane."""
    reach = float(np.abs(clouds.anchors).max()) + 5 * clouds.spread
    ticks = cell_centers((-reach, reach), GRID_CELLS)
    # A round Gaussian is a bell along x times a bell along y, so the grid is a matrix product.
    bells = np.exp(-0.5 * ((clouds.anchors[..., None] - ticks) / clouds.spread) ** 2)
    mass = bells[:, :, 1].transpose(0, 2, 1) @ bells[:, :, 0]  # (classes, y, x)
    mass /= mass.sum()
    total = mass.sum(axis=0)
    bayes = float((total - mass.max(axis=0)).sum())
    # In the limit the neighbor lies on the query, and each draws its class independently.
    one_neighbor = float((mass * (total - mass) / np.maximum(total, 1e-300)).sum())
    classes = len(mass)
    return ErrorLimits(bayes, one_neighbor, bayes * (2 - bayes * classes / (classes - 1)))


def root_k(size: int) -> int:
    """An odd k near the square root of the size: it grows, yet is an ever smaller share of it."""
    return math.isqrt(check_count("size", size) - 1) // 2 * 2 + 1


def local_errors(chance: ArrayLike) -> tuple[Floats, Floats]:
    """Where one of two classes has this chance: the least error, and 1-NN's with unlimited data."""
    p = np.asarray(chance, dtype=float)
    return np.minimum(p, 1 - p), 2 * p * (1 - p)


def errors_at_size(
    clouds: Clouds, size: int, repeats: int = 8, tests: int = 500, seed: int = 0
) -> ErrorsAtSize:
    """The test error of 1-NN and of a k that grows, averaged over training samples of one size.

    Labels are drawn, but errors are not: a prediction is charged what it gives away against the
    likeliest class, on top of the Bayes error. That has the same mean and far less scatter.
    """
    k = root_k(size)
    classes = len(clouds.anchors)
    random = np.random.RandomState(seed)
    given_away = []
    for _ in range(check_count("repeats", repeats)):
        labels = random.randint(classes, size=size + check_count("tests", tests)).astype(np.intp)
        points = clouds.sample(labels, random.randint(2**31 - 1))
        model = KNNClassifier(k).fit(points[:size], labels[:size])
        predicted = model.classes_[predictions_by_k(model, points[size:], [1, k])]
        chances = true_probabilities(clouds, points[size:])
        given_away.append(chances.max(axis=1) - chances[np.arange(tests), predicted])
    one_neighbor, growing_k = error_limits(clouds).bayes + np.mean(given_away, axis=(0, 2))
    return ErrorsAtSize(float(one_neighbor), k, float(growing_k))
