"""Features together: seeded random use of every screen, checked against an independent oracle.

For longer walks, set KNN_WALKS (how many) and KNN_WALK_STEPS (on each screen).
"""

import json
import os

import numpy as np
import pytest

from knn_playground.activities.built_in import FIXED, SEEDED
from knn_playground.lessons import COURSE
from knn_playground.state.scene import Scene
from tests.support.activities import EVERY_KIND
from tests.support.calls import link_to
from tests.support.page_checks import check_answers, check_page, keep_files, settled
from tests.support.translation import MANNERS, translate
from tests.support.walk import TABLES, Walk, as_file

WALKS, STEPS = int(os.environ.get("KNN_WALKS", 2)), int(os.environ.get("KNN_WALK_STEPS", 4))
ACTIVITY = f"#{link_to(json.dumps(EVERY_KIND).encode())}"
PAINTED = """(spots) => {
  const pen = [...document.querySelectorAll("#stage canvas")].at(-1).getContext("2d");
  return spots.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)]);
}"""


def press(walk, *selectors):
    for selector in selectors:
        walk.page.locator(selector).filter(visible=True).first.click()
        settled(walk.page)


def playground(walk, drawer=None):
    walk.open()
    walk.click()
    press(walk, drawer_tab(drawer or walk.dice.choice(["data", "tools", "model"])))


def drawer_tab(name):
    return f".tabs [data-pressed='ui.drawer={name}']"


def preview(walk):
    walk.open()
    walk.page.set_input_files("#file", as_file(TABLES[0]))
    walk.page.wait_for_selector("#table-account")
    press(walk, "[data-field='ui.draft.fill_gaps']")


def table(walk, drawer=None):
    preview(walk)
    press(walk, "[data-command=openDraft]")
    walk.click()
    tab = drawer_tab(drawer or walk.dice.choice(["data", "model", "predict"]))
    press(walk, *[tab] * (walk.page.get_attribute(tab, "aria-pressed") == "false"))


def evaluate(walk):
    walk.dice.choice([playground, table])(walk, "evaluate")
    press(walk, *walk.dice.choice([[], ["[data-set*=threshold]"], ["[data-set*=compare]"]]))


def lesson(walk):
    chosen = walk.dice.choice(COURSE)
    walk.open(f"lessons/{chosen.slug}?step={walk.dice.randint(1, len(chosen.steps))}")


def activity(walk):
    walk.open(walk.dice.choice([*FIXED, *SEEDED, ACTIVITY, ACTIVITY]))
    if steps := walk.page.locator("#activity-steps button:visible").all():
        walk.dice.choice(steps).click()
        settled(walk.page)


def presenting(walk):
    walk.dice.choice([playground, lesson, activity])(walk)
    walk.page.dispatch_event(".masthead [data-command=present]", "click")  # hidden on a phone


def editor(walk):
    playground(walk, "share")
    press(walk, "[data-command=addStep]")


def gradebook(walk):
    walk.open(ACTIVITY)
    press(walk, "#activity-steps button:last-child", "#activity-next")
    walk.page.fill("#student-name", "Ada")
    press(walk, "[data-command=makeReceipt] button", "#receipt")
    receipt = walk.page.input_value("#receipt")
    press(walk, "#teacher-menu summary", "[data-command=markHomework]")
    walk.page.fill("#receipts", receipt)


SCREENS = [playground, preview, table, evaluate, lesson, activity, presenting, editor, gradebook]


def new_walk(new_visitor, seed):
    """Odd seeds are on a phone, and all but every third are translated."""
    visitor = new_visitor(size=(390, 844) if seed % 2 else (1366, 768))
    visitor.throttle(20)
    if seed % 3:
        translate(visitor, MANNERS[seed // 3 % len(MANNERS)])
    keep_files(*TABLES)
    return Walk(visitor, seed)


@pytest.mark.parametrize("seed", range(WALKS))
def test_on_a_random_walk_the_page_holds_and_shows_the_oracles_answers(new_visitor, seed):
    walk = new_walk(new_visitor, seed)
    for screen in SCREENS:
        print(f"-- {screen.__name__}")
        screen(walk)
        walk.wander(STEPS)

    playground(walk, "model")
    walk.page.fill("#k-number", str(walk.dice.choice([1, 2, 4, 9, 40])))
    check_paint(walk.visitor.settle())
    before = Scene.model_validate(walk.visitor.state("scene"))
    walk.page.reload()
    assert Scene.model_validate(settled(walk.page)["scene"]) == before
    check_that_the_checks_can_fail(walk.visitor)


@pytest.mark.parametrize("seed", range(1, WALKS))
def test_a_room_holds_while_its_host_and_a_guest_walk(new_visitor, seed):
    host, guest = new_walk(new_visitor, 2 * seed), new_walk(new_visitor, 2 * seed + 3)
    host.open(ACTIVITY)
    press(host, "#start-room", "#room-code:not(:empty)")
    guest.open(f"join/{host.visitor.read('ui.room.code')}")
    host.page.keyboard.press("Escape")
    guest.page.wait_for_selector("[data-choice]")
    for _ in range(STEPS):
        guest.wander(2)
        host.wander(2)


def check_that_the_checks_can_fail(visitor):
    seen = settled(visitor.page)
    check_answers(seen)
    with pytest.raises(AssertionError):
        check_answers(seen | {"verdict": "Green, 3 votes to 2."})
    for fault in ("<p>k is NaN</p>", "<p>{name} wins</p>", "<hr style='width: 200vw'>"):
        visitor.page.evaluate(
            "(html) => document.body.insertAdjacentHTML('beforeend', html)", fault
        )
        with pytest.raises(AssertionError):
            check_page(visitor)
        visitor.page.evaluate("document.body.lastElementChild.remove()")


def check_paint(visitor):
    """The selected point is painted last, so nothing covers it."""
    (chosen,), classes = visitor.read("view.answers"), visitor.read("view.data.classes")
    box = visitor.page.locator("#stage").bounding_box()
    spot = np.subtract(visitor.pixel(chosen["x"], chosen["y"]), [box["x"] - 4, box["y"]])
    (painted,) = visitor.page.evaluate(PAINTED, [spot.tolist()])
    color = classes[int(chosen["label"])]["color"]
    assert painted == pytest.approx(list(bytes.fromhex(color[1:])), abs=60)
