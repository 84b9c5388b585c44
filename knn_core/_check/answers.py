"""Every answer that a correct KNN may give, whichever way it breaks ties."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product
from math import isclose
from numbers import Real
from statistics import multimode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core._check.cases import Case
from knn_core.arrays import Floats

Answers = Iterable[Any]  # the plain ones first, since the rest are slow to find and seldom needed


def euclidean(X: NDArray[Any], query: NDArray[Any]) -> Floats:
    return np.asarray(np.sqrt(((X.astype(float) - query) ** 2).sum(axis=1)))


def right_answers(case: Case, query: NDArray[Any]) -> Answers:
    return answers_from(case, euclidean(case.X, query))


def answers_from(case: Case, distances: Floats) -> Answers:
    return (_means if case.regression else _winners)(distances, case.y, case.k)


def is_among(answer: object, answers: Answers) -> bool:
    """Numbers may differ by the rounding of float32."""
    if isinstance(answer, Real):
        numbers = (a for a in answers if isinstance(a, Real))
        return any(isclose(answer, a, rel_tol=1e-6, abs_tol=1e-5) for a in numbers)
    return answer in answers


def wrong_queries(case: Case, given: list[Any]) -> list[int]:
    return [
        number
        for number, query in enumerate(case.queries)
        if not is_among(given[number], right_answers(case, query))
    ]


def has_tie(case: Case, query: NDArray[Any]) -> bool:
    distances = euclidean(case.X, query)
    too_many = (distances <= np.sort(distances)[case.k - 1]).sum() > case.k
    return bool(too_many) or len(set(answers_from(case, distances))) > 1


def neighbor_choices(distances: Floats, y: NDArray[Any], k: int) -> Iterator[list[int]]:
    """The rows nearer than the k-th, with enough, more, or all of those exactly as far as it."""
    cutoff = np.sort(distances)[k - 1]
    nearer = np.flatnonzero(distances < cutoff).tolist()
    equal = defaultdict(list)  # by label, since rows with the same label can stand for each other
    for row in np.flatnonzero(distances == cutoff).tolist():
        equal[y[row]].append(row)
    for taken in product(*([rows[:n] for n in range(len(rows) + 1)] for rows in equal.values())):
        if len(chosen := nearer + [row for rows in taken for row in rows]) >= k:
            yield chosen


def _winners(distances: Floats, y: NDArray[Any], k: int) -> Answers:
    """A tied vote may go to a tied label, to the nearest row, or to the winner at another k."""

    def votes(k: int) -> list[list[Any]]:
        return [multimode(y[rows].tolist()) for rows in neighbor_choices(distances, y, k)]

    yield from chain(*(at_k := votes(k)))
    if all(len(leaders) == 1 for leaders in at_k):
        return
    yield from chain(*votes(1))
    for step in (-1, -2, 1, 2):
        other_ks = range(k + step, len(y) + 1 if step > 0 else 0, step)
        for other_k in other_ks:
            at_k = votes(other_k)
            yield from chain(*(top for top in at_k if len(top) == 1 or other_k == other_ks[-1]))
            if all(len(leaders) == 1 for leaders in at_k):
                break


def _means(distances: Floats, y: NDArray[Any], k: int) -> Answers:
    """The mean of any choice of neighbors, or with equally far rows sharing the last places."""
    for rows in neighbor_choices(distances, y, k):
        yield round(float(y[rows].mean()), 9)
    cutoff = np.sort(distances)[k - 1]
    nearer, equal = y[distances < cutoff], y[distances == cutoff]
    yield round(float(nearer.sum() + (k - len(nearer)) * equal.mean()) / k, 9)
