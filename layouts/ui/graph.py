"""A Plotly graph whose colors can follow the page's theme."""

from typing import Any

from dash.development.base_component import Component


class Graph(Component):
    """A `dcc.Graph` in which a `color` may be a CSS variable. It is in assets/components.js."""

    _namespace = "knn_playground"
    _type = "Graph"

    def __init__(self, id: str, config: Any, figure: Any) -> None:
        self._prop_names = ["id", "config", "figure", "clickData"]
        self._valid_wildcard_attributes = []
        super().__init__(id=id, config=config, figure=figure)  # type: ignore[no-untyped-call]
