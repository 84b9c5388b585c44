"""Keeps the page right while a browser translates it."""

from typing import Any

from dash.development.base_component import Component

from ..runtime.cache import fingerprint


def verbatim(component: Component) -> Component:
    """Marks code, codes, links and users' own names, which must not be translated."""
    component._prop_names = [*component._prop_names, "translate"]  # dash.html lacks it
    component.translate = "no"  # type: ignore[attr-defined]
    return component


def key_sentences(children: Any) -> None:
    """Makes React draw a changed sentence anew, where it would edit the sentence's parts.

    A translator has replaced those parts. React would write to text that has left the page, and
    throw when it tries to remove it. An element that holds one string alone is safe as it is.
    """
    for place, child in enumerate(children if isinstance(children, list) else [children]):
        inside = getattr(child, "children", None)
        if isinstance(inside, list) and any(isinstance(part, str) for part in inside):
            child.key = fingerprint(place, repr(child))
        elif inside is not None:
            key_sentences(inside)
