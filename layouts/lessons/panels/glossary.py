"""The glossary's page: each term, its definition, and the first step that uses it."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import aria, group, panel
from ...ui.tree import HtmlTree
from .. import COURSE
from ..glossary import DEFINITIONS, anchor, marked_terms
from .frame import address

GLOSSARY = "glossary-terms"
OPEN = "ui.page=glossary"


def glossary_page() -> Component:
    """Filled when it is opened, so that no other page pays for drawing it."""
    terms = panel(GLOSSARY, ["ui.page"], OPEN, HtmlTree(GLOSSARY))
    return group(terms, className="glossary", when=OPEN)


def glossary_terms() -> list[Component]:
    terms, steps = sorted(DEFINITIONS, key=str.lower), _first_steps()
    firsts = {term[0].upper(): term for term in reversed(terms)}
    letters = [_link(letter, term) for letter, term in sorted(firsts.items())]
    entries = [
        html.Div(
            [html.Dt(_link(term, term)), html.Dd(DEFINITIONS[term]), html.Dd(steps[term])],
            id=anchor(term),
        )
        for term in terms
    ]
    return [
        html.H2("Glossary"),
        html.P("The terms that books and exams use. Each links to a lesson step that shows it."),
        html.Nav(letters, **aria(label="First letters")),
        html.Dl(entries),
    ]


def _link(text: str, term: str) -> Component:
    return html.A(text, href=f"glossary#{anchor(term)}")


def _first_steps() -> dict[str, Component]:
    links: dict[str, Component] = {}
    for lesson in COURSE:
        for number, step in enumerate(lesson.steps, 1):
            text, href = f"{lesson.title}, step {number}", f"{address(lesson)}?step={number}"
            for term in marked_terms(step.text):
                links.setdefault(term, html.A(text, href=href))
    return links
