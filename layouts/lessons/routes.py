"""Fills the open step of a lesson, sending only the parts that changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from plotly.io.json import to_json_plotly
from pydantic import Field, ValidationError
from pydantic_core import to_jsonable_python

from ..runtime.cache import fingerprint
from ..runtime.routes import Panel, PanelReply, Route
from ..state.errors import InputError
from ..state.fields import JsonModel, Name
from ..state.requests import PanelRequest
from ..ui.translation import key_sentences
from ..ui.tree import nodes
from . import BY_SLUG
from .kit.look import ExperimentProgress, Look, changed
from .kit.visit import MET, Visit, visit
from .own_table import TurnRequest, carry_table
from .panels import frame, step
from .panels.charts import Parts, chart_frames, chart_parts, chart_shapes
from .panels.glossary import GLOSSARY, glossary_terms
from .panels.sheet import step_sheet


class StepMemo(JsonModel):
    sent: dict[Name, Name] = Field(default={}, max_length=50)  # fingerprints of what the page has
    gathered: dict[Name, int] = Field(default={}, max_length=50)


@dataclass(frozen=True)
class StepReply(PanelReply):
    """assets/modules/lessons/reply.mjs takes these even in mid-drag, while the step is open."""

    slug: str = ""
    step: int = 0
    hidden: bool = False  # only the step's question was sent
    headline: str | None = None
    reshaped: Mapping[str, Any] = field(default_factory=dict)
    solution: Mapping[str, Any] = field(default_factory=dict)
    ends: Mapping[str, float] = field(default_factory=dict)


def _visit(request: PanelRequest) -> tuple[Visit, ExperimentProgress]:
    place = request.scene.lesson
    if place is None or place.slug not in BY_SLUG:
        raise InputError("This scene is from a lesson that is not in this course.")
    progress = ExperimentProgress(_memo(request.memo).gathered)
    return visit(BY_SLUG[place.slug], request.scene, progress), progress


def _sheet(request: PanelRequest) -> dict[str, Any]:
    seen, progress = _visit(request)
    if progress.unfinished:
        return {"more": True, "memo": {"gathered": progress.now}}
    return step_sheet(seen, Look(changed(request.scene, seen.changes)))


def _answer(request: PanelRequest) -> PanelReply:
    seen, progress = _visit(request)
    changes = dict(seen.changes)
    if request.ui.get("gesture"):  # a stroke or a drag may only be passing through the goal
        changes.pop(MET, None)
    parts, sent = _changed_parts(seen, _memo(request.memo).sent)
    return StepReply(
        other_props=parts,
        marks=seen.shown.marks,
        memo={"sent": sent, "gathered": progress.now},
        more=progress.unfinished,
        slug=seen.lesson.slug,
        step=seen.number,
        hidden=seen.hidden,
        headline=seen.shown.headline,
        reshaped=changes,
        solution=to_jsonable_python(seen.solution),
        ends=seen.shown.ends,
    )


def _memo(claimed: object) -> StepMemo:
    try:
        return StepMemo.model_validate(claimed)
    except ValidationError:
        return StepMemo()


def _changed_parts(seen: Visit, sent: Mapping[str, str]) -> tuple[Parts, dict[str, str]]:
    """The parts that the page lacks, and the fingerprints of all.

    Sending a slider again would disturb it under the pointer.
    """
    charts = chart_parts(seen.shown.charts)
    parts: Parts = {
        frame.HEADING: {"children": step.heading(seen)},
        frame.PROSE: {"children": step.prose(seen)},
        frame.CONTROLS: {"children": step.controls(seen)},
        frame.GOAL: {"children": step.goal(seen)},
        frame.GOAL_ACTION: {"children": step.goal_action(seen)},
        frame.STEPS: {"children": step.steps(seen)},
    }
    prints = {name: fingerprint(to_json_plotly(part)) for name, part in (parts | charts).items()}
    prints[frame.CHARTS] = fingerprint(
        seen.lesson.slug, seen.number, chart_shapes(seen.shown.charts)
    )
    if prints[frame.CHARTS] == sent.get(frame.CHARTS):
        parts |= charts
    else:
        parts[frame.CHARTS] = {"children": chart_frames(seen.shown.charts, charts)}
    changed = {name: part for name, part in parts.items() if prints[name] != sent.get(name)}
    for part in changed.values():
        key_sentences(part.get("children"))
    return changed, prints


def _index(_request: PanelRequest) -> PanelReply:
    return PanelReply({frame.INDEX: frame.course_index()})


def _glossary(_request: PanelRequest) -> PanelReply:
    return PanelReply({GLOSSARY: nodes(glossary_terms())})


ROUTES: list[Route[Any]] = [
    Route("carry-table", TurnRequest, carry_table),
    Route("step-sheet", PanelRequest, _sheet, is_long=True),
]
PANELS = [
    Panel(frame.PANEL, {}, _answer),
    Panel(frame.INDEX, {frame.INDEX: "children"}, _index),
    Panel(GLOSSARY, {GLOSSARY: "nodes"}, _glossary),
]
