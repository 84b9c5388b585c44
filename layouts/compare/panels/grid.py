"""The place of the small maps. assets/modules/compare/compare.mjs fills it."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import bind, button, group, hint
from ...ui.figure_frame import figure_frame


def comparison() -> Component:
    move = button(
        "Drag points",
        set={"ui.tool": "move"},
        unset={"ui.tool": "classify"},
        pressed="ui.tool=move",
        when="view.data.editable",
        control="tools",
    )
    problem = "ui.problems.compare"
    return group(
        group(hint("The answers are hidden: reveal them to compare models."), when="concealed"),
        group(
            html.P(className="problem", role="alert", **bind(text=problem, when=problem)),
            figure_frame(
                html.Figcaption("Four models on the same data"),
                html.Div(id="compared-gauge"),
                html.Div(id="compared"),
                className="compared",
            ),
            group(html.P(id="compared-note", className="hint"), move, className="inline"),
            when="!concealed",
        ),
        className="stack comparison",
        when="evaluation.view=compare",
    )
