"""A visitor in a real browser, for benchmarks, tests and screenshots."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    Page,
    Response,
    sync_playwright,
)

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
HOW_TO_GET = (
    "Chromium was not found. Install it (`apt install chromium`, or `brew install chromium`), "
    "or set KNN_CHROMIUM to the path of Chromium or Chrome."
)
# Share makes no QR code for 127.0.0.1. In this browser alone, this name leads there too.
PUBLIC_NAME = "knn.test"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    # Each window would load an address bar that costs more than our page. This list replaces
    # Playwright's own, so it repeats those of Playwright's that keep the browser off the network.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,AimEnabled,OptimizationHints,PreconnectToSearch,"
    "NetworkTimeServiceQuerying,MediaRouter,HttpsUpgrades,PaintHolding,"
    "SpareRendererForSitePerProcess",
]
# The page's own store: importing a module again gives the running one.
STORE = """import(document.querySelector('link[href*="/core/store."]').href)"""


def find_chromium() -> str | None:
    return os.environ.get("KNN_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    path = find_chromium()
    if path is None:
        raise RuntimeError(HOW_TO_GET)
    with sync_playwright() as playwright:
        names = f"--host-resolver-rules=MAP {PUBLIC_NAME} 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, names, *flags])
        yield browser
        browser.close()


class Visitor:
    def __init__(
        self,
        browser: Browser,
        url: str,
        size: tuple[int, int] = (1366, 768),
        context: BrowserContext | None = None,
        **options: Any,
    ) -> None:
        """`options` are Playwright's for a new context, such as color_scheme and has_touch."""
        self.url = url
        self.context = context or browser.new_context(**options)
        self.page: Page = self.context.new_page()
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.faults: list[str] = []  # console errors, uncaught exceptions and 5xx answers
        self.page.on("pageerror", lambda error: self.faults.append(str(error.stack or error)))
        self.page.on("console", self._on_console)
        self.page.on("response", self._on_response)

    def _on_console(self, message: ConsoleMessage) -> None:
        # The browser logs a refusal too, but a 4xx with its sentence is a proper answer.
        if message.type == "error" and "status of 4" not in message.text:
            self.faults.append(message.text)

    def _on_response(self, response: Response) -> None:
        if response.status >= 500:
            self.faults.append(f"{response.status} from {response.url}")

    def throttle(self, round_trip_ms: float, megabits: float = 0) -> None:
        session = self.context.new_cdp_session(self.page)
        rate = megabits * 125_000 or -1
        session.send("Network.enable")
        conditions = {
            "latency": round_trip_ms,
            "downloadThroughput": rate,
            "uploadThroughput": rate,
        }
        session.send("Network.emulateNetworkConditions", {"offline": False, **conditions})

    def open(self, path: str = "") -> "Visitor":
        self.page.goto(self.url + path)
        return self.settle()

    def settle(self) -> "Visitor":
        """Wait until the stage and every open panel match the scene."""
        self.page.wait_for_selector("#stage[aria-busy=false]", state="attached")
        self.page.wait_for_selector("[aria-busy=true]", state="detached")
        return self

    def read(self, path: str) -> Any:
        """A value from the store, such as "model.k" or "view.answers"."""
        return self.page.evaluate(f"async (path) => (await {STORE}).valueAt(path)", path)

    def state(self, part: str) -> Any:
        """The whole "scene", or the "frame"."""
        return self.page.evaluate(f"async (part) => (await {STORE}).state[part]", part)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a place in data units is in the window."""
        box, frame = self.page.locator("#stage").bounding_box(), self.state("frame")
        assert box
        (x0, x1), (y0, y1) = frame["x"], frame["y"]
        return (
            box["x"] + (x - x0) / (x1 - x0) * frame["width"],
            box["y"] + (y1 - y) / (y1 - y0) * frame["height"],
        )

    def click(self, x: float, y: float) -> "Visitor":
        self.page.mouse.click(*self.pixel(x, y))
        return self.settle()

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> "Visitor":
        first, last = self.pixel(*start), self.pixel(*end)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last, steps=8)
        self.page.mouse.up()
        return self.settle()

    def press(self, *names: str) -> "Visitor":
        """Press buttons by their names, in turn."""
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def choose(self, menu: str, option: str) -> "Visitor":
        self.page.get_by_role("combobox", name=menu).select_option(label=option)
        return self.settle()

    def set_k(self, k: int) -> "Visitor":
        self.page.fill("#k", str(k))
        return self.settle()

    @property
    def verdict(self) -> str:
        return self.page.inner_text("#verdict")

    def count(self, what: str) -> int:
        """Of "training" or "classified" points."""
        return int(self.page.get_attribute("#stage", f"data-{what}") or -1)
