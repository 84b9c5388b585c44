"""The jobs that the core is measured on, each with its cases and its target."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from benchmarks.core_races import (
    Case,
    Result,
    race_error_curve,
    race_map,
    race_one_query,
    race_queries,
    race_searches,
)

WEIGHTED = "distance"


@dataclass(frozen=True)
class Job:
    """Targets are speed ratios: `least` for every case, the others for the geometric mean."""

    name: str
    race: Callable[[Case], Result]
    cases: list[Case]
    least: float | None = None
    mean: float | None = None
    scipy_mean: float | None = None


def _small_maps() -> list[Case]:
    """Every k with both weights and both metrics, while the data takes turns."""
    data = [
        ("clusters", 200, 2),
        ("manifold", 500, 3),
        ("clusters", 60, 3),
        ("clusters", 500, 5),
        ("manifold", 200, 4),
    ]
    settings = product((1, 4, 5, 15, 51), ("uniform", WEIGHTED), ("euclidean", "manhattan"))
    return [Case(*data[turn % len(data)], *setting) for turn, setting in enumerate(settings)]


def _maps_of(n: int, data: str = "clusters") -> list[Case]:
    return [
        Case(data, n, 2, k=1),
        Case(data, n, 3, k=5),
        Case(data, n, 2, k=4, metric="manhattan"),
        Case(data, n, 3, k=15, weights=WEIGHTED),
        Case(data, n, 2, k=51),
    ]


JOBS = [
    Job("Map, up to 500 points", race_map, _small_maps(), least=10, mean=50, scipy_mean=15),
    Job(
        "Map, other metrics and scales",
        race_map,
        [
            *(
                Case(classes=3, k=k, weights=weights, metric=metric)
                for metric in ("chebyshev", "minkowski", "cosine")
                for k, weights in ((1, "uniform"), (15, WEIGHTED))
            ),
            Case(n=500, classes=3, scale="standard", view="unequal axes"),
            Case(k=4, weights=WEIGHTED, scale="minmax", view="unequal axes"),
            Case(classes=3, view="unequal axes"),
        ],
        least=10,
    ),
    Job("Map, 5,000 points", race_map, _maps_of(5_000), least=15),
    Job("Map, 50,000 points", race_map, _maps_of(50_000), least=5, scipy_mean=2),
    Job(
        "Map, labels at random",
        race_map,
        [*_maps_of(500, "random labels")[:4], Case("random labels", 5_000, 5)],
        least=3,
    ),
    Job(
        "Map, awkward data and views",
        race_map,
        [
            Case("integer grid", 500, 3, metric="manhattan"),
            Case("integer grid", 500, 3, weights=WEIGHTED, metric="chebyshev"),
            Case("duplicates", 500, 3),
            Case("outlier", 500, 3),
            Case(n=500, classes=3, view="zoomed in"),
            Case(n=500, classes=3, view="far away"),
            Case(n=500, classes=3, weights=WEIGHTED, view="far away"),
            Case(n=60, k=58),
            Case(n=500, classes=3, shape=(600, 950)),
            Case(n=500, classes=3, shape=(16, 4096)),
        ],
    ),
    Job(
        "Vote-share and regression maps",
        race_map,
        [
            Case(n=n, classes=3, k=k, weights=weights, answer=answer)
            for answer in ("shares", "regression")
            for n, k, weights in ((200, 1, "uniform"), (200, 5, WEIGHTED), (5_000, 15, "uniform"))
        ],
        least=2,
    ),
    Job(
        "One query on a fitted model",
        race_one_query,
        [
            Case(n=n, classes=3, weights=weights, answer=answer, queries=100)
            for n in (200, 5_000)
            for weights, answer in (
                ("uniform", "class"),
                (WEIGHTED, "class"),
                ("uniform", "regression"),
            )
        ],
        least=2,
    ),
    Job(
        "Error for k = 1..50, 200 points",
        race_error_curve,
        [Case(classes=3), Case(weights=WEIGHTED, scale="standard"), Case(answer="regression")],
        least=200,
    ),
    Job(
        "Error for k = 1..50, 5,000 points", race_error_curve, [Case(n=5_000, classes=3)], least=25
    ),
    Job(
        "Error for k = 1..50, against one search a fold",
        race_searches,
        [
            Case(n=n, classes=3, features=d)
            for n, d in ((200, 2), (5_000, 2), (5_000, 8), (5_000, 64))
        ],
        least=2,
    ),
    Job(
        "Many queries, 16-784 features",
        race_queries,
        [
            *(Case(n=10_000, classes=3, features=d, queries=2_000) for d in (16, 64, 256, 784)),
            Case("manifold", 10_000, 3, features=784, queries=2_000),
            Case("outlier", 10_000, 3, features=64, queries=2_000),
            *(
                Case(n=10_000, classes=3, metric=metric, features=64, queries=1_000)
                for metric in ("cosine", "manhattan", "minkowski")
            ),
        ],
        least=2,
    ),
    Job(
        "Many queries, 2-3 features",
        race_queries,
        [
            Case(data, 50_000, 3, k, features=d, queries=50_000)
            for d in (2, 3)
            for data, k in (("clusters", 5), ("manifold", 1), ("integer grid", 15))
        ],
        least=1,
    ),
]
