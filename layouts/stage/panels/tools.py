"""The Tools drawer: what a click does."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import Input, aria, bind, button, checkbox, group, hint, number_box

EDITABLE = "view.data.editable"
# By the names in assets/modules/stage/tools.mjs: title, hint, and whether it needs editable points.
TOOLS = {
    "classify": ("Classify", "Click to add a point. You can then drag or select it.", False),
    "move": ("Move", "Drag any point. Select a training point to see its neighbors.", False),
    "pan": ("Pan", "Drag to move the view. Scroll or pinch to zoom.", False),
    "erase": ("Erase", "Click or drag over points.", False),
    "add": ("Add", "Click to add a training point.", True),
    "spray": ("Spray", "Drag to add many training points.", True),
    "relabel": ("Relabel", "Click or drag over points to change their label.", True),
}


def tools_drawer() -> list[Component]:
    buttons = [
        button(
            title,
            set={"ui.tool": tool},
            pressed=f"ui.tool={tool}",
            enabled=EDITABLE if edits else None,
        )
        for tool, (title, _, edits) in TOOLS.items()
    ]
    drawing = "ui.tool=" + "|".join(tool for tool, (_, _, edits) in TOOLS.items() if edits)
    return [
        html.Div(buttons, className="tool-grid", role="group", **aria(label="Tool")),
        *(group(hint(text), when=f"ui.tool={tool}") for tool, (_, text, _) in TOOLS.items()),
        group(
            html.Div(id="brushes", className="tool-grid", role="group", **aria(label="Class")),
            group(number_box("Value", "ui.target", -1e15, 1e15, "any"), when="view.data.surface"),
            when=drawing,
        ),
        group(
            _typed_query(),
            checkbox("Clicked points join the training set", "join", command="join"),
            when=EDITABLE,
        ),
        group(
            button("Clear clicks", set={"queries": [], "selected": None}, enabled="queries.length"),
            button("Clear all points", command="clearPoints", enabled=EDITABLE),
            className="inline",
        ),
    ]


def _typed_query() -> Component:
    def coordinate(axis: int, **bindings: str) -> Component:
        box = Input(
            type="number", step="any", min=-1e15, max=1e15, required=True, **bind(**bindings)
        )
        return html.Label([html.Span(**bind(text=f"view.data.names.{axis}")), box])

    return html.Form(
        [
            coordinate(0),
            group(coordinate(1, enabled="!view.data.curve"), when="!view.data.curve"),
            html.Button("Add query", type="submit"),
        ],
        id="typed-query",
        className="typed",
        **aria(label="Type a query"),
        **bind(command="typedQuery"),
    )
