"""Running an evaluation some rows at a time. Each step is a function of what came before."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Ints, blocks

from ..state.errors import InputError
from ..state.settings import Settings
from ..tables.dataset import Dataset
from .answers import Answers, answer_batch
from .plan import Curve, Plan, rows_of
from .share_counts import ShareCounts, are_sound, with_rows

CHART_KS = range(1, 51)
MAX_FOLDS_WITH_SPREAD = 20
# Rows named in the totals, which must stay small enough to travel with each request.
_ROWS_LISTED = 1_500
_RESIDUALS_SAMPLED = 250
WORST_RESIDUALS = 50


@dataclass(frozen=True, eq=False)
class Evaluation:
    plan: Plan
    settings: Settings
    ks: dict[Curve, tuple[int, ...]]  # the curves to work out, the scored one first
    most_training_rows: int = sys.maxsize  # past these, the training curve is from an even sample
    curves_only: bool = False  # no confusion matrix, examples or shares

    @property
    def scored(self) -> Curve:
        """The curve whose predictions at the settings' k make the score."""
        return next(iter(self.ks))

    @property
    def size(self) -> int:
        """The rows to predict, over all the curves."""
        return sum(map(len, self.rows_left(0).values()))

    def count(self, curve: Curve) -> int:
        """The rows behind a curve."""
        count = len(rows_of(self.plan, curve).y)
        return min(count, self.most_training_rows) if curve == "training" else count

    def rows_left(self, done: int) -> dict[Curve, range]:
        """Each curve's rows that remain after so many, since curves are done one after another."""
        left = {}
        for curve in self.ks:
            count = self.count(curve)
            left[curve], done = range(done, count), max(done - count, 0)
        return left

    def positions(self, curve: Curve, run: range) -> Ints:
        """Where a run's rows are. Validation goes fold by fold, so that a run fits few models."""
        if curve != "validation":
            step = len(rows_of(self.plan, curve).y) / self.count(curve)
            return (np.arange(run.start, run.stop) * step).astype(np.intp)
        return np.sort(np.argsort(self.plan.folds, kind="stable")[run.start : run.stop])


@dataclass(frozen=True)
class Totals:
    """Sums over the rows done so far. `asdict` makes it JSON; `Totals(**that)` undoes it."""

    done: int  # rows, over all the curves
    losses: dict[str, list[float]]  # curve -> wrong rows, or squared error, for each k
    fold_losses: list[list[float]]  # the validation curve fold by fold, unless there are many
    confusion: list[list[int]]  # [truth][predicted]
    examples: list[list[float]]  # [row, prediction] for some of the scored rows
    equally_far: int = 0  # scored rows whose last neighbor is as far as the next one
    shares: ShareCounts = field(default_factory=list)  # of the scored rows


def prepare(plan: Plan, settings: Settings, ks: Iterable[int] | None = CHART_KS) -> Evaluation:
    """Score `settings.k`, and chart those of `ks` that fit the rows. None is the score alone."""
    if not 1 <= settings.k <= plan.largest_k:
        raise InputError(
            f"k is {settings.k}, but must be from 1 to {plan.largest_k:,}, "
            "the number of rows left to train on."
        )
    scored: Curve = "test" if plan.test else "validation"
    curves: dict[Curve, tuple[int, ...]] = {scored: (settings.k,)}
    if ks is not None:
        wanted = sorted(k for k in {*ks, settings.k} if 1 <= k <= plan.largest_k)
        curves[scored] = curves["training"] = tuple(wanted)
        if fitting := tuple(k for k in wanted if k <= plan.largest_cross_validated_k):
            curves["validation"] = fitting
    return Evaluation(plan, settings, curves)


def run(evaluation: Evaluation) -> Totals:
    """All the work at once."""
    totals = nothing_yet(evaluation)
    for curve, rows in evaluation.rows_left(0).items():
        for block in in_blocks(rows):
            totals = add_rows(evaluation, totals, curve, block)
    return totals


def in_blocks(rows: range) -> Iterator[range]:
    """Runs whose neighbors fit in memory."""
    return (rows[block] for block in blocks(len(rows), 1, 25_000))


def checked(evaluation: Evaluation, totals: Totals) -> Totals:
    """Totals come back from the browser, so see that they can belong to this evaluation."""
    empty = nothing_yet(evaluation)
    try:
        pairs: list[tuple[Any, Any]] = [
            *((totals.losses[curve], empty.losses[curve]) for curve in evaluation.ks),
            (totals.fold_losses, empty.fold_losses),
            (totals.confusion, empty.confusion),
        ]
        rows, predicted = _examples(totals)
        classes = len(evaluation.plan.tested.classes)
        fits = (
            totals.done in range(evaluation.size + 1)
            and isinstance(totals.done, int)
            and all(np.shape(given) == np.shape(expected) for given, expected in pairs)
            and all(np.all(np.array(given) >= 0) for given, _ in pairs)
            and sum(map(sum, totals.confusion)) <= len(evaluation.plan.tested.y)
            and totals.equally_far in range(len(evaluation.plan.tested.y) + 1)
            and are_sound(totals.shares, len(evaluation.plan.tested.y))
            and len(rows) <= 4 * _ROWS_LISTED
            and all(row.is_integer() and 0 <= row < 2**31 for row in rows.tolist())
            and np.isin(rows.astype(np.intp), evaluation.plan.tested.rows).all()
            and (not classes or np.isin(predicted, range(classes)).all())
        )
    except (TypeError, ValueError, KeyError, OverflowError):
        fits = False
    if not fits:
        raise InputError("The evaluation no longer matches the data or settings: run it again.")
    return totals


