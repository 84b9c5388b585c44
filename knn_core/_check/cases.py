"""The inputs that a student's KNN is tried on. They are the same on every run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Case:
    X: NDArray[Any]
    y: NDArray[Any]
    queries: NDArray[Any]
    k: int
    regression: bool

    def with_features(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Case":
        """The same case with `change` applied to the training rows and to the queries."""
        return replace(self, X=change(self.X), queries=change(self.queries))


@dataclass(frozen=True)
class SpecialCase:
    """An input that code can get wrong even when its method is right."""

    name: str
    case: Case
    forgiven: tuple[str, ...] = ("crash",)  # these faults are only a limit, and get a remark
    advice: str = ""


def ordinary_cases(regression: bool) -> list[Case]:
    """Floats, the labels 0, 1, 2..., and more rows than k. Every KNN must get these right."""
    plain = [_random_case(regression, k, features) for features in (2, 3, 6) for k in (3, 1, 5, 4)]
    # Few different values, so that many rows are equally far or the very same.
    crowded = [_random_case(regression, k, rows=11, queries=25, reach=2) for k in range(1, 7)]
    first = plain[0]
    return [
        *plain,
        *crowded,
        replace(first, queries=first.X),
        first.with_features(lambda X: X * [1, 16]),
        first.with_features(lambda X: X * 1024),
        _random_case(regression, 3, rows=9, queries=9).with_features(lambda X: X / 1024),
        _random_case(regression, 7, features=20, classes=5),
        _random_case(regression, 21, rows=110, queries=147, classes=2),
        # With a smaller k, a wrong use of argpartition can be right by luck.
        _random_case(regression, 271, features=3, rows=600, classes=2),
        _pixels(regression).with_features(lambda X: X.astype(float)),
    ]


def special_cases(regression: bool) -> list[SpecialCase]:
    case, pixels = _random_case(regression, 3), _pixels(regression)
    to_float = "Start with X_train = np.asarray(X_train, dtype=float), and the same for X_query."
    decimals = np.random.RandomState(0).uniform(0, 10, (len(case.y), 5))
    special = [
        SpecialCase("a single query", replace(case, queries=case.queries[:1])),
        SpecialCase("a single feature", _random_case(regression, 3, features=1)),
        SpecialCase(
            "k equal to the number of training rows",
            replace(case, X=case.X[:5], y=np.sort(case.y)[[0, 10, -3, -2, -1]], k=5),
        ),
        SpecialCase(
            "a query that equals a training row with many decimals",
            replace(case, X=decimals, queries=decimals, k=1),
            forgiven=("crash", "wrong"),
            advice="Rounding can make a squared distance negative. Use np.maximum(squared, 0).",
        ),
        SpecialCase(
            "features of type int",
            _random_case(regression, 3, queries=60, reach=4).with_features(
                lambda X: (X * 4).astype(np.int64)
            ),
            advice=f"An array of whole numbers drops the decimals of a distance. {to_float}",
        ),
        SpecialCase(
            "features of type uint8 (as in images)",
            pixels,
            forgiven=(),
            advice=f"The numbers overflow: uint8 holds only 0 to 255, so 3 - 5 is 254. {to_float}",
        ),
    ]
    if regression:
        whole = replace(case, y=case.y.astype(np.int64))
        advice = "An array of whole numbers drops the decimals of a mean. Store answers as floats."
        return [SpecialCase("targets of type int", whole, advice=advice), *special]
    gaps = replace(case, y=np.array([42, 7, 30])[case.y])
    text = replace(case, y=np.array(["cat", "dog", "bird"])[case.y])
    return [
        SpecialCase("labels that skip numbers, such as 7, 30 and 42", gaps),
        SpecialCase("text labels", text, forgiven=("crash", "wrong", "shape")),
        *special,
    ]


def _random_case(
    regression: bool,
    k: int,
    features: int = 2,
    rows: int = 23,
    queries: int = 16,
    classes: int = 3,
    reach: int = 36,
) -> Case:
    """Values are quarters, so every formula for a squared distance is exact, and so are ties."""
    random = np.random.RandomState([k, features, rows])
    points = random.randint(-reach, reach + 1, (rows + queries, features)) / 4
    y = random.permutation(rows).astype(np.int64)
    # One class is a little larger, so that a vote among all rows has a winner.
    y = y * 1.5 - 6 if regression else (np.maximum(y, 2) + k) % classes
    return Case(points[:rows], y, points[rows:], k, regression)


def _pixels(regression: bool) -> Case:
    case = _random_case(regression, 1, reach=127)
    return case.with_features(lambda X: (X * 4 + 127).astype(np.uint8))
