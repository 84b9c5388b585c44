"""The playground written the usual way, to measure against: `gunicorn benchmarks.baseline:server`.

Dash with its defaults, scikit-learn, and one callback. As in our page, a click draws no new map:
it patches the figure, with a model that is already fitted.
"""

import warnings
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go
from dash import Dash, Input, Output, Patch, State, ctx, dcc, html
from numpy.typing import NDArray
from sklearn.datasets import make_moons
from sklearn.neighbors import KNeighborsClassifier

POINTS = 200
CELLS = 100
COLORS = ("red", "blue")

X, y = make_moons(POINTS, noise=0.3, random_state=0)
XS, YS = np.linspace(X.min(axis=0) - 0.5, X.max(axis=0) + 0.5, CELLS).T

# In threads, scikit-learn warns about its own code. Printing that would slow this app unfairly.
warnings.showwarning = lambda *_, **__: None

app = Dash(__name__)
server = app.server
app.layout = html.Div(
    [
        dcc.Graph(id="graph", style={"width": "900px", "height": "600px"}),
        dcc.Slider(id="k", min=1, max=POINTS, step=1, value=5, marks=None, updatemode="drag"),
        dcc.Checklist(id="weighted", options=["Weighted"], value=[]),
        html.P(id="verdict"),
        dcc.Store(id="queries", data=[]),
    ]
)


@app.callback(
    Output("graph", "figure"),
    Output("verdict", "children"),
    Output("queries", "data"),
    Input("graph", "clickData"),
    Input("k", "value"),
    Input("weighted", "value"),
    State("queries", "data"),
)
def update(
    click: dict[str, Any] | None, k: int, weighted: list[str], queries: list[list[float]]
) -> tuple[go.Figure | Patch, str, list[list[float]]]:
    model, is_click = _fitted(k, bool(weighted)), click and ctx.triggered_id == "graph"
    if click and is_click:
        queries = [*queries, [click["points"][0]["x"], click["points"][0]["y"]]]
    verdict, marks = f"Click anywhere. k = {k}", [go.Scatter(), go.Scatter()]
    if queries:
        labels = model.predict(queries)
        verdict = f"Point {len(queries)} is {COLORS[labels[-1]]}. k = {k}"
        marks = [_lines(model, queries[-1]), _dots(np.array(queries), labels, "star")]
    if is_click:
        patch = Patch()
        patch["data"][2], patch["data"][3] = marks
        return patch, verdict, queries
    figure = go.Figure([_regions(model), _dots(X, y, "circle"), *marks])
    return figure.update_layout(showlegend=False, uirevision="keep"), verdict, queries


@cache
def _fitted(k: int, weighted: bool) -> KNeighborsClassifier:
    return KNeighborsClassifier(k, weights="distance" if weighted else "uniform").fit(X, y)


def _regions(model: KNeighborsClassifier) -> go.Contour:
    cells = np.stack(np.meshgrid(XS, YS), axis=-1).reshape(-1, 2)
    labels = model.predict(cells).reshape(CELLS, CELLS)
    return go.Contour(x=XS, y=YS, z=labels, colorscale=COLORS, opacity=0.3, showscale=False)


def _dots(points: NDArray[np.float64], labels: NDArray[np.intp], symbol: str) -> go.Scatter:
    marker = {"color": labels, "colorscale": COLORS, "cmin": 0, "cmax": 1, "symbol": symbol}
    return go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker=marker)


def _lines(model: KNeighborsClassifier, query: list[float]) -> go.Scatter:
    neighbors = X[model.kneighbors([query], return_distance=False)[0]]
    path = np.array([end for neighbor in neighbors for end in (query, neighbor)])
    return go.Scatter(x=path[:, 0], y=path[:, 1], mode="lines", line_color="grey")
