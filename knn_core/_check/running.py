"""Run a student's code on one case, and say what happened."""

import linecache
import os
import random
import sys
import traceback
import warnings
from collections.abc import Iterator, ValuesView
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

import numpy as np

from knn_core._check.answers import wrong_queries
from knn_core._check.calling import Knn
from knn_core._check.cases import Case

_LIBRARIES = {"knn_core", "numpy", "pandas", "scipy", "sklearn", *sys.stdlib_module_names}


@dataclass(frozen=True)
class Outcome:
    case: Case
    fault: Literal["crash", "changed", "shape", "wrong"] | None
    answers: list[Any] = field(default_factory=list)  # one for each query, or none at all
    detail: str = ""  # the error, the name of the changed input, or a sentence about the shape
    line: str = ""  # the student's line that crashed


def run(knn: Knn, case: Case) -> Outcome:
    inputs = {"X_train": case.X, "y_train": case.y, "X_query": case.queries}
    X, y, queries = copies = [array.copy() for array in inputs.values()]
    try:
        with _quiet_and_seeded():
            result = knn(X, y, queries, case.k)
            if isinstance(result, Iterator | ValuesView):
                result = list(result)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(
            f"check stopped your code, with {len(y)} training rows and k = {case.k}. "
            f"Look for a loop that never ends. {_student_line(interrupt)}"
        )
        raise
    except (Exception, SystemExit) as error:
        detail = f"{type(error).__name__}: {error}"[:500]
        return Outcome(case, "crash", detail=detail, line=_student_line(error))
    for (name, array), copy in zip(inputs.items(), copies, strict=True):
        if not np.array_equal(array, copy):
            return Outcome(case, "changed", detail=name)
    return _judge(case, result)


def _judge(case: Case, result: Any) -> Outcome:
    def wrong_shape(returned: str) -> Outcome:
        wanted = f"one answer for each row of X_query ({len(case.queries)} here)"
        return Outcome(case, "shape", detail=f"Your code must return {wanted}, but it {returned}")

    if result is None:
        return wrong_shape("returned None: is a return missing?")
    try:
        array = np.asarray(result)
    except ValueError:
        return wrong_shape("returned parts of different lengths.")
    answers = [a.item() if isinstance(a, np.generic) else a for a in array.ravel()]
    if odd := [a for a in answers if not isinstance(a, Real | str | None)]:
        return wrong_shape(f"returned a value of type {type(odd[0]).__name__}.")
    if array.squeeze().ndim > 1:
        return wrong_shape(f"returned an array of shape {array.shape}.")
    if len(answers) != len(case.queries):
        return wrong_shape(f"returned {len(answers)}: are return and append in the right loop?")
    return Outcome(case, "wrong" if wrong_queries(case, answers) else None, answers)


@contextmanager
def _quiet_and_seeded() -> Iterator[None]:
    """Hide prints and warnings, and make random choices the same on every run."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        with (
            open(os.devnull, "w", encoding="utf-8") as nowhere,
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def _student_line(error: BaseException) -> str:
    """The last line that ran outside the libraries."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES:
            source = linecache.getline(frame.f_code.co_filename, number).strip()
            return f"Line {number}, in {frame.f_code.co_name}: {source}".rstrip(": ")
    return ""
