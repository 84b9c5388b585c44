"""A lesson's plots and maps as Plotly figures."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats

from ...stage.boundary import boundary_marks
from ...stage.map_image import layout_image
from ...stage.regions import Regions, find_regions
from ...state.requests import Frame
from ...ui.curve_labels import Curve, curve_labels, dot_sides, words_at_end
from ...ui.marks import Color
from ...ui.theme import (
    ACCENT,
    ACCENT_FILL,
    CLEAR,
    CONTRAST,
    GREY,
    INK,
    MUTED,
    TEXT_SIZE,
    Figure,
    axis,
    class_color,
    class_marker,
    class_sign,
    figure,
    plain_text,
    with_opacity,
)
from ..kit import Band, Bars, Dots, Histogram, Line, Map, Plot, Rule
from ..kit.charts import Layer

MAP_PIXELS = 560
SMALLEST_LOG = 1e-12
CROWDED = 200  # so many points would hide a small map's regions, so they are drawn smaller

COLORS = {"ink": INK, "muted": GREY, "accent": ACCENT, "contrast": CONTRAST}
FILLS = {INK: GREY, ACCENT: ACCENT_FILL, CONTRAST: "#e08a2a"}

Trace = dict[str, Any]


def plot_figure(plot: Plot) -> Figure:
    rules = [layer for layer in plot.layers if isinstance(layer, Rule)]
    traces = [_trace(layer) for layer in plot.layers if not isinstance(layer, Rule)]
    names, sides = _place_words(plot)
    for trace in traces:
        if trace.get("mode") == "markers+text":
            trace["textposition"] = [sides.pop(0) for _ in trace["text"]]
    x_axis, y_axis = _axis(plot, "x", plot.x, plot.x_range), _axis(plot, "y", plot.y, plot.y_range)
    if plot.x_ticks:
        x_axis |= {"tickvals": [*plot.x_ticks], "ticktext": [*plot.x_ticks.values()]}
    if any(isinstance(layer, Bars) for layer in plot.layers):
        y_axis |= {"type": "category", "autorange": "reversed", "ticksuffix": " "}
        y_axis |= {"showline": False, "ticks": ""}
        # A hidden axis would keep the margin that the last figure's had.
        x_axis |= {"visible": bool(plot.x), "automargin": bool(plot.x)}
    return figure(
        traces,
        xaxis=x_axis,
        yaxis=y_axis,
        shapes=[_rule(rule) for rule in rules],
        annotations=[_rule_text(rule, plot) for rule in rules if rule.text] + names,
        bargap=0.3,
        margin={"l": 8, "r": 18, "t": 6, "b": 4},
    )


def _place_words(plot: Plot) -> tuple[list[dict[str, Any]], list[str]]:
    """The curves' names, and a side for the words of each dot in turn."""

    def on_axis(name: str, values: ArrayLike) -> Floats:
        numbers = np.asarray(values, dtype=float)
        return np.log10(numbers.clip(SMALLEST_LOG)) if name in plot.log else numbers

    curves = [
        Curve(
            on_axis("x", layer.x),
            on_axis("y", layer.y),
            layer.name,
            MUTED if layer.color == "muted" else _color(layer.color),
            layer.remarks if isinstance(layer, Line) else {},
        )
        for layer in plot.layers
        if isinstance(layer, Line | Dots) and np.size(layer.x)
    ]
    if not curves:
        return [], []
    x = on_axis("x", plot.x_range) if plot.x_range else np.hstack([c.x for c in curves])
    y = on_axis("y", plot.y_range) if plot.y_range else np.hstack([c.y for c in curves])
    across, up = (x.min(), x.max()), (y.min(), y.max())
    for rule in (layer for layer in plot.layers if isinstance(layer, Rule)):
        if rule.y is not None:
            level = on_axis("y", [rule.y] * 2)
            curves.append(Curve(across, level))
            if rule.text:
                curves.append(words_at_end(rule.text, level[0], across, up, below=rule.below))
        elif rule.x is not None:
            curves.append(Curve(on_axis("x", [rule.x] * 2), up))
    written = [
        dot
        for dots in plot.layers
        if isinstance(dots, Dots) and dots.size
        for dot in zip(on_axis("x", dots.x), on_axis("y", dots.y), dots.texts, strict=False)
    ]
    return curve_labels(curves, across, up, written), dot_sides(curves, across, up, written)


def _regions(chart: Map) -> tuple[list[dict[str, Any]], list[Trace]]:
    """The image of the regions, and the line between them."""
    training_set, (left, right), (bottom, top) = chart.training_set, chart.box.x, chart.box.y
    height = round(MAP_PIXELS * (top - bottom) / (right - left))
    frame = Frame(x=chart.box.x, y=chart.box.y, width=MAP_PIXELS, height=height)
    if chart.answers is not None:
        regions = Regions((len(chart.answers), len(chart.answers.T)), chart.answers)
    elif chart.settings:
        fitted = training_set.fit(chart.settings)
        regions, _ = find_regions(training_set, fitted, frame, shaded=False, moving=False)
    else:
        return [], []
    lines = [
        {"type": "scatter", "mode": "lines", "x": mark["x"], "y": mark["y"], "showlegend": False}
        | {"line": {"color": INK, "width": mark["width"]}}
        for mark in boundary_marks(regions, frame)
    ]
    return [layout_image(regions, len(training_set.source.classes), None, frame)], lines


