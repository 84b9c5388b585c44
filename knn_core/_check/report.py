"""What `check` returns, and the words and tables that show a failure."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core._check.answers import euclidean, has_tie, right_answers, wrong_queries
from knn_core._check.cases import Case
from knn_core._check.running import Outcome
from knn_core._display import Block, Code, Heading, TextTable, as_html, as_text, cell


@dataclass(frozen=True, repr=False)
class Report:
    passed: bool
    summary: str
    mistake: str = ""  # the likely mistake, if one was recognized
    remarks: tuple[str, ...] = ()  # limits that do not fail the code
    evidence: tuple[Block, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())

    def _blocks(self) -> list[Block]:
        return [
            Heading(f"{'Passed' if self.passed else 'Not passed'}. {self.summary}"),
            *([f"Likely mistake: {self.mistake}"] if self.mistake else []),
            *self.evidence,
            *(f"Remark (not a failure): {remark}" for remark in self.remarks),
        ]


def summary(failure: Outcome) -> str:
    return {
        "crash": "Your code crashed.",
        "changed": f"Your code changed its input {failure.detail}.",
        "shape": failure.detail,
    }.get(str(failure.fault), "An answer is wrong.")


def evidence(failure: Outcome) -> tuple[Block, ...]:
    if failure.fault == "shape":
        return ()
    inputs = ("The smallest case found:", _as_code(failure.case))
    if failure.fault == "crash":
        return (Code(f"{failure.line}\n{failure.detail}".strip()), *inputs)
    return (*inputs, *_working(failure)) if failure.fault == "wrong" else inputs


def _as_code(case: Case) -> Code:
    """Lines that a student can paste into a cell."""
    arrays = {"X_train": case.X, "y_train": case.y, "X_query": case.queries}
    lines = [
        f"{name} = np.array({array.tolist()}{', dtype=np.uint8' * (array.dtype == np.uint8)})"
        for name, array in arrays.items()
    ]
    return Code("\n".join([*lines, f"k = {case.k}"]))


def _working(failure: Outcome) -> list[Block]:
    case, k = failure.case, failure.case.k
    wrong = wrong_queries(case, failure.answers)
    number = min(wrong, key=lambda number: has_tie(case, case.queries[number]))
    query = case.queries[number]
    distances = euclidean(case.X, query)
    order = np.argsort(distances, kind="stable")
    near = case.y[order[:k]].tolist()
    rows = [
        [
            rank + 1,
            row,
            _point(case.X[row]),
            distances[row],
            case.y[row],
            "yes" if rank < k else "no",
        ]
        for rank, row in enumerate(order[: k + 8])
    ]
    header = ["rank", "row", "features", "distance", "target" if case.regression else "label"]
    if case.regression:
        result = f"Mean: ({' + '.join(map(_value, near))}) / {k} = {_value(sum(near) / k)}."
    else:
        votes = (f"label {_value(label)} has {n}" for label, n in Counter(near).most_common())
        result = f"Votes: {', '.join(votes)}."
    if has_tie(case, query):
        result += " There is a tie, but no accepted way of breaking it gives your answer."
    right = " or ".join(map(_value, sorted(set(right_answers(case, query)))))
    return [
        Heading(
            f"For the query {_point(query)}, your answer is {_value(failure.answers[number])}. "
            f"The right answer is {right}."
        ),
        TextTable([*header, "neighbor"], rows, marked=range(k)),
        result,
    ]


def _point(features: Any) -> str:
    return f"({', '.join(map(cell, features.tolist()))})"


def _value(value: object) -> str:
    return f"{value:.7g}" if isinstance(value, float) else repr(value)[:80]
