"""Fills the Evaluate drawer, a slice of the work at a time."""

from typing import Any

import numpy as np

from ..runtime.routes import Panel, PanelReply
from ..runtime.slices import TimeSlice
from ..state.requests import PanelRequest
from ..tables.panels.second_file import file_in_use
from ..training.training_set import training_set_of
from ..ui import marks
from ..ui.chips import legend_order
from ..ui.controls import hint
from ..ui.tree import nodes
from ..ui.wording import counted
from .figures import error_chart, residual_chart
from .panels import drawer, threshold
from .panels.confusion import LISTED_ROWS, ROWS, cell_name, confusion_table, row_list
from .progress import make_progress, shows_thresholds
from .report import ScoreReport
from .split_data import columns_of, leak_in, split_data_of
from .threshold_figures import precision_chart, roc_chart

SECONDS = 0.15  # enough for a small table to finish in one request
RUN_SECONDS = 0.6  # each run fits a model again, which shorter ones would spend a third on
WORST_ROWS = 10
FEW_ROWS = 20
OUTPUTS = {
    drawer.SCORE: "nodes",
    drawer.MATRIX: "nodes",
    ROWS: "nodes",
    drawer.ERROR_CHART: "figure",
    drawer.RESIDUAL_CHART: "figure",
    threshold.ROC_CHART: "figure",
    threshold.PRECISION_CHART: "figure",
    threshold.WORDS: "nodes",
    drawer.RESULTS: "className",
}


def _evaluate(request: PanelRequest) -> PanelReply:
    scene, paused = request.scene, bool(request.ui.get("paused"))
    training_set = training_set_of(scene)
    leak = leak_in(scene, training_set)
    split_data = split_data_of(scene, training_set)
    plan, settings = split_data.plan, split_data.settings(scene)
    progress = make_progress(
        split_data, scene, request.memo, None if paused else TimeSlice(SECONDS, RUN_SECONDS)
    )
    score, curves = progress.score, progress.curves
    content = drawer.score_content(plan, settings, progress, split_data.notes, leak, paused=paused)
    props: dict[str, Any] = {drawer.SCORE: nodes(content), drawer.MATRIX: [], ROWS: []}
    showing, rows = ["results"], list[int]()
    if curves:
        props[drawer.ERROR_CHART] = error_chart(plan, curves, settings.k)
        showing.append("with-curves")
    if score and score.residuals:
        props[drawer.RESIDUAL_CHART] = residual_chart(
            plan.tested.target, score.residuals, score.tested
        )
        showing.append("with-residuals")
    if score and score.confusion:
        props[drawer.MATRIX] = nodes(
            [confusion_table(score.confusion, training_set.source.classes)]
        )
    props[threshold.WORDS], positive = [], settings.positive_in(plan.training.classes)
    if score and positive is not None and shows_thresholds(scene, plan) and not scene.concealed:
        props |= _threshold_props(score, positive)
        showing += ["with-thresholds"] * (threshold.ROC_CHART in props)
    if score:
        title, rows, total = _rows_to_list(score, request.ui.get("cell"))
        props[ROWS] = nodes(row_list(title, rows, total) if rows else [hint(title)])
    coordinates = split_data.coordinates(training_set, np.array(rows[:LISTED_ROWS], np.intp))
    # Many wide halos would merge, and hide the points that they mark.
    halos = [marks.dots(coordinates, radius=12 if len(rows) <= FEW_ROWS else 8, width=0, fill=0.3)]
    if plan.split.kind == "file":  # whose rows are not among the stage's points
        halos.append(marks.dots(coordinates, radius=2.5, width=0, fill=1))
    return PanelReply(
        props | {drawer.RESULTS: " ".join(showing)},
        marks=halos,
        memo=progress.memo,
        more=not (progress.finished or paused),
    )


def _threshold_props(score: ScoreReport, positive: int) -> dict[str, Any]:
    props: dict[str, Any] = {threshold.WORDS: nodes([threshold.threshold_words(score, positive)])}
    if score.by_threshold and score.confusion:
        props[threshold.ROC_CHART] = roc_chart(score.by_threshold, score.confusion, positive)
        props[threshold.PRECISION_CHART] = precision_chart(
            score.by_threshold, score.confusion, positive
        )
    return props


def _rows_to_list(score: ScoreReport, cell: object) -> tuple[str, list[int], int]:
    """A title, the rows, and how many there are in all."""
    if score.residuals:
        worst = np.argsort(-np.abs(score.residuals.residuals), kind="stable")[:WORST_ROWS]
        return "The largest errors", score.residuals.rows[worst].tolist(), len(worst)
    assert score.confusion
    names = score.confusion.classes
    for (truth, predicted), rows in score.confusion.rows.items():
        if cell_name(truth, predicted) == cell:
            total = int(score.confusion.counts[truth, predicted])
            how = (
                "predicted correctly" if truth == predicted else f"predicted as {names[predicted]}"
            )
            return f"{counted(total, 'row')} of class {names[truth]} {how}", rows, total
    return "Choose a count in the matrix to see its rows.", [], 0


def _split_choices(request: PanelRequest) -> PanelReply:
    scene, setup = request.scene, request.scene.evaluation
    training_set, content = training_set_of(scene), []
    if setup.split.kind == "where" and len(training_set):
        content = drawer.column_choices(columns_of(scene, training_set), setup.split.column)
    elif setup.split.is_random and (selection := training_set.source.selection):
        content = drawer.group_choices(selection.table, training_set.dataset.target)
    elif setup.split.kind == "file" and setup.file:
        content = [file_in_use(setup.file, "test")]
    start = drawer.starting_range(setup.split, training_set.dataset.rows)
    names = training_set.dataset.classes
    classes = tuple(names[i] for i in legend_order(names, training_set.source.classes))
    controls = threshold.threshold_controls(scene.model, classes) if classes else []
    return PanelReply(
        {
            drawer.SPLIT_CHOICES: nodes(content),
            drawer.RANGE_OPTION: start,
            threshold.CONTROLS: nodes(controls),
        }
    )


PANELS = [
    Panel(drawer.PANEL, OUTPUTS, _evaluate),
    Panel(
        drawer.SPLIT_PANEL,
        {
            drawer.SPLIT_CHOICES: "nodes",
            drawer.RANGE_OPTION: "data-set",
            threshold.CONTROLS: "nodes",
        },
        _split_choices,
    ),
]
