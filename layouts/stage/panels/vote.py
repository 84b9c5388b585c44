"""The two controls that are always in view, and the evidence for the selected point."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import Input, aria, bind, checkbox, group
from ...ui.translation import verbatim


def main_controls() -> Component:
    return html.Div(
        [
            group(
                html.Label([verbatim(html.I("k")), " nearest neighbors"], htmlFor="k"),
                Input("k-number", type="number", min=1, step=1, **aria(label="k, typed")),
                html.Div(Input("k", type="range", min=1, step=1), className="k-track"),
                className="k-control",
                control="k",
            ),
            group(
                checkbox("Weighted", "model.weighted", id="weighted"),
                html.Span("closer points count more", className="hint"),
                className="weighted-control",
                control="weighted",
            ),
        ],
        className="card main-controls",
    )


def evidence() -> Component:
    """Filled by assets/modules/stage/evidence.mjs."""
    return html.Section(
        [
            html.Ul(id="votes", **aria(label="Votes")),
            html.Ul(id="filled", className="hint", **aria(label="Filled values")),
            html.Table(id="neighbors", **aria(label="Neighbors, nearest first")),
            html.P(id="neighbors-footnote", className="hint"),
            html.Table(id="shares", **aria(label="Each feature's share of the distance")),
        ],
        id="evidence",
        className="card",
        tabIndex=0,
        hidden=True,
        **aria(label="Evidence"),
        **bind(when="view.evidence", control="evidence"),
    )