def map_figure(chart: Map) -> Figure:
    training_set = chart.training_set
    x, y = training_set.coordinates.T
    members = {
        class_id: training_set.labels == class_id for class_id in training_set.class_ids.tolist()
    }
    size = 8 if len(training_set) < CROWDED else 5
    classes = [
        Dots(x[rows], y[rows], color=class_id, size=size) for class_id, rows in members.items()
    ]
    bare = {"visible": False, "constrain": "domain"}
    images, boundary = _regions(chart)
    return figure(
        boundary + [_trace(dots) for dots in (*classes, *chart.dots)],
        images=images,
        xaxis=axis("", range=list(chart.box.x), **bare),
        yaxis=axis("", range=list(chart.box.y), scaleanchor="x", constraintoward="top", **bare),
        margin=dict.fromkeys("lrtb", 0),
    )


def _color(color: Color) -> str:
    return COLORS[color] if isinstance(color, str) else class_color(int(color))


def _listed(values: ArrayLike) -> list[float]:
    return list(np.asarray(values, dtype=float).ravel().tolist())


def _trace(layer: Layer) -> Trace:
    assert not isinstance(layer, Rule)
    if isinstance(layer, Bars):
        return _bars(layer)
    color = _color(layer.color)
    if isinstance(layer, Histogram):
        x, y = np.repeat(_listed(layer.edges), 2), np.pad(np.repeat(_listed(layer.heights), 2), 1)
        return _area(_listed(x), _listed(y), color, 0.75)
    if isinstance(layer, Band):
        along = _listed(layer.x)
        low, high = (
            _listed(np.broadcast_to(_listed(e), len(along))) for e in (layer.low, layer.high)
        )
        return _area(along + along[::-1], high + low[::-1], color, layer.opacity)
    placed = {"type": "scatter", "x": _listed(layer.x), "y": _listed(layer.y)}
    if isinstance(layer, Line):
        line = {"color": color, "dash": layer.dash, "width": layer.width}
        return placed | {"mode": "lines+markers" if layer.markers else "lines", "line": line}
    marker = {"color": color} if isinstance(layer.color, str) else class_marker(int(layer.color))
    return placed | {
        "mode": "text" if not layer.size else "markers+text" if layer.texts else "markers",
        "marker": marker | {"size": layer.size},
        "text": [plain_text(text) for text in layer.texts],
        "textposition": "top center" if layer.size else "middle center",
        "textfont": {"color": INK, "size": TEXT_SIZE, "weight": 600},
        "cliponaxis": False,
    }


def _area(x: list[float], y: list[float], color: str, opacity: float) -> Trace:
    fill = {"fill": "toself", "fillcolor": with_opacity(FILLS.get(color, color), opacity)}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": {"color": CLEAR}, **fill}


def _bars(bars: Bars) -> Trace:
    color = bars.color
    labels = [plain_text(label) for label in bars.labels]
    if not isinstance(color, str | int | float):
        labels = [
            label if isinstance(each, str) else f"{class_sign(int(each))} {label}"
            for label, each in zip(labels, color, strict=True)
        ]
    return {
        "type": "bar",
        "orientation": "h",
        "y": labels,
        "x": _listed(bars.values),
        "text": [plain_text(text) for text in bars.texts],
        "textposition": "outside",
        "textfont": {"color": INK, "size": TEXT_SIZE, "weight": 600},
        "constraintext": "none",
        "cliponaxis": False,
        "marker": {
            "color": _color(color)
            if isinstance(color, str | int | float)
            else [_color(each) for each in color]
        },
    }


def _axis(plot: Plot, name: str, title: str, ends: tuple[float, float] | None) -> dict[str, Any]:
    settings: dict[str, Any] = {"automargin": True, "nticks": 6}
    if name in plot.log:
        decades = math.log10(ends[1] / ends[0]) if ends else 3
        ticks = {"dtick": "D2", "minorloglabels": "complete"} if decades < 2.5 else {}
        settings |= {"type": "log", **ticks}
        settings |= {"dtick": 1} if 2.5 <= decades < 7 else {}
        settings |= {"tickformat": ",~f"} if ends and 1e-3 <= ends[0] < ends[1] < 1e7 else {}
    if name in plot.percent:
        settings["tickformat"] = "~%"
    if ends:
        settings["range"] = [math.log10(end) if name in plot.log else end for end in ends]
    return axis(title, **settings)


def _rule(rule: Rule) -> dict[str, Any]:
    along, across, at = ("x", "y", rule.y) if rule.x is None else ("y", "x", rule.x)
    ends = {f"{along}ref": "paper", f"{along}0": 0, f"{along}1": 1}
    line = {"color": GREY, "width": 1.5, "dash": "dot"}
    return {"type": "line", "line": line, f"{across}0": at, f"{across}1": at, **ends}


def _is_near_right_edge(x: float, plot: Plot) -> bool:
    drawn = [_listed(layer.x) for layer in plot.layers if isinstance(layer, Line | Dots | Band)]
    places = np.hstack([x, *(plot.x_range or drawn)])
    if "x" in plot.log:
        places = np.log10(places.clip(SMALLEST_LOG))
    return bool(places[0] > places.max() - np.ptp(places) / 5)


def _rule_text(rule: Rule, plot: Plot) -> dict[str, Any]:
    text = {"text": plain_text(rule.text), "showarrow": False, "font": {"color": MUTED}}
    if rule.x is not None:
        x = math.log10(rule.x) if "x" in plot.log else rule.x
        side = {"y": 0, "yanchor": "bottom"} if rule.below else {"y": 1, "yanchor": "top"}
        anchor = "right" if _is_near_right_edge(rule.x, plot) else "left"
        return text | {"x": x, "yref": "paper", "xanchor": anchor, "borderpad": 3, **side}
    y = math.log10(rule.y) if rule.y and "y" in plot.log else rule.y
    anchors = {"xanchor": "right", "yanchor": "top" if rule.below else "bottom"}
    return text | {"xref": "paper", "x": 1, "y": y, **anchors}
