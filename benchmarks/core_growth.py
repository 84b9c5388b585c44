"""How the core's time and working memory grow with the size of a job."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from benchmarks.core_races import KS, Array, Case
from benchmarks.timing import best_time, duration
from knn_core import error_by_k
from knn_core.arrays import Floats
from tests.core.memory import peak_bytes

Work = tuple[Floats, Callable[[], Array]]  # the training rows, and the job


def _map(case: Case) -> Work:
    X, y, _ = case.rows()
    return X, lambda: case.map(X, y)


def _queries(case: Case) -> Work:
    X, y, Q = case.rows()
    return X, lambda: case.model().fit(X, y).predict(Q)


def _error_curve(case: Case, n_folds: int) -> Work:
    X, y, _ = case.rows()
    return X, lambda: error_by_k(case.model(), X, y, KS, np.arange(case.n) % n_folds)


def _square(cells: int) -> tuple[int, int]:
    return round(cells**0.5), round(cells**0.5)


BASE = Case(classes=3)
# A name, the middle size, and the job at a given size.
LADDERS: list[tuple[str, int, Callable[[int], Work]]] = [
    ("Map: points", 50_000, lambda n: _map(replace(BASE, n=n))),
    ("Map of 500 points: cells", 262_144, lambda n: _map(replace(BASE, n=500, shape=_square(n)))),
    ("Map, k = half the points: points", 5_000, lambda n: _map(replace(BASE, n=n, k=n // 2))),
    (
        "The same, weighted: points",
        500,
        lambda n: _map(replace(BASE, n=n, k=n // 2, weights="distance")),
    ),
    (
        "Weighted vote shares: cells",
        262_144,
        lambda n: _map(replace(BASE, weights="distance", answer="shares", shape=_square(n))),
    ),
    (
        "3 features: points and queries",
        50_000,
        lambda n: _queries(replace(BASE, n=n, features=3, queries=n)),
    ),
    (
        "784 features, 1,000 queries: points",
        5_000,
        lambda n: _queries(replace(BASE, n=n, features=784, queries=1_000)),
    ),
    ("Error for k = 1..50, 10 folds: rows", 5_000, lambda n: _error_curve(replace(BASE, n=n), 10)),
    (
        "The same, leave-one-out, standardized, 4 features: rows",
        1_000,
        lambda n: _error_curve(replace(BASE, n=n, features=4, scale="standard"), n),
    ),
]


def growth_rows() -> Iterator[list[str]]:
    """For each job: its size, the times at a tenth, at that size and at ten times, and memory."""
    for name, size, make in LADDERS:
        times = []
        for scaled in (size // 10, size, size * 10):
            X, job = make(scaled)
            times.append(duration(best_time(job)[0]))
        working_space = peak_bytes(job) - X.nbytes  # the model's own copy of the rows aside
        yield [name, f"{size:,}", *times, f"{working_space / 1e6:.0f} MB"]
