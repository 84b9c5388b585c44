"""A step without its controls, for a handout or a saved figure. sharing/sheets.mjs lays it out."""

from typing import Any

from ...ui.tree import nodes
from ..captions import chart_caption, stage_caption
from ..kit import Chart, Table
from ..kit.look import Look
from ..kit.visit import Visit
from .charts import chart_content, chart_room
from .markup import words
from .step import prose

NARROW_COLUMNS = 5  # a table with more takes the page's whole width


def step_sheet(visit: Visit, look: Look) -> dict[str, Any]:
    step, shown = visit.step, visit.shown
    return {
        "title": step.title,
        "prose": nodes(prose(visit)),
        "goal": nodes(words(step.goal.text, shown.facts)) if step.goal else None,
        "scene": look.scene,
        "headline": shown.headline,
        "marks": shown.marks,
        "caption": stage_caption(visit, look),
        "charts": [
            _chart(chart) | {"caption": chart_caption(visit, look, chart)} for chart in shown.charts
        ],
    }


def _chart(chart: Chart) -> dict[str, Any]:
    content = chart_content(chart)
    return {
        "kind": type(chart).__name__.lower(),
        "wide": len(chart.columns) > NARROW_COLUMNS
        if isinstance(chart, Table)
        else getattr(chart, "wide", False),
        "title": chart.title,
        "note": chart.note,
        "height": chart_room(chart).get("--height"),
        "figure": content.get("figure"),
        "nodes": nodes([content["children"]]) if "children" in content else None,
    }
