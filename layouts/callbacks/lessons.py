"""Fills the open step of a lesson, sending only the parts that changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dash import Dash, set_props
from plotly.io.json import to_json_plotly
from pydantic import Field, ValidationError
from pydantic_core import to_jsonable_python

from ..analysis.memory import fingerprint
from ..lessons import BY_SLUG
from ..lessons.kit.look import Progress
from ..lessons.kit.visit import MET, Visit, visit
from ..panels import lesson_step, lessons
from ..panels.lesson_charts import Parts, chart_frames, chart_parts, chart_shapes
from ..state.errors import InputError
from ..state.fields import Name, Part
from ..state.requests import PanelRequest
from .gated import Reply, add_panel


class Memo(Part):
    sent: dict[Name, Name] = Field(default={}, max_length=50)  # fingerprints of what the page has
    gathered: dict[Name, int] = Field(default={}, max_length=50)


@dataclass(frozen=True)
class StepReply(Reply):
    """assets/modules/lessons/reply.mjs takes these even in mid-drag, while the step is open."""

    step: int = 0
    hidden: bool = False  # only the step's question was sent
    headline: str | None = None
    reshaped: Mapping[str, Any] = field(default_factory=dict)
    solution: Mapping[str, Any] = field(default_factory=dict)
    ends: Mapping[str, float] = field(default_factory=dict)


def register(app: Dash) -> None:
    add_panel(app, lessons.PANEL, {}, _answer)
    index = Reply({lessons.INDEX: lessons.course_index()})
    add_panel(app, lessons.INDEX, {lessons.INDEX: "children"}, lambda _: index)


def _answer(request: PanelRequest) -> Reply:
    place = request.scene.lesson
    if place is None or place.slug not in BY_SLUG:
        raise InputError("This scene is from a lesson that is not in this course.")
    memo = _memo(request.memo)
    progress = Progress(memo.gathered)
    seen = visit(BY_SLUG[place.slug], request.scene, progress)
    changes = dict(seen.changes)
    if request.ui.get("gesture"):  # a stroke or a drag may only be passing through the goal
        changes.pop(MET, None)
    return StepReply(
        marks=seen.shown.marks,
        memo={"sent": _send(seen, memo.sent), "gathered": progress.now},
        more=progress.unfinished,
        step=seen.number,
        hidden=seen.hidden,
        headline=seen.shown.headline,
        reshaped=changes,
        solution=to_jsonable_python(seen.solution),
        ends=seen.shown.ends,
    )


def _memo(claimed: object) -> Memo:
    try:
        return Memo.model_validate(claimed)
    except ValidationError:
        return Memo()


def _send(seen: Visit, sent: Mapping[str, str]) -> dict[str, str]:
    """Dash remounts whatever it is sent, which would drop a slider from under the pointer."""
    charts = chart_parts(seen.shown.charts)
    parts: Parts = {
        lessons.HEADING: {"children": lesson_step.heading(seen)},
        lessons.PROSE: {"children": lesson_step.prose(seen)},
        lessons.CONTROLS: {"children": lesson_step.controls(seen)},
        lessons.GOAL: {"children": lesson_step.goal(seen)},
        lessons.GOAL_ACTION: {"children": lesson_step.goal_action(seen)},
        lessons.STEPS: {"children": lesson_step.steps(seen)},
    }
    prints = {name: fingerprint(to_json_plotly(part)) for name, part in (parts | charts).items()}
    prints[lessons.CHARTS] = fingerprint(seen.number, chart_shapes(seen.shown.charts))
    if prints[lessons.CHARTS] == sent.get(lessons.CHARTS):
        parts |= charts
    else:
        parts[lessons.CHARTS] = {"children": chart_frames(seen.shown.charts, charts)}
    for name, properties in parts.items():
        if prints[name] != sent.get(name):
            set_props(name, properties)
    return prints
