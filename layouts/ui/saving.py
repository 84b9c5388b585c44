"""How far a download has come."""

from dash import html
from dash.development.base_component import Component

from .controls import bind, button, group


def saving_progress() -> Component:
    return group(
        html.Span(className="hint", role="status", **bind(text="ui.saving")),
        button("Cancel", command="stopDownload"),
        className="inline",
        when="ui.saving",
    )
