"""The Data drawer's part for an open table: its columns, its picture and a typed query."""

from itertools import accumulate
from typing import Any

from dash import html
from dash.development.base_component import Component

from knn_core.bundled import TABLES

from ...runtime.cache import fingerprint
from ...runtime.routes import Panel, PanelReply
from ...state.requests import PanelRequest
from ...state.sources import Tabular
from ...tables.choice import Selection
from ...tables.preview import choose_again
from ...training.source import Source
from ...training.table_source import as_drawn, typical_row
from ...training.training_set import training_set_of
from ...ui.controls import (
    Input,
    aria,
    bind,
    button,
    choices,
    group,
    hint,
    name_option,
    number_box,
    option,
    panel,
    select,
)
from ...ui.translation import verbatim
from ...ui.tree import HtmlTree, nodes
from ...ui.wording import counted

PANEL = "table"
CONTENT = "table-content"
CLICKS = {"classify": "Adds a query", "move": "Selects a row"}
PICTURES = {"columns": "Two features", "components": "Principal components"}
_NUMBER_OR_PERCENT = r" *-?(\d{1,20}|\d{0,20}[.,]\d+)(e-\d+)? ?%? *"


def table_panel() -> Component:
    return panel(PANEL, ["data"], "ui.drawer=data&data.kind=table", HtmlTree(CONTENT))


def components_control() -> Component:
    """For the Model drawer."""
    path = "model.components"
    switch = [
        button("Features", set={path: 0}, pressed=f"!{path}"),
        button("Components", set={path: 2}, pressed=path),
    ]
    segments = html.Div(switch, className="segments", role="group", **aria(label="Measure along"))
    return group(
        html.Div([html.Span("Measure"), segments], className="row"),
        group(
            number_box("How many", path, 1, 1000),
            hint("Principal components, fitted after scaling and on training rows only."),
            when=path,
        ),
        when="data.kind=table",
    )


def table_content(data: Tabular, source: Source) -> list[Component]:
    selection = source.selection
    assert selection
    dataset = selection.dataset
    shape = f"{counted(len(dataset.y), 'row')}, {counted(len(dataset.features), 'feature')}"
    if dataset.gaps is not None:
        shape += f"; {dataset.gaps.any(axis=1).sum():,} with filled values"
    elif selection.could_fill:
        shape += f"; {selection.rows_skipped:,} skipped for missing values"
    about = None if data.file else TABLES[data.name]
    content = [
        group(
            html.P(
                [verbatim(html.B(selection.table.name)), html.Br(), shape], className="table-title"
            ),
            button("Columns…", set=choose_again(data, selection)),
            className="inline",
        ),
        group(*(_picture(data, dataset.features) if len(dataset.features) > 2 else [])),
        choices("A click", "ui.tool", CLICKS),
        _typed_query(selection),
    ]
    more = [button("Add noise columns…", command="addNoise")]
    if selection.could_fill:
        more.append(button("Fill missing values…", set=choose_again(data, selection, fill=True)))
    if drawn := as_drawn(source):
        # It copies the points that the stage shows, which can arrive later than this panel.
        copy: dict[str, Any] = {
            "set": {"data": drawn},
            "command": "copyPoints",
            "enabled": "ui.current",
        }
        more.insert(0, button("Copy as editable points", **copy))
    credit = [hint(f"{about.credit} ({about.licence})")] if about else []
    return [*content, group(*more, className="inline wraps"), group(*credit, className="credit")]


def _picture(data: Tabular, names: tuple[str, ...]) -> list[Component]:
    def menu(text: str, own: str, other: str) -> Component:
        # Choosing the other axis's feature swaps the two.
        swap = {getattr(data, other): {f"data.{other}": getattr(data, own)}}
        options = [name_option(i, name, swap.get(i)) for i, name in enumerate(names)]
        return select(text, f"data.{own}", options, command="newPicture")

    pictures = [option(*picture) for picture in PICTURES.items()]
    return [
        select("Show", "data.show", pictures, command="newPicture"),
        group(menu("x axis", "x", "y"), menu("y axis", "y", "x"), when="data.show=columns"),
    ]


def _may_be_percent(selection: Selection, name: str, typical: float) -> bool:
    """A workbook holds 12% as 0.12, without its sign."""
    table = selection.table
    return table.column(name).unit == "%" or (bool(table.reading.sheets) and abs(typical) <= 1)


def _typed_query(selection: Selection) -> Component:
    typical, fields = typical_row(selection).tolist(), []
    starts = accumulate((len(feature.encoded_names) for feature in selection.features), initial=0)
    for feature, start in zip(selection.features, starts, strict=False):
        field: Component
        if names := feature.categories:
            commonest = names[typical.index(1, start) - start]
            # A menu starts at its first option.
            ordered = sorted(names, key=lambda name: name != commonest)
            field = html.Select([name_option(name, name) for name in ordered])
        elif _may_be_percent(selection, feature.name, typical[start]):
            # A number box would drop the sign from 12%, and leave 12.
            usual = f"{typical[start]:.10g}".replace(".", selection.table.reading.decimal)
            field = Input(
                type="text", pattern=_NUMBER_OR_PERCENT, required=True, defaultValue=usual
            )
        else:
            usual = f"{typical[start]:.10g}"
            field = Input(
                type="number", step="any", min=-1e99, max=1e99, required=True, defaultValue=usual
            )
        fields.append(html.Label([verbatim(html.Span(feature.name, title=feature.name)), field]))
    form = html.Form(
        [html.Div(fields), html.Button("Add query", type="submit")],
        className="typed-row stack",
        key=fingerprint(selection.features, typical),  # another table's form starts afresh
        **aria(label="A query for all features"),
        **bind(command="typedQuery"),
    )
    return html.Details([html.Summary("Type a query"), form])


def _describe(request: PanelRequest) -> PanelReply:
    data = request.scene.data
    if not isinstance(data, Tabular):
        return PanelReply()
    content = table_content(data, training_set_of(request.scene).source)
    return PanelReply({CONTENT: nodes(content)})


PANELS = [Panel(PANEL, {CONTENT: "nodes"}, _describe)]
