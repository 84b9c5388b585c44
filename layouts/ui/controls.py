"""Controls that name the part of the store they show. assets/modules/core/controls.mjs binds them.

A path such as "model.k" leads into the scene; "ui." leads to unsaved state, and "view." to the
server's last answer. A condition is `path`, `!path` or `path=a|b`, joined by "&".
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component
from pydantic_core import to_json

from .translation import verbatim

Changes = Mapping[str, object]  # new values by path


class Input(Component):
    """The native input in assets/components.js: dcc's sliders cannot be given a name."""

    _namespace = "knn_playground"
    _type = "Input"

    def __init__(self, id: str | None = None, **attributes: Any) -> None:
        self._prop_names = ["id", "attributes"]
        self._valid_wildcard_attributes = []
        props = {"attributes": attributes} | ({"id": id} if id else {})
        super().__init__(**props)  # type: ignore[no-untyped-call]


def bind(**bindings: object) -> dict[str, Any]:
    """Attributes for any element.

    field: the path that it edits.   set: changes that it makes.   command: one that it runs.
    when, enabled, pressed, expanded: conditions.   text: the path whose value it shows.
    control: the group with which a teacher can withhold it.
    """
    return {
        f"data-{name}": value if isinstance(value, str) else to_json(value).decode()
        for name, value in bindings.items()
        if value is not None
    }


def aria(**attributes: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in attributes.items()}


def button(text: Any, className: str = "", title: str = "", **bindings: object) -> Component:
    named: dict[str, Any] = {"title": title, **aria(label=title)} if title else {}
    attributes = named | _hidden_until_tested(bindings) | bind(**bindings)
    return html.Button(text, type="button", className=className, **attributes)


def _hidden_until_tested(bindings: Mapping[str, object]) -> dict[str, Any]:
    return {"hidden": True} if bindings.get("when") else {}


def checkbox(text: str, path: str | None, id: str | None = None, **bindings: object) -> Component:
    box = Input(id, type="checkbox", **bind(field=path, **bindings))
    return html.Label([box, html.Span(text)], className="check")


def slider(
    text: str, path: str, low: float, high: float, step: float = 1, **bindings: object
) -> Component:
    track = Input(type="range", min=low, max=high, step=step, **bind(field=path, **bindings))
    value = html.B(**aria(hidden="true"), **bind(text=path))
    return html.Label([html.Span(text), track, value], className="row slider")


def number_box(
    text: str,
    path: str,
    low: float | None = None,
    high: float | None = None,
    step: float | str = 1,
    **bindings: object,
) -> Component:
    box = Input(type="number", min=low, max=high, step=step, **bind(field=path, **bindings))
    return html.Label([html.Span(text), box], className="row")


def option(value: object, text: str, changes: Changes | None = None, **more: Any) -> Component:
    value_text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return html.Option(text, value=value_text, **bind(set=changes), **more)


def name_option(value: object, name: str, changes: Changes | None = None) -> Component:
    """An option that shows a user's own word, such as a column's name."""
    return verbatim(option(value, name, changes))


def select(text: str, path: str, options: Iterable[Component], **bindings: object) -> Component:
    menu = html.Select(list(options), **bind(field=path, **bindings))
    return html.Label([html.Span(text), menu], className="row")


def choices(text: str, path: str, options: Mapping[str, str]) -> Component:
    """A few values, all in view: {value: text}."""
    buttons = [
        button(name, set={path: value}, pressed=f"{path}={value}")
        for value, name in options.items()
    ]
    group = html.Div(buttons, className="segments", role="group", **aria(label=text))
    return html.Div([html.Span(text), group], className="row")


def group(*children: Any, className: str = "stack", **bindings: object) -> Component:
    """Things that show or hide together. With a condition, hidden until the page has tested it."""
    hidden = _hidden_until_tested(bindings)
    return html.Div(list(children), className=className, **hidden, **bind(**bindings))


def hint(text: Any) -> Component:
    return html.P(text, className="hint")


def request_id(name: str) -> str:
    return f"{name}-request"


def reply_id(name: str) -> str:
    return f"{name}-reply"


def panel(name: str, watch: Sequence[str], when: str, *children: Any) -> Component:
    """A part that a `Panel` fills, while `when` holds, whenever a watched path changes."""
    problem = f"ui.problems.{name}"
    return group(
        dcc.Store(id=request_id(name)),
        dcc.Store(id=reply_id(name)),
        html.P(className="problem", role="alert", **bind(text=problem, when=problem)),
        group(*children, when=f"!{problem}"),
        panel=name,
        watch=" ".join(watch),
        when=when,
    )
