"""An evaluation advanced a little with each request. The browser holds it in between."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from ..runtime.cache import fingerprint
from ..runtime.slices import TimeSlice
from ..state.errors import InputError
from ..state.fields import JsonModel, Name
from ..state.scene import Scene
from .plan import Plan
from .report import ScoreReport, report
from .scoring import Evaluation, Totals, add_rows, checked, nothing_yet, prepare
from .share_counts import shortened
from .split_data import SplitData


class EvaluationMemo(JsonModel):
    totals: dict[Name, Totals] = {}  # noqa: RUF012  (pydantic copies defaults)


@dataclass(frozen=True, eq=False)
class Progress:
    score: ScoreReport | None  # at the model's k
    curves: ScoreReport | None  # over every k, and so the same wherever the slider is
    problem: str  # why this k has no score
    share: float  # of the rows that are done
    memo: dict[str, Any]

    @property
    def finished(self) -> bool:
        return self.share == 1


def make_progress(
    split_data: SplitData, scene: Scene, memo: Any, time: TimeSlice | None
) -> Progress:
    """Without `time`, the evaluation is paused: this only reports what is done."""
    settings, problem = split_data.settings(scene), ""
    jobs: dict[str, Evaluation] = {}
    try:
        jobs["score"] = prepare(split_data.plan, settings, None)
    except InputError as error:
        problem = str(error)
    if problem or not shows_thresholds(scene, split_data.plan):
        jobs["curves"] = prepare(split_data.plan, replace(settings, k=1))
    earlier, kept, reports = _totals_in(memo), {}, {}
    for name, job in jobs.items():
        key = fingerprint(name, split_data.key, job.settings)
        totals = checked(job, earlier.get(key) or nothing_yet(job))
        if time:
            for curve, rows in job.rows_left(totals.done).items():
                for run in time.runs((key, curve), rows):
                    totals = add_rows(job, totals, curve, run)
        totals = replace(totals, shares=shortened(totals.shares))
        kept[key] = totals if name == "score" else replace(totals, examples=[], shares=[])
        if totals.done == job.size:
            reports[name] = report(job, totals)
    share = sum(totals.done for totals in kept.values()) / sum(job.size for job in jobs.values())
    handed_back = EvaluationMemo(totals=kept).model_dump()
    return Progress(reports.get("score"), reports.get("curves"), problem, share, handed_back)


def shows_thresholds(scene: Scene, plan: Plan) -> bool:
    """Whether the threshold's curves take the place of the error for each k."""
    return scene.evaluation.view == "threshold" and not plan.training.is_regression


def _totals_in(memo: Any) -> dict[str, Totals]:
    try:
        return EvaluationMemo.model_validate(memo or {}).totals
    except ValidationError:
        return {}
