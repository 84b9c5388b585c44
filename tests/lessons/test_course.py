"""What must hold for every step of every lesson."""

import itertools
import json
import re

import pytest

from knn_playground.lessons import BY_SLUG, COURSE
from knn_playground.lessons.kit import Button, Choice, Look, Slider, Stops, Toggle
from knn_playground.lessons.kit.look import changed, value_at
from knn_playground.lessons.panels.charts import chart_frames, chart_parts
from knn_playground.lessons.panels.step import controls, goal, prose, steps
from knn_playground.state.documents import read_link, write_link
from knn_playground.state.errors import InputError

STEPS = [(lesson.slug, i + 1) for lesson in COURSE for i in range(len(lesson.steps))]
WITH_GOALS = [(slug, n) for slug, n in STEPS if BY_SLUG[slug].steps[n - 1].goal]
ODD_CLAIMS = [
    {"queries": [], "selected": None},
    {"queries": [{"x": 1e90, "y": -1e90}], "selected": {"query": 400}},
    {"model.k": 10**6},
    {"points": {"x": [], "y": [], "label": []}},
    {"points": {"x": [0], "y": [0], "label": [5]}},
    {"data": {"kind": "generated", "name": "wave", "size": 3}, "points": None},
]


def render(step):
    """Everything that the page is sent. A fact that is missing raises KeyError."""
    parts = prose, controls, goal, steps
    return [part(step.visit) for part in parts], chart_frames(step.charts, chart_parts(step.charts))


def extremes(control):
    match control:
        case Button():
            return [control.changes]
        case Slider():
            values = control.low, control.high
        case Stops():
            values = control.values[0], control.values[-1]
        case Choice():
            values = min(control.options), max(control.options)
        case Toggle():
            values = False, True
    return [{control.path: value} for value in values]


def test_lessons_have_three_to_six_steps_and_slugs_of_their_own():
    assert len(BY_SLUG) == len(COURSE)
    assert all(3 <= len(lesson.steps) <= 6 for lesson in COURSE)


@pytest.mark.parametrize(("slug", "number"), WITH_GOALS)
def test_a_goal_starts_unmet_and_its_solution_meets_it(opened, slug, number):
    step = opened(slug, number)
    assert not step.visit.met and not step.visit.hint
    assert step.solved().visit.met
    render(step.solved())


@pytest.mark.parametrize(("slug", "number"), STEPS)
def test_a_step_opens_settled_and_survives_a_link(opened, slug, number):
    step = opened(slug, number)
    assert step.visit.changes == {}
    assert step.charts or step.visit.step.layout == "stage"
    assert read_link(write_link(step.look.scene)).scene == step.look.scene


@pytest.mark.parametrize(("slug", "number"), STEPS)
def test_every_control_works_at_both_ends(opened, slug, number):
    render(opened(slug, number))
    for changes in itertools.chain(*map(extremes, BY_SLUG[slug].steps[number - 1].controls)):
        step = opened(slug, number, changes)
        render(step)
        assert not changes.keys() & step.visit.changes.keys()


@pytest.mark.parametrize(("slug", "number"), STEPS)
def test_knobs_are_held_to_their_controls_whatever_a_link_claims(opened, slug, number):
    step = BY_SLUG[slug].steps[number - 1]
    for claim in (10**30, -1e99, "many"):
        knobs = dict.fromkeys([*step.knobs, "stranger"], claim)
        scene = opened(slug, number, {"lesson.knobs": knobs}).look.scene
        assert scene.lesson.knobs.keys() == step.knobs.keys()
        for control in step.controls:
            if not isinstance(control, Button) and control.path.startswith("lesson."):
                value = value_at(scene, control.path)
                assert control.allowed(value) == value


@pytest.mark.parametrize(("slug", "number"), STEPS)
def test_an_odd_scene_is_shown_or_refused_in_a_sentence(opened, slug, number):
    for changes in ODD_CLAIMS:
        try:
            render(opened(slug, number, changes))
        except InputError as error:
            assert str(error).endswith(".")


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.slug)
def test_a_lessons_page_holds_its_steps_scenes(client, lesson):
    page = client.get(f"/lessons/{lesson.slug}?step=2").text
    start = json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', page)[1])
    assert start["lesson"]["steps"]["2"]["scene"] == lesson.opening(2).model_dump(mode="json")


@pytest.mark.parametrize("path", ["nothing", "the-vote/2"])
def test_other_addresses_are_not_found(client, path):
    assert client.get(f"/lessons/{path}").status_code == 404


def in_the_playground(slug, number):
    lesson = BY_SLUG[slug]
    return Look(changed(lesson.opening(number), lesson.steps[number - 1].playground))


def test_every_step_brings_points_to_the_playground():
    assert [step for step in STEPS if not len(in_the_playground(*step).workspace)] == []


def test_a_steps_threshold_goes_to_the_playground():
    model = in_the_playground("thresholds", 5).scene.model
    assert (model.positive, model.threshold) == ("Sick", 0.1)
