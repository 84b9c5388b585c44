"""Common mistakes. Each is a sentence, and a KNN that makes that mistake on purpose."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core._check.answers import (
    Answers,
    answers_from,
    euclidean,
    is_among,
    neighbor_choices,
    right_answers,
    wrong_queries,
)
from knn_core._check.cases import Case
from knn_core._check.running import Outcome

Array = NDArray[Any]
Imitation = Callable[[Case, Array], Answers]  # what the mistake may answer to one query

_ENOUGH_ERRORS = 10


@dataclass(frozen=True)
class Mistake:
    sentence: str
    imitation: Imitation
    lowest_k: int = 1  # below this it leaves no neighbor, and code may answer anything

    def explains(self, outcome: Outcome) -> bool:
        return outcome.case.k < self.lowest_k or all(
            is_among(answer, self.imitation(outcome.case, query))
            for answer, query in zip(outcome.answers, outcome.case.queries, strict=True)
        )


def recognize(outcomes: list[Outcome]) -> Mistake | None:
    """The mistake that explains every answer, if too many are wrong for that to be chance."""
    answered = [outcome for outcome in outcomes if outcome.answers]
    if 2 * len(answered) < len(outcomes):
        return None
    errors = [o.case.k for o in answered if o.fault for _ in wrong_queries(o.case, o.answers)]
    for mistake in _MISTAKES:
        enough = sum(k >= mistake.lowest_k for k in errors) >= _ENOUGH_ERRORS
        if enough and all(map(mistake.explains, answered)):
            return mistake
    return None


def _with_k(change: Callable[[int], int]) -> Imitation:
    return lambda case, q: right_answers(replace(case, k=min(change(case.k), len(case.y))), q)


def _fixed_k(k: int) -> Imitation:
    return _with_k(lambda _: k)


def _with_distance(measure: Callable[[Array, Array], Array]) -> Imitation:
    return lambda case, q: answers_from(case, measure(case.X, q))


def _with_columns(columns: slice) -> Imitation:
    return _with_distance(lambda X, q: euclidean(X[:, columns], q[columns]))


def _with_scale(spread: Callable[..., Array]) -> Imitation:
    return _with_distance(
        lambda X, q: (((X - q) / (spread(X, axis=0) + 1e-12)) ** 2).sum(axis=1).round(9)
    )


def _with_vote(vote: Callable[[Array, Array], Any]) -> Imitation:
    """`vote` gets the neighbors' labels and distances, and gives one answer or several."""

    def imitation(case: Case, query: Array) -> Answers:
        distances = euclidean(case.X, query)
        choices = neighbor_choices(distances, case.y, case.k)
        return {a for rows in choices for a in np.ravel(vote(case.y[rows], distances[rows]))}

    return imitation


def _without_nearest(fewer: int) -> Imitation:
    def imitation(case: Case, query: Array) -> Answers:
        distances, rows = euclidean(case.X, query), np.arange(len(case.y))
        for row in rows[distances == distances.min()]:
            others = np.where(rows == row, np.inf, distances)
            yield from answers_from(replace(case, k=case.k - fewer), others)

    return imitation


def _row_numbers(case: Case, query: Array) -> Answers:
    distances = euclidean(case.X, query)
    return set(np.flatnonzero(distances <= np.sort(distances)[case.k - 1]))


def _class_numbers(case: Case, query: Array) -> Answers:
    return right_answers(replace(case, y=np.unique(case.y, return_inverse=True)[1]), query)


def _weighted(case: Case, query: Array) -> Answers:
    def vote(y: Array, distances: Array) -> Any:
        weights = 1 / (distances + 1e-12)
        if case.regression:
            return np.average(y, weights=weights)
        totals = np.array([weights[y == label].sum() for label in y])
        return y[np.isclose(totals, totals.max())]

    return _with_vote(vote)(case, query)


def _counts(y: Array) -> Array:
    return np.unique(y, return_counts=True)[1]


def _as_uint8(X: Array, query: Array) -> Array:
    return np.asarray((X.astype(int) - query.astype(int)).astype(np.uint8))


_INDEX = "Your code returns an index instead of a label:"
_SKIPS = "Your code skips the nearest row. A slice of the sorted rows must start at 0, not at 1."
_EUCLIDEAN = "For the Euclidean distance, square each difference, then add the squares."
_UINT8 = "Your code turns the features into uint8, where they overflow. Use floats."
_SCALES = "Your code rescales the features. That is often useful, but do it outside this function."

