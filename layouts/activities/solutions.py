"""The right answer to a step's question: worked out from its scene, or read from its key."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from knn_core.arrays import Floats

from ..evaluation.report import ScoreReport, report
from ..evaluation.scoring import CHART_KS, prepare, run
from ..evaluation.split_data import split_data_of
from ..runtime.cache import get_or_compute
from ..stage.explained import explain_query
from ..stage.verdict import label_text, verdict
from ..state.activity import Question, Step
from ..state.errors import InputError
from ..state.scene import Scene
from ..training.training_set import TrainingSet, fitting_view, training_set_of
from ..ui.wording import counted, listed, number
from .steps import grey_point, key_of, opening_scene, question_of

TESTED_ROWS = 5_000  # the most that a question about a score may test, all in one request
NEAR = 0.1  # how close to the teacher's place counts, as a share of the picture's sides
CLOSE_ENOUGH = 0.05  # of the targets' range, or of the RMSE
PERCENT_POINTS = 1.0
LISTED_KS = 5


@dataclass(frozen=True)
class Solution:
    text: str = ""  # the right answer
    reason: str = ""
    accepts: Callable[[Any], bool] | None = None  # None if the question is not marked
    is_verdict: bool = False  # the reason starts with the stage's own sentence
    value: float | None = None  # the right class, choice or number

    @property
    def is_in_reason(self) -> bool:
        """Whether the reason says the answer, or there is no answer to say."""
        return not self.accepts or self.is_verdict


def solve(step: Step) -> Solution:
    question, key = question_of(step), key_of(step)
    if question is None:
        raise InputError("This step asks no question.")
    scene, found = opening_scene(step), Solution()
    if question.kind in _FROM_SCENE:
        points = training_set_of(scene)
        if not len(points):
            raise InputError("This question needs training points on the stage.")
        found = _FROM_SCENE[question.kind](question, scene, points)
    elif (
        question.kind == "choice" and key.choice is not None and key.choice < len(question.choices)
    ):
        found = _exactly(key.choice, question.choices[key.choice])
    elif question.kind == "number" and key.number is not None:
        found = _about(key.number, question.within or 0)
    elif question.kind == "spot" and key.place:
        found = _near(np.array(key.place), spot_reach(scene))
    return replace(found, reason=f"{found.reason} {key.why}".strip())


def labels_at(scene: Scene, points: TrainingSet, places: Floats) -> Floats:
    """KNN's answers at these (n, 2) places on the stage."""
    return points.fit(scene.model).predict(points.source.plane.lift(places))


def spot_reach(scene: Scene) -> Floats:
    """Half the width and half the height of the oval that counts as the teacher's place."""
    box = scene.viewport or fitting_view(training_set_of(scene).coordinates)
    return NEAR * box.size


def _exactly(value: float, text: str) -> Solution:
    return Solution(text, accepts=lambda answer: answer == value, value=value)


def _about(value: float, within: float, unit: str = "") -> Solution:
    def accepts(answer: float) -> bool:
        return abs(answer - value) <= within + 1e-9 * max(abs(value), within)

    room = f" (± {number(within, 2)})" if within else ""
    # Enough digits to show the range rightly.
    digits = min(12, max(4, 2 + math.ceil(math.log10(abs(value) / within or 1)))) if within else 12
    return Solution(f"{number(value, digits)}{unit}{room}", accepts=accepts, value=value)


def _near(place: Floats, reach: Floats) -> Solution:
    text = f"near ({number(place[0])}, {number(place[1])})"
    return Solution(text, accepts=lambda answer: math.hypot(*(answer - place) / reach) <= 1)


def _need_classes(points: TrainingSet) -> None:
    if not points.source.classes:
        raise InputError(
            "This question needs classification data, but this data is for regression."
        )


