"""Experiments on what many dimensions do to distance."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats
from knn_core.checks import as_rows, check_count


@dataclass(frozen=True)
class BinnedValues:
    centers: Floats  # of equal bins
    shares: Floats  # sum to 1


@dataclass(frozen=True)
class CubeSample:
    """How points spread evenly through a unit cube lie to one another."""

    distances: BinnedValues  # between pairs, from 0 to 1: as shares of the cube's diagonal
    angles: BinnedValues  # between pairs, seen from the cube's center, from 0 to 180 degrees
    nearest: float  # the average point's distance to its nearest other point
    farthest: float
    ratio: float  # nearest / farthest, averaged over the points
    near_right_angle: float  # the share of angles from 80 to 100 degrees


@dataclass(frozen=True)
class FlatView:
    """Points in many dimensions, drawn in two so that one thing about each stays true."""

    points: Floats  # (points, 2)
    values: Floats  # that one thing


def cube_points(dimensions: int, size: int, seed: int = 0) -> Floats:
    """Spread evenly through a unit cube about 0. A further dimension keeps the earlier ones."""
    shape = check_count("dimensions", dimensions), check_count("size", size, least=2)
    return np.random.RandomState(seed).uniform(-0.5, 0.5, shape).T


def distances_from_one(dimensions: int, size: int = 300, seed: int = 0) -> FlatView:
    """The others around the first point, each at its true distance as a share of the farthest.

    The first two features give the direction.
    """
    X = cube_points(dimensions, size, seed)
    differences = X[1:] - X[0]
    distances = np.linalg.norm(differences, axis=1)
    shares = distances / distances.max()
    across, up = _first_two(differences).T
    return FlatView(_directions(np.arctan2(up, across)) * shares[:, None], shares)


def angles_from_one(dimensions: int, size: int = 300, seed: int = 0) -> FlatView:
    """The others on a half circle, each at its true angle from the first, in degrees."""
    X = cube_points(dimensions, size, seed)
    units = X / np.linalg.norm(X, axis=1, keepdims=True)
    angles = np.arccos((units[1:] @ units[0]).clip(-1, 1))
    return FlatView(_directions(angles), np.degrees(angles))


def darts_at_ball(dimensions: int, size: int = 1000, seed: int = 0) -> FlatView:
    """The points' first two features, and 1 for each that is inside the inscribed ball."""
    X = cube_points(dimensions, size, seed)
    return FlatView(_first_two(X), (np.linalg.norm(X, axis=1) <= 0.5).astype(float))


def sample_cube(dimensions: int, size: int = 300, bins: int = 45, seed: int = 0) -> CubeSample:
    """Measure every pair of `size` random points."""
    X = cube_points(dimensions, size, seed)
    # Dot products give both answers at once, and are precise enough this near the origin.
    dots = X @ X.T
    squares = np.diag(dots)
    others = ~np.eye(size, dtype=bool)
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * dots, 0))[others]
    cosines = (dots / np.sqrt(np.outer(squares, squares)))[others]
    angles = np.degrees(np.arccos(cosines.clip(-1, 1)))
    by_point = distances.reshape(size, size - 1)
    nearest, farthest = by_point.min(axis=1), by_point.max(axis=1)
    return CubeSample(
        distances=_histogram(distances / math.sqrt(dimensions), 1, bins),
        angles=_histogram(angles, 180, bins),
        nearest=float(nearest.mean()),
        farthest=float(farthest.mean()),
        ratio=float((nearest / farthest).mean()),
        near_right_angle=float((np.abs(angles - 90) <= 10).mean()),
    )


def log10_ball_share(dimensions: int) -> float:
    """How much of a cube its inscribed ball fills, as a power of ten: soon too small for floats."""
    half = check_count("dimensions", dimensions) / 2
    return min(0.0, (half * math.log(math.pi / 4) - math.lgamma(half + 1)) / math.log(10))


def add_noise_columns(X: ArrayLike, count: int, seed: int = 0) -> Floats:
    """X with `count` standard normal columns after it. A larger count keeps the earlier ones."""
    rows = as_rows(X, "X")
    shape = check_count("count", count, least=0), len(rows)
    return np.hstack([rows, np.random.RandomState(seed).standard_normal(shape).T])


def _first_two(X: Floats) -> Floats:
    return np.pad(X, ((0, 0), (0, 1)))[:, :2].copy()


def _directions(radians: Floats) -> Floats:
    return np.column_stack([np.cos(radians), np.sin(radians)])


def _histogram(values: Floats, top: float, bins: int) -> BinnedValues:
    counts, edges = np.histogram(values, bins, range=(0, top))
    return BinnedValues((edges[:-1] + edges[1:]) / 2, counts / len(values))
