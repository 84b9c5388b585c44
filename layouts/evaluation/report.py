"""An evaluation's totals as the figures that people read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.thresholds import ThresholdCurves

from ..state.errors import InputError
from ..state.settings import Settings
from ..training.row_order import SHUFFLED_NOTE
from ..ui.wording import counted
from .plan import Curve, Plan
from .scoring import Evaluation, Totals, checked, examples, loss
from .share_counts import curves_from


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: tuple[str, ...]
    counts: NDArray[np.intp]  # [truth, predicted]
    rows: dict[tuple[int, int], list[int]]  # row numbers in each cell; the first ones, if many

    @property
    def correct(self) -> int:
        return int(self.counts.trace())

    @property
    def recall(self) -> list[float | None]:
        """The share of each class that was found; None for a class that was not tested."""
        return self._diagonal_over(self.counts.sum(axis=1))

    @property
    def precision(self) -> list[float | None]:
        """The share of each class's predictions that were right; None if it had none."""
        return self._diagonal_over(self.counts.sum(axis=0))

    def _diagonal_over(self, sums: NDArray[np.intp]) -> list[float | None]:
        pairs = zip(self.counts.diagonal().tolist(), sums.tolist(), strict=True)
        return [right / total if total else None for right, total in pairs]


@dataclass(frozen=True, eq=False)
class Residuals:
    """Every tested row of a small table; the worst and an even sample of a large one."""

    rows: NDArray[np.intp]
    truth: Floats
    predicted: Floats

    @property
    def residuals(self) -> Floats:
        return self.truth - self.predicted


@dataclass(frozen=True, eq=False)
class ScoreReport:
    """Every error is the share of rows that are wrong, or the RMSE for regression."""

    tested: int
    error: float  # at the settings' k
    equally_far: int  # tested rows whose last neighbor is as far as the next one
    baseline: float  # of always answering the training rows' commonest class, or their mean
    baseline_answer: str | float
    curves: dict[Curve, dict[int, float]]  # curve -> k -> error
    training_rows: int  # behind the training curve, which may be a sample
    spread: dict[int, float]  # the folds' standard deviation; empty when folds are tiny
    best_k: int | None  # by cross-validation alone, the smallest among equals
    confusion: Confusion | None
    residuals: Residuals | None
    by_threshold: ThresholdCurves | None  # if a positive class and others were tested


def report(evaluation: Evaluation, totals: Totals) -> ScoreReport:
    if checked(evaluation, totals).done < evaluation.size:
        raise InputError("The evaluation has not finished: run it again.")
    plan = evaluation.plan
    curves = {}
    for curve, ks in evaluation.ks.items():
        errors = _errors(plan, np.array(totals.losses[curve]) / evaluation.count(curve))
        curves[curve] = dict(zip(ks, errors.tolist(), strict=True))
    spread = {}
    if totals.fold_losses:
        by_fold = _errors(plan, np.array(totals.fold_losses) / np.bincount(plan.folds)[:, None])
        spread = dict(zip(curves["validation"], by_fold.std(axis=0).tolist(), strict=True))
    validation = curves.get("validation", {}) if "training" in curves else {}
    baseline, answer = _baseline(plan)
    return ScoreReport(
        tested=len(plan.tested.y),
        error=curves[evaluation.scored][evaluation.settings.k],
        equally_far=totals.equally_far,
        baseline=baseline,
        baseline_answer=answer,
        curves=curves,
        training_rows=evaluation.count("training"),
        spread=spread,
        best_k=min(validation, key=validation.__getitem__, default=None),
        confusion=_confusion(plan, totals) if totals.confusion else None,
        residuals=_residuals(plan, totals) if plan.tested.is_regression else None,
        by_threshold=curves_from(totals.shares),
    )


def order_notes(plan: Plan, settings: Settings, score: ScoreReport) -> list[str]:
    """Notes on how much the order of the rows affected the score."""
    shuffled = plan.shuffle(settings) is not None
    notes = [SHUFFLED_NOTE] * shuffled
    if score.equally_far:
        rule = "" if shuffled else ": the earlier row was used"
        count = f"{score.equally_far:,} of {counted(score.tested, 'tested row')}"
        notes.insert(0, f"{count} had a tie in distance for the last neighbor{rule}.")
    return notes


def _errors(plan: Plan, mean_losses: Floats) -> Floats:
    return np.sqrt(mean_losses) if plan.training.is_regression else mean_losses


def _baseline(plan: Plan) -> tuple[float, str | float]:
    training = plan.training
    guess = training.y.mean() if training.is_regression else np.bincount(training.y).argmax()
    error = _errors(plan, np.asarray(loss(training, plan.tested.y, guess).mean()))
    return float(error), float(guess) if training.is_regression else training.classes[int(guess)]


def _confusion(plan: Plan, totals: Totals) -> Confusion:
    tested = plan.tested
    rows: dict[tuple[int, int], list[int]] = {}
    for position, predicted in zip(*examples(plan, totals), strict=True):
        cell = (int(tested.y[position]), int(predicted))
        rows.setdefault(cell, []).append(int(tested.rows[position]))
    return Confusion(tested.classes, np.array(totals.confusion, np.intp), rows)


def _residuals(plan: Plan, totals: Totals) -> Residuals:
    positions, predicted = examples(plan, totals)
    return Residuals(plan.tested.rows[positions], plan.tested.y[positions], predicted)
