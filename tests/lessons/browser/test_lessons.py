"""The course in a browser: every step, the way between steps, and the controls."""

import pytest
from playwright.sync_api import expect

from knn_playground.lessons import COURSE
from knn_playground.lessons.kit import changed
from knn_playground.state.documents import write_link

PICTURE = """() => [...document.querySelectorAll("#stage canvas")].map((c) => c.toDataURL())"""
# How far the page, or a chart within it, runs past the window.
OVERFLOW = """() => Math.max(
  document.documentElement.scrollHeight - innerHeight,
  ...[...document.querySelectorAll("#lesson-charts figure")].map(
    (figure) => figure.getBoundingClientRect().bottom - innerHeight),
)"""


def picture(visitor):
    visitor.settle().page.wait_for_timeout(100)
    words = visitor.page.inner_text(".bench .lesson-words"), visitor.verdict
    return words, visitor.page.inner_text("#lesson-charts"), visitor.page.evaluate(PICTURE)


def slider(visitor):
    return visitor.page.locator("#lesson-controls [type=range]").first


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.slug)
def test_every_step_shows_fits_the_screen_and_can_be_solved(new_visitor, lesson):
    visitor = new_visitor().open(f"lessons/{lesson.slug}")
    page = visitor.page
    for number, step in enumerate(lesson.steps, 1):
        if number > 1:
            page.click("[data-command=nextStep]")
        expect(page.locator("#lesson-heading h2")).to_have_text(step.title)
        visitor.settle()
        expect(page.locator(".drawing:not(:has(.main-svg))")).to_have_count(0)
        assert page.evaluate(OVERFLOW) <= 0, step.title
        if step.goal:
            stage = page.locator("#stage").bounding_box()
            page.click(".lesson-goal:has(.unmet) button")
            expect(page.locator("#lesson-goal")).to_contain_text("Goal met", timeout=20_000)
            assert page.evaluate(OVERFLOW) <= 0, step.title
            assert visitor.settle().page.locator("#stage").bounding_box() == stage, step.title
        assert not visitor.read("ui.problem") and not visitor.read("ui.problems.lesson")


def test_a_step_that_does_not_exist_opens_the_nearest(new_visitor):
    visitor = new_visitor()
    for asked, step in (("-3", 1), ("x", 1), ("9", 5)):
        assert visitor.open(f"lessons/the-vote?step={asked}").read("lesson.step") == step


def test_back_forward_reload_and_links_give_the_same_picture(new_visitor):
    visitor = new_visitor().open("lessons/the-vote")
    page, first = visitor.page, picture(visitor)
    visitor.throttle(50)
    second = picture(visitor.press("Next"))
    assert page.url.endswith("/lessons/the-vote?step=2")
    moved = picture(visitor.drag((2.5, 3), (5, 6)))
    page.wait_for_url("**#*")
    link = page.url
    third = picture(visitor.press("Next"))
    assert first != second != moved != third
    for go, expected in [
        (page.go_back, moved),
        (page.go_back, first),
        (page.go_forward, moved),
        (page.reload, moved),
        (page.go_forward, third),
        (lambda: page.goto(link), moved),
        (lambda: visitor.press("Start over"), second),
        (lambda: visitor.open("lessons/the-vote?step=2"), second),
    ]:
        go()
        expect(page.locator("#verdict")).to_have_text(expected[0][1])
        assert picture(visitor) == expected


def test_a_step_opens_in_the_playground_and_a_lessons_scene_finds_its_lesson(new_visitor):
    visitor = new_visitor().open(f"#{write_link(COURSE[0].opening(3))}")
    visitor.page.wait_for_url("**/lessons/the-vote?step=3#*")
    visitor.settle().set_k(5).page.get_by_text("Open in the playground").click()
    visitor.page.wait_for_url(f"{visitor.url}#*")
    assert visitor.settle().verdict == "Class 0 wins, 3 votes to 2."
    expect(visitor.page.get_by_role("button", name="Tools")).to_be_visible()


def test_a_slider_stays_under_the_pointer_while_the_step_changes_around_it(new_visitor):
    visitor = new_visitor().open("lessons/when-not-to")
    visitor.throttle(50)
    mouse, held, box = (
        visitor.page.mouse,
        slider(visitor).element_handle(),
        slider(visitor).bounding_box(),
    )
    middle, verdicts = box["y"] + box["height"] / 2, set()
    mouse.move(box["x"] + 5, middle)
    mouse.down()
    for share in (0.3, 0.6, 1):
        mouse.move(box["x"] + share * box["width"], middle, steps=4)
        verdicts.add(visitor.settle().verdict)
        assert held.bounding_box() == box
    mouse.up()
    assert len(verdicts) == 3
    assert sum(visitor.read("points.label")) == 20


def test_play_runs_through_the_folds(new_visitor):
    visitor = new_visitor().open("lessons/choosing-k?step=2")
    slider(visitor).fill("3")
    visitor.settle().press("Play")
    expect(visitor.page.locator("#lesson-goal")).to_contain_text("Goal met")
    expect(slider(visitor)).to_have_attribute("aria-valuetext", "5")
    expect(visitor.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_phone_goes_from_the_index_through_a_lesson_by_keyboard(new_visitor):
    visitor = new_visitor(size=(390, 844))
    page = visitor.page
    page.goto(f"{visitor.url}lessons")
    expect(page.locator("#course li")).to_have_count(len(COURSE))
    page.get_by_text("Start with the vote").press("Enter")
    page.locator("[data-command=nextStep]").focus()
    for step in COURSE[0].steps:
        expect(page.locator("#lesson-heading h2")).to_have_text(step.title)
        if step is not COURSE[0].steps[0]:
            expect(page.locator("#lesson-heading h2")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.keyboard.press("Enter")
    page.wait_for_url(f"**/lessons/{COURSE[1].slug}")


@pytest.mark.parametrize("path", ["metrics?step=2", "boundaries?step=5", "embeddings?step=5"])
def test_a_phone_shows_a_control_its_goal_and_its_effect_together(new_visitor, path):
    page = new_visitor(size=(390, 844)).open(f"lessons/{path}").page
    parts = page.locator(".lesson-controls, .lesson-goal, figure:is(.map, .table)")
    boxes = [part.bounding_box() for part in parts.all()]
    assert len(boxes) >= 4
    assert max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes) < 780


def test_a_link_to_a_step_that_is_gone_says_so_and_can_start_over(new_visitor):
    scene = changed(COURSE[0].opening(1), {"lesson.step": 9})
    visitor = new_visitor().open(f"lessons/the-vote#{write_link(scene)}")
    expect(visitor.page.get_by_text("This lesson has only 5 steps.")).to_be_visible()
    visitor.press("Start over")
    expect(visitor.page.locator("#lesson-heading h2")).to_have_text("Measure")
