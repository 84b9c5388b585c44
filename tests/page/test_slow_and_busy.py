"""A slow screen misplaces no click, and a busy server loses no file."""

import pytest
from playwright.sync_api import expect

from tests.support.table_steps import pick, previewed
from tests.support.visitor import STORE

# Zooms a slow screen at the last moment before the next press.
WHEEL_BEFORE_PRESS = f"""async () => {{
  const {{ setState }} = await {STORE};
  addEventListener("pointerdown", ({{ target, clientX, clientY }}) => {{
    setState({{ "ui.slowScreen": true }});
    const turn = {{ clientX: clientX - 200, clientY, ctrlKey: true, deltaY: -80 }};
    target.dispatchEvent(new WheelEvent("wheel", turn));
  }}, {{ capture: true, once: true }});
}}"""


def test_a_click_straight_after_a_zoom_on_a_slow_screen_stays_under_the_pointer(visitor):
    frame, pixel = visitor.state("frame"), visitor.pixel(1, 1)
    visitor.page.evaluate(WHEEL_BEFORE_PRESS)
    [query] = visitor.click(1, 1).read("queries")
    assert visitor.state("frame") != frame
    assert visitor.pixel(query["x"], query["y"]) == pytest.approx(pixel, abs=1.5)


def test_a_file_and_a_download_wait_for_a_busy_server(visitor):
    page = visitor.page
    page.route("**/api/file", lambda route: route.fulfill(status=429))
    pick(visitor, b"a,b,kind\n1,2,x\n2,3,y\n4,4,x\n")
    expect(page.locator("dialog[open]")).to_contain_text("The server is busy")
    page.unroute("**/api/file")
    assert previewed(visitor).press("Open", "Share").count("training") == 3
    assert not visitor.read("ui.failure")

    page.route("**/api/download", lambda route: route.fulfill(status=408), times=1)
    with page.expect_download() as saved:
        visitor.press("Data (CSV)")
    assert len(saved.value.path().read_bytes().splitlines()) == 4


def test_a_map_that_was_hurried_sharpens_by_itself(visitor):
    def hurried(route):
        view = route.fetch().json()
        route.fulfill(json=view | {"map": view["map"] | {"hurried": True, "coarse": True}})

    visitor.page.route("**/api/view", hurried, times=1)
    visitor.page.check("#weighted")
    note = visitor.page.get_by_text("less detail")
    expect(note).to_be_visible()
    expect(note).to_be_hidden(timeout=10_000)
