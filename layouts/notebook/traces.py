"""The stage's points and marks as Plotly traces."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..stage.explained import ExplainedAnswer
from ..stage.verdict import label_text
from ..training.training_set import TrainingSet
from ..ui.marks import Mark
from ..ui.theme import GREY, RAMP_COLORS, Ramp, class_color, class_marker, plain_text, with_opacity

INK = "#1b1f27"
MOST_FOR_SVG = 5_000  # points; past this, WebGL draws them

Trace = dict[str, Any]


def point_traces(training_set: TrainingSet, ramp: Ramp | None) -> list[Trace]:
    """One trace for each class, or one for a regression. Rows are counted from 0, as in Python."""
    source, many = training_set.source, len(training_set) > MOST_FOR_SVG
    size = float(np.clip(10 * (150 / len(training_set)) ** 0.3, 3, 10))
    outline = {"line": {"color": "white", "width": 0.8 * (not many)}}

    def trace(rows: Any, marker: dict[str, Any], name: str) -> Trace:
        x, y = training_set.coordinates[rows].T
        value = "" if source.classes or source.is_curve else ": %{marker.color}"
        return {
            "type": "scattergl" if many else "scatter",
            "mode": "markers",
            "x": x,
            "y": y,
            "name": plain_text(name),
            "marker": _sized(marker, size) | outline,
            "customdata": rows,
            "hovertemplate": f"Row %{{customdata}} at (%{{x}}, %{{y}}){value}",
        }

    if ramp is None:
        members = {i: np.flatnonzero(training_set.labels == i) for i in training_set.class_ids}
        return [trace(rows, class_marker(i), source.classes[i]) for i, rows in members.items()]
    scale = {
        "color": training_set.labels,
        "colorscale": [*RAMP_COLORS[::7]],
        "cmin": ramp.low,
        "cmax": ramp.high,
        "colorbar": {"title": {"text": plain_text(source.target)}, "outlinewidth": 0},
    }
    marker = {"color": GREY} if source.is_curve else scale
    return [trace(np.arange(len(training_set)), marker, source.target)]


def query_trace(explained: ExplainedAnswer, ramp: Ramp | None) -> Trace:
    if ramp is None:
        marker = class_marker(int(explained.label))
    else:
        marker = {"color": RAMP_COLORS[ramp.steps(np.array(explained.label))]}
    x, y = explained.place.tolist()
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [x],
        "y": [y],
        "name": plain_text(f"Query: {label_text(explained.training_set, explained.label)}"),
        "marker": _sized(marker, 17) | {"line": {"color": INK, "width": 2.5}},
        "hoverlabel": {"namelength": -1},
    }


def _sized(marker: dict[str, Any], size: float) -> dict[str, Any]:
    """At one size, Plotly's pointed shapes look smaller than its circle."""
    is_pointed = marker.get("symbol", "").startswith(("triangle", "star"))
    return marker | {"size": size * (1.35 if is_pointed else 1)}


def mark_traces(marks: Iterable[Mark]) -> list[Trace]:
    """For paths and rings, which are all that a vote draws."""
    return [_mark_trace(mark) for mark in marks]


def _mark_trace(mark: Mark) -> Trace:
    named = {"ink": INK, "muted": GREY}
    color = named.get(mark["color"]) or class_color(int(mark["color"]))
    line = {"color": with_opacity(color, mark["opacity"]), "width": mark["width"]}
    trace = {
        "type": "scatter",
        "x": mark["x"],
        "y": mark["y"],
        "showlegend": False,
        "hoverinfo": "skip",
    }
    if mark["type"] == "dots":
        ring = {"size": 2 * mark["radius"], "color": with_opacity(color, 0), "line": line}
        return trace | {"mode": "markers", "marker": ring}
    fill = (
        {"fill": "toself", "fillcolor": with_opacity(color, mark["fill"])} if mark["fill"] else {}
    )
    dash = {"dash": "dot" if mark["dashed"] else "solid"}
    return trace | fill | {"mode": "lines", "line": line | dash}
