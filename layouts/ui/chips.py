"""A class's symbol, to stand beside its name. assets/modules/stage/glyphs.mjs has the outlines."""

from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component

from .theme import class_look


def chip(class_id: int) -> Component:
    look = class_look(class_id, "")
    style = {"background": look["color"], "clipPath": f"var(--shape-{look['shape']})"}
    return html.I(className="chip", style=style)


def legend_order(names: Sequence[str], classes: Sequence[str]) -> list[int]:
    """The positions of `names`, as the stage lists its `classes`. Any others come last."""
    places = {name: place for place, name in enumerate(classes)}
    return sorted(range(len(names)), key=lambda i: places.get(names[i], len(places)))


def chips_for(name: str, classes: Sequence[str]) -> list[Component]:
    """The chip of one of the stage's `classes`. A test file's own class has none."""
    return [chip(classes.index(name))] if name in classes else []
