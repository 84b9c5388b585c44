"""The stage, with the sentence above it and the legend below."""

from dash import dcc, html
from dash.development.base_component import Component

from ...ui.controls import aria, bind, button, group
from ...ui.figure_frame import save_buttons
from ...ui.theme import GRAPH_CONFIG
from ..verdict import INVITATION
from ..view import MARGINS, axes_figure

KEYS = (
    "Arrow keys move the cursor, in larger steps with Shift. Enter uses the tool there. N "
    "selects the next clicked point, and Delete removes it. Plus, minus and 0 zoom."
)


def stage(*beside: Component) -> Component:
    """`beside` are parts that can take a share of the stage's frame."""
    return html.Section(
        [_headline(), _canvas(*beside), _footer()],
        className="stage-column",
        **aria(label="Stage"),
    )


def _headline() -> Component:
    return html.Div(
        [
            html.P(INVITATION, id="verdict", role="status"),
            html.P(id="notes", role="status"),
        ],
        className="headline",
    )


def _canvas(*beside: Component) -> Component:
    inset = " ".join(f"calc({MARGINS[side]}px * var(--magnify))" for side in "trbl")
    return html.Div(
        [
            html.Div(
                dcc.Graph(
                    id="axes",
                    figure=axes_figure(),
                    config=GRAPH_CONFIG | {"staticPlot": True},
                    style={"height": "100%"},
                ),
                className="axes",
                **aria(hidden="true"),
                **bind(when="view.data"),
            ),
            html.Div(
                id="stage",
                disable_n_clicks=True,  # counting them costs Dash 3 ms, just as the answer comes
                style={"inset": inset},
                tabIndex=0,
                role="application",
                **aria(label="Points and regions", describedby="stage-keys", busy="true"),
            ),
            html.P(KEYS, id="stage-keys"),
            button(
                html.Span(**bind(text="ui.outOfView")),
                "out-of-view",
                command="fit",
                when="ui.outOfView",
            ),
            html.Div(
                [
                    # A room says it in its own words.
                    group(className="toast", text="ui.failure", when="ui.failure&!ui.room.status"),
                    group(
                        html.Span(id="notice", **bind(text="ui.notice")),
                        button("×", "quiet", "Dismiss", set={"ui.notice": None}),
                        className="toast",
                        when="ui.notice",
                    ),
                ],
                className="toasts",
                role="alert",
            ),
            *beside,
        ],
        className="stage-frame",
    )


def _footer() -> Component:
    caption = bind(text="view.data.caption")
    return html.Div(
        [
            html.Ul(id="legend", **aria(label="Legend")),
            group(
                button("Undo", "quiet", command="undo", enabled="ui.canUndo"),
                button("Redo", "quiet", command="redo", enabled="ui.canRedo"),
                button("−", "quiet", "Zoom out", command="zoomOut"),
                button("+", "quiet", "Zoom in", command="zoomIn"),
                button("Fit", "quiet", command="fit"),
                className="view-buttons",
                when="ui.touched",
            ),
            html.Details(
                [html.Summary("Save"), html.Div(save_buttons())],
                className="save-menu",
                **bind(when="ui.page=lesson&!ui.presenting"),
            ),
            html.P(
                [
                    html.A(
                        target="_blank",
                        rel="noopener",
                        **caption,
                        **bind(href="view.data.link", when="view.data.link"),
                    ),
                    html.Span(**caption, **bind(when="!view.data.link")),
                    html.Span(
                        " Regions are drawn with less detail, for speed.",
                        **bind(when="view.map.coarse"),
                        hidden=True,
                    ),
                ],
                className="caption",
            ),
        ],
        className="stage-footer",
    )
