"""Slow networks, reloads and damaged addresses."""

import pytest

from knn_playground.state.documents import read_link

# Counts the different pictures that the regions' canvas shows from now on.
WATCH_MAP = """() => {
  const pen = document.querySelector("#stage canvas").getContext("2d");
  const draw = pen.drawImage;
  window.maps = new Set();
  pen.drawImage = (image, ...place) => { window.maps.add(image); draw.call(pen, image, ...place); };
}"""


@pytest.mark.parametrize("join", [False, True])
def test_thirty_quick_clicks_all_land_in_order(visitor, join):
    if join:
        visitor.press("Tools").page.get_by_label("Clicked points join").check()
    coordinates = [(-4.5 + 0.3 * i, 2.5 * (-1) ** i) for i in range(30)]
    pixels = [visitor.pixel(*place) for place in coordinates]
    visitor.throttle(150)
    for pixel in pixels:
        visitor.page.mouse.click(*pixel)
        visitor.page.wait_for_timeout(20)
    queries = visitor.settle().read("queries")
    assert [(q["x"], q["y"]) for q in queries] == [
        pytest.approx(place, abs=0.02) for place in coordinates
    ]
    assert (visitor.count("classified"), visitor.count("training")) == (30, 90 if join else 60)


@pytest.mark.parametrize("held", ["point", "slider"])
def test_regions_keep_painting_during_a_drag(visitor, held):
    page = visitor.press("Tools", "Move").page
    if held == "point":
        x, y = visitor.pixel(
            visitor.read("view.data.points.x.0"), visitor.read("view.data.points.y.0")
        )
    else:
        track = page.locator(".k-track").bounding_box()
        x, y = track["x"], track["y"] + 15
    visitor.throttle(150)
    page.evaluate(WATCH_MAP)
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(2000):
        page.mouse.move(x + step * 7 % 200, y)
        if page.evaluate("maps.size") >= 4:
            break
    else:
        pytest.fail("The regions stood still while the pointer moved.")
    page.mouse.up()
    assert visitor.settle().read("view.map.smooth") is False


def test_a_reload_keeps_the_work_and_adds_no_history(visitor):
    entries = visitor.page.evaluate("history.length")
    visitor.press("Tools", "Add").click(0, 3).press("Classify", "Zoom in").set_k(8).click(0.3, 0.2)
    visitor.page.wait_for_url(lambda url: read_link(url.partition("#")[2]).scene.queries)
    verdict, frame = visitor.verdict, visitor.state("frame")
    visitor.page.reload()
    visitor.settle()
    assert (visitor.verdict, visitor.state("frame")) == (verdict, frame)
    assert (visitor.count("training"), visitor.page.input_value("#k")) == (61, "8")
    assert visitor.page.evaluate("history.length") == entries


def test_a_damaged_address_gets_a_sentence_and_a_working_page(new_visitor):
    visitor = new_visitor().open("#eJwtUEluwzAM_AvPamDHgYvq%E2%98%83")
    assert "damaged" in visitor.page.inner_text("#notice")
    assert visitor.click(-3, 0).count("classified") == 1
