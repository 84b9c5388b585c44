"""The short explanation below the stage."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from knn_core import VoteExplanation

from ...training.training_set import training_set_of
from ...ui.controls import bind, button
from ...ui.wording import number
from ..explained import explain_selection
from ..worked_example import WORKED_EXAMPLE

STEPS = {
    "Measure": "the distance from the new point to every training point.",
    "Sort": "the training points, nearest first.",
    "Keep": "the first k. They are the neighbors.",
    "Vote": "with their classes. The class with the most votes wins.",
}
TIES = (
    "A vote can be a tie, such as 2–2. Then the tied class with the closest neighbor wins. "
    "Distances can be equal too: if two points are equally far and only one can be a neighbor, "
    "the point that was added first is used."
)
WEIGHTS = (
    "With Weighted on, a neighbor at distance d gets 1/d votes instead of one, so a point twice "
    "as far counts half as much. A neighbor at distance 0 gets the whole vote."
)


def explainer() -> Component:
    steps = [html.Li([html.B(verb), f" {rest}"]) for verb, rest in STEPS.items()]
    example = WORKED_EXAMPLE.model_dump(exclude={"controls", "teaching"}) | {"ui.tool": "classify"}
    parts: dict[str, list[Component]] = {
        "Four steps": [html.Ol(steps)],
        "Ties": [html.P(TIES)],
        "Weights": [html.P(WEIGHTS)],
        "A worked example": [
            html.P(_example()),
            button("Load the example", "primary", set=example, command="toTop", control="data"),
        ],
    }
    return html.Section(
        [
            html.H2("How k-nearest neighbors works"),
            html.Div([html.Div([html.H3(title), *body]) for title, body in parts.items()]),
            html.P(
                [
                    html.A("Glossary", href="glossary"),
                    " · ",
                    html.A("Activities for teachers", href="activities"),
                    " · ",
                    html.A("Join a live room", href="join"),
                    " · Inspired by the KNN demo of d3ML. Free software, under the MIT licence.",
                ],
                className="hint",
            ),
        ],
        className="explainer",
        **bind(when="ui.page=playground&!ui.play"),
    )


def _example() -> str:
    scene = WORKED_EXAMPLE.model_copy(
        update={"model": replace(WORKED_EXAMPLE.model, weighted=True)}
    )
    explained = explain_selection(scene, training_set_of(scene))
    assert explained and isinstance(explained.explanation, VoteExplanation)
    blue, red = map(number, explained.explanation.tally)
    return (
        "With k = 4, Blue has neighbors at distances 2 and 500, and Red at 3 and 4. "
        "It is 2–2, and Blue wins because it has the closest neighbor. "
        f"Weighted, Red has 1/3 + 1/4 = {red} and Blue 1/2 + 1/500 = {blue}, so Red wins."
    )
