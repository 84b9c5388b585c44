"""Every feature's wait, worst first, at three sizes: `python -m benchmarks.features`.

The data here is made for this benchmark alone, so that nothing has been tuned to it.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np

from knn_core import KNNClassifier, decision_map, error_by_k, stratified_folds
from knn_core.imputing import KNNImputer
from layouts.activities.steps import stamp
from layouts.notebook.figure import plot
from layouts.server import create_app
from layouts.site.export import export
from layouts.state.activity import Step
from tests.support.file_server import serving
from tests.support.servers import deployed, free_port, running
from tests.support.visitor import Visitor, chromium

from .timing import duration, table_head, table_row

SIZES = (500, 5_000, 50_000)
COMMAND = [sys.executable, "-c", "from layouts.cli import main; main()"]
COMMANDS = (
    "evaluate",
    "evaluate --cv loo",
    "evaluate --best-k",
    "evaluate --compare",
    "evaluate --positive a --threshold 0.3",
    "evaluate --group-copies",
    "predict FILE",
)
# From the last input to the frame in which nothing is busy any more.
STOPWATCH = """
for (const type of ["input", "change", "pointerdown"]) {
  addEventListener(type, () => { window.began = performance.now(); }, true);
}
new MutationObserver((records) => {
  if (records.some((r) => r.oldValue === "true" && r.target.ariaBusy === "false")) {
    window.ended = performance.now();
  }
}).observe(document, {subtree: true, attributeFilter: ["aria-busy"], attributeOldValue: true});"""

Timing = tuple[str, float]


def sample(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """Skewed features in different units, and four classes with ragged borders."""
    random = np.random.default_rng(rows)
    X = random.gamma(3, size=(rows, features))
    score = np.sin(X[:, 0]) + 0.5 * X[:, 1] + random.normal(0, 0.3, rows)
    return (X * 10.0 ** (np.arange(features) % 3)).round(3), np.digitize(score, [1, 1.7, 2.5])


def write_table(folder: Path, rows: int, features: int) -> Path:
    path = folder / f"{rows}x{features}.csv"
    X, y = sample(rows, features)
    header = ",".join([*(f"f{i}" for i in range(features)), "kind"])
    lines = (",".join([*map(str, row), "abcd"[c]]) for row, c in zip(X.tolist(), y, strict=True))
    path.write_text("\n".join([header, *lines]))
    return path


def timed(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def library(rows: int) -> Iterator[Timing]:
    X, y = sample(rows, 8)
    model, flat = KNNClassifier(7, scale="standard"), KNNClassifier(7, scale="standard")
    yield "fit, and predict every row", timed(lambda: model.fit(X, y).predict(X))
    yield "explain one point", timed(lambda: model.explain(X[0]))
    folds = stratified_folds(y, 10, 0)
    yield "error for k = 1..50", timed(lambda: error_by_k(model, X, y, range(1, 51), folds))
    gaps = np.where(np.random.default_rng(0).random(X.shape) < 0.01, np.nan, X)
    yield "fill 1% of the cells", timed(lambda: KNNImputer().fit(gaps).transform(gaps))
    view = (0, 12), (0, 120), (600, 900)
    yield "900x600 map", timed(lambda: decision_map(flat.fit(X[:, :2], y), *view))


def command(table: Path) -> Iterator[Timing]:
    for job in COMMANDS:
        name, *options = job.replace("FILE", str(table)).split()
        words = [*COMMAND, name, str(table), *options]
        yield f"`{job}`", timed(partial(subprocess.run, words, check=True, capture_output=True))


def notebook(rows: int) -> Iterator[Timing]:
    X, y = sample(rows, 8)
    model = KNNClassifier(7, scale="standard").fit(X, y)
    yield "`plot` with a query", timed(lambda: plot(model, X[0]).to_json())


def homework(rows: int) -> Iterator[Timing]:
    post, random = create_app().server.test_client().post, np.random.default_rng(0)
    clicked = {"queries": [{"x": 0.3, "y": 0.2}], "selected": {"query": 0}}
    steps = [
        {"id": f"{kind}{k}", "scene": clicked | {"model": {"k": k}}, "question": {"kind": kind}}
        for kind in ("class", "best-k", "score")
        for k in (1, 3, 5, 7)
    ]
    stamps, texts = [stamp(Step.model_validate(step)) for step in steps], []
    for student in range(rows // 50):
        answers = dict(zip(stamps, random.integers(1, 3, len(steps)).tolist(), strict=True))
        made = {"activity": "a", "name": f"student {student}", "answers": answers}
        texts.append(json.loads(post("/api/receipt", json={"receipt": made}).text)["text"])
    request = {"activity": {"knn_activity": 1, "id": "a", "steps": steps}, "text": "\n".join(texts)}
    seconds = timed(lambda: json.loads(post("/api/gradebook", json=request).text)["csv"])
    yield "a gradebook of 12 steps, with a receipt for every 50 rows", seconds


def start_up() -> Iterator[Timing]:
    for module in ("numpy", "knn_core"):
        words = [sys.executable, "-c", f"import {module}"]
        yield f"Python with `import {module}`", timed(partial(subprocess.run, words, check=True))
    port, began = free_port(), time.perf_counter()
    with running([*COMMAND, "--port", str(port)], port):
        seconds = time.perf_counter() - began
    yield "`knn-playground` to its first page", seconds


def page(visitor: Visitor, table: Path, features: int) -> Iterator[Timing]:
    def wait(action: Callable[[], object]) -> float:
        action()
        visitor.settle().page.wait_for_timeout(200)
        return float(visitor.settle().page.evaluate("ended - began")) / 1000

    def press(name: str) -> float:
        return wait(lambda: visitor.press(name))

    def download(name: str) -> None:
        with visitor.page.expect_download(timeout=0):
            visitor.page.get_by_role("button", name=name).click()

    tab = visitor.open().page
    tab.wait_for_selector("#axes g.xtick")
    yield "preview a file", wait(lambda: tab.set_input_files("#file", table))
    yield "open it", wait(lambda: tab.click("[data-command=openDraft]"))
    yield "click", wait(lambda: visitor.click(3, 30))
    yield "change k", wait(lambda: visitor.set_k(7))
    yield "zoom", press("Zoom in")
    yield "switch weighting on", wait(lambda: tab.check("#weighted"))
    yield "undo", press("Undo")
    yield "shade by vote share", wait(lambda: visitor.press("Model", "Vote share"))
    visitor.press("Class")
    yield "choose Minkowski", wait(lambda: visitor.choose("Distance", "Minkowski"))
    visitor.choose("Distance", "Euclidean")
    yield "evaluate, all slices", press("Evaluate")
    visitor.press("Threshold")
    yield "choose the positive class", wait(lambda: visitor.choose("Positive class", "a"))
    yield "compare other models", press("Compare")
    visitor.press("Share")
    if features > 2:
        for name in (
            "Data (CSV)",
            "Test predictions (CSV)",
            "Picture (PNG)",
            "scikit-learn script",
        ):
            yield f"download {name}", timed(partial(download, name))


def main() -> None:
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)

    def record(interface: str, timings: Iterator[Timing]) -> None:
        for job, taken in timings:
            seconds[interface, job].append(taken)

    record("Start-up", start_up())
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server, browser = stack.enter_context(deployed()), stack.enter_context(chromium())
        export(Path(folder, "site"), lambda _: None)
        site = stack.enter_context(serving(Path(folder, "site"), like_a_host=True))
        for rows in SIZES:
            record("Notebook", notebook(rows))
            record("Route", homework(rows))
            record("Library", library(rows))
            record("Command", command(write_table(Path(folder), rows, 8)))
            for name, url, features in (
                ("Page", server.url, 2),
                ("Page", server.url, 8),
                ("Site", site.url, 8),
            ):
                visitor = Visitor(browser, url)
                visitor.page.set_default_timeout(120_000)
                visitor.page.add_init_script(STOPWATCH)
                table = write_table(Path(folder), rows, features)
                record(f"{name}, {features} features", page(visitor, table, features))
                visitor.context.close()
    print(table_head("Through", "Job", *(f"{rows:,} rows" for rows in SIZES)))
    for (interface, job), times in sorted(seconds.items(), key=lambda item: -max(item[1])):
        cells = list(map(duration, times))
        print(table_row([interface, job, *cells, *[""] * (len(SIZES) - len(times))]))


if __name__ == "__main__":
    main()
