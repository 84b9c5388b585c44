"""A teacher shares, projects and embeds a scene, and students open it."""

import numpy as np
from playwright.sync_api import expect

from knn_playground.lessons import BY_SLUG
from knn_playground.state.documents import read_file, write_link
from knn_playground.state.scene import Scene
from tests.support.gestures import click_on, scan, type_keys


def link_to(**fields):
    return "#" + write_link(Scene.model_validate(fields))


def test_guess_first_hides_the_regions_without_waiting_for_the_network(new_visitor):
    visitor = new_visitor().open().click(1, 1).press("Present")
    assert type_keys(visitor, "r", "r").read("view.map.key")
    held = []
    visitor.page.route("**/api/view", lambda route: held.append(route))
    visitor.page.mouse.click(*visitor.pixel(-2, 0))
    expect(visitor.page.locator("#reveal")).to_have_text("Reveal")
    assert visitor.read("view.map") is None
    for route in held:
        route.continue_()
    visitor.page.unroute("**/api/view")
    assert visitor.press("Reveal").count("classified") == 2
    visitor.page.reload()  # the presenter's own address stays a scene
    assert visitor.settle().read("ui.play") is None


def test_a_scene_too_large_for_a_link_is_offered_as_a_file(new_visitor):
    x, y = np.random.RandomState(0).uniform(-5, 5, (2, 4000)).tolist()
    fields = {"points": {"x": x, "y": y, "label": [0, 1] * 2000}, "regions": "off"}
    visitor = new_visitor().open(link_to(**fields))
    visitor.press("Share")
    expect(visitor.page.locator(".drawer:visible")).to_contain_text("too large for a link")
    expect(visitor.page.get_by_role("button", name="Copy link")).to_be_hidden()
    with visitor.page.expect_download() as download:
        visitor.press("Save it as a file")
    saved = read_file(download.value.path().read_text())
    assert list(saved.points.x) == x


def test_a_clicker_works_the_presenter_view(new_visitor, public_url):
    visitor = new_visitor(public_url).open()
    page = visitor.page
    size = "parseFloat(getComputedStyle(verdict).fontSize)"
    usual = page.evaluate(size)
    visitor.click(0.3, 0.2).press("Present").click(0.3, 1)
    page.wait_for_function("() => document.fullscreenElement")
    assert page.evaluate(size) >= 32 > usual
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert type_keys(visitor, "PageDown", "ArrowRight", "ArrowUp", "PageUp").read("model.k") == 7
    assert type_keys(visitor, "r").count("classified") == 0
    assert type_keys(visitor, "PageDown").count("classified") == 2
    assert scan(type_keys(visitor, "q").page.screenshot()).startswith(visitor.url)
    type_keys(visitor, "q", "Escape")
    expect(page.locator(".masthead")).to_be_visible()
    assert type_keys(visitor, "w").read("model.weighted") is False


def test_a_lesson_step_is_presented_and_shared(new_visitor, public_url):
    teacher = new_visitor(public_url).open("lessons/the-vote").press("Present")
    assert type_keys(click_on(teacher, 2), "PageUp").read("lesson.step") == 2
    plain = scan(type_keys(teacher, "q").page.screenshot())
    assert plain == f"{teacher.url}lessons/the-vote?step=2"
    type_keys(teacher, "q", "Escape").click(5, 3).press("Share")
    student = new_visitor(scan(teacher.page.screenshot())).open()
    assert Scene(**student.state("scene")) == Scene(**teacher.state("scene"))
    assert (student.read("lesson.step"), len(student.read("queries"))) == (2, 2)


def test_a_presenter_hides_a_steps_findings_and_meets_its_goal_by_key(new_visitor):
    visitor = new_visitor().open("lessons/choosing-k?step=3").press("Present")
    chart, finding = visitor.page.locator("#lesson-charts figure"), visitor.verdict
    expect(chart).to_be_visible()
    assert type_keys(visitor, "r").verdict == "What do you expect?"
    expect(chart).to_be_hidden()
    assert type_keys(visitor, "PageDown").verdict == finding
    expect(chart).to_be_visible()
    type_keys(visitor, "s")
    expect(visitor.page.locator("#lesson-goal")).to_contain_text("Goal met")
    assert visitor.page.locator(".bench").evaluate("(e) => e.scrollHeight <= e.clientHeight")


def test_a_clicker_runs_on_into_the_next_lesson(new_visitor):
    last = len(BY_SLUG["the-vote"].steps)
    teacher = new_visitor().open(f"lessons/the-vote?step={last}").press("Present")
    assert click_on(teacher, 2).read("lesson.step") == 2
    assert teacher.read("lesson.slug") != "the-vote"


def test_the_snippet_fits_a_course_page(visitor, tmp_path):
    page = visitor.page
    answer = visitor.click(0.3, 0.2).press("Share").verdict
    course = tmp_path / "course.html"
    course.write_text(f'<div style="width: 700px">{visitor.read("ui.share.snippet")}</div>')
    page.goto(course.as_uri())
    embedded = page.frame_locator("iframe")
    expect(embedded.locator("#verdict")).to_have_text(answer)
    for part in ("#stage", "#k", "#weighted"):
        expect(embedded.locator(part)).to_be_in_viewport(ratio=1)
    expect(embedded.locator(".masthead")).to_be_hidden()
    embedded.locator("#stage").click(position={"x": 30, "y": 30})
    expect(embedded.locator("#stage")).to_have_attribute("data-classified", "2")
    with page.context.expect_page() as opened:
        embedded.get_by_role("link", name="Open in KNN Playground").click()
    expect(opened.value.locator("#stage")).to_have_attribute("data-classified", "2")
    expect(opened.value.locator(".masthead")).to_be_visible()
