"""Tables in the page, under two workers: the cost of a click, of a restart, and of the limits."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from playwright.sync_api import Browser, Request

from layouts.state.table_limits import MAX_BYTES
from tests.support.random_csv import random_csv
from tests.support.servers import Server, deployed, restart_workers, workers_of
from tests.support.visitor import STORE, Visitor, chromium

CLICKS = 40
PATIENCE_MS = 120_000
EVALUATING_SECONDS = 6
# From the press until the stage says that it matches the scene again.
TIME_CLICKS = """() => {
    const stage = document.getElementById("stage");
    let pressed;
    window.clickTimes = [];
    stage.addEventListener("pointerdown", () => { pressed = performance.now(); }, true);
    new MutationObserver(() => {
        if (!pressed || stage.getAttribute("aria-busy") === "true") return;
        if (Number(stage.dataset.classified) <= clickTimes.length) return;
        clickTimes.push(performance.now() - pressed);
        pressed = null;
    }).observe(stage, { attributes: true });
}"""


@dataclass(frozen=True)
class Call:
    sent_bytes: int
    seconds: float  # from the last byte sent to the first received


def visit(browser: Browser, server: Server, content: bytes) -> tuple[Visitor, list[Call]]:
    """A visitor who has opened the table, and the list that their requests are added to."""
    visitor, calls = Visitor(browser, server.url), list[Call]()

    def note(request: Request) -> None:
        if request.method == "POST":
            size = int(request.header_value("content-length") or 0)
            calls.append(Call(size, _waited(request)))

    visitor.page.set_default_timeout(PATIENCE_MS)
    visitor.open().page.on("requestfinished", note)
    return open_table(visitor, content), calls


def open_table(visitor: Visitor, content: bytes) -> Visitor:
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    visitor.page.set_input_files("#file", file)  # type: ignore[arg-type]
    visitor.press("Open").page.wait_for_selector(".table-title")
    return visitor.settle()


def _waited(request: Request) -> float:
    return (request.timing["responseStart"] - request.timing["requestStart"]) / 1000


def click(visitor: Visitor, count: int) -> list[float]:
    """Milliseconds for each of so many clicks, on a cleared stage."""
    page, frame = visitor.page, visitor.state("frame")
    page.evaluate(f"async () => (await {STORE}).setWithUndo({{queries: [], selected: null}})")
    visitor.settle()
    page.evaluate("() => { window.clickTimes = []; }")
    for i in range(count):
        across, up = (i % 8 + 1) / 9, (i // 8 + 1) / (count // 8 + 2)
        visitor.click(np.interp(across, (0, 1), frame["x"]), np.interp(up, (0, 1), frame["y"]))
    return list(page.evaluate("window.clickTimes"))


def clicks(browser: Browser) -> Iterator[str]:
    with deployed() as server:
        (small, _), (large, calls) = (
            visit(browser, server, random_csv(n, 8)) for n in (200, 50_000)
        )
        for visitor in (small, large):
            visitor.page.evaluate(TIME_CLICKS)
        for when in ("Two workers", "After a restart"):
            calls.clear()
            few, many = (statistics.median(click(visitor, CLICKS)) for visitor in (small, large))
            sizes = [call.sent_bytes for call in calls]
            usual = [size for size in sizes if size < 1_000_000]
            yield (
                f"{when}: a click takes {many:.0f} ms at 50,000 rows and {few:.0f} ms at 200, "
                f"{many / few:.2f}x (target 3x). Largest request {max(usual) / 1000:.1f} kB "
                f"(target 20), apart from {len(sizes) - len(usual)} that resent the table."
            )
            restart_workers(server)


def peak_megabytes(server: Server) -> float:
    """The highest that any worker's resident memory has been, shared pages included (Linux)."""
    peaks = []
    for worker in workers_of(server):
        with open(f"/proc/{worker.pid}/status") as status:
            peaks += [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
    return max(peaks) * 1024 / 1e6


def evaluate(visitor: Visitor) -> None:
    visitor.page.get_by_role("button", name="Evaluate").click()
    visitor.page.wait_for_selector(".score")
    visitor.page.wait_for_timeout(EVALUATING_SECONDS * 1000)


def limits(browser: Browser, rows: int, features: int) -> Iterator[str]:
    content = random_csv(rows, features, classes=30, digits=7)
    assert 0.9 * MAX_BYTES < len(content) <= MAX_BYTES
    with deployed() as server:
        visitor, calls = visit(browser, server, content)

        def resend_to_stage() -> None:
            restart_workers(server)
            click(visitor, 3)

        def reduce() -> None:
            visitor.press("Model", "Components")
            evaluate(visitor)

        def resend_to_panel() -> None:
            restart_workers(server)
            evaluate(visitor)

        steps: dict[str, Callable[[], object]] = {
            "open and click": lambda: click(visitor, 3),
            "open another": lambda: open_table(visitor, content.replace(b"f0", b"g0")),
            "slice": lambda: visitor.choose("Show", "Two features"),
            "restart, click": resend_to_stage,
            "restart, evaluate": resend_to_panel,
            "evaluate on components": reduce,
        }
        yield f"{rows:,} rows, {features + 1:,} columns, {len(content) / 1e6:.1f} MB:"
        for name, step in steps.items():
            step()
            longest = max(call.seconds for call in calls)
            yield (
                f"  {name}: peak {peak_megabytes(server):.0f} MB (target 250), "
                f"longest request {longest:.2f} s"
            )
            calls.clear()
        visitor.context.close()


def main() -> None:
    with chromium() as browser:
        for lines in (clicks(browser), limits(browser, 100_000, 19), limits(browser, 2_000, 999)):
            for line in lines:
                print(line, flush=True)


if __name__ == "__main__":
    main()
