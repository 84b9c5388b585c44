"""A step's charts, tables and galleries."""

from collections.abc import Sequence
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...ui.chips import chip
from ...ui.controls import bind
from ...ui.figure_frame import drawing, figure_frame
from ...ui.graph import Graph
from ...ui.theme import GRAPH_CONFIG
from ..kit import Bars, Chart, Gallery, Map, Picture, Plot, Table
from .pictures import picture_url
from .plots import map_figure, plot_figure

Parts = dict[str, dict[str, Any]]  # properties by id
BAR_PIXELS = 28


def chart_parts(charts: Sequence[Chart]) -> Parts:
    """What can change while the charts stay mounted."""
    parts: Parts = {}
    for i, chart in enumerate(charts):
        parts[f"chart-{i}-title"] = {"children": chart.title}
        parts[f"chart-{i}-note"] = {"children": chart.note}
        parts[f"chart-{i}"] = chart_content(chart)
    return parts


def chart_frames(charts: Sequence[Chart], parts: Parts) -> list[Component]:
    frames: list[Component] = []
    for i, chart in enumerate(charts):
        name = f"chart-{i}"
        body: Component
        if isinstance(chart, Plot | Map):
            config = GRAPH_CONFIG | {"staticPlot": True}
            body = drawing(Graph(name, config, **parts[name]), labelledby=f"{name}-title")
        else:
            body = html.Div(id=name, **parts[name])
        title = html.Figcaption(chart.title, id=f"{name}-title")
        note = html.P(chart.note, id=f"{name}-note", className="hint")
        kind = type(chart).__name__.lower()
        kind += " curves" if isinstance(chart, Plot) and not chart_room(chart) else ""
        kind += " wide" if isinstance(chart, Plot | Gallery) and chart.wide else ""
        frames.append(figure_frame(title, body, note, className=kind, style=chart_room(chart)))
    return frames


def chart_shapes(charts: Sequence[Chart]) -> list[object]:
    """What cannot change unless the frames are mounted again."""
    return [(type(chart), chart_room(chart)) for chart in charts]


def chart_room(chart: Chart) -> dict[str, str]:
    """A map has a shape of its own, and a few bars need no more height than this."""
    if isinstance(chart, Map):
        (left, right), (bottom, top) = chart.box.x, chart.box.y
        return {"--aspect": f"{(right - left) / (top - bottom):.2f}"}
    bars = [b for b in chart.layers if isinstance(b, Bars)] if isinstance(chart, Plot) else []
    if not bars or not isinstance(chart, Plot):
        return {}
    count = sum(len(each.labels) for each in bars)
    extras = 8 + 42 * bool(chart.x)
    return {"--height": f"calc({count * BAR_PIXELS + extras}px * var(--magnify))", "flex": "none"}


def chart_content(chart: Chart) -> dict[str, Any]:
    match chart:
        case Plot():
            return {"figure": plot_figure(chart)}
        case Map():
            return {"figure": map_figure(chart)}
        case Table():
            return {"children": _table(chart)}
    return {"children": _gallery(chart)}


def _table(table: Table) -> Component:
    rows = []
    for i, (first, *rest) in enumerate(table.rows):
        class_id = table.classes[i] if table.classes else None
        cells = [
            html.Td(first if class_id is None else [chip(class_id), first]),
            *map(html.Td, rest),
        ]
        look = "marked" if i in table.marked else "faded" if i in table.faded else ""
        rows.append(html.Tr(cells, className=look))
    head = html.Tr([html.Th(name, scope="col") for name in table.columns])
    return html.Table([html.Thead(head), html.Tbody(rows)])


def _gallery(gallery: Gallery) -> Component:
    columns = {"gridTemplateColumns": f"repeat({gallery.columns}, minmax(0, 1fr))"}
    return html.Ul([html.Li(_picture(picture)) for picture in gallery.pictures], style=columns)


def _picture(picture: Picture) -> Component:
    inside = [html.Img(src=picture_url(picture.ink), alt=picture.alt), html.Span(picture.caption)]
    look = "picture marked" if picture.marked else "picture"
    if picture.changes:
        return html.Button(inside, type="button", className=look, **bind(set=picture.changes))
    return html.Div(inside, className=look)
