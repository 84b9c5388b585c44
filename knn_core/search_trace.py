"""The record of one Euclidean search, step by step, and brute force as the first example."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from knn_core._layout import pick
from knn_core.arrays import Floats, Ints
from knn_core.checks import as_numbers, as_rows, check_k
from knn_core.distances import Minkowski
from knn_core.equality import NOISE, highest_equal
from knn_core.neighbors import smallest
from knn_core.scaling import fit_scaler


@dataclass(frozen=True)
class SearchStep:
    """One move of a search, and where the search stands after it."""

    action: Literal["open", "measure", "prune", "enter", "walk"]
    node: int  # a tree's cell; for brute force and HNSW, a row
    measured: tuple[int, ...]  # the rows first measured in this step
    best: tuple[int, ...]  # the nearest rows so far, nearest first
    radius: float  # the distance to beat: infinite until `best` is full
    evaluations: int  # distances so far, to rows and to cells
    layer: int = 0  # HNSW only
    came_from: int | None = None  # HNSW only: the row whose link led here


@dataclass(frozen=True)
class Trace:
    """A search's answer, nearest first, and how it got there."""

    indices: Ints
    distances: Floats
    steps: tuple[SearchStep, ...]

    @property
    def evaluations(self) -> int:
        """Every distance taken, to rows and to cells."""
        return self.steps[-1].evaluations

    @property
    def rows_measured(self) -> int:
        return sum(len(step.measured) for step in self.steps)


class Ruler:
    """Rows to search, measured just as a Euclidean model measures them."""

    def __init__(self, X: Floats) -> None:
        self.X, self.metric = X, Minkowski(fit_scaler(None, X), 2)
        self.points = self.metric.place(X)


class Shortlist:
    """The k nearest rows measured so far, with the steps that found them."""

    def __init__(self, ruler: Ruler, query: ArrayLike, k: int) -> None:
        self.ruler, X = ruler, ruler.X
        self.query = as_query(query, X.shape[1])
        self.placed = ruler.metric.place(self.query[None])
        self.k = check_k(k, len(X))
        self.contenders: dict[int, float] = {}  # the k nearest, and any as far as the last
        self.nearest: list[tuple[float, int]] = []
        self.reach = np.inf  # the radius, widened to take in rows that are equally far
        self.evaluations = 0
        self.steps: list[SearchStep] = []

    @property
    def radius(self) -> float:
        return self.nearest[-1][0] if len(self.nearest) == self.k else np.inf

    def measure(self, node: int, rows: list[int]) -> None:
        points = pick(self.ruler.points, np.array(rows))
        distances = self.ruler.metric.distances(points, self.placed)
        if distances.min() <= self.reach:
            self._rank(self.contenders | dict(zip(rows, distances.tolist(), strict=True)))
        self.evaluations += len(rows)
        self.record("measure", node, tuple(rows))

    def _rank(self, measured: dict[int, float]) -> None:
        rows = sorted(measured)  # in training order, so that the earlier row wins a tie
        distances, columns = smallest(
            np.array([[measured[r] for r in rows]]), self.k, highest_equal
        )
        self.nearest = [
            (d, rows[i]) for d, i in zip(distances[0].tolist(), columns[0], strict=True)
        ]
        self.reach = self.radius * (1 + 10 * NOISE)
        self.contenders = {row: d for row, d in measured.items() if d <= self.reach}

    def record(
        self, action: Literal["open", "measure", "prune"], node: int, rows: tuple[int, ...] = ()
    ) -> None:
        best = tuple(row for _, row in self.nearest)
        self.steps.append(SearchStep(action, node, rows, best, self.radius, self.evaluations))


def brute_force(X: ArrayLike, query: ArrayLike, k: int) -> Trace:
    """Measure every row, one a step."""
    points = as_points(X)
    shortlist = Shortlist(Ruler(points), query, k)
    for row in range(len(points)):
        shortlist.measure(row, [row])
    return make_trace(shortlist.nearest, shortlist.steps)


def make_trace(nearest: list[tuple[float, int]], steps: list[SearchStep]) -> Trace:
    """A trace from sorted (distance, row) pairs."""
    distances, indices = zip(*nearest, strict=True)
    return Trace(np.array(indices), np.array(distances), tuple(steps))


def as_points(X: ArrayLike) -> Floats:
    """A private copy of the rows to search."""
    points = as_rows(X, "X").copy()
    if len(points) == 0:
        raise ValueError("X has no rows to search: add at least one.")
    return points


def as_query(query: ArrayLike, n_features: int) -> Floats:
    point = as_numbers(query, "query")
    if point.shape != (n_features,):
        raise ValueError(f"query must be {n_features} numbers, one for each feature.")
    return point
