"""The markup in a lesson's words: emphasis, code, links, glossary terms, formulas and facts."""

import re
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...ui.controls import aria, bind
from ...ui.translation import verbatim
from ..formulas import formula_pieces
from ..glossary import DEFINITIONS, TERM, anchor, marked_terms
from ..kit.charts import Facts

MARKUP = re.compile(
    r"(\$\$.+?\$\$|\$.+?\$|\[\[.+?\]\]|\*\*.+?\*\*|\*.+?\*|`.+?`|\[[^\]]+\]\([^)]+\))"
)
TAGS = {"**": html.B, "*": html.I, "`": html.Code}


class Formula(Component):
    """The component in assets/components.js. Dash has no MathML elements of its own."""

    _namespace = "knn_playground"
    _type = "Formula"

    def __init__(self, node: list[Any]) -> None:
        self._prop_names = ["node"]
        self._valid_wildcard_attributes = []
        super().__init__(node=node)  # type: ignore[no-untyped-call]


def words(template: str, facts: Facts) -> list[Any]:
    """A paragraph's children. Markup is read before the facts go in, so a fact is plain text."""
    pieces = [_piece(piece, facts) for piece in MARKUP.split(template) if piece]
    return [*pieces, *map(_definition, marked_terms(template))]


def _piece(piece: str, facts: Facts) -> Any:
    if not MARKUP.fullmatch(piece):
        return piece.format_map(facts)
    if piece.startswith("$"):
        return _formula(piece, facts)
    if term := TERM.fullmatch(piece):
        return _term(term["shown"], *marked_terms(piece))
    if sign := next((sign for sign in TAGS if piece.startswith(sign)), None):
        styled = TAGS[sign](piece.strip(sign).format_map(facts))
        return verbatim(styled) if sign == "`" else styled
    text, href = piece[1:-1].split("](")
    return html.A(text.format_map(facts), href=href)


def _formula(piece: str, facts: Facts) -> Component:
    rows = formula_pieces(piece.strip("$"), facts)
    if not piece.startswith("$$"):
        return Formula(["math", {"translate": "no"}, *rows])
    sides = [["math", {"displaystyle": "true"}, row] for row in rows]
    # The first break falls between the symbols and the numbers.
    lines = [["span", {}, *line] for line in (sides[:2], sides[2:]) if line]
    return Formula(["span", {"className": "formula", "translate": "no"}, *lines])


def _term(shown: str, term: str) -> Component:
    """A link, since a button cannot wrap over two lines. glossary.mjs opens it in place."""
    closed = aria(expanded="false") | bind(term=anchor(term), expanded=_is_open(term))
    return html.A(shown, href=f"glossary#{anchor(term)}", role="button", className="term", **closed)


def _definition(term: str) -> Component:
    link = html.A(term, href=f"glossary#{anchor(term)}")
    text: list[Any] = [link, f": {DEFINITIONS[term]}"]
    shown = bind(defines=anchor(term), when=_is_open(term))
    return html.Span(text, className="definition", hidden=True, **shown)


def _is_open(term: str) -> str:
    """The store keeps it, since a sentence is drawn anew when its numbers change."""
    return f"ui.defined.{anchor(term)}"
