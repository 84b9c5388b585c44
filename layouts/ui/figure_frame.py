"""The frame around every chart. assets/modules/core/figures.mjs runs its buttons."""

from typing import Any

from dash import html
from dash.development.base_component import Component

from .controls import aria, bind, button


def figure_frame(*children: Component, className: str, **attributes: Any) -> Component:
    enlarge = html.Button(
        type="button",
        className="quiet enlarge",
        title="Enlarge",
        **aria(label="Enlarge"),
        **bind(command="enlargeFigure"),
    )
    tools = html.Div(
        [enlarge, *save_buttons(), button("Close", "close", command="enlargeFigure")],
        className="figure-tools",
    )
    return html.Figure([*children, tools], className=f"figure {className}", **attributes)


def save_buttons(text: str = "Save as {}", **bindings: str) -> list[Component]:
    """They save the figure whose frame they are in, or else the stage."""
    return [
        button(text.format(name.upper()), "", "", command="saveFigure", format=name, **bindings)
        for name in ("svg", "png")
    ]


def drawing(graph: Component, **label: str) -> Component:
    """The place of a graph, which the styles can magnify whole: its lines, text and margins."""
    return html.Div(html.Div(graph), className="drawing", role="img", **aria(**label))
