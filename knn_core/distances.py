"""The ways to measure how far apart two points are.

To add one, subclass `Metric` and list it in `METRICS`; everything else then works with it.

Points are held feature first, (features, ...), so that `a[0]` is every x and `a[1]` every y,
and any two arrays of points that broadcast can be measured against each other.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from numbers import Real

import numpy as np

from knn_core import equality
from knn_core._layout import feature_first, sum_features
from knn_core.arrays import Floats, blocks
from knn_core.decimals import in_steps
from knn_core.scaling import Scaler

SMALLEST_POWER = 1e-290  # a sum of powers below this has begun to lose digits
ROUNDED_ZERO = -1e-9  # a function such as 1 - cos can round a distance of 0 to just below it

RowDistance = Callable[[Floats, Floats], float]


class Metric(ABC):
    """A distance between points, taken after scaling."""

    def __init__(self, scaler: Scaler) -> None:
        self.scaler = scaler

    def place(self, X: Floats) -> Floats:
        """Turn (rows, features) in data units into the (features, rows) that are measured."""
        return feature_first(self.scaler.transform_as_typed(X))

    @abstractmethod
    def distances(self, a: Floats, b: Floats) -> Floats:
        """The distances between placed points: (features, ...) twice gives (...)."""

    def highest_equal(self, distances: Floats) -> Floats:
        """The largest distance that still counts as equal to each of these."""
        return equality.highest_equal(distances)

    def contributions(self, a: Floats, b: Floats) -> Floats:
        """How much each feature adds to those distances, in any unit: (features, ...)."""
        return np.square(a - b)


class Minkowski(Metric):
    """(sum of |difference|^p)^(1/p): Manhattan at p = 1, Euclidean at 2, Chebyshev at infinity."""

    def __init__(self, scaler: Scaler, p: float) -> None:
        super().__init__(scaler)
        self.p = p
        # What each feature's difference is divided by. Infinity silences a constant feature.
        self.widths = np.where(scaler.width > 0, scaler.width, np.inf)
        self._divides = bool((self.widths != 1).any())

    def place(self, X: Floats) -> Floats:
        # In whole steps and not yet scaled, so that subtracting is exact, even at 1e9.
        return in_steps(feature_first(X).T, self.scaler.per_unit).T

    def differences(self, a: Floats, b: Floats) -> Floats:
        """Each feature's difference, after scaling."""
        differences = a - b
        if self._divides:
            differences /= self.widths.reshape(-1, *[1] * (differences.ndim - 1))
        return differences

    def distances(self, a: Floats, b: Floats) -> Floats:
        return length(self.differences(a, b), self.p)

    def contributions(self, a: Floats, b: Floats) -> Floats:
        return _relative_to_largest(self.differences(a, b))[0] ** self.p


class Cosine(Metric):
    """1 - the cosine of the angle at the origin. A zero vector is at distance 1 from everything."""

    def place(self, X: Floats) -> Floats:
        directions = feature_first(np.empty(X.shape))
        for block in blocks(*X.shape):
            scaled = super().place(X[block])
            # Dividing by the largest value first gives points on one ray the very same direction.
            largest = np.abs(scaled).max(axis=0)
            ray = scaled / np.where(largest > 0, largest, 1)
            directions[:, block] = ray / np.maximum(np.sqrt(sum_features(ray * ray)), 1)
        return directions

    def distances(self, a: Floats, b: Floats) -> Floats:
        # For unit vectors 1 - cos is half the squared difference, which stays right at tiny angles.
        distances = sum_features(np.square(a - b)) / 2
        if distances.min(initial=1) < equality.NOISE**2:  # the same direction, but for rounding
            distances = np.where(distances < equality.NOISE**2, 0.0, distances)
        for points in (a, b):
            is_zero = ~points.any(axis=0)
            if is_zero.any():
                distances = np.where(is_zero, 1.0, distances)
        return distances

    def highest_equal(self, distances: Floats) -> Floats:
        # Rounding moves an angle by a fixed amount, and the distance is about its square.
        return np.asarray(distances + equality.NOISE * np.sqrt(distances))

    def contributions(self, a: Floats, b: Floats) -> Floats:
        # Two zero vectors are at distance 1, and no feature is more to blame than another.
        return np.asarray(np.square(a - b) + ~(a.any(axis=0) | b.any(axis=0)))


class FunctionMetric(Metric):
    """The caller's own function of two scaled rows. It is called once for every pair."""

    def __init__(self, scaler: Scaler, function: RowDistance) -> None:
        super().__init__(scaler)
        self.function = function

    def distances(self, a: Floats, b: Floats) -> Floats:
        a, b = np.broadcast_arrays(np.moveaxis(a, 0, -1), np.moveaxis(b, 0, -1))
        distances = np.empty(a.shape[:-1])
        for pair in np.ndindex(distances.shape):
            distance: object = self.function(a[pair].copy(), b[pair].copy())  # it may change them
            if not (isinstance(distance, Real) and ROUNDED_ZERO <= float(distance) < np.inf):
                raise ValueError(
                    f"metric must return one finite number that is 0 or more, not {distance}."
                )
            distances[pair] = max(float(distance), 0)
        return distances

    def contributions(self, a: Floats, b: Floats) -> Floats:
        raise ValueError(
            "A metric function does not say what each feature adds: use a named metric for shares."
        )


METRICS: Mapping[str, Callable[[Scaler, float], Metric]] = {
    "euclidean": lambda scaler, p: Minkowski(scaler, 2),
    "manhattan": lambda scaler, p: Minkowski(scaler, 1),
    "chebyshev": lambda scaler, p: Minkowski(scaler, np.inf),
    "minkowski": Minkowski,
    "cosine": lambda scaler, p: Cosine(scaler),
}


def make_metric(metric: str | RowDistance, scaler: Scaler, p: float) -> Metric:
    """The metric that a model's settings ask for."""
    return FunctionMetric(scaler, metric) if callable(metric) else METRICS[metric](scaler, float(p))


def length(differences: Floats, p: float) -> Floats:
    """The Minkowski length of (features, ...) differences."""
    with np.errstate(over="ignore"):
        total = power_sum(differences, p)
    lengths = root(total, p)
    if 1 < p < np.inf and total.size and (total.min() < SMALLEST_POWER or total.max() == np.inf):
        # The powers left the range of floats; as fractions of the largest difference they cannot.
        lost = (total < SMALLEST_POWER) | (total == np.inf)
        fractions, largest = _relative_to_largest(differences[:, lost])
        lengths[lost] = largest * root(power_sum(fractions, p), p)
    return lengths


def power_sum(differences: Floats, p: float) -> Floats:
    """The length before its root is taken, which is enough to compare lengths."""
    return np.abs(differences).max(axis=0) if p == np.inf else sum_features(power(differences, p))


def power(values: Floats, p: float) -> Floats:
    """|value| to the power p."""
    if p == 3:  # the page's default, and several times as quick as `**`
        return np.abs(values * values * values)
    return values * values if p == 2 else np.abs(values) if p == 1 else np.abs(values) ** p


def root(total: Floats, p: float) -> Floats:
    """The p-th root."""
    return np.sqrt(total) if p == 2 else total if p in (1, np.inf) else total ** (1 / p)


def _relative_to_largest(differences: Floats) -> tuple[Floats, Floats]:
    sizes = np.abs(differences)
    largest = sizes.max(axis=0)
    return sizes / np.where(largest > 0, largest, 1), largest
