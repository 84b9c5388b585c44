"""Seeded point sets, friendly and awkward, for the core's benchmarks and property tests."""

from collections.abc import Callable

import numpy as np

from knn_core.arrays import Floats, Ints

Sample = tuple[Floats, Ints]
Maker = Callable[[np.random.RandomState, int, int, int], Sample]


def clusters(random: np.random.RandomState, n: int, d: int, n_classes: int) -> Sample:
    """Overlapping Gaussian clouds, one for each class, around a circle."""
    y = random.permutation(n) % n_classes
    angles = 2 * np.pi * y / n_classes + 0.5
    X = random.normal(size=(n, d))
    X[:, :2] += 2 * np.column_stack([np.cos(angles), np.sin(angles)])[:, :d]
    return X, y


def manifold(random: np.random.RandomState, n: int, d: int, n_classes: int) -> Sample:
    """Thin spiral arms, one for each class, in a plane."""
    y = random.permutation(n) % n_classes
    radii = random.uniform(0.2, 1, n)
    angles = 5 * radii + 2 * np.pi * y / n_classes
    plane = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    axes = np.linalg.qr(random.normal(size=(max(d, 2), 2)))[0][:d]
    return plane @ axes.T + random.normal(scale=0.005, size=(n, d)), y


def random_labels(random: np.random.RandomState, n: int, d: int, n_classes: int) -> Sample:
    """Uniform points whose labels mean nothing: boundaries everywhere."""
    return random.uniform(-1, 1, (n, d)), random.permutation(n) % n_classes


def integer_grid(random: np.random.RandomState, n: int, d: int, n_classes: int) -> Sample:
    """Clusters rounded to whole numbers: equal distances everywhere."""
    X, y = clusters(random, n, d, n_classes)
    return np.round(X * np.sqrt(n) / 5), y


def duplicates(random: np.random.RandomState, n: int, d: int, n_classes: int) -> Sample:
    """Twelve points, each with many copies that do not all agree."""
    points, labels = clusters(random, 12, d, n_classes)
    picks = random.randint(12, size=n)
    return points[picks], (labels[picks] + (random.rand(n) < 0.2)) % n_classes


def outlier(random: np.random.RandomState, n: int, d: int, n_classes: int) -> Sample:
    """Clusters, and one point a million times farther out."""
    X, y = clusters(random, n, d, n_classes)
    X[n // 2] = 1e6
    return X, y


MAKERS: dict[str, Maker] = {
    "clusters": clusters,
    "manifold": manifold,
    "random labels": random_labels,
    "integer grid": integer_grid,
    "duplicates": duplicates,
    "outlier": outlier,
}


def sample(kind: str, n: int, d: int = 2, n_classes: int = 2, seed: int = 0) -> Sample:
    """n points with d features, and their classes."""
    return MAKERS[kind](np.random.RandomState(seed), n, d, n_classes)