def _at_grey_point(scene: Scene, points: TrainingSet) -> tuple[float, str]:
    query = grey_point(scene)
    explained = explain_query(scene, points, query) if query else None
    if explained is None:
        raise InputError("This question needs a grey point: click the stage, and use it again.")
    return explained.label, verdict(scene, points, explained)


def _class(_question: Question, scene: Scene, points: TrainingSet) -> Solution:
    _need_classes(points)
    label, reason = _at_grey_point(scene, points)
    return replace(_exactly(label, label_text(points, label)), reason=reason, is_verdict=True)


def _prediction(question: Question, scene: Scene, points: TrainingSet) -> Solution:
    if points.source.classes:
        raise InputError("This question needs regression data, but this data has classes.")
    value, reason = _at_grey_point(scene, points)
    usual = CLOSE_ENOUGH * float(np.ptp(points.labels))
    return replace(_about(value, _or(question.within, usual)), reason=reason, is_verdict=True)


def _region(question: Question, scene: Scene, points: TrainingSet) -> Solution:
    _need_classes(points)
    if question.wanted not in points.class_ids:
        raise InputError("This question asks for a class that has no points: choose another.")
    return Solution(
        f"any place that is {label_text(points, question.wanted)}",
        accepts=lambda at: bool(labels_at(scene, points, np.array([at]))[0] == question.wanted),
    )


def _map(_question: Question, _scene: Scene, points: TrainingSet) -> Solution:
    _need_classes(points)
    return Solution()


def _tested(scene: Scene, points: TrainingSet, *, every_k: bool) -> ScoreReport:
    """As the Evaluate drawer tests the scene."""
    if len(points) > TESTED_ROWS:
        raise InputError(f"A question about a score can test {TESTED_ROWS:,} rows at most.")
    split_data = split_data_of(scene, points)
    settings = split_data.settings(scene)

    def test() -> ScoreReport:
        evaluation = prepare(split_data.plan, settings, CHART_KS if every_k else None)
        return report(evaluation, run(evaluation))

    return get_or_compute(("asked", split_data.key, settings, every_k), test, lambda _: 100_000)


def _score(question: Question, scene: Scene, points: TrainingSet) -> Solution:
    score = _tested(scene, points, every_k=False)
    if score.confusion is None:
        found = _about(score.error, _or(question.within, CLOSE_ENOUGH * score.error))
        return replace(found, reason=f"That is the RMSE over {counted(score.tested, 'point')}.")
    found = _about(100 * (1 - score.error), _or(question.within, PERCENT_POINTS), "%")
    reason = f"{score.confusion.correct:,} of {counted(score.tested, 'tested point')} are right."
    return replace(found, reason=reason)


def _best_k(_question: Question, scene: Scene, points: TrainingSet) -> Solution:
    score = _tested(scene, points, every_k=True)
    errors = {k: e for k, e in score.curves.get("validation", {}).items() if k in CHART_KS}
    if not errors:
        raise InputError("This question needs more points for cross-validation.")
    least = min(errors.values())
    best = [k for k, error in errors.items() if math.isclose(error, least, abs_tol=1e-12)]
    others = [f"{len(best) - LISTED_KS} more"] * (len(best) > LISTED_KS)
    text = listed([*map(str, best[:LISTED_KS]), *others]).replace(" and ", " or ")

    def said(error: float) -> str:
        return f"{number(100 * error)}%" if score.confusion else number(error)

    worst = max(errors, key=errors.__getitem__)
    reason = (
        f"The cross-validation error is lowest there: {said(least)}. "
        f"It is highest at k = {worst}: {said(errors[worst])}."
    )
    return Solution(f"k = {text}", reason, best.__contains__, value=best[0])


def _or(chosen: float | None, usual: float) -> float:
    return usual if chosen is None else chosen


_FROM_SCENE: dict[str, Callable[[Question, Scene, TrainingSet], Solution]] = {
    "class": _class,
    "region": _region,
    "prediction": _prediction,
    "best-k": _best_k,
    "score": _score,
    "map": _map,
}
