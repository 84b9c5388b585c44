"""An evaluation as plain text or JSON."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import get_args

from ..evaluation.comparison import score_text
from ..evaluation.figures import threshold_text
from ..evaluation.leaks import Leak
from ..evaluation.plan import Curve
from ..evaluation.report import Confusion, ScoreReport, order_notes
from ..evaluation.scoring import Evaluation
from ..state.settings import Settings
from ..state.split import COPIES
from ..tables.choice import Selection
from ..training.rivals import TITLES
from ..ui.wording import counted


@dataclass(frozen=True)
class EvaluationResult:
    selection: Selection
    second: Selection | None  # the test file
    evaluation: Evaluation
    report: ScoreReport
    leak: Leak | None
    compared: dict[str, float]  # by model: the rows that are right, or the RMSE

    def score_notes(self) -> list[str]:
        """What to know before trusting the score."""
        notes = order_notes(self.evaluation.plan, self.evaluation.settings, self.report)
        if leak := self.leak:
            flag = "-copies" if leak.group == COPIES else f" {shlex.quote(leak.group)}"
            notes.insert(0, f"{leak.sentence} To prevent this, use --group{flag}")
        return notes


def as_json(outcome: EvaluationResult) -> str:
    selection, second, report = outcome.selection, outcome.second, outcome.report
    gaps = selection.dataset.gaps
    facts: dict[str, object] = {
        "read_as": selection.table.reading.describe(),
        "rows_used": len(selection.dataset.y),
        "rows_skipped": selection.rows_skipped,
        "rows_filled": 0 if gaps is None else int(gaps.any(axis=1).sum()),
        "target": selection.choice.target,
        "task": selection.choice.task,
        "features": selection.dataset.features,
        "left_out": selection.left_out,
        "notes": selection.notes()
        + (second.notes(second=True) if second else [])
        + outcome.score_notes(),
        "settings": asdict(outcome.evaluation.settings),
        "split": outcome.evaluation.plan.describe(),
        "tested": report.tested,
        "equally_distant": report.equally_far,
        "shuffled": outcome.evaluation.plan.shuffle(outcome.evaluation.settings) is not None,
        "suggested_group": outcome.leak.group if outcome.leak else None,
    }
    if second:
        facts["test_rows_skipped"] = second.rows_skipped
    if confusion := report.confusion:
        facts |= {
            "correct": confusion.correct,
            "accuracy": confusion.correct / report.tested,
            "baseline_accuracy": 1 - report.baseline,
            "classes": confusion.classes,
            "confusion": confusion.counts.tolist(),
            "recall": confusion.recall,
            "precision": confusion.precision,
        }
    else:
        facts |= {"rmse": report.error, "baseline_rmse": report.baseline}
    if outcome.evaluation.settings.positive:
        curves = report.by_threshold
        facts["auc"] = curves and curves.auc
        facts["average_precision"] = curves and curves.average_precision
    if outcome.compared:
        facts["compared"] = outcome.compared
    if report.best_k:
        facts |= {"best_k": report.best_k, "error_by_k": report.curves}
    return json.dumps(facts)


def as_text(outcome: EvaluationResult) -> str:
    lines = [*_setup(outcome), "", *_score(outcome), *_compared(outcome), *_curves(outcome.report)]
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """Without the control characters by which a file could steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _setup(outcome: EvaluationResult) -> Iterator[str]:
    yield from describe_file(outcome.selection)
    if outcome.second:
        yield from describe_file(outcome.second, second=True)
    yield from describe_model(outcome.selection, outcome.evaluation.settings)
    yield f"Split     {outcome.evaluation.plan.describe()}"


def describe_file(selection: Selection, *, second: bool = False) -> Iterator[str]:
    title = "Test file" if second else "File"
    yield f"{title:<10}{selection.table.name}: {selection.table.reading.describe()}"
    yield f"Rows      {len(selection.dataset.y)} used, {selection.rows_skipped} skipped"
    yield from (f"          {note}" for note in selection.notes(second=second))


def describe_model(selection: Selection, settings: Settings) -> Iterator[str]:
    dataset = selection.dataset
    task = "regression" if dataset.is_regression else f"{len(dataset.classes)} classes"
    yield f"Target    {dataset.target} ({task})"
    yield f"Features  {_listed(list(dataset.features))}"
    if left_out := selection.left_out:
        yield f"Left out  {_listed([f'{name} ({why})' for name, why in left_out.items()])}"
    yield f"Model     {_model(settings, regression=dataset.is_regression)}"
    if rule := threshold_text(settings, dataset.classes):
        yield f"          with {rule}"


def _listed(items: list[str]) -> str:
    return ", ".join(items[:15]) + (f" and {len(items) - 15} more" if len(items) > 15 else "")


def _model(settings: Settings, *, regression: bool) -> str:
    scale = {"none": "unscaled", "standard": "standardized", "minmax": "scaled from 0 to 1"}
    power = f" (p = {settings.p:g})" if settings.metric == "minkowski" else ""
    facts = [f"k = {settings.k}", settings.metric + power, scale[settings.scale]]
    facts += ["weighted"] * settings.weighted
    if not regression:
        facts += ["balanced"] * settings.balanced + [f"tie rule: {settings.ties}"]
    if settings.components:
        facts.append(counted(settings.components, "principal component"))
    return ", ".join(facts)


def _score(outcome: EvaluationResult) -> Iterator[str]:
    report, confusion = outcome.report, outcome.report.confusion
    if confusion is None:
        yield f"RMSE: {report.error:.6g} over {report.tested} rows"
        yield f"Baseline (always the mean): {report.baseline:.6g}"
    else:
        yield f"Correct: {confusion.correct} of {report.tested} ({1 - report.error:.1%})"
        yield f"Baseline (always {report.baseline_answer}): {1 - report.baseline:.1%}"
    if positive := outcome.evaluation.settings.positive:
        if curves := report.by_threshold:
            yield f"Area under ROC for {positive}: {curves.auc:.4f}"
            yield f"Average precision: {curves.average_precision:.4f}"
        else:
            yield f"No ROC curve: it needs tested rows of {positive} and of another class."
    yield from outcome.score_notes()
    if confusion:
        yield ""
        yield from _aligned(_confusion_rows(confusion))


def _compared(outcome: EvaluationResult) -> Iterator[str]:
    if outcome.compared:
        plan, scores = outcome.evaluation.plan, outcome.compared.items()
        yield from ("", "On the same split")
        yield from _aligned([[TITLES[name], score_text(plan, score)] for name, score in scores])


def _confusion_rows(confusion: Confusion) -> list[list[str]]:
    def percent(share: float | None) -> str:
        return "-" if share is None else f"{share:.1%}"

    rows = zip(confusion.classes, confusion.counts, confusion.recall, strict=True)
    return [
        ["true \\ predicted", *confusion.classes, "recall"],
        *([name, *map(str, counts), percent(recall)] for name, counts, recall in rows),
        ["precision", *map(percent, confusion.precision), ""],
    ]


def _curves(report: ScoreReport) -> Iterator[str]:
    if report.best_k is None:
        return
    style, measure = (".1%", "error") if report.confusion else (".6g", "RMSE")
    names = [name for name in get_args(Curve) if name in report.curves]
    curves = [report.curves[name] for name in names]
    rows = [
        [str(k), *(format(curve[k], style) if k in curve else "-" for curve in curves)]
        for k in curves[0]
    ]
    yield ""
    yield from _aligned([["k", *(f"{name} {measure}" for name in names)], *rows])
    yield f"Best k by cross-validation: {report.best_k}"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
