"""The exported site beside the served page: `python -m benchmarks.site [arrive drag course]`."""

import os
import shutil
import statistics
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from layouts.lessons import COURSE
from layouts.site.export import export
from layouts.site.packages import PYODIDE, npm_folder, wheels_folder
from layouts.site.python_packs import files_in
from tests.support.file_server import FileServer, compressed, serving
from tests.support.servers import deployed
from tests.support.visitor import STORE, Visitor, chromium
from tests.support.visits import SEEN, STAGE_CENTER

from .page import frames_a_second, ours

MEGABITS, ROUND_TRIP_MS, REPEATS = 10, 40, 3
PICTURE = "#stage[data-training='60'][aria-busy=false]"
PANELS_READY = "navigator.serviceWorker.ready.then(() => null)"  # it is registered after them
# Pyodide as its manual starts it, in a worker, with NumPy's files already on its path.
BARE = """import { loadPyodide } from "./pyodide.mjs";
const numpy = fetch("numpy.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await numpy, "zip", { extractDir: "/lib/python3.14/site-packages" });
python.runPython("import numpy");
postMessage(0);"""
START_BARE = """new Promise((resolve) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now() / 1000);
})"""
# It changes no result, but the exported replies no longer fit.
SMALL_EDIT = f"""async () => {{
  const {{ setState, state }} = await {STORE};
  setState({{ distances: !state.scene.distances, model: {{ ...state.scene.model }} }});
}}"""


def arrive(visitor: Visitor) -> tuple[float, float]:
    """Seconds to the first picture with its regions, and to the answer to a click on it."""
    page = visitor.page
    page.goto("about:blank")
    page.goto(visitor.url, wait_until="commit")
    picture = page.evaluate(SEEN, PICTURE)
    page.mouse.click(*page.evaluate(STAGE_CENTER))
    return picture, page.evaluate(SEEN, "#stage[data-classified='1']")


def bare_seconds(browser: Browser) -> float:
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(npm_folder(PYODIDE), Path(scratch, "bare")))
        with zipfile.ZipFile(folder / "numpy.zip", "w", zipfile.ZIP_DEFLATED) as packed:
            for name, content in files_in(wheels_folder() / "numpy").items():
                if "tests/" not in name:
                    packed.writestr(f"numpy/{name}", content)
        (folder / "bare.js").write_text(BARE)
        (folder / "index.html").write_text("<!DOCTYPE html>")
        with serving(folder, like_a_host=True) as site, browser.new_context() as context:
            page, times = context.new_page(), []
            for _ in range(1 + REPEATS):
                page.goto(site.url)
                times.append(page.evaluate(START_BARE))
    return float(statistics.median(times[1:]))


def arrivals(browser: Browser, site: FileServer, served_url: str) -> None:
    sizes = (min(len(c), len(compressed(c))) for c in files_in(site.folder).values())
    print(f"The whole site, gzipped: {sum(sizes) / 1e6:.1f} MB (target 16)")
    site.megabits, site.round_trip = MEGABITS, ROUND_TRIP_MS / 1000
    served, first = [], []
    for _ in range(REPEATS):
        with browser.new_context() as context:
            visitor = Visitor(browser, served_url, context=context)
            visitor.throttle(ROUND_TRIP_MS, MEGABITS)
            served.append(arrive(visitor)[0])
        with browser.new_context() as context:
            site.log.clear()
            first.append(arrive(Visitor(browser, site.url, context=context)))
            fetched = sum(size for _, path, size in site.log if "rest.pack" not in path)
    picture, answer = map(statistics.median, zip(*first, strict=True))
    print(f"First picture: {picture:.2f} s; the served page's: {statistics.median(served):.2f} s")
    print(f"First answer: {answer:.1f} s, after {fetched / 1e6:.1f} MB (target 11)")
    site.megabits = site.round_trip = 0
    with browser.new_context() as context:
        visitor = Visitor(browser, site.url, context=context).open()
        visitor.page.evaluate(PANELS_READY)
        later = statistics.median([arrive(visitor)[1] for _ in range(1 + REPEATS)][1:])
    bare = bare_seconds(browser)
    print(
        f"On a later visit: {later:.2f} s, {later / bare:.2f}x bare Pyodide's {bare:.2f} s (1.2x)"
    )


def drags(browser: Browser, site: FileServer, served_url: str) -> None:
    for name, url in (("Site", site.url), ("Served at 50 ms", served_url)):
        visitor = ours(browser, url, 200)
        page, points = visitor.press("Tools", "Move").page, visitor.read("view.data.points")
        if url == site.url:
            page.evaluate(PANELS_READY)
        else:
            visitor.throttle(50)
        track = page.locator(".k-track").bounding_box()
        assert track
        starts = visitor.pixel(points["x"][0], points["y"][0]), (track["x"] + 15, track["y"] + 15)
        frames_a_second(page, starts[0], 120)  # the browser optimizes WebAssembly as it runs
        rates = [frames_a_second(page, start, 120) for start in starts]
        if url == site.url:
            session = visitor.context.new_cdp_session(page)
            session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            slow = frames_a_second(page, starts[1], 120)
            print(f"Site, with Chromium's CPU throttled 4x: the slider at {slow:.0f} frames/s")
        print(
            f"{name}: a point at {rates[0]:.0f} frames/s, the slider at {rates[1]:.0f} (target 45)"
        )
        visitor.context.close()


def tab_megabytes() -> float:
    """What the largest of this browser's renderers holds by itself."""
    children = psutil.Process().children(recursive=True)
    tabs = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return float(max(tab.memory_full_info().uss for tab in tabs) / 1e6)


def course(browser: Browser, site: FileServer, served_url: str) -> None:
    """Each step as it opens; and then worked out by Python, as it is after the first edit."""
    for name, url in (("Served", served_url), ("Site", site.url)):
        with browser.new_context() as context:
            visitor = Visitor(browser, url, context=context)
            page, opened, worked_out, peak = visitor.page, [], [], 0.0
            page.set_default_timeout(120_000)
            for lesson in COURSE:
                visitor.open(f"lessons/{lesson.slug}")
                page.evaluate("fetch('api/carry-table', {method: 'POST', body: ''}).then(() => 0)")
                for number in range(1, len(lesson.steps) + 1):
                    began = time.perf_counter()
                    if number > 1:
                        page.locator("#lesson-steps [data-command=nextStep]").click()
                    visitor.settle()
                    opened.append(time.perf_counter() - began)
                    page.evaluate(SMALL_EDIT)
                    visitor.settle()
                    worked_out.append((time.perf_counter() - began, f"{lesson.slug} {number}"))
                    peak = max(peak, tab_megabytes())
        seconds, step = max(worked_out)
        print(f"{name}: slowest step {max(opened):.1f} s; with an edit {seconds:.1f} s ({step})")
        print(f"{name}: the tab's peak is {peak:.0f} MB (target 500)")


@contextmanager
def exported_site() -> Iterator[FileServer]:
    """A new export, unless KNN_SITE names one."""
    with TemporaryDirectory() as scratch:
        if not (folder := os.environ.get("KNN_SITE")):
            export(Path(scratch), lambda _: None)
        with serving(Path(folder or scratch), like_a_host=True) as site:
            yield site


if __name__ == "__main__":
    jobs = {"arrive": arrivals, "drag": drags, "course": course}
    with exported_site() as files, deployed() as server, chromium() as running:
        for job in sys.argv[1:] or jobs:
            jobs[job](running, files, server.url)
