"""Reading and evaluating tables: time beside pandas and scikit-learn, and memory at the limits."""

import io
import json
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from layouts.evaluation.plan import plan_split
from layouts.evaluation.scoring import add_rows, nothing_yet, prepare
from layouts.runtime.slices import TimeSlice
from layouts.state.settings import Settings
from layouts.state.split import Split
from layouts.tables.choice import ColumnChoice, choose
from layouts.tables.reader.table import read_table

# How each rival script starts.
SCIKIT_LEARN_START = """
import sys
import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X = pd.read_csv(sys.argv[1]).dropna()
y = X.pop("kind")
folds = StratifiedKFold(10, shuffle=True, random_state=0)
"""
SCIKIT_LEARN = f"""{SCIKIT_LEARN_START}
from sklearn.metrics import confusion_matrix

model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
print(confusion_matrix(y, cross_val_predict(model, X, y, cv=folds)))
"""
SWAP_MARKS = str.maketrans(",.", ".,")
COMMAND = "from layouts.cli import main; main()"
# The peak comes from /proc because getrusage would count the parent's memory too.
WORKER = """
import re, sys, time
from layouts.server import create_app
from layouts.evaluation.scoring import add_rows, nothing_yet, prepare
from layouts.evaluation.plan import plan_split
from layouts.state.settings import Settings
from layouts.state.split import Split
from layouts.tables.reader.table import read_table
from layouts.tables.choice import ColumnChoice, choose
app = create_app()
start = time.process_time()
table = read_table(open(sys.argv[1], "rb").read(), "table")
seconds = time.process_time() - start
plan = plan_split(choose(table, ColumnChoice()).dataset, Split())
job = prepare(plan, Settings(scale="standard"))
add_rows(job, nothing_yet(job), "validation", range(200))
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
print(f"peak {peak:.0f} MB, read in {seconds:.1f} s")
"""


def sample(rows: int, features: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    kinds = rng.integers(3, size=rows)
    numbers = rng.normal(50 + 5 * kinds[:, None], 10, (rows, features)).round(4)
    frame = pd.DataFrame(numbers).add_prefix("x")
    return frame.assign(kind=np.array(["Adélie", "Gentoo", "Chinstrap"])[kinds])


def side_by_side(ours: Callable[[], object], theirs: Callable[[], object], repeats: int) -> str:
    """Medians of alternating runs, after one to warm up."""
    runs: list[list[float]] = [[], []]
    for _ in range(repeats + 1):
        for seconds, job in zip(runs, (ours, theirs), strict=True):
            start = time.perf_counter()
            job()
            seconds.append(time.perf_counter() - start)
    a, b = (statistics.median(seconds[1:]) for seconds in runs)
    return f"{a * 1000:.0f} ms against {b * 1000:.0f} ms, {a / b:.2f}x the time"


def time_reading(separator: str, mark: str, encoding: str) -> str:
    content = sample(80_000, 15).to_csv(index=False, sep=separator, decimal=mark).encode(encoding)
    timing = side_by_side(
        lambda: read_table(content, "table.csv"),
        lambda: pd.read_csv(io.BytesIO(content), sep=separator, decimal=mark, encoding=encoding),
        repeats=25,
    )
    return f"read {len(content) / 1e6:.1f} MB, {separator!r}, {encoding}: {timing}"


def python(code: str, *arguments: object) -> str:
    return subprocess.check_output([sys.executable, "-c", code, *map(str, arguments)], text=True)


def time_command(path: Path, features: int) -> str:
    sample(10_000, features).to_csv(path, index=False)
    timing = side_by_side(
        lambda: python(COMMAND, "evaluate", path), lambda: python(SCIKIT_LEARN, path), repeats=5
    )
    return f"evaluate 10,000 rows, {features} features: {timing}"


def time_slices(rows: int, features: int, metric: str, split: Split) -> str:
    table = read_table(sample(rows, features).to_csv(index=False).encode(), "table.csv")
    plan = plan_split(choose(table, ColumnChoice()).dataset, split)
    evaluation = prepare(plan, Settings(metric=metric, scale="standard"))
    totals, case = nothing_yet(evaluation), f"{rows:,} x {features}, {metric}, {split.kind}"
    seconds = []
    for _ in range(6):
        start = time.perf_counter()
        for run in TimeSlice(0).runs(case, range(totals.done, rows)):
            totals = add_rows(evaluation, totals, "validation", run)
        seconds.append(time.perf_counter() - start)
    return f"slices, {case}: the first six did {totals.done:,} rows, in up to {max(seconds):.2f} s"


def as_workbook(frame: pd.DataFrame) -> bytes:
    """Written as XML, since a library takes minutes over two million cells."""
    pd.DataFrame().to_excel(empty := io.BytesIO())
    rows = []
    for line, values in enumerate(frame.to_numpy().tolist(), 1):
        cells = (f'<c r="{chr(65 + i)}{line}"><v>{v}</v></c>' for i, v in enumerate(values))
        rows.append(f'<row r="{line}">{"".join(cells)}</row>')
    sheet = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
    book = zipfile.ZipFile(empty)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for part in book.namelist():
            archive.writestr(part, sheet if "worksheets/" in part else book.read(part))
    return content.getvalue()


def files_at_the_limits() -> Iterator[tuple[str, bytes]]:
    frame = sample(100_000, 19)
    text = frame.to_csv(index=False)
    yield "100,000 x 20", text.encode()
    yield "2,000 x 1,000", sample(2_000, 999).to_csv(index=False).encode()
    yield "with blank lines", text.replace("\n", "\n\n").encode()
    grouped = frame.iloc[:, :-1].map(lambda number: f"{100 * number:,.2f}".translate(SWAP_MARKS))
    yield "1.234,56", frame.assign(**grouped).to_csv(index=False, sep=";").encode()
    words = frame.iloc[:, 2:-1].map(lambda number: f"w{number}")
    yield "mostly distinct text", frame.assign(**words).to_csv(index=False).encode()
    yield "JSON", json.dumps(sample(100_000, 10).to_dict("records")).encode()
    yield "workbook", as_workbook(frame.assign(kind=frame.kind.str.len()))


def main() -> None:
    print(time_reading(",", ".", "utf-8"))
    print(time_reading(";", ",", "cp1252"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        for features in (2, 8, 30):
            print(time_command(path, features))
        for name, content in files_at_the_limits():
            path.write_bytes(content)
            print(f"worker, {name}, {len(content) / 1e6:.0f} MB: {python(WORKER, path)}", end="")
    for rows, features in ((100_000, 19), (2_000, 999)):
        for metric, split in (("euclidean", Split()), ("manhattan", Split("loo"))):
            print(time_slices(rows, features, metric, split))


if __name__ == "__main__":
    main()
