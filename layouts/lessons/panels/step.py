"""One step's words, controls, goal, and links to the other steps."""

import json
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...ui.controls import Input, aria, bind, button, checkbox, choices, option, select
from ...ui.translation import verbatim
from .. import COURSE
from ..kit import Button, Choice, Control, Menu, Slider, Stops, Toggle
from ..kit.visit import Visit
from .frame import address
from .markup import words


def heading(visit: Visit) -> list[Component]:
    place = f"{visit.lesson.title} · {visit.number} of {len(visit.lesson.steps)}"
    return [html.P(place, className="hint"), html.H2(visit.step.title)]


def prose(visit: Visit) -> list[Component]:
    step, facts = visit.step, visit.shown.facts
    paragraphs = [html.P(words(text, facts)) for text in step.text.split("\n\n")]
    return [*paragraphs, *([verbatim(html.Pre(html.Code(step.code)))] if step.code else [])]


def controls(visit: Visit) -> list[Component]:
    own = visit.step.controls
    fields = [_control(control) for control in own if not isinstance(control, Button)]
    buttons = [_control(control) for control in own if isinstance(control, Button)]
    return [*fields, *([html.Div(buttons, className="inline")] if buttons else [])]


def goal(visit: Visit) -> list[Component]:
    aim = visit.step.goal
    if aim is None:
        return []
    facts = visit.shown.facts
    if visit.met_now:
        label, text = "✓ Goal met. ", aim.done
    else:
        label, text = "✓ Goal met earlier: " if visit.met else "Try it: ", aim.text
    said = html.P([html.B(label), *words(text, facts)], className="met" if visit.met else "unmet")
    hint = [html.P(words(visit.hint, facts), className="near-miss")] if visit.hint else []
    return [said, *hint]


def goal_action(visit: Visit) -> list[Component]:
    return [button("Show me", "quiet", command="solveStep")] if visit.step.goal else []


def steps(visit: Visit) -> list[Component]:
    lesson = visit.lesson
    # A title can give the answer away.
    titles = ["" if visit.hidden else f": {step.title}" for step in lesson.steps]
    numbered = [
        html.Button(
            str(i),
            type="button",
            title=f"Step {i}{title}",
            className="quiet",
            **aria(label=f"Step {i}{title}"),
            **bind(command="openStep", step=i, pressed=f"lesson.step={i}"),
        )
        for i, title in enumerate(titles, 1)
    ]
    # The core path ends at the index, where the learner chooses how to go further.
    later = [each for each in COURSE[COURSE.index(lesson) + 1 :] if each.is_core == lesson.is_core]
    text, href = ("Next lesson", address(later[0])) if later else ("All lessons", "lessons")
    last = f"lesson.step={len(lesson.steps)}"
    return [
        button("Back", command="previousStep", enabled="!lesson.step=1"),
        html.Div(numbered),
        button("Next", "primary", command="nextStep", when=f"!{last}"),
        html.A(text, href=href, className="button primary", **bind(when=last)),
    ]


def _control(control: Control) -> Component:
    match control:
        case Button(text, changes, command):
            return button(text, set=changes or None, command=command)
        case Toggle(text, path):
            return checkbox(text, path)
        case Menu(text, path, options):
            return select(text, path, [option(*pair) for pair in options.items()])
        case Choice(text, path, options):
            return choices(text, path, options)
    return _slider(control)


def _slider(control: Slider | Stops) -> Component:
    """assets/modules/lessons/sliders.mjs binds it."""
    scale: dict[str, Any]
    if isinstance(control, Stops):
        scale = {"min": 0, "max": len(control.values) - 1, "step": 1}
        scale |= bind(stops=json.dumps(list(control.values)))
    else:
        scale = {"min": control.low, "max": control.high, "step": control.step}
    track = Input(type="range", **scale, **bind(slides=control.path, unit=control.unit))
    label = html.Label([html.Span(control.text), html.B(**aria(hidden="true")), track])
    play = [button("Play", command="playSlider")] if control.play else []
    return html.Div([label, *play], className="lesson-slider")
