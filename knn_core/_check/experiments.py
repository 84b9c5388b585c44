"""Faults that show only when the code is called again in another way."""

from dataclasses import replace
from typing import Any

from knn_core._check.calling import Knn
from knn_core._check.cases import Case, ordinary_cases
from knn_core._check.running import Outcome, run


def takes_one_query(knn: Knn, case: Case) -> bool:
    def one_by_one(X: object, y: object, queries: Any, k: int) -> list[object]:
        return [knn(X, y, query, k) for query in queries]

    return run(one_by_one, case).fault is None


def keeps_state(knn: Knn, first: Outcome) -> bool:
    """Whether the first case now goes wrong in a new way."""
    again = run(knn, first.case)
    return again.fault is not None and (again.fault, again.detail) != (first.fault, first.detail)


def other_cause(knn: Knn, outcomes: list[Outcome]) -> str:
    """A sentence about a fault that no imitation shows, or nothing."""
    cases = [outcome.case for outcome in outcomes]
    if all(run(knn, case).fault is None for case in ordinary_cases(not cases[0].regression)):
        if cases[0].regression:
            return "Your code is a classifier: it votes. Take the mean, or leave out the task."
        return (
            "Your code is a regressor: it takes the mean of the labels. If you meant that, call "
            'check(..., task="regression"). To classify, count the votes for each label.'
        )
    alone = (replace(case, queries=q[None]) for case in cases for q in case.queries[:16])
    if all(run(knn, case).fault is None for case in alone):
        return (
            "Your code is right for one query, but not for many together. Does a list, a total or "
            "k keep its value from one query to the next?"
        )
    answered = [outcome for outcome in outcomes if outcome.answers]
    if answered and all(
        run(knn, replace(outcome.case, y=outcome.case.y[::-1])).answers == outcome.answers
        for outcome in answered
    ):
        return (
            "Your answers stay the same when y_train changes. Does your code use data from "
            "another cell, or from an earlier call, instead of its arguments?"
        )
    return ""
