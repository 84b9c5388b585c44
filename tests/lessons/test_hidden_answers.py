"""While the answer is hidden, every step asks a question and sends nothing that answers it."""

import json

import pytest
from plotly.io.json import to_json_plotly

from knn_core import KNNClassifier, KNNRegressor
from knn_playground.lessons import BY_SLUG, COURSE, routes
from knn_playground.lessons.kit import Goal, changed
from knn_playground.state.requests import PanelRequest

STEPS = [(lesson.slug, i + 1) for lesson in COURSE for i in range(len(lesson.steps))]
HIDDEN = {"concealed": True, "teaching.guess_first": True}
SECRET = "Blue wins!"


def forbidden(*_, **__):
    raise AssertionError("The answer was worked out while it is hidden.")


@pytest.mark.parametrize(("slug", "number"), STEPS)
def test_nothing_of_the_answer_is_worked_out_or_sent(monkeypatch, slug, number):
    lesson = BY_SLUG[slug]
    goal = Goal(SECRET, forbidden, forbidden, SECRET, forbidden)
    for name, value in {"text": SECRET, "code": SECRET, "show": forbidden, "goal": goal}.items():
        monkeypatch.setitem(vars(lesson.steps[number - 1]), name, value)
    scene = changed(lesson.opening(number), HIDDEN)
    for model in (KNNClassifier, KNNRegressor):
        monkeypatch.setattr(model, "predict", forbidden)
        monkeypatch.setattr(model, "explain", forbidden)
    reply = routes._answer(PanelRequest(scene=scene))
    parts = reply.other_props
    sent = {name: json.loads(to_json_plotly(part))["children"] for name, part in parts.items()}
    assert SECRET not in str(sent)
    assert "Guess first" in str(sent["lesson-heading"])
    assert sent["lesson-goal"] == sent["lesson-solve"] == []
    assert (reply.solution, reply.reshaped) == ({}, {})


@pytest.mark.parametrize(("slug", "number"), STEPS)
def test_a_hidden_step_asks_the_room_about_something_that_it_can_see(opened, slug, number):
    step = opened(slug, number, HIDDEN)
    assert step.prose.endswith("?")
    if step.visit.step.layout == "charts":
        assert step.charts
    else:
        assert len(step.look.workspace) or step.shown.marks or step.look.strokes


@pytest.mark.parametrize(
    ("slug", "number", "other"),
    [
        ("the-vote", 4, {"queries": [{"x": 7, "y": 7}]}),
        ("boundaries", 5, {"lesson.knobs.B k": 69}),
        ("ties-and-weights", 2, {"model.weighted": True}),
        ("ties-and-weights", 3, {"queries": [{"x": 0, "y": 0}]}),
        ("choosing-k", 1, {"model.k": 1}),
        ("choosing-k", 4, {"lesson.knobs.unsealed": True}),
        ("scaling", 2, {"model.scale": "standard"}),
    ],
)
def test_scenes_with_different_answers_look_alike_while_hidden(opened, slug, number, other):
    def said(changes):
        step = opened(slug, number, changes)
        titles = [chart.title for chart in step.charts]
        return step.prose, step.goal, step.shown.headline, step.shown.marks, titles

    assert said({}) != said(other)
    assert said(HIDDEN) == said(HIDDEN | other)


def test_a_step_that_conceals_for_its_own_reasons_still_shows_its_work(opened):
    step = opened("the-vote", 1)
    assert step.look.scene.concealed and "1.8" in step.prose
