"""The page that lists the built-in activities, and those that this browser has kept."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import button, group
from ...ui.tree import fixed_tree
from ..built_in.labs import LABS
from ..built_in.plans import PLANS, plan_title

INTRODUCTION = (
    "An activity is a few steps with your text and questions. Present it, run it live on the "
    "students' phones, or give it as homework. To change one, open it and press "
    "For teachers → Edit."
)


def shelf() -> Component:
    def section(title: str, links: dict[str, str]) -> Component:
        items = [html.Li(html.A(text, href=href, className="card")) for href, text in links.items()]
        return html.Section([html.H3(title), html.Ul(items)])

    actions = [
        button("Write a new one", "primary", command="newDraft"),
        html.A("Join a live room", href="join", className="button"),
    ]
    quizzes = {"quiz": "Ten questions on the vote", "quiz-2": "Scaling, k, regression, dimensions"}
    content = fixed_tree(
        "shelf",
        html.Header([html.H2("Activities for a class"), html.P(INTRODUCTION), html.Div(actions)]),
        html.Section([html.H3("Yours, in this browser"), html.Ul(id="own-activities")]),
        section("Lecture plans", {f"activities/{name}": plan_title(name) for name in PLANS}),
        section("Quizzes", quizzes),
        section("Labs", {f"activities/{lab.id}": lab.title for lab in LABS}),
    )
    return group(content, className="course", when="ui.page=activities")
