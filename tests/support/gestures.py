"""Keys, fingers and a phone's camera."""

import io

import numpy as np
import pytest
import zxingcpp
from PIL import Image


def type_keys(visitor, *keys):
    for key in keys:
        visitor.page.keyboard.press(key)
    return visitor.settle()


def tab_to(visitor, target, key="Tab"):
    """`target` is a button's name, or an id after "#"."""
    page = visitor.page
    wanted = page.locator(target) if target[0] == "#" else page.get_by_role("button", name=target)
    element = wanted.first.element_handle()
    for _ in range(40):
        page.keyboard.press(key)
        if element.evaluate("(element) => element === document.activeElement"):
            return visitor
    pytest.fail(f"{key} does not reach {target}.")


def swipe(visitor, *fingers):
    """Each finger is the (x, y) pixels where it starts and where it ends."""
    session = visitor.context.new_cdp_session(visitor.page)
    paths = [np.linspace(start, end, 6).tolist() for start, end in fingers]
    for i, coordinates in enumerate(zip(*paths, strict=True)):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(coordinates)]
        kind = "touchMove" if i else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return visitor.settle()


# Two taps on one spot, with no time for a busy machine to come between them.
DOUBLE_TAP = """async (button) => {
  button.scrollIntoView({block: "center"});
  const {left, top, width, height} = button.getBoundingClientRect();
  const [clientX, clientY] = [left + width / 2, top + height / 2];
  for (const _ of [1, 2]) {
    const tap = new MouseEvent("click", {bubbles: true, detail: 1, clientX, clientY});
    document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
    await Promise.resolve();
  }
}"""
DOUBLE_PRESS = "(button) => { button.click(); button.click() }"


def scan(screenshot, shrink=1):
    [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(screenshot)).reduce(shrink))
    return found.text


def click_on(teacher, steps=1):
    """Press a clicker through all the ideas of some steps, and on into the next lesson."""
    page = teacher.page
    for _ in range(steps):
        place = teacher.read("lesson.slug"), teacher.read("lesson.step")
        for _ in range(10):
            if "○" not in teacher.read("ui.ideaDots"):
                break
            page.keyboard.press("PageDown")
        if teacher.read("ui.play") or not page.locator("#lesson-steps a:not([hidden])").count():
            type_keys(teacher, "PageDown")
        else:
            with page.expect_navigation():
                page.keyboard.press("PageDown")
            teacher.settle()
        assert (teacher.read("lesson.slug"), teacher.read("lesson.step")) != place
    return teacher
