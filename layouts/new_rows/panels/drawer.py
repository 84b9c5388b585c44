"""The Predict drawer: rows that have no label, each with its answer."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from ...state.sources import File
from ...tables.dataset import Dataset
from ...tables.panels.opening import opener
from ...tables.panels.preview import CELL_CHARACTERS
from ...tables.panels.second_file import file_in_use
from ...training.training_set import TrainingSet
from ...ui.chips import chip
from ...ui.controls import Changes, aria, bind, button, group, hint, panel
from ...ui.saving import saving_progress
from ...ui.translation import verbatim
from ...ui.tree import HtmlTree
from ...ui.wording import counted, number
from ..labelling import NewRows, RowAnswer
from ..rows import Written

PANEL, CONTENT = "predict", "new-rows"
FIRST_ROW = "firstNewRow"
PAGE_ROWS = 25
LISTED_COLUMNS = 30


def predict_drawer() -> list[Component]:
    watched = ["data", "model", "concealed", "new_rows", f"ui.{FIRST_ROW}"]
    remove = button("Remove these rows", set={"new_rows": None, "selected": None}, when="new_rows")
    return [
        panel(PANEL, watched, "ui.drawer=predict&data.kind=table", HtmlTree(CONTENT)),
        saving_progress(),
        opener("new", "Open rows to label…", remove),
    ]


def invitation(training: Dataset, columns: Sequence[str]) -> list[Component]:
    named = ", ".join(columns[:8]) + ", …" * (len(columns) > 8)
    return [
        html.P(f"Predict {training.target} for rows that have none.", className="table-title"),
        hint(f"Open a file or paste rows with these columns: {named}."),
    ]


def answers_content(
    file: File | None,
    training_set: TrainingSet,
    rows: NewRows,
    written: Written,
    run: range,
    answers: Sequence[RowAnswer],
) -> list[Component]:
    """One page of the answers. Without a `file`, the rows are the training table's own."""
    training = training_set.dataset
    own = html.B(f"Rows where “{training.target}” is empty", className="table-title")
    heads = [
        "Row",
        f"Predicted {training.target[:CELL_CHARACTERS]}",
        *["Vote share"] * bool(training.classes),
        *["Filled"] * bool(rows.filled),
    ]
    lines = [
        _line(
            int(rows.numbers[i]),
            answer,
            _filled(rows, i) + cells[:LISTED_COLUMNS],
            training_set,
        )
        for i, answer, cells in zip(run, answers, written.cells(run), strict=True)
    ]
    names = [verbatim(html.Th(name, scope="col")) for name in written.names[:LISTED_COLUMNS]]
    head = html.Tr([*(html.Th(name, scope="col") for name in heads), *names])
    unlisted = len(written.names) - LISTED_COLUMNS
    more = f" The download has {unlisted:,} more columns." * (unlisted > 0)
    save = button("Download (CSV)", "primary", command="download", kind="labelled")
    return [
        group(file_in_use(file, "new") if file else own, save, className="inline new-rows-title"),
        html.Div(
            html.Table([html.Thead(head), html.Tbody(lines)]),
            className="cells answers",
            key=str(run.start),  # another page starts at its top
            tabIndex=0,
            role="group",
            **aria(label="Answers"),
        ),
        group(
            hint(f"{rows.describe()}. Choose a row to see its neighbors.{more}"),
            *_pager(run, len(rows)),
            className="inline wraps pager",
        ),
    ]


def offer_to_fill(changes: Changes) -> Component:
    why = hint("Rows with missing values can also be predicted.")
    return group(why, button("Fill missing values…", set=changes), className="inline wraps pager")


def _filled(rows: NewRows, position: int) -> list[str]:
    """The row's cell under Filled, if there is such a column."""
    names = rows.filled_in(position)
    text = ", ".join(names)
    short = text if len(text) <= CELL_CHARACTERS else counted(len(names), "column")
    return [short] if rows.filled else []


def _line(row: int, answer: RowAnswer, cells: list[str], training_set: TrainingSet) -> Component:
    training = training_set.dataset
    shown = [verbatim(html.Td(cell[:CELL_CHARACTERS] or "–")) for cell in cells]
    if answer.value is None:
        why = html.Td(answer.note, colSpan=2 if training.classes else 1, className="unanswered")
        return html.Tr([html.Td(f"{row:,}"), why, *shown])
    choose = html.Button(
        f"{row:,}",
        type="button",
        **aria(label=f"New row {row:,}"),
        **bind(set={"selected": {"new": row}}, pressed=f"selected.new={row}", command="showStage"),
    )
    if not training.classes:
        return html.Tr([html.Td(choose), html.Td(html.B(number(answer.value, 4))), *shown])
    share = f"{answer.share:.0%}" + f" ({answer.note.lower()})" * bool(answer.note)
    name = training.classes[int(answer.value)][:CELL_CHARACTERS]
    named = [chip(int(training_set.class_ids[int(answer.value)])), verbatim(html.B(name))]
    return html.Tr([html.Td(choose), html.Td(named), html.Td(share), *shown])


def _pager(run: range, count: int) -> list[Component]:
    if count <= PAGE_ROWS:
        return []

    def turn(text: str, name: str, first: int) -> Component:
        changes = bind(set={f"ui.{FIRST_ROW}": first})
        off = first == run.start or not 0 <= first < count
        return html.Button(text, type="button", disabled=off, **aria(label=name), **changes)

    return [
        group(
            turn("«", "First rows", 0),
            turn("‹", "Previous rows", run.start - PAGE_ROWS),
            html.Span(f"{run.start + 1:,}–{run.stop:,}", className="hint"),
            turn("›", "Next rows", run.start + PAGE_ROWS),
            turn("»", "Last rows", (count - 1) // PAGE_ROWS * PAGE_ROWS),
            className="inline",
        )
    ]
