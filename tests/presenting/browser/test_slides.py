"""A presented step is a slide, and a chart can fill the window."""

import json

from playwright.sync_api import expect

from tests.support.activities import EVERY_KIND, STEPS
from tests.support.calls import link_to
from tests.support.gestures import DOUBLE_PRESS, type_keys

# The size at which each piece of text is on the screen. A formula's indices are smaller by nature.
TEXT_SIZES = """() => [...document.querySelectorAll("body *:not(math *, .spoken)")]
  .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
  .filter((e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest("#js-plotly-tester"))
  .map((e) => {
    const { a, b } = e.getScreenCTM?.() ?? { a: 1, b: 0 };
    return [parseFloat(getComputedStyle(e).fontSize) * Math.hypot(a, b), e.textContent];
  })"""
FITS = "(e) => e.scrollHeight <= e.clientHeight + 1"


def small_text(page):
    sizes = page.evaluate(TEXT_SIZES)
    assert len(sizes) > 10
    return [text for size, text in sizes if size < 23.95]


def test_a_slide_shows_one_idea_in_large_text_and_no_editing_buttons(new_visitor):
    teacher = new_visitor(size=(1280, 720)).open("lessons/choosing-k?step=3").press("Present")
    page = teacher.page
    paragraphs, goal = page.locator("#lesson-prose > p"), page.locator("#lesson-goal")
    expect(page.locator("#lesson-charts .annotation-text")).to_have_text(
        ["Training", "overfits", "underfits", "Validation"]
    )
    for i in range(paragraphs.count()):
        expect(page.locator("#lesson-prose > p:visible")).to_have_text(
            [paragraphs.nth(i).text_content()]
        )
        expect(goal).to_be_hidden()
        assert small_text(page) == []
        assert page.locator(".bench").evaluate(FITS)
        type_keys(teacher, "PageDown")
    expect(goal).to_be_visible()
    assert teacher.read("lesson.step") == 3
    wanted_later = page.get_by_text("Start over"), page.locator(".presenter-help")
    for part in wanted_later:
        expect(part).to_be_hidden()
    type_keys(teacher, "?")
    for part in wanted_later:
        expect(part).to_be_visible()
    # With its answer hidden the step has no chart, and the stage takes that room.
    assert type_keys(teacher, "?", "r").page.locator("#stage").bounding_box()["width"] > 600
    assert type_keys(teacher, "r").page.locator("#stage").bounding_box()["width"] < 480
    type_keys(teacher, *["PageDown"] * paragraphs.count())
    page.locator("[data-command=nextSlide]").evaluate(DOUBLE_PRESS)
    assert (teacher.settle().read("lesson.step"), teacher.read("concealed")) == (4, True)
    teacher.press("Keys and buttons", "Stop hiding")
    for path in ("lessons/the-vote?step=4", "quiz", ""):
        assert small_text(teacher.open(path).page) == []

    steps = [STEPS[kind] for kind in ("choice", "region", "class")]
    teacher.open(f"quiz#{link_to(json.dumps(EVERY_KIND | {'steps': steps}).encode())}")
    for question in ("Choose an answer.", "k = 5: find a place that will be Blue."):
        expect(page.locator("#activity-feedback")).to_be_hidden()
        assert type_keys(teacher, "r").verdict == question
        expect(page.locator("#activity-feedback")).to_contain_text("The answer")
        page.locator("[data-command=nextSlide]").evaluate(DOUBLE_PRESS)
        teacher.settle()
    assert type_keys(teacher, "r").verdict == "Blue, 4 votes to 1."

    type_keys(teacher.open("activities/lab-scaling"), "r", "?")
    assert page.locator(".caption").bounding_box()["height"] < 100
    assert type_keys(teacher.open("quiz-2"), "r").verdict not in page.inner_text("#activity-card")


def test_a_chart_fills_the_window_and_goes_on_following_the_scene(visitor):
    page = visitor.press("Evaluate").page
    figure, plot = page.locator(".error-chart"), page.locator("#error-chart .nsewdrag").first
    figure.get_by_role("button", name="Enlarge").click()
    assert figure.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    page.wait_for_function(
        "(e) => e.getBoundingClientRect().width > 1000", arg=plot.element_handle()
    )
    plot.hover()  # waits until the chart has its new size
    box = plot.bounding_box()
    tick = figure.evaluate(  # in one call, since Plotly replaces its ticks when it draws
        """(figure) => [...figure.querySelectorAll(".xtick text")]
          .find((tick) => tick.textContent === "30").getBoundingClientRect().toJSON()"""
    )
    page.mouse.click(tick["x"] + tick["width"] / 2, box["y"] + box["height"] * 0.7, delay=50)
    page.wait_for_function("() => document.getElementById('k-number').value !== '5'")
    assert visitor.settle().read("model.k") == 30
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Enlarge")).to_be_focused()
