"""Drawing digits, picking words, stepping through a search, and bringing a table to a lesson."""

from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

# A 7 with a crossbar, on the pad's square from 0 to 8.
SEVEN = [[(2, 7), (6, 7), (3.6, 1)], [(3, 4), (6.4, 4)]]
VOTERS = "#lesson-charts .gallery li:has-text('votes')"


class Finger:
    """Playwright's touchscreen can only tap, so this speaks to Chromium as its mouse would."""

    def __init__(self, visitor):
        self.session, self.at = visitor.context.new_cdp_session(visitor.page), None
        self.touching = False

    def _send(self, kind, points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def move(self, x, y):
        self.at = {"x": x, "y": y}
        if self.touching:
            self._send("touchMove", [self.at])

    def down(self):
        self.touching = True
        self._send("touchStart", [self.at])

    def up(self):
        self.touching = False
        self._send("touchEnd", [])


def follow(visitor, pointer, corners):
    """Put the pointer down at the first corner, and leave it down at the last."""
    pixels = [visitor.pixel(*corner) for corner in corners]
    pointer.move(*pixels[0])
    pointer.down()
    for start, end in pairwise(pixels):
        for x, y in np.linspace(start, end, 7)[1:]:
            pointer.move(x, y)


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_neighbors_appear_while_a_digit_is_drawn_on_a_slow_network(new_visitor, finger):
    phone = {"size": (390, 844), "has_touch": True, "is_mobile": True}
    visitor = new_visitor(**(phone if finger else {})).open("lessons/digits")
    page, pointer = visitor.page, Finger(visitor) if finger else visitor.page.mouse
    page.locator(".stage-column").evaluate("(stage) => stage.scrollIntoView()")
    pad = page.locator("#stage").bounding_box()
    visitor.throttle(150)
    expect(page.locator(VOTERS)).to_have_count(0)
    follow(visitor, pointer, SEVEN[0])
    expect(page.locator(VOTERS)).to_have_count(5)
    expect(page.locator(VOTERS).last).to_be_in_viewport(ratio=1)
    pointer.up()
    follow(visitor, pointer, SEVEN[1])
    pointer.up()
    assert visitor.settle().verdict == "That is a 7, with 5 of the 5 votes."
    assert page.locator("#stage").bounding_box() == pad
    for stroke, corners in zip(visitor.read("lesson.strokes"), SEVEN, strict=True):
        assert np.allclose([stroke[0], stroke[-1]], [corners[0], corners[-1]], atol=0.15)
    assert visitor.press("Clear").verdict == "Draw a digit, from 0 to 9."


def test_a_goal_is_not_kept_for_a_drag_that_only_passed_through_it(new_visitor):
    visitor = new_visitor().open("lessons/the-vote?step=3")
    page, track = visitor.page, visitor.page.locator(".k-track").bounding_box()
    page.mouse.move(track["x"] + 5, track["y"] + 15)
    page.mouse.down()
    for step in range(40):
        page.mouse.move(track["x"] + track["width"] * step / 40, track["y"] + 15)
        if visitor.settle().page.locator("#lesson-goal .met").count():
            break
    expect(page.locator("#lesson-goal .met")).to_be_visible()
    page.mouse.move(track["x"], track["y"] + 15)
    page.mouse.up()
    expect(visitor.settle().page.locator("#lesson-goal .unmet")).to_be_visible()
    assert visitor.set_k(4).read("lesson.met") is True


def test_a_digit_is_drawn_by_keyboard_and_the_digits_open_in_the_playground(new_visitor):
    visitor = new_visitor().open("lessons/digits")
    page = visitor.page
    for key in ["Enter", *["Shift+ArrowDown"] * 3, "Enter"]:
        page.locator("#stage").press(key)
    assert visitor.settle().verdict.startswith("That is a 1")
    page.get_by_text("Open in the playground").click()
    page.wait_for_url(f"{visitor.url}#*")
    assert visitor.settle().count("training") == 1797


def test_a_word_is_picked_on_the_map_or_from_the_menu(new_visitor):
    visitor = new_visitor().open("lessons/embeddings?step=2")
    visitor.throttle(150)
    assert visitor.choose("Word", "trumpet").verdict.startswith("“trumpet” is nearest to")
    row, points = visitor.read("selected.row"), visitor.read("points")
    visitor.choose("Word", "rain").click(points["x"][row], points["y"][row])
    assert visitor.verdict.startswith("“trumpet”")
    expect(visitor.page.get_by_role("combobox", name="Word")).to_have_value(str(row))


def test_a_search_follows_the_one_query_and_steps_both_ways(new_visitor):
    visitor = new_visitor().open("lessons/fast-search?step=2")
    visitor.throttle(150)
    ending = visitor.click(3, 3).click(-1, -1).verdict
    assert len(visitor.read("queries")) == 1 and ending.startswith("Done")
    assert visitor.press("Next move").verdict.startswith("Open a box of 120")
    assert visitor.press("Next move").verdict.startswith("Open a box of 60")
    assert visitor.press("Previous move", "Previous move").verdict == ending
    short = visitor.click(4, 4).press("Previous move", "Next move").read("lesson.knobs.move")
    assert visitor.click(-1, -1).verdict == ending and visitor.read("lesson.knobs.move") > short
    frame = visitor.state("frame")
    assert visitor.press("Zoom in", "Fit").state("frame") == frame


@pytest.mark.parametrize("path", ["", "lessons/dimensions?step=4"], ids=["playground", "lesson"])
def test_a_learners_table_comes_into_the_noise_steps_and_stays(new_visitor, tmp_path, path):
    file = tmp_path / "bolts.csv"
    rows = [f"{i % 9 + 9 * (i % 2)}.5,{i % 7}.25,{i % 5}.1,{'ab'[i % 2]}" for i in range(60)]
    file.write_text("\n".join(["length,width,mass,kind", *rows]))
    visitor = new_visitor().open(path)
    page, words = visitor.page, visitor.page.locator("#lesson-prose")
    if path:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Use my table…").click()
        chooser.value.set_files(file)
    else:
        page.set_input_files("#file", file)
    page.click("[data-command=openDraft]")
    if not path:
        page.click("[data-command=addNoise]")
    words.get_by_text("your table").wait_for()  # a new page, whose first scores take a while
    expect(words).to_contain_text("your table: 60 rows with 3 real features")
    expect(page.locator("#stage")).to_have_attribute("data-training", "60")
    visitor.settle().press("Show me")
    expect(page.locator("#lesson-goal")).to_contain_text("Goal met")
    visitor.press("Next").press("Next")
    assert visitor.count("training") == 60 and visitor.read("data.show") == "components"
    assert visitor.press("Use the penguins").count("training") == 342
