"""Features together: seeded random use of the page, checked against the library at the end.

For longer walks, set KNN_WALKS (how many) and KNN_WALK_STEPS.
"""

import os
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from knn_core.generators import generate
from knn_playground.lessons import COURSE
from knn_playground.runtime import uploads
from knn_playground.state.scene import Scene
from knn_playground.training.models import make_model
from knn_playground.training.training_set import components_in_use, training_set_of

WALKS, STEPS = int(os.environ.get("KNN_WALKS", 2)), int(os.environ.get("KNN_WALK_STEPS", 60))
# These leave the page, take over the screen, or hide what the walk goes on to use.
AVOIDED = "^(?!.*(Present|Open|Download|Copy|PNG|CSV|Script|file|noise col|QR|Enlarge))"
PAINTED = """(spots) => {
  const pen = [...document.querySelectorAll("#stage canvas")].at(-1).getContext("2d");
  return spots.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)]);
}"""


def table_file():
    X, y = generate("mixture", 90, classes=3)
    rows = [f"{a};{b};{a * b:.1f};{'abc'[c]}" for (a, b), c in zip(X, y, strict=True)]
    return "\n".join(["u;v;w;kind", *rows]).encode()


class Walk:
    def __init__(self, visitor, seed):
        self.visitor, self.page, self.dice = visitor, visitor.page, random.Random(seed)

    def spot(self):
        stage = self.page.locator("#stage")
        stage.scroll_into_view_if_needed()
        box = stage.bounding_box()
        return [
            box[a] + box[b] * self.dice.uniform(0.1, 0.9)
            for a, b in (("x", "width"), ("y", "height"))
        ]

    def one_of(self, locator):
        count = locator.count()
        return locator.nth(self.dice.randrange(count)) if count else None

    def click(self):
        self.page.mouse.click(*self.spot())

    def drag(self):
        self.page.mouse.move(*self.spot())
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(), steps=4)
        self.page.mouse.up()

    def drawer(self):
        self.one_of(self.page.locator(".tabs button[aria-pressed=false]:visible")).click()

    def button(self):
        self.visitor.settle()
        buttons = self.page.locator(":is(.drawer, .view-buttons) button:visible:enabled")
        if button := self.one_of(buttons.filter(has_text=re.compile(AVOIDED))):
            button.click()
            self.close_dialog()

    def menu(self):
        self.visitor.settle()
        if menu := self.one_of(self.page.locator(".drawer select:visible")):
            option = self.one_of(menu.locator("option:enabled:not([hidden])"))
            menu.select_option(option.get_attribute("value"))

    def tick(self):
        self.visitor.settle()
        self.one_of(self.page.locator(".side [type=checkbox]:visible:enabled")).click()

    def k(self):
        self.page.fill("#k-number", str(self.dice.choice([1, 2, 4, 9, 40, 10_000])))

    def key(self):
        self.page.focus("#stage")
        self.page.keyboard.press(
            self.dice.choice(["Control+z", "Control+z", "Control+y", "n", "Delete", "Enter"])
        )

    def upload(self):
        self.page.set_input_files(
            "#file", {"name": "t.csv", "mimeType": "text/csv", "buffer": table_file()}
        )
        self.page.wait_for_selector("dialog[open]")
        self.close_dialog()

    def close_dialog(self):
        self.visitor.settle()
        if self.page.locator("#table-dialog[open]").count():
            self.page.click("[data-command=openDraft]")
        elif self.page.locator("dialog[open]").count():
            self.page.keyboard.press("Escape")
        self.page.wait_for_selector("dialog[open]", state="detached")

    def reload(self):
        self.visitor.settle().page.wait_for_timeout(100)
        before = Scene.model_validate(self.visitor.state("scene"))
        self.page.reload()
        assert Scene.model_validate(self.visitor.settle().state("scene")) == before

    def lesson(self):
        lesson = self.dice.choice(COURSE)
        self.visitor.open(f"lessons/{lesson.slug}?step={self.dice.randint(1, len(lesson.steps))}")
        if self.page.is_visible("#stage"):
            self.drag()
        with self.page.expect_navigation(url=lambda url: "/lessons" not in url):
            self.visitor.settle().page.click("[data-command=leaveLesson]")
        self.visitor.settle()


ODDS = {
    Walk.click: 8, Walk.drag: 4, Walk.drawer: 5, Walk.button: 9, Walk.menu: 6, Walk.tick: 3,
    Walk.k: 3, Walk.key: 4, Walk.upload: 1, Walk.reload: 1, Walk.lesson: 1,
}  # fmt: skip


def library_labels(scene):
    """From a fresh model. Points that joined the training set keep their label."""
    uploads.keep(table_file())
    training_set = training_set_of(scene)
    data = training_set.dataset
    if scene.join and not training_set.source.table:
        return [query.label for query in scene.queries]
    k, components = (
        min(scene.model.k, len(data.y)),
        components_in_use(scene.model, training_set.source.table),
    )
    model = make_model(
        replace(scene.model, k=k, components=components), regression=data.is_regression
    )
    predicted = model.fit(data.X, data.y).predict(
        [training_set.features_of(q) for q in scene.queries]
    )
    return (
        predicted.tolist()
        if data.is_regression
        else [training_set.source.classes.index(data.classes[i]) for i in predicted]
    )


@pytest.mark.parametrize("seed", range(WALKS))
def test_after_a_random_walk_the_page_shows_the_librarys_answers(new_visitor, seed):
    visitor = new_visitor(reduced_motion="reduce").open()
    visitor.throttle(20)
    walk = Walk(visitor, seed)
    for action in walk.dice.choices(list(ODDS), list(ODDS.values()), k=STEPS):
        action(walk)
    if visitor.settle().read("ui.drawer") != "tools":
        visitor.press("Tools")
    if not visitor.count("training"):
        visitor.press("Add").page.mouse.click(*walk.spot())
    visitor.press("Classify").page.mouse.click(*walk.spot())
    if visitor.settle().read("concealed"):
        visitor.page.click("[data-command=reveal]")

    scene = Scene.model_validate(visitor.settle().state("scene"))
    expected, answers = library_labels(scene), visitor.read("view.answers")
    assert [answer["label"] for answer in answers] == pytest.approx(expected)
    assert visitor.count("classified") == len(expected)
    if classes := visitor.read("view.data.classes"):
        # The selected point is painted last, so nothing covers it.
        chosen = answers[scene.selected.query]
        box = visitor.page.locator("#stage").bounding_box()
        spot = np.subtract(visitor.pixel(chosen["x"], chosen["y"]), [box["x"] - 4, box["y"]])
        (painted,) = visitor.page.evaluate(PAINTED, [spot.tolist()])
        color = classes[int(expected[scene.selected.query])]["color"]
        assert painted == pytest.approx(list(bytes.fromhex(color[1:])), abs=60)
