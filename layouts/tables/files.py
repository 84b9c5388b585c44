"""A scene's table: its file read, and its columns chosen."""

from dataclasses import replace

import numpy as np

from knn_core.bundled import TABLES, load_table

from ..runtime import uploads
from ..runtime.cache import get_or_compute
from ..state import limits
from ..state.errors import InputError
from ..state.sources import File, Tabular
from .choice import ColumnChoice, Selection, choose
from .columns import TEXT, Column
from .dataset import Dataset
from .options import AmbiguousTableError, options_of, quoted
from .reader.table import Reading, Table, read_table


def read_file(file: File, like: Table | None = None) -> Table:
    """`like` is the training table, when this is a second file."""

    def read() -> Table:
        content = uploads.recall(file)
        return read_table(content, file.name, options_of(file), like)

    return get_or_compute(
        (file, like.precedent) if like else file, read, lambda table: table.nbytes
    )


def read_opened(file: File, like: Table | None = None) -> Table:
    """For a file that is in a scene already. A saved scene must open without a question."""
    try:
        return read_file(file, like)
    except AmbiguousTableError as error:
        if error.option != "totals":
            raise
        return read_file(file.model_copy(update={"totals": "skip"}), like)


def table_of(data: Tabular) -> Table:
    if data.file:
        return read_opened(data.file)
    own = load_table(data.name)
    rows = np.arange(1, len(own.y) + 1)
    dataset = Dataset(own.X, own.y, own.features, own.target, own.classes, rows)
    return replace(as_table(dataset), name=TABLES[data.name].title)


def selection_of(data: Tabular) -> Selection:
    target = data.target if data.file else data.target or load_table(data.name).target
    table = table_of(data)
    choice = ColumnChoice(target, data.features, data.task, data.true_is_one, data.fill_gaps)
    selection = choose(table, choice)
    check_drawable(selection.dataset)
    # A source stays in the cache for longer than its table, and must not keep the cells alive.
    return replace(selection, table=_without_cells(table))


def check_drawable(dataset: Dataset) -> None:
    """Refuse numbers that a file can hold but the stage cannot draw."""
    lows = np.append(dataset.X.min(axis=0), dataset.y.min())
    highs = np.append(dataset.X.max(axis=0), dataset.y.max())
    for name, low, high in zip((*dataset.features, dataset.target), lows, highs, strict=True):
        if max(-low, high) >= limits.COORDINATE or 0 < high - low < 1 / limits.COORDINATE:
            raise InputError(
                f"{quoted(name)} has numbers too large or too small to draw: change its unit."
            )


def _without_cells(table: Table) -> Table:
    blank = np.broadcast_to(np.nan, table.n_rows)
    columns = (replace(c, values=blank, levels=np.array([], TEXT)) for c in table.columns)
    return replace(table, columns=tuple(columns))


def as_table(dataset: Dataset) -> Table:
    columns = [Column(name, "number", dataset.X[:, i]) for i, name in enumerate(dataset.features)]
    y, classes = dataset.y.astype(np.float64), np.array(dataset.classes, TEXT)
    target = Column(dataset.target, "number" if dataset.is_regression else "text", y, classes)
    return Table("The data", (*columns, target), Reading("text"))
