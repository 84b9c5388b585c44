"""The preview of how a table was read."""

from collections.abc import Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...state.sources import File
from ...ui.controls import Changes, aria, button, checkbox, group, hint, name_option, option, select
from ...ui.translation import verbatim
from ...ui.wording import counted, listed
from ..options import ANSWERS, Answer, Guess, Option, abridged, answers_to, quoted
from ..preview import Preview
from ..reader.table import Table

PREVIEW_ROWS = 3  # at each end
PREVIEW_CELLS = 1_000
CELL_CHARACTERS = 40
TASKS = {"classify": "Classification", "regress": "Regression"}


def preview_content(preview: Preview) -> list[Component]:
    draft, table, selection = preview.draft, preview.table, preview.selection
    account = html.P(
        preview.problem or _account(preview),
        id="table-account",
        className="problem" if preview.problem else "",
        role="status",
    )
    reading = [hint(f"{_shape(table)}.")] if table else []
    answers = []
    if draft.file:
        reading = reading_section(_FILE, draft.file, table, draft.sheets, preview.guesses, _AFRESH)
        answers = answer_buttons(_FILE, preview.question)
    if table is None:
        return [*reading, account, *answers]
    return [
        *reading,
        group(*_choices(preview, table), className="fields"),
        account,
        *answers,
        *map(hint, selection.gap_notes() if selection else []),
        *fill_box(draft.fill_gaps or _has_gaps(preview, table)),
        *_ways_out(preview, table),
        _cells(preview, table),
    ]


def reading_section(
    path: str,
    file: File,
    table: Table | None,
    sheets: tuple[str, ...],
    guesses: Sequence[Guess] | None = None,
    changes: Changes | None = None,
) -> list[Component]:
    """How the file at `path` was read, with a button to reverse each guess.

    `guesses` replaces the table's own. `changes` are also made when the columns may change.
    """
    section = [group(*reading_options(path, sheets, changes), className="fields", key="reading")]
    lines = []
    if table:
        section.append(hint(f"{_shape(table)}: {table.reading.describe()}."))
        for guess in abridged(table.reading.guesses if guesses is None else guesses):
            undo = [_answer_button(path, guess.undo, changes)] if guess.undo else []
            if guess.column:
                place = table.columns.index(table.column(guess.column))
                undo = [button("Leave it out", set={f"ui.draft.ticks.{place}": False})]
            lines.append(html.Li([html.Span(guess.sentence), *undo]))
    for chosen in ANSWERS:
        if chosen.option not in _MENUS and getattr(file, chosen.option) == chosen.value:
            back = button("Undo", set={f"{path}.{chosen.option}": None})
            lines.append(html.Li([html.Span(f"Your choice: {chosen.action.lower()}."), back]))
    return [*section, html.Ul(lines, className="guesses")] if lines else section


def answer_buttons(path: str, question: Option | None) -> list[Component]:
    """The answers to an AmbiguousTableError with this `option`."""
    if question is None:
        return []
    buttons = [_answer_button(path, answer, None) for answer in answers_to(question)]
    return [group(*buttons, className="fields")]


def _answer_button(path: str, answer: Answer, changes: Changes | None) -> Component:
    also = changes if changes and answer.option in _MENUS else {}
    return button(answer.action, set={f"{path}.{answer.option}": answer.value, **also})


def fill_box(is_offered: bool) -> list[Component]:
    box = checkbox("Fill missing values from the nearest rows", "ui.draft.fill_gaps")
    return [box] if is_offered else []


def _has_gaps(preview: Preview, table: Table) -> bool:
    return any(preview.draft.ticks[i] and column.gaps for i, column in enumerate(table.columns))


def _shape(table: Table) -> str:
    return f"{counted(table.n_rows, 'row')} and {counted(len(table.columns), 'column')}"


def _ways_out(preview: Preview, table: Table) -> list[Component]:
    """A button for each ticked column that has a stray word, to leave that column out."""
    buttons = [
        button(f"Leave out {quoted(column.name)}", set={f"ui.draft.ticks.{i}": False})
        for i, column in enumerate(table.columns)
        if column.fault and preview.draft.ticks[i]
    ]
    return [group(*buttons, className="fields")] if buttons else []


