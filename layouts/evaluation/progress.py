"""An evaluation advanced a little with each request. The browser holds it in between."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from ..runtime.cache import fingerprint, get_or_compute
from ..runtime.slices import TimeSlice
from ..state.errors import InputError
from ..state.fields import JsonModel, Name
from ..state.scene import Scene
from .plan import Plan
from .report import ScoreReport, report
from .scoring import Evaluation, Totals, add_rows_to_all, checked, nothing_yet, prepare
from .share_counts import shortened
from .split_data import SplitData

MOST_TRAINING_ROWS = 2_000  # enough for a curve within a point or two of the whole one
TOTALS_BYTES = 300_000  # at most, with all their example rows


class EvaluationMemo(JsonModel):
    totals: dict[Name, Totals] = {}  # noqa: RUF012  (pydantic copies defaults)


@dataclass(frozen=True, eq=False)
class Progress:
    score: ScoreReport | None  # at the model's k
    curves: ScoreReport | None  # over every k, and so the same wherever the slider is
    so_far: tuple[float, int] | None  # the score's wrong rows or squared error, and its rows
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
        curves = prepare(split_data.plan, replace(settings, k=1))
        jobs["curves"] = replace(curves, most_training_rows=MOST_TRAINING_ROWS, curves_only=True)
    keys = {name: fingerprint(name, split_data.key, job.settings) for name, job in jobs.items()}
    earlier, totals = _totals_in(memo), {}
    for name, job in jobs.items():
        own = earlier.get(keys[name]) or nothing_yet(job)
        totals[name] = _shared(keys[name]).finished or checked(job, own)
    if time:
        _advance(jobs, totals, time, (split_data.key, replace(settings, k=1)))
    reports = {}
    for name, job in jobs.items():
        totals[name] = replace(totals[name], shares=shortened(totals[name].shares))
        if totals[name].done == job.size:
            reports[name] = report(job, totals[name])
            if keys[name] not in earlier:  # what a browser sent is never passed on to others
                _shared(keys[name]).finished = totals[name]
    share = sum(each.done for each in totals.values()) / sum(job.size for job in jobs.values())
    handed_back = EvaluationMemo(totals={keys[name]: totals[name] for name in jobs}).model_dump()
    so_far = None if problem else _so_far(jobs["score"], totals["score"])
    return Progress(
        reports.get("score"), reports.get("curves"), so_far, problem, share, handed_back
    )


def _advance(
    jobs: dict[str, Evaluation], totals: dict[str, Totals], time: TimeSlice, model: Hashable
) -> None:
    """The score goes first. Where the curves have reached the same row, one search serves both."""
    for name, job in jobs.items():
        names = [name]
        if name == "score" and "curves" in jobs and totals["curves"].done == totals[name].done:
            names.append("curves")
        going = [jobs[each] for each in names]
        for curve, rows in job.rows_left(totals[name].done).items():
            depth = max(each.ks[curve][-1] for each in going)
            for run in time.runs((model, curve, depth), rows):
                sums = add_rows_to_all(going, [totals[each] for each in names], curve, run)
                totals.update(zip(names, sums, strict=True))


@dataclass
class _Shared:
    """A class that opens one table asks for the same totals."""

    finished: Totals | None = None


def _shared(key: str) -> _Shared:
    return get_or_compute(("totals", key), _Shared, lambda _: TOTALS_BYTES)


def _so_far(job: Evaluation, totals: Totals) -> tuple[float, int] | None:
    return (totals.losses[job.scored][0], totals.done) if totals.done else None


def shows_thresholds(scene: Scene, plan: Plan) -> bool:
    """Whether the threshold's curves take the place of the error for each k."""
    return scene.evaluation.view == "threshold" and not plan.training.is_regression


def _totals_in(memo: Any) -> dict[str, Totals]:
    try:
        return EvaluationMemo.model_validate(memo or {}).totals
    except ValidationError:
        return {}
