"""Previews a second file, and fills the Predict drawer one page of rows at a time."""

from collections.abc import Sequence

import numpy as np

from ..runtime.routes import Panel, PanelReply, Route
from ..state.errors import InputError
from ..state.requests import PanelRequest
from ..state.sources import Tabular
from ..tables.preview import choose_again
from ..training.training_set import TrainingSet, training_set_of
from ..ui import marks
from ..ui.theme import class_look
from ..ui.tree import nodes
from .labelling import NewRows, RowAnswer, answer_rows
from .panels import drawer
from .panels.second_preview import second_content, use_second
from .rows import new_rows_of, training_of, written_rows_of
from .second_draft import SecondDraftRequest
from .second_preview import second_preview


def _predict(request: PanelRequest) -> PanelReply:
    scene = request.scene
    if scene.concealed:
        raise InputError("The answers are hidden: reveal them to label new rows.")
    training_set = training_set_of(scene)
    rows = new_rows_of(scene, training_set)
    if not len(rows):
        columns = [feature.name for feature in training_of(training_set).features]
        content = drawer.invitation(training_set.dataset, columns)
        return PanelReply({drawer.CONTENT: nodes(content)}, marks=[])
    first = request.ui.get(drawer.FIRST_ROW)
    if type(first) is not int or not 0 <= first < len(rows):
        first = 0
    run = range(len(rows))[first : first + drawer.PAGE_ROWS]
    written = written_rows_of(scene, training_set, rows)
    answers = answer_rows(training_set.fit(scene.model).model, rows, run)
    content = drawer.answers_content(scene.new_rows, training_set, rows, written, run, answers)
    if rows.could_fill and isinstance(scene.data, Tabular):
        changes = choose_again(scene.data, training_of(training_set), fill=True)
        content.append(drawer.offer_to_fill(changes))
    return PanelReply(
        {drawer.CONTENT: nodes(content)}, marks=_rings(training_set, rows, run, answers)
    )


def _rings(
    training_set: TrainingSet, rows: NewRows, run: range, answers: Sequence[RowAnswer]
) -> list[marks.Mark]:
    """The listed rows on the stage, each in the color of its answer."""
    drawn = []
    for i, answer in zip(run, answers, strict=True):
        if (value := answer.value) is not None:
            place = training_set.source.place_rows(rows.X[[i]], np.array([value]))
            ring = marks.dots(place, radius=8, width=2.5, fill=0.25)
            if training_set.source.classes:
                label = int(training_set.class_ids[int(value)])
                ring |= {"color": label, "shape": class_look(label, "")["shape"]}
            drawn.append(ring)
    return drawn


def _preview_second(request: SecondDraftRequest) -> dict[str, object]:
    seen = second_preview(request.scene, request.draft)
    return {
        "draft": seen.draft,
        "nodes": nodes(second_content(seen, request.scene)),
        "changes": use_second(seen.draft, request.scene) if seen.usable else None,
    }


ROUTES = [Route("second-table", SecondDraftRequest, _preview_second)]
PANELS = [Panel(drawer.PANEL, {drawer.CONTENT: "nodes"}, _predict)]
