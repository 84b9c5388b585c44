"""The tab itself: its memory over many edits, and drags on slow and on large screens."""

import psutil
from playwright.sync_api import Browser

from tests.support.servers import deployed
from tests.support.visitor import Visitor, chromium

from .page import frames_a_second, ours
from .timing import table_head, table_row

EDITS = 600
THROTTLE = 6
# A pan may slide the painted picture, so count the frames in which it was slid or painted.
WATCH_MOVES = """() => {
  const canvas = document.querySelector("#stage canvas");
  const [pen, draw] = [canvas.getContext("2d"), CanvasRenderingContext2D.prototype.drawImage];
  let [painted, last] = [0, ""];
  pen.drawImage = (...all) => { painted++; draw.apply(pen, all); };
  const look = () => {
    const now = painted + canvas.style.transform;
    if (now !== last) log.maps++;
    last = now;
    requestAnimationFrame(look);
  };
  look();
}"""


def renderer_megabytes() -> float:
    """Of the largest of this process's Chromium tabs."""
    children = psutil.Process().children(recursive=True)
    tabs = (each for each in children if "--type=renderer" in " ".join(each.cmdline()))
    return float(max(each.memory_info().rss for each in tabs) / 1e6)


def memory_over_edits(visitor: Visitor) -> str:
    """Each edit adds a point or changes k, and so brings a new map."""
    visitor.press("Tools", "Add")
    sizes = []
    for edit in range(EDITS):
        if edit % 2:
            visitor.set_k(3 + edit % 14)
        else:
            visitor.page.mouse.click(150 + edit * 37 % 700, 200 + edit * 53 % 400)
            visitor.settle()
        if edit % 20 == 0:
            sizes.append(renderer_megabytes())
    visitor.context.new_cdp_session(visitor.page).send("HeapProfiler.collectGarbage")
    visitor.page.wait_for_timeout(1500)
    return (
        f"{sizes[0]:.0f} MB at first, {sizes[len(sizes) // 2]:.0f} half-way, {sizes[-1]:.0f} at "
        f"the end, {renderer_megabytes():.0f} after a garbage collection"
    )


def throttled_pan(visitor: Visitor) -> str:
    visitor.press("Tools", "Pan").page.evaluate(WATCH_MOVES)
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    return f"{frames_a_second(visitor.page, (400, 400), 200):.0f} frames/s"


def drag_at_4k(browser: Browser, url: str) -> str:
    visitor = ours(browser, url, 200, window=(1920, 1080), density=2).press("Tools", "Move")
    points = visitor.read("view.data.points")
    start = visitor.pixel(points["x"][0], points["y"][0])
    return f"{frames_a_second(visitor.page, start, 200):.0f} frames/s"


def main() -> None:
    print(table_head("Measure", "Result", "Target"))
    with deployed() as server:
        for name, measure, target in (
            (f"Panning 60 points, CPU throttled {THROTTLE}x", throttled_pan, "40"),
            (f"The tab's memory over {EDITS} edits", memory_over_edits, "Within 100 MB"),
        ):
            with chromium() as browser:
                print(table_row([name, measure(ours(browser, server.url, 60)), target]), flush=True)
        with chromium() as browser:
            print(
                table_row(
                    ["Dragging one of 200 points at 4K", drag_at_4k(browser, server.url), "30"]
                )
            )


if __name__ == "__main__":
    main()