_FILE = "ui.draft.file"
_MENUS = ("header", "decimal")
_AFRESH: Changes = {"ui.draft.target": None, "ui.draft.task": None, "ui.draft.ticks": {}}


def reading_options(
    path: str, sheets: tuple[str, ...], changes: Changes | None = None
) -> list[Component]:
    """For a file that could be read in more than one way."""
    menus: dict[str, tuple[str, dict[Any, str]]] = {
        "header": ("First row", {True: "Column names", False: "Data"}),
        "decimal": ("Decimals", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
    }
    if sheets:
        menus["sheet"] = "Sheet", {name: name for name in sheets}
    return [
        select(
            text,
            f"{path}.{name}",
            [option(None, "Automatic"), *(option(*pair) for pair in values.items())],
            set=changes,
        )
        for name, (text, values) in menus.items()
    ]


def _choices(preview: Preview, table: Table) -> list[Component]:
    # Ticks that the visitor has changed outlast a change of target; default ones are redone.
    afresh: dict[str, Any] = {"ui.draft.task": None}
    if preview.usual:
        afresh["ui.draft.ticks"] = {}
    names = [name_option(column.name, column.name) for column in table.columns]
    nothing = dict.fromkeys(range(len(table.columns)), False)
    return [
        select("Target", "ui.draft.target", names, set=afresh),
        select("Task", "ui.draft.task", [option(*task) for task in TASKS.items()]),
        group(
            button("Default features", set={"ui.draft.ticks": {}}),
            button("Select none", set={"ui.draft.ticks": nothing}),
            className="inline",
        ),
    ]


def _cells(preview: Preview, table: Table) -> Component:
    target, ticks = preview.draft.target, preview.draft.ticks
    looks = [
        "target" if column.name == target else "" if ticks[i] else "unused"
        for i, column in enumerate(table.columns)
    ]
    heads = [
        html.Th(
            [
                verbatim(
                    html.B(column.name, className="check")
                    if column.name == target
                    else checkbox(column.name, f"ui.draft.ticks.{i}")
                ),
                html.Small(preview.roles[i]),
            ],
            scope="col",
            className=looks[i],
        )
        for i, column in enumerate(table.columns)
    ]
    return _rows(table, heads, looks)


def rows_table(table: Table) -> Component:
    """The first and last rows, without tick boxes."""
    heads = [verbatim(html.Th(column.name, scope="col")) for column in table.columns]
    return _rows(table, heads, [""] * len(heads))


def _rows(table: Table, heads: Sequence[Component], looks: list[str]) -> Component:
    def row(index: int) -> Component:
        cells = zip(table.cells(index), looks, strict=True)
        shown = [html.Td(cell[:CELL_CHARACTERS] or "–", className=look) for cell, look in cells]
        return html.Tr([html.Td(f"{index + 1:,}", className="row-number"), *shown])

    each_end = max(1, min(PREVIEW_ROWS, PREVIEW_CELLS // (2 * len(heads))))
    count = table.n_rows
    if count <= 2 * each_end + 1:
        bodies = [range(count)]
    else:
        bodies = [range(each_end), range(count - each_end, count)]
    head = html.Thead(html.Tr([html.Td("Row", className="row-number"), *heads]))
    return html.Div(
        html.Table([head, *(verbatim(html.Tbody(list(map(row, body)))) for body in bodies)]),
        className="cells",
        tabIndex=0,
        role="group",
        **aria(label="The first and last rows"),
    )


def _account(preview: Preview) -> str:
    assert preview.selection
    dataset = preview.selection.dataset
    aim = dataset.target
    if classes := dataset.classes:
        named = listed(classes) if len(classes) <= 6 else f"{len(classes)} classes"
        aim += f" ({named})"
    rows, features = counted(len(dataset.y), "row"), counted(len(dataset.features), "feature")
    return f"{rows} in use, to predict {aim} from {features}."
