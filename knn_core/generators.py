"""Seeded synthetic data, drawn from distributions whose truth is known.

A shared link may hold only a recipe (name, size, noise, classes, seed), so an existing generator
must never change. That is why the draws use RandomState, whose stream NumPy has frozen.
To add a generator, write its function here and list it in GENERATORS.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.checks import check_choice, check_count

MAX_CLASSES = 8
MAX_SEED = 2**32 - 1
DECIMALS = 3
LABEL_STREAM, PLACE_STREAM, NOISE_STREAM = 0, 1, 873  # any three distinct numbers
HALF_EXTENT = np.array([6.5, 4.0])  # regression features are uniform within this of the origin


@dataclass(frozen=True)
class Clouds:
    """Classes as Gaussian mixtures: a point is one of its class's anchors plus round scatter.

    Anchors set closely along a curve make a band, and on a lattice they make a filled shape.
    """

    anchors: Floats  # (classes, anchors per class, 2)
    spread: float  # the scatter's standard deviation

    def sample(self, labels: Ints, seed: int) -> Floats:
        """One point for each label: (len(labels), 2)."""
        picks = _stream(seed, PLACE_STREAM).random_sample(len(labels)) * self.anchors.shape[1]
        scatter = _stream(seed, NOISE_STREAM).standard_normal((len(labels), 2))
        return _rounded(self.anchors[labels, picks.astype(np.intp)] + self.spread * scatter)


@dataclass(frozen=True)
class Generator:
    """A family of distributions: `clouds` for classification, `function` for regression."""

    title: str
    clouds: Callable[[int, float], Clouds] | None = None  # from the class count and the noise
    function: Callable[[Floats], Floats] | None = None  # the mean target of each row
    n_features: int = 2

    @property
    def regression(self) -> bool:
        return self.function is not None


def _blobs(classes: int, noise: float) -> Clouds:
    angles = np.pi + 0.55 + 2 * np.pi * np.arange(classes)[:, None] / classes
    reach = min(2.2 + 0.6 * (classes - 2), 4.6)
    spread = (0.6 + 2.6 * noise) * (2 / classes) ** 0.4
    return Clouds(_polar(reach, angles) * [1, 0.58], spread)


def _moons(classes: int, noise: float) -> Clouds:
    radius = min(11 / (classes + 1), 3.5) if classes < 4 else 12 / (classes + 1)
    height = max(radius, 2.6)
    numbers = np.arange(classes)[:, None]
    angles = np.linspace(0, np.pi, 100)
    x = radius * (np.cos(angles) + numbers - (classes - 1) / 2)
    y = height * (np.sin(angles) - 0.25) * (-1.0) ** numbers
    return Clouds(np.stack([x, y], axis=-1), radius * (0.03 + 0.42 * noise))


def _circles(classes: int, noise: float) -> Clouds:
    spacing = 3.8 / (classes - 0.3)
    radii = spacing * (np.arange(classes)[:, None] + 0.55)
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    return Clouds(_polar(radii, angles), spacing * (0.06 + 0.65 * noise))


def _spirals(classes: int, noise: float) -> Clouds:
    turns = 2.6 / classes
    along = np.sqrt(np.linspace(0.02, 1, 200))  # the root keeps anchors evenly spaced on the arm
    angles = 2 * np.pi * (turns * along + np.arange(classes)[:, None] / classes)
    return Clouds(_polar(3.9 * along, angles) * [1.45, 1], 0.08 + 1.05 * noise / classes**0.2)


def _xor(classes: int, noise: float) -> Clouds:
    """Each class fills two opposite wedges of a rectangle; for two classes, opposite quadrants."""
    across, up = np.meshgrid(np.linspace(0.06, 0.94, 12), np.linspace(0.04, 1, 16))
    angles = np.pi * (np.arange(classes)[:, None] + across.ravel()) / classes
    to_edge = 1 / np.maximum(np.abs(np.cos(angles)), np.abs(np.sin(angles)))
    wedges = _polar(np.sqrt(up.ravel()) * to_edge, angles) * [5.6, 3.7]
    spread = (0.2 + noise) * (2 / classes) ** 0.5
    return Clouds(np.concatenate([wedges, -wedges], axis=1), spread)


def _mixture(classes: int, noise: float) -> Clouds:
    """Several clusters a class, dealt out over a sunflower pattern so that none coincide."""
    each = {2: 5, 3: 4, 4: 3}.get(classes, 2)
    count = classes * each
    ranks = np.arange(count)
    centers = _polar(np.sqrt((ranks + 0.5) / count), ranks * np.pi * (3 - np.sqrt(5))) * [5.5, 3.2]
    dealt = np.random.RandomState(3).permutation(centers - centers.mean(axis=0))
    return Clouds(dealt.reshape(classes, each, 2), (0.9 + 4.6 * noise) / np.sqrt(count))


def _wave(X: Floats) -> Floats:
    return 2.6 * np.sin(0.9 * X[:, 0])


def _step(X: Floats) -> Floats:
    return np.array([-2.5, 0.5, 2.5, -1.0])[np.searchsorted([-3.5, 0.0, 3.5], X[:, 0])]


def _hills(X: Floats) -> Floats:
    def hill(x: float, y: float, width: float) -> Floats:
        return np.asarray(np.exp(-((X - [x, y]) ** 2).sum(axis=1) / (2 * width**2)))

    return 3.8 * hill(-3.5, 1.2, 1.9) + 3.0 * hill(4.2, 2.0, 1.6) - 3.9 * hill(1.0, -1.6, 2.0)


def _slope(X: Floats) -> Floats:
    return 0.35 * X[:, 0] + 0.3 * X[:, 1]


GENERATORS: dict[str, Generator] = {
    "blobs": Generator("Blobs", clouds=_blobs),
    "moons": Generator("Moons", clouds=_moons),
    "circles": Generator("Circles", clouds=_circles),
    "spirals": Generator("Spirals", clouds=_spirals),
    "xor": Generator("XOR", clouds=_xor),
    "mixture": Generator("Gaussian mixture", clouds=_mixture),
    "wave": Generator("Wave", function=_wave, n_features=1),
    "step": Generator("Steps", function=_step, n_features=1),
    "hills": Generator("Hills", function=_hills),
    "slope": Generator("Slope", function=_slope),
}


def generate(
    name: str, size: int, noise: float = 0.3, classes: int = 2, seed: int = 1
) -> tuple[Floats, NDArray[Any]]:
    """X (size, n_features) and y: labels from 0, or targets (regression ignores `classes`).

    A larger size only adds rows, and more noise only moves the same rows further.
    """
    check_count("size", size)
    generator = _generator(name, noise)
    if not generator.regression:
        clouds = class_clouds(name, noise, classes)
        # Every run of `classes` rows holds each class once, so any size is balanced.
        draws = _stream(seed, LABEL_STREAM).random_sample((-(-size // classes), classes))
        labels = np.argsort(draws, axis=1, kind="stable").ravel()[:size]
        return clouds.sample(labels, seed), labels
    draws = _stream(seed, PLACE_STREAM).uniform(-1, 1, (size, generator.n_features))
    X = _rounded(draws * HALF_EXTENT[: generator.n_features])
    errors = np.sqrt(noise_variance(noise)) * _stream(seed, NOISE_STREAM).standard_normal(size)
    return X, _rounded(true_function(name, X) + errors)


def two_clouds(
    size: int, minority_share: float, separation: float, seed: int = 1
) -> tuple[Floats, Ints]:
    """Two round classes, `separation` standard deviations apart; class 1 is the minority.

    Changing the share moves only the rows that change class.
    """
    if not 0 < minority_share <= 0.5:
        raise ValueError("minority_share must be above 0 and at most 0.5.")
    if not 0 <= separation < np.inf:
        raise ValueError("separation must be a number that is 0 or more.")
    ranks = _stream(seed, LABEL_STREAM).permutation(check_count("size", size, least=2))
    labels = (ranks < max(1, round(size * minority_share))).astype(np.intp)
    spread = 1.2
    anchors = np.array([[[-0.5, 0.0]], [[0.5, 0.0]]]) * separation * spread
    return Clouds(anchors, spread).sample(labels, seed), labels


def class_clouds(name: str, noise: float = 0.3, classes: int = 2) -> Clouds:
    """The distribution that a classification generator draws from."""
    generator = _generator(name, noise)
    if generator.clouds is None:
        raise ValueError(f"{name} has no classes; choose a classification generator.")
    if not 2 <= classes <= MAX_CLASSES:
        raise ValueError(f"classes must be from 2 to {MAX_CLASSES}.")
    return generator.clouds(classes, noise)


def true_function(name: str, X: Floats) -> Floats:
    """A regression generator's targets at the rows of X, before noise."""
    function = _generator(name).function
    if function is None:
        raise ValueError(f"{name} has no numeric target; choose a regression generator.")
    return function(np.asarray(X, dtype=float))


def noise_variance(noise: float) -> float:
    """The variance of a regression target around the true function."""
    return (1.6 * noise) ** 2


def _generator(name: str, noise: float = 0) -> Generator:
    check_choice("The generator", name, GENERATORS)
    if not 0 <= noise <= 1:
        raise ValueError("noise must be from 0 to 1.")
    return GENERATORS[name]


def _stream(seed: int, purpose: int) -> np.random.RandomState:
    """A stream for each purpose, so that no draw depends on how many rows are asked for."""
    if not 0 <= seed <= MAX_SEED:
        raise ValueError(f"seed must be from 0 to {MAX_SEED}.")
    return np.random.RandomState([seed, purpose])


def _polar(radii: float | Floats, angles: Floats) -> Floats:
    return np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)


def _rounded(values: Floats) -> Floats:
    return np.round(values, DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
