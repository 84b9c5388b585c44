"""Clicks and drags in Chromium, beside the baseline app: `python -m benchmarks.page`."""

import time

import numpy as np
from playwright.sync_api import Browser, Page

from layouts.state.documents import write_link
from layouts.state.scene import Scene
from layouts.state.sources import Generated
from tests.support.servers import BASELINE, deployed, workers_of
from tests.support.visitor import Visitor, chromium

from .timing import table_head, table_row

CLICKS = 40
DRAG_SECONDS = 3
Pixel = tuple[float, float]

# Both pages log each click, when its answer was drawn, and when the next frame then began.
LOG = """window.log = {clicks: [], drawn: [], framed: [], maps: 0};
window.answered = () => {
  log.drawn.push(performance.now());
  requestAnimationFrame(() => log.framed.push(performance.now()));
};"""
WATCH_OURS = f"""() => {{
  {LOG}
  const stage = document.getElementById("stage");
  stage.addEventListener("pointerdown", (event) => log.clicks.push(event.timeStamp));
  new MutationObserver(() => stage.dataset.classified > log.drawn.length && answered())
    .observe(stage, {{attributes: true}});
  const pen = stage.querySelector("canvas").getContext("2d");
  const draw = pen.drawImage;
  pen.drawImage = (...all) => {{ log.maps++; draw.apply(pen, all); }};
}}"""
WATCH_BASELINE = f"""() => {{
  {LOG}
  addEventListener("pointerup", (event) => log.clicks.push(event.timeStamp), true);
  document.querySelector(".js-plotly-plot").on("plotly_afterplot", () => {{
    log.maps++;
    if (log.drawn.length < log.clicks.length) answered();
  }});
}}"""


def ours(
    browser: Browser, url: str, size: int, window: tuple[int, int] = (1366, 768), density: int = 1
) -> Visitor:
    link = write_link(Scene(data=Generated(name="moons", size=size)))
    visitor = Visitor(browser, url, window, device_scale_factor=density).open(f"#{link}")
    visitor.page.wait_for_selector("#axes g.xtick")
    visitor.page.evaluate(WATCH_OURS)
    return visitor


def baseline(browser: Browser, url: str) -> Visitor:
    visitor = Visitor(browser, url)
    visitor.page.goto(url)
    visitor.page.wait_for_selector(".contour")
    visitor.page.evaluate(WATCH_BASELINE)
    return visitor


def click_ms(page: Page) -> tuple[float, float]:
    """The median and the slowest time to the frame that shows the answer, all over the plot."""
    coordinates = [(200 + 70 * (i % 8), 200 + 60 * (i // 8)) for i in range(CLICKS)]
    pauses = np.random.default_rng(0).uniform(0, 17, CLICKS)  # anywhere in a frame
    for count, (place, pause) in enumerate(zip(coordinates, pauses, strict=True), start=1):
        page.mouse.move(*place)
        page.wait_for_timeout(400 + pause)  # or Plotly takes two clicks for a double click
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(100)
        page.wait_for_function(f"() => log.framed.length >= {count}")
    log = page.evaluate("log")
    waits = np.subtract(log["framed"], log["clicks"])
    return float(np.median(waits)), float(waits.max())


def frames_a_second(page: Page, start: Pixel, reach: float) -> float:
    """New maps painted while the pointer sweeps to and fro."""
    x, y = start
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("log.maps = 0")
    began = time.monotonic()
    while time.monotonic() - began < DRAG_SECONDS:
        page.mouse.move(x + reach, y, steps=20)
        page.mouse.move(x, y, steps=20)
    rate = page.evaluate("log.maps") / (time.monotonic() - began)
    page.mouse.up()
    return float(rate)


def our_drags(visitor: Visitor) -> list[float]:
    """Of a training point and of the slider, on loopback and then at 50 ms."""
    page, points = visitor.press("Tools", "Move").page, visitor.read("view.data.points")
    track = page.locator(".k-track").bounding_box()
    assert track
    rates = []
    for round_trip in (0, 50):
        visitor.throttle(round_trip)
        rates.append(frames_a_second(page, visitor.pixel(points["x"][0], points["y"][0]), 120))
        # Far enough along that nearly every move is a new k.
        rates.append(frames_a_second(page, (track["x"] + 15, track["y"] + 15), 120))
        visitor.set_k(5)
    return rates


def baseline_drags(visitor: Visitor) -> list[float]:
    rates = []
    for round_trip in (0, 50):
        visitor.throttle(round_trip)
        thumb = visitor.page.locator("#k [role=slider]").bounding_box()
        assert thumb
        rates.append(frames_a_second(visitor.page, (thumb["x"] + 5, thumb["y"] + 5), 200))
    return rates


def main() -> None:
    drags = "Point drag", "Slider", "Point drag, 50 ms", "Slider, 50 ms"
    print(table_head("Page", "Click to its frame", "The slowest", *drags))
    with chromium() as browser:
        with deployed(app=BASELINE) as server:
            visitor = baseline(browser, server.url)
            usual = click_ms(visitor.page)
            near, far = (f"{rate:.0f}/s" for rate in baseline_drags(visitor))
            visitor.context.close()
        clicks = [f"{ms:.0f} ms" for ms in usual]
        print(table_row(["Baseline, 200 points", *clicks, "", near, "", far]))
        with deployed() as server:
            for size in (200, 5000):
                visitor = ours(browser, server.url, size)
                pairs = zip(click_ms(visitor.page), usual, strict=True)
                clicks = [f"{ms:.1f} ms ({theirs / ms:.1f}x)" for ms, theirs in pairs]
                rates = [f"{rate:.0f}/s" for rate in our_drags(visitor)]
                visitor.context.close()
                print(table_row([f"Ours, {size:,} points", *clicks, *rates]))
            workers = workers_of(server)
            print(f"\nLargest worker: {max(w.memory_info().rss for w in workers) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
