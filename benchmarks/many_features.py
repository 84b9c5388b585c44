"""Tables of many features: maps through them, the page's evaluation, and Minkowski's metric."""

import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from knn_core import KNNClassifier, error_by_k, stratified_folds
from layouts.runtime import uploads
from layouts.stage.view import stage_view
from layouts.state.requests import ViewRequest
from tests.support.servers import deployed
from tests.support.visitor import Visitor, chromium

from .features import sample, timed, write_table
from .tables import COMMAND, SCIKIT_LEARN_START, python, side_by_side
from .timing import duration, table_head, table_row

SCIKIT_LEARN = f"""{SCIKIT_LEARN_START}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(5, p=3))
print((cross_val_predict(model, X, y, cv=folds) == y).sum())
"""


def map_seconds(data: dict[str, Any], metric: str = "euclidean") -> float:
    """The stage's whole answer with its first 900x560 map. A coarser one counts as never."""
    scene = {"data": {"kind": "table", **data}, "model": {"scale": "standard", "metric": metric}}
    first = stage_view(ViewRequest.model_validate({"scene": scene}))
    frame = first["fit"] | {"width": 900, "height": 560}
    request = {
        "scene": scene | {"viewport": first["fit"]},
        "frame": frame,
        "have": {"data": first["data"]["key"]},
    }
    began = time.perf_counter()
    view = stage_view(ViewRequest.model_validate(request))
    return float("inf") if view["map"]["coarse"] else time.perf_counter() - began


def maps(folder: Path) -> None:
    four = {"name": "penguins"}
    two = four | {"features": ["Bill length (mm)", "Bill depth (mm)"]}
    print(
        table_row(
            [
                "A map of penguins: four features, and two",
                f"{duration(map_seconds(four))}, {duration(map_seconds(two))}",
            ]
        )
    )
    upload = uploads.keep(write_table(folder, 100_000, 19).read_bytes())
    large = {"file": {"hash": upload.hash, "name": "large.csv"}}
    for metric in ("euclidean", "manhattan", "minkowski", "chebyshev", "cosine"):
        print(
            table_row(
                [f"A slice of 100,000 x 20 columns, {metric}", duration(map_seconds(large, metric))]
            )
        )
    print(table_row(["Its projection", duration(map_seconds(large | {"show": "components"}))]))


def evaluation(folder: Path) -> None:
    X, y = sample(50_000, 8)
    model, folds = KNNClassifier(scale="standard"), stratified_folds(y, 10, 0)
    library = timed(lambda: error_by_k(model, X, y, np.arange(1, 51).tolist(), folds))
    with deployed() as server, chromium() as browser:
        visitor = Visitor(browser, server.url).open()
        visitor.page.set_default_timeout(120_000)
        visitor.page.set_input_files("#file", write_table(folder, 50_000, 8))
        tab = visitor.settle().press("Open").page

        def to_the_first_score() -> None:
            tab.get_by_role("button", name="Evaluate").click()
            tab.wait_for_selector("#score b")

        first = timed(to_the_first_score)
        whole = first + timed(visitor.settle)
    result = (
        f"{duration(whole)}: {whole / library:.2f}x the library; a score after {duration(first)}"
    )
    print(table_row(["The page's full evaluation of 50,000 x 8", result]))


def main() -> None:
    print(table_head("Job", "Result"))
    with tempfile.TemporaryDirectory() as folder:
        maps(Path(folder))
        evaluation(Path(folder))
        path = write_table(Path(folder), 10_000, 19)
        command = partial(python, COMMAND, "evaluate", path, "--metric", "minkowski", "--p", "3")
        timing = side_by_side(command, partial(python, SCIKIT_LEARN, path), repeats=1)
        print(table_row(["`evaluate` with Minkowski, 10,000 x 19", timing]))


if __name__ == "__main__":
    main()
