"""Mark a student's own k-nearest neighbors."""

from knn_core._check.calling import CannotCall, Knn, as_function
from knn_core._check.cases import SpecialCase, ordinary_cases, special_cases
from knn_core._check.experiments import keeps_state, other_cause, takes_one_query
from knn_core._check.mistakes import Mistake, recognize
from knn_core._check.report import Report, evidence, summary
from knn_core._check.running import Outcome, run
from knn_core._check.shrinking import smallest_failure


def check(knn: object, *, task: str = "classification") -> Report:
    """Try a KNN on many small cases, and report on the first thing to fix.

    `knn` is a function `(X_train, y_train, X_query, k) -> labels`, or a class or an object with
    `fit` and `predict`. It must use the Euclidean distance and give each neighbor one vote, or
    with `task="regression"`, take their mean. It may break ties in any usual way.
    """
    if task not in ("classification", "regression"):
        raise ValueError(f'task must be "classification" or "regression", not {task!r}.')
    try:
        function = as_function(knn)
    except CannotCall as problem:
        return Report(False, str(problem))
    outcomes = [run(function, case) for case in ordinary_cases(task == "regression")]
    if any(outcome.fault for outcome in outcomes):
        return _ordinary_failure(function, outcomes)
    return _try_special_cases(function, outcomes, special_cases(task == "regression"))


def _try_special_cases(knn: Knn, right: list[Outcome], specials: list[SpecialCase]) -> Report:
    remarks = []
    for special in specials:
        outcome = run(knn, special.case)
        if outcome.fault is None:
            right = [*right, outcome]
        elif outcome.fault in special.forgiven:
            why = outcome.detail.partition("\n")[0] if outcome.fault == "crash" else special.advice
            remarks.append(f"Your code does not work with {special.name}. {why}".strip())
        else:
            cause = special.advice or recognize([*right, outcome])
            opening = f"Your code is right on ordinary data, but not with {special.name}. "
            return _failure(knn, [outcome], cause, opening)
    total = sum(len(outcome.answers) for outcome in right)
    words = f"All {total} answers in {len(right)} cases are right."
    return Report(True, words, remarks=tuple(remarks))


def _ordinary_failure(knn: Knn, outcomes: list[Outcome]) -> Report:
    first = outcomes[0]
    if keeps_state(knn, first):
        return Report(
            False,
            "Your code gave different results for the same input.",
            "Your code keeps values from one call to the next. Look for a list outside the "
            "function, a default such as result=[], or a fit that adds to the old data.",
        )
    if first.fault and takes_one_query(knn, first.case):
        return Report(
            False,
            "Your code answers one query at a time, but X_query has many rows: loop over them, "
            "and return one answer for each.",
        )
    if changed := [outcome for outcome in outcomes if outcome.fault == "changed"]:
        advice = "Your code changes its inputs. Work on a copy: -= and .sort() change an array."
        return _failure(knn, changed, advice)
    if first.fault == "shape":
        return Report(False, first.detail)
    return _failure(knn, outcomes, recognize(outcomes) or other_cause(knn, outcomes))


def _failure(
    knn: Knn, outcomes: list[Outcome], cause: Mistake | str | None, opening: str = ""
) -> Report:
    """Show one small failure: one that shows the mistake, or else a crash, or else any."""
    failures = [outcome for outcome in outcomes if outcome.fault]
    if isinstance(cause, Mistake):
        failures = [f for f in failures if f.fault == "wrong" and f.case.k >= cause.lowest_k]
        failure, sentence = smallest_failure(knn, failures, cause), cause.sentence
    else:
        crashes = [f for f in failures if f.fault == "crash"]
        failure, sentence = smallest_failure(knn, crashes or failures, None), cause or ""
    return Report(False, opening + summary(failure), sentence, evidence=evidence(failure))