def examples(plan: Plan, totals: Totals) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The positions in `plan.tested` of the rows that the totals name, and their predictions."""
    rows, predicted = _examples(totals)
    order = np.argsort(plan.tested.rows, kind="stable")
    return order[np.searchsorted(plan.tested.rows, rows, sorter=order)], predicted


def _examples(totals: Totals) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    rows, predicted = np.array(totals.examples, np.float64).reshape(-1, 2).T
    return rows, predicted


def loss(dataset: Dataset, truth: NDArray[Any], predicted: Any) -> NDArray[np.float64]:
    """1 for a wrong class, or the squared error."""
    wrong = np.square(predicted - truth) if dataset.is_regression else predicted != truth
    return np.asarray(wrong, np.float64)


def nothing_yet(evaluation: Evaluation) -> Totals:
    plan, ks = evaluation.plan, evaluation.ks
    has_spread = "validation" in ks and plan.n_folds <= MAX_FOLDS_WITH_SPREAD
    has_spread &= plan.n_folds < len(plan.folds)
    classes = 0 if evaluation.curves_only else len(plan.tested.classes)
    return Totals(
        done=0,
        losses={curve: [0.0] * len(counts) for curve, counts in ks.items()},
        fold_losses=[[0.0] * len(ks["validation"])] * plan.n_folds if has_spread else [],
        confusion=[[0] * classes] * classes,
        examples=[],
    )


def add_rows(evaluation: Evaluation, totals: Totals, curve: Curve, run: range) -> Totals:
    """The totals after the next run of rows."""
    return add_rows_to_all([evaluation], [totals], curve, run)[0]


def add_rows_to_all(
    evaluations: list[Evaluation], totals: list[Totals], curve: Curve, run: range
) -> list[Totals]:
    """One search serves evaluations that differ only in their ks. The first one gives the k."""
    first = evaluations[0]
    ks = tuple(sorted({k for each in evaluations for k in each.ks[curve]}))
    positions = first.positions(curve, run)
    answers = answer_batch(first.plan, first.settings, curve, positions, ks)
    own = (answers.predicted[np.searchsorted(ks, each.ks[curve])] for each in evaluations)
    return [
        _add(each, so_far, curve, positions, answers._replace(predicted=predicted))
        for each, so_far, predicted in zip(evaluations, totals, own, strict=True)
    ]


def _add(
    evaluation: Evaluation, totals: Totals, curve: Curve, positions: Ints, answers: Answers
) -> Totals:
    plan, ks, (predicted, tied, shares) = evaluation.plan, evaluation.ks[curve], answers
    rows = rows_of(plan, curve)
    truth = rows.y[positions]
    losses = loss(rows, truth, predicted)
    summed = (totals.losses[curve] + losses.sum(axis=1)).tolist()
    done = totals.done + len(positions)
    totals = replace(totals, done=done, losses={**totals.losses, curve: summed})
    if curve == "validation" and totals.fold_losses:
        by_fold = np.array(totals.fold_losses, np.float64)
        np.add.at(by_fold, plan.folds[positions], losses.T)
        totals = replace(totals, fold_losses=by_fold.tolist())
    if curve != evaluation.scored or evaluation.curves_only:
        return totals
    totals = replace(totals, equally_far=totals.equally_far + int(tied.sum()))
    if (positive := evaluation.settings.positive_in(plan.training.classes)) is not None:
        totals = replace(totals, shares=with_rows(totals.shares, shares, truth == positive))
    chosen = predicted[ks.index(evaluation.settings.k)]
    if rows.classes:
        confusion = np.array(totals.confusion)
        np.add.at(confusion, (truth, chosen), 1)
        totals = replace(totals, confusion=confusion.tolist())
    earlier, their_predictions = examples(plan, totals)
    positions = np.concatenate([earlier, positions])
    return replace(totals, examples=_keep(rows, positions, np.append(their_predictions, chosen)))


def _keep(
    tested: Dataset, positions: NDArray[np.intp], predicted: NDArray[np.float64]
) -> list[list[float]]:
    """The first rows of each confusion cell, or the worst residuals and an even sample."""
    order = np.argsort(positions, kind="stable")
    positions, predicted = positions[order], predicted[order]
    if tested.is_regression:
        kept = positions % (len(tested.y) // _RESIDUALS_SAMPLED or 1) == 0
        misses = np.abs(predicted - tested.y[positions])
        kept[np.argsort(-misses, kind="stable")[:WORST_RESIDUALS]] = True
    else:
        cells = tested.y[positions] * len(tested.classes) + predicted
        by_cell = np.argsort(cells, kind="stable")
        ranks = np.empty_like(by_cell)
        ranks[by_cell] = np.arange(len(cells)) - np.searchsorted(cells[by_cell], cells[by_cell])
        # As deep into every cell as the allowance reaches.
        depth = np.searchsorted(np.cumsum(np.bincount(ranks)), _ROWS_LISTED, side="right")
        kept = ranks < depth
        predicted = predicted.astype(np.intp)
    pairs = zip(tested.rows[positions[kept]].tolist(), predicted[kept].tolist(), strict=True)
    return [list(pair) for pair in pairs]
