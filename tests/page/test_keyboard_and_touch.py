"""The main job, a lesson and the quiz with no mouse: by keyboard alone, and by touch alone."""

import numpy as np
import pytest
from playwright.sync_api import expect

from knn_playground.state.documents import write_link
from knn_playground.state.scene import Scene
from tests.support.gestures import swipe, tab_to, type_keys


def test_the_main_job_by_keyboard(visitor):
    type_keys(tab_to(visitor, "#stage"), *["Shift+ArrowLeft"] * 4, "Enter")
    announced = visitor.page.get_by_role("status").filter(has_text="votes to")
    expect(announced).to_contain_text("Red")
    expect(visitor.page.locator(".spoken")).to_have_text(
        "{x}, {y}".format(**visitor.read("queries.0"))
    )
    type_keys(visitor, *["Shift+ArrowRight"] * 8, "Enter")
    expect(announced).to_contain_text("Blue")
    assert type_keys(visitor, "n").verdict.startswith("Red")
    assert type_keys(visitor, "Delete").count("classified") == 1
    type_keys(tab_to(type_keys(visitor, "n"), "#k"), "ArrowRight", "ArrowRight")
    type_keys(tab_to(visitor, "#weighted"), "Space")
    assert len(visitor.read("view.evidence.rows")) == 7 + 1
    assert "by weight" in visitor.verdict

    type_keys(tab_to(type_keys(tab_to(visitor, "Tools"), "Enter"), "Add"), "Enter")
    assert type_keys(tab_to(visitor, "#stage", "Shift+Tab"), "Enter").count("training") == 61
    assert type_keys(visitor, "Delete").count("training") == 60


def test_withheld_tools_are_withheld_from_keys(new_visitor):
    scene = Scene(controls=("k",), selected={"row": 3})
    visitor = new_visitor().open(f"#{write_link(scene)}")
    assert type_keys(tab_to(visitor, "#stage"), "Delete").count("training") == 60


def test_a_lesson_and_the_quiz_by_keyboard(new_visitor):
    visitor = new_visitor().open("lessons/the-vote")
    type_keys(tab_to(visitor, "Next"), "Enter")
    assert type_keys(visitor, "Enter").read("lesson.step") == 3

    type_keys(tab_to(visitor.open("quiz"), "Blue"), "Enter")
    expect(visitor.page.locator("#activity-feedback")).to_be_focused()
    type_keys(tab_to(visitor, "Next question"), "Enter")
    expect(visitor.page.get_by_role("heading", name="Question 2 of 10")).to_be_focused()
    assert [*type_keys(visitor, "Tab", "Space").read("ui.play.answers").values()] == [1, 0]


@pytest.fixture
def phone(new_visitor):
    return new_visitor(size=(390, 600), has_touch=True, is_mobile=True)


def tap(visitor, name):
    visitor.page.get_by_role("button", name=name, exact=True).first.tap()
    return visitor.settle()


def scrolls_over_the_stage(visitor):
    swipe(visitor, ((330, 380), (330, 200)))
    return visitor.page.wait_for_function("() => scrollY > 50")


def test_the_main_job_by_touch(phone):
    phone.open().page.touchscreen.tap(*phone.pixel(-3, 0))
    assert phone.settle().verdict.startswith("Red")
    assert swipe(phone, (phone.pixel(-3, 0), phone.pixel(2, 2))).verdict.startswith("Blue")
    before = np.ptp(phone.state("frame")["x"])
    swipe(phone, ((180, 300), (140, 300)), ((260, 300), (300, 300)))
    assert np.ptp(phone.state("frame")["x"]) == pytest.approx(before / 2, rel=0.05)
    assert phone.page.evaluate("visualViewport.scale") == 1
    assert scrolls_over_the_stage(phone)
    assert phone.count("classified") == 1


def test_a_lesson_and_the_quiz_by_touch(phone):
    assert tap(phone.open("lessons/the-vote"), "Next").read("lesson.step") == 2
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    assert scrolls_over_the_stage(phone.open("quiz"))
    tap(tap(phone, "Red"), "Next question")
    expect(phone.page.locator("#verdict")).to_be_in_viewport()
    assert phone.read("ui.play.at") == 1
