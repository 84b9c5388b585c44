"""Every step and slider of the course in Chromium: `python -m benchmarks.lessons [SLUG ...]`.

A step is timed as the first view is: from the start of a page load, with the browser's cache warm
and a 50 ms round trip, until its stage, words and charts are drawn. No step has been asked of the
server before, so it runs the experiments that earlier steps have not.
"""

import statistics
import sys
import time

from playwright.sync_api import Locator

from layouts.lessons import BY_SLUG
from tests.support.servers import deployed
from tests.support.visitor import Visitor, chromium

from .timing import duration, machine, table_head, table_row

ROUND_TRIP_MS = 50
MOST_TIMES_FIRST_VIEW = 3
DRAG_SECONDS = 2
# The seconds since the load began: when all is first drawn, and when nothing more is to come.
TIMES = """async () => {
  const has = (selector) => Boolean(document.querySelector(selector));
  const when = async (test) => {
    while (!test()) await new Promise(requestAnimationFrame);
    return performance.now() / 1000;
  };
  const drawn = await when(() =>
    has("#stage[aria-busy=false]") && !has(".drawing:not(:has(.main-svg))") &&
    (has("[data-layout=charts]") || has("#axes .main-svg")) &&
    (has("[data-page=playground]") || has("#lesson-heading h2")));
  return [drawn, await when(() => !has("[aria-busy=true]"))];
}"""
# Notes each frame that shows a new answer from the server: regions, or the step's own parts.
WATCH = """() => {
  window.painted = new Set();
  const note = () => requestAnimationFrame((frame) => painted.add(frame));
  const pen = document.querySelector("#stage canvas").getContext("2d");
  const clear = pen.clearRect;
  pen.clearRect = (...box) => { note(); clear.apply(pen, box); };
  document.addEventListener("panel-reply", note);
}"""


def load(visitor: Visitor, path: str) -> tuple[float, float]:
    visitor.page.goto("about:blank")
    visitor.page.goto(visitor.url + path, wait_until="commit")
    drawn, complete = visitor.page.evaluate(TIMES)
    return drawn, complete


def sweep(visitor: Visitor, slider: Locator) -> tuple[float, float]:
    """New pictures a second while the pointer goes to and fro, and the longest wait for one."""
    page, box = visitor.page, slider.bounding_box()
    assert box
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 4, middle)
    page.mouse.down()
    began = page.evaluate("painted.clear(), performance.now()")
    deadline = time.monotonic() + DRAG_SECONDS
    while time.monotonic() < deadline:
        for end in (box["x"] + box["width"] - 4, box["x"] + 4):
            page.mouse.move(end, middle, steps=20)
    frames = page.evaluate("[...painted, performance.now()]")
    page.mouse.up()
    visitor.settle()
    waits = [
        (after - before) / 1000 for before, after in zip([began, *frames], frames, strict=False)
    ]
    return (len(frames) - 1) / sum(waits), max(waits)


def main(slugs: list[str]) -> int:
    first_views, ratios, rates = [], [], []
    with deployed() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        visitor.throttle(ROUND_TRIP_MS)
        for _ in range(3):  # fill the browser's cache, and wake the workers
            load(visitor, "")
        print(f"{machine()}\n")
        print(table_head("Step", "Drawn, in first views", "Filled in", "Sliders (longest wait)"))
        for slug in slugs:
            for number in range(1, len(BY_SLUG[slug].steps) + 1):
                first_views.append(load(visitor, "")[0])  # beside each step: load drifts
                drawn, complete = load(visitor, f"lessons/{slug}?step={number}")
                visitor.page.evaluate(WATCH)
                sliders = visitor.page.locator("[type=range]:visible").all()
                sweeps = [sweep(visitor, slider) for slider in sliders]
                ratios.append(drawn / first_views[-1])
                rates += [rate for rate, _ in sweeps]
                moving = ", ".join(f"{rate:.0f}/s ({duration(wait)})" for rate, wait in sweeps)
                cells = f"{slug} {number}", f"{ratios[-1]:.2f}x", duration(complete), moving
                print(table_row(cells), flush=True)
    print(f"\nThe playground's first view: {duration(statistics.median(first_views))}.")
    print(f"Slowest step: {max(ratios):.2f}x. Slowest slider: {min(rates, default=0):.0f}/s.")
    return int(max(ratios) > MOST_TIMES_FIRST_VIEW or 0 in rates)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(BY_SLUG)))
