"""Make a failing case as small as possible, so that a student can work it out by hand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from knn_core._check.answers import has_tie, wrong_queries
from knn_core._check.calling import Knn
from knn_core._check.cases import Case
from knn_core._check.mistakes import Mistake
from knn_core._check.running import Outcome, run

_MOST_TRIES = 80  # for one step, since some faults need many rows


def smallest_failure(knn: Knn, failures: list[Outcome], mistake: Mistake | None) -> Outcome:
    """Start from the simplest failure, and take small steps while the fault stays the same."""
    failure = min(failures, key=lambda outcome: (_needs_tie(outcome), outcome.case.k))

    def is_alike(outcome: Outcome) -> bool:
        return (
            _signature(outcome) == _signature(failure)
            and _needs_tie(outcome) <= _needs_tie(failure)
            and (mistake is None or mistake.explains(outcome))
        )

    for simpler in 2 * [_fewer_queries, _fewer_rows, _fewer_features, _whole_numbers]:
        while True:
            tries = (run(knn, case) for case in islice(simpler(failure.case), _MOST_TRIES))
            if (step := next(filter(is_alike, tries), None)) is None:
                break
            failure = step
    return failure


def _signature(outcome: Outcome) -> tuple[str | None, str, str]:
    return outcome.fault, outcome.detail.partition(":")[0], outcome.line


def _needs_tie(outcome: Outcome) -> bool:
    """Whether every wrong answer is at a tie, which makes the working harder to follow."""
    case = outcome.case
    return outcome.fault == "wrong" and all(
        has_tie(case, case.queries[number]) for number in wrong_queries(case, outcome.answers)
    )


def _fewer_queries(case: Case) -> Iterator[Case]:
    for kept in _parts(len(case.queries)):
        yield replace(case, queries=case.queries[kept])


def _fewer_rows(case: Case) -> Iterator[Case]:
    for kept in _parts(len(case.y)):
        for k in sorted({1, case.k - 2, case.k - 1, case.k}):
            if 0 < k < len(kept):
                yield replace(case, X=case.X[kept], y=case.y[kept], k=k)


def _fewer_features(case: Case) -> Iterator[Case]:
    for kept in _parts(case.X.shape[1]):
        if len(kept) > 1:  # a single feature is a special case, with faults of its own
            yield replace(case, X=case.X[:, kept], queries=case.queries[:, kept])


def _whole_numbers(case: Case) -> Iterator[Case]:
    if (case.X % 1).any() or (case.queries % 1).any():
        yield case.with_features(lambda X: X.round() + 0)  # + 0 turns -0.0 into 0.0


def _parts(n: int) -> Iterator[list[int]]:
    """The numbers below n without a run of them: the longest runs first, then single ones."""
    for length in n >> np.arange(1, n.bit_length()):
        for start in range(0, n, length):
            yield [*range(start), *range(start + length, n)]
