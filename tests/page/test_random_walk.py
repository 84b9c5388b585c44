"""Features together: seeded random use of the page, checked against an independent oracle.

For longer walks, set KNN_WALKS (how many) and KNN_WALK_STEPS.
"""

import os
import random
import re
from dataclasses import asdict

import numpy as np
import pytest

from knn_core.generators import generate
from knn_playground.lessons import COURSE
from knn_playground.runtime import uploads
from knn_playground.state.scene import Scene
from knn_playground.training.training_set import training_set_of
from tests.support import oracle

WALKS, STEPS = int(os.environ.get("KNN_WALKS", 2)), int(os.environ.get("KNN_WALK_STEPS", 60))
STEPS_A_CHECK = 4  # between checks, a step need not wait for the one before it
LISTED = 9  # of the nearest neighbors, so many are compared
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


def table_rows(scene):
    """A table's features in the file's order, and the order in which its rows are asked."""
    uploads.keep(table_file())
    training_set = training_set_of(scene)
    order = training_set.shuffle(scene.model)
    return training_set.dataset.X, range(len(training_set)) if order is None else order


def check_answers(visitor, *, just_clicked=False):
    """The answers, and the selected point's neighbors, from the points that the page shows."""
    scene = Scene.model_validate(visitor.settle().state("scene"))
    if scene.concealed or not scene.queries or not visitor.count("training"):
        return
    data, answers = visitor.read("view.data"), visitor.read("view.answers")
    points = scene.points.model_dump() if scene.points else data["points"]
    shown, labels = np.column_stack([points["x"], points["y"]]), list(points["label"])
    model, clicks = asdict(scene.model), [(query.x, query.y) for query in scene.queries]
    names = [each["name"] for each in data["classes"]]
    checked = range(len(clicks))
    if scene.data.kind == "table":
        X, order = table_rows(scene)
        asked = [
            query.values or oracle.features_under(click, X, scene.data.model_dump(), shown)
            for query, click in zip(scene.queries, clicks, strict=True)
        ]
        X, shown, labels = X[order], shown[order], [labels[row] for row in order]
    else:
        if scene.join:  # the earlier points keep the labels that earlier settings gave them
            checked = checked[-1:] if just_clicked else []
            shown = np.vstack([shown, *clicks[:-1]])
            labels += [query.label for query in scene.queries[:-1]]
        width, model["components"] = 1 if data["curve"] else 2, 0
        X, asked = shown[:, :width], np.array(clicks)[:, :width]
        if data["curve"] and not scene.join:
            labels = shown[:, 1]
    y = [names[int(label)] for label in labels] if names else labels
    for i in checked:
        expected, found = oracle.predict(X, y, asked[i], model, regression=not names), answers[i]
        label = names[int(found["label"])] if names else pytest.approx(found["label"])
        assert label == expected, scene
        if scene.selected and scene.selected.query == i:
            rows = oracle.neighbors(X, asked[i], model)[0][:LISTED]
            listed = [row["x"] for row in visitor.read("view.evidence.rows")[: len(rows)]]
            assert listed == pytest.approx(shown[rows, 0]), scene


@pytest.mark.parametrize("seed", range(WALKS))
def test_on_a_random_walk_the_page_shows_the_oracles_answers(new_visitor, seed):
    visitor = new_visitor().open()
    visitor.throttle(20)
    walk = Walk(visitor, seed)
    for step, action in enumerate(walk.dice.choices(list(ODDS), list(ODDS.values()), k=STEPS), 1):
        action(walk)
        if step % STEPS_A_CHECK == 0:
            check_answers(visitor)
    if visitor.settle().read("ui.drawer") != "tools":
        visitor.press("Tools")
    if not visitor.count("training"):
        visitor.press("Add").page.mouse.click(*walk.spot())
    clicks = len(visitor.settle().read("queries"))
    visitor.press("Classify").page.mouse.click(*walk.spot())
    if visitor.settle().read("concealed"):
        visitor.page.click("[data-command=reveal]")

    scene = Scene.model_validate(visitor.settle().state("scene"))
    check_answers(visitor, just_clicked=len(scene.queries) > clicks)
    answers = visitor.read("view.answers")
    assert visitor.count("classified") == len(scene.queries) > 0
    if classes := visitor.read("view.data.classes"):
        # The selected point is painted last, so nothing covers it.
        chosen = answers[scene.selected.query]
        box = visitor.page.locator("#stage").bounding_box()
        spot = np.subtract(visitor.pixel(chosen["x"], chosen["y"]), [box["x"] - 4, box["y"]])
        (painted,) = visitor.page.evaluate(PAINTED, [spot.tolist()])
        color = classes[int(chosen["label"])]["color"]
        assert painted == pytest.approx(list(bytes.fromhex(color[1:])), abs=60)
