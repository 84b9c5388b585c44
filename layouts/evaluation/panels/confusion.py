"""The confusion matrix, and the lists of rows that lead from a score to a row's neighbors."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from ...ui.chips import chips_for, legend_order
from ...ui.controls import aria, bind, button, hint
from ...ui.translation import verbatim
from ..report import Confusion

ROWS = "scored-rows"
LISTED_ROWS = 200
ROOMY_CLASSES = 2


def cell_name(truth: int, predicted: int) -> str:
    return f"{truth}-{predicted}"


def confusion_table(confusion: Confusion, stage_classes: Sequence[str]) -> Component:
    names = confusion.classes
    order = legend_order(names, stage_classes)

    def head(name: str, scope: str) -> Component:
        return verbatim(html.Th([*chips_for(name, stage_classes), name], scope=scope, title=name))

    heads = [head(names[i], "col") for i in order]
    rows = [
        html.Tr(
            [
                head(names[truth], "row"),
                *(_cell(confusion, truth, predicted) for predicted in order),
                html.Td(_percent(confusion.recall[truth])),
            ]
        )
        for truth in order
    ]
    precisions = [html.Td(_percent(confusion.precision[i])) for i in order]
    return html.Table(
        [
            html.Caption("Rows: true class. Columns: prediction.", className="hint"),
            html.Thead(html.Tr([html.Td(), *heads, html.Th("Recall", scope="col")])),
            html.Tbody(rows),
            html.Tfoot(html.Tr([html.Th("Precision", scope="row"), *precisions, html.Td()])),
        ],
        id="confusion",
        className="tight" * (len(names) > ROOMY_CLASSES),
    )


def _cell(confusion: Confusion, truth: int, predicted: int) -> Component:
    count, name = int(confusion.counts[truth, predicted]), cell_name(truth, predicted)
    if not count:
        return html.Td("0", className="none")
    spoken = f"{count:,} {confusion.classes[truth]} predicted as {confusion.classes[predicted]}"
    choose = button(
        f"{count:,}",
        "right" if truth == predicted else "wrong",
        spoken,
        set={"ui.cell": name},
        unset={"ui.cell": None},
        pressed=f"ui.cell={name}",
        command="showRows",
    )
    return html.Td(choose)


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def row_list(title: str, rows: Sequence[int], total: int) -> list[Component]:
    shown = rows[:LISTED_ROWS]
    buttons = [
        html.Button(
            f"{row:,}",
            type="button",
            **aria(label=f"Row {row:,}"),
            **bind(set={"selected": {"tested": row}}, pressed=f"selected.tested={row}"),
            **bind(command="showStage"),
        )
        for row in shown
    ]
    part = f"the first {len(shown):,} " * (len(shown) < total)
    return [
        hint(f"{title}, {part}marked on the stage. Choose one to see its neighbors."),
        html.Div(buttons, className="row-list", role="group", **aria(label="Rows")),
    ]