# fmt: off
_MISTAKES = [
    Mistake("k is wrong by 1: your code uses k + 1 neighbors.", _with_k(lambda k: k + 1)),
    Mistake("k is wrong by 1: your code uses k - 1 neighbors.", _with_k(lambda k: k - 1), 2),
    Mistake("Your code ignores k, and uses only the nearest row.", _fixed_k(1)),
    *(Mistake(f"Your code ignores k, and always uses {k}.", _fixed_k(k)) for k in range(2, 12)),
    Mistake("Your code ignores k, and uses all training rows.", _fixed_k(10**9)),
    Mistake(_SKIPS, _without_nearest(0)),
    Mistake(_SKIPS, _without_nearest(1), 2),
    Mistake("Your code skips rows at distance 0. They are neighbors too.",
            _with_distance(lambda X, q: np.where(euclidean(X, q) > 0, euclidean(X, q), np.inf))),
    Mistake("Your code takes the farthest rows first. Sort from the smallest distance up.",
            _with_distance(lambda X, q: -euclidean(X, q))),
    Mistake("Your code uses the first k training rows. Sort the labels by their distances.",
            _with_distance(lambda X, q: np.arange(len(X)))),
    Mistake("Your code answers only the first query, and repeats that answer.",
            lambda case, q: right_answers(case, case.queries[0])),
    Mistake("Your code answers only the last query, and repeats that answer.",
            lambda case, q: right_answers(case, case.queries[-1])),

    Mistake(f"Your code sums the differences before squaring them. {_EUCLIDEAN}",
            _with_distance(lambda X, q: (X - q).sum(axis=1) ** 2)),
    Mistake(f"Your code never squares the differences. {_EUCLIDEAN}",
            _with_distance(lambda X, q: (X - q).sum(axis=1))),
    Mistake(f"Your code never squares the differences. {_EUCLIDEAN}",
            _with_distance(lambda X, q: (q - X).sum(axis=1))),
    Mistake(f"Your code uses the Manhattan distance. {_EUCLIDEAN}",
            _with_distance(lambda X, q: abs(X - q).sum(axis=1))),
    Mistake(f"Your code uses only the largest difference. {_EUCLIDEAN}",
            _with_distance(lambda X, q: abs(X - q).max(axis=1))),
    Mistake("A sign is wrong: your code measures a + b, not a - b.",
            _with_distance(lambda X, q: euclidean(X, -q))),
    Mistake("The 2 in a² + b² - 2ab is missing.", _with_distance(lambda X, q: euclidean(X, q / 2))),
    Mistake("Your code uses only the first two features.", _with_columns(slice(2))),
    Mistake("Your code uses only the first feature.", _with_columns(slice(1))),
    Mistake("Your code leaves out the last feature.", _with_columns(slice(-1))),
    Mistake("Your code leaves out the first feature.", _with_columns(slice(1, None))),
    Mistake("Your code uses only the last feature. Is there a = where += is needed?",
            _with_columns(slice(-1, None))),
    Mistake(_SCALES, _with_scale(np.std)),
    Mistake(_SCALES, _with_scale(np.ptp)),
    Mistake("Your code drops the decimals of the distances. Store them as floats.",
            _with_distance(lambda X, q: euclidean(X, q).astype(int))),
    Mistake(_UINT8, _with_distance(lambda X, q: (_as_uint8(X, q) ** 2).sum(axis=1))),
    Mistake(_UINT8, _with_distance(lambda X, q: np.linalg.norm(_as_uint8(X, q), axis=1))),

    Mistake(f"{_INDEX} the number of a training row. Use it to index y_train.", _row_numbers),
    Mistake(f"{_INDEX} its position among all the labels. Return the label.", _class_numbers),
    Mistake(f"{_INDEX} its position among the neighbors' labels. Return the label.",
            _with_vote(lambda y, d: np.flatnonzero(_counts(y) == _counts(y).max()))),
    Mistake("Your code returns the number of votes, not the label that got them.",
            _with_vote(lambda y, d: _counts(y).max())),
    Mistake("Your code uses only the k-th neighbor. Use all k: [:k], not [k - 1].",
            _with_vote(lambda y, d: y[d == d.max()])),
    Mistake("Your code takes the neighbors' largest value of y.", _with_vote(lambda y, d: y.max())),
    Mistake("Your code takes the neighbors' smallest value of y.",
            _with_vote(lambda y, d: y.min())),
    Mistake("Your code takes the neighbors' median.", _with_vote(lambda y, d: np.median(y))),
    Mistake("Your code adds the neighbors' values of y, and never divides.",
            _with_vote(lambda y, d: y.sum())),
    Mistake("Your code rounds the mean of the neighbors' values of y.",
            _with_vote(lambda y, d: [np.floor(y.mean()), np.ceil(y.mean())])),
    Mistake("Your code gives nearer rows more weight. Here, each neighbor must count the same.",
            _weighted),
    Mistake("Your code takes the label with the fewest votes.",
            _with_vote(lambda y, d: np.unique(y)[_counts(y) == _counts(y).min()])),
]
# fmt: on
