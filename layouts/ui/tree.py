"""HTML that React draws in one go. Dash's renderer takes seconds over a thousand cells."""

from collections.abc import Iterable
from typing import Any

from dash.development.base_component import Component

from .controls import Input
from .translation import key_sentences


class HtmlTree(Component):
    """The component in assets/components.js. Fill its `nodes` with what `nodes` returns."""

    _namespace = "knn_playground"
    _type = "Tree"

    def __init__(self, id: str, **props: Any) -> None:
        self._prop_names = ["id", "nodes"]
        self._valid_wildcard_attributes = []
        super().__init__(id=id, **props)  # type: ignore[no-untyped-call]


def fixed_tree(id: str, *children: Component) -> Component:
    """For parts that no callback fills. As one component, they cost a first visit very little."""
    return HtmlTree(id, nodes=nodes(children))


def nodes(children: Iterable[Any]) -> list[Any]:
    """Each `dash.html` component or Input as [tag, attributes, *children]. Text stays text."""
    parts = list(children)
    key_sentences(parts)
    return list(map(_node, parts))


def _node(component: object) -> Any:
    if not isinstance(component, Component):
        return component
    written = component.to_plotly_json()
    props = written["props"]
    if "node" in props:  # a formula is a tree already
        return list(props["node"])
    if isinstance(component, Input):
        return ["input", props.pop("attributes") | props]
    children = props.pop("children", None)
    inside = children if isinstance(children, list) else [] if children is None else [children]
    return [written["type"].lower(), props, *map(_node, inside)]
