"""A scene's rows to label: those of its second file, or its table's own that lack a target."""

from dataclasses import dataclass

from ..runtime import uploads
from ..runtime.cache import get_or_compute
from ..state.errors import InputError
from ..state.scene import Scene
from ..state.sources import File, Tabular
from ..tables.choice import Selection
from ..tables.files import read_file, table_of
from ..tables.options import options_of
from ..tables.reader.table import written_rows
from ..training.training_set import TrainingSet
from .labelling import NewRows, new_rows_in, wanted_cells

_BETWEEN_CELLS = "\0"  # the reader removes this letter from every file


@dataclass(frozen=True, eq=False)
class Written:
    """The rows to label, as the user wrote them."""

    names: list[str]
    lines: list[str]  # one string for a row takes a fraction of the room of a list

    def cells(self, run: range) -> list[list[str]]:
        return [self.lines[i].split(_BETWEEN_CELLS) for i in run]


def training_of(training_set: TrainingSet) -> Selection:
    if training_set.source.selection is None:
        raise InputError("Labelling new rows needs a table to learn from: open one under Data.")
    return training_set.source.selection


def new_rows_of(scene: Scene, training_set: TrainingSet) -> NewRows:
    training, data, file = training_of(training_set), scene.data, scene.new_rows
    assert isinstance(data, Tabular)

    def match() -> NewRows:
        table = read_file(file, training.table) if file else table_of(data)
        return new_rows_in(training, table, own=file is None)

    def size(rows: NewRows) -> int:
        return rows.X.nbytes + 2 * rows.gaps.nbytes + rows.numbers.nbytes + 150 * len(rows.problems)

    return get_or_compute(("new rows", data, file), match, size)


def written_rows_of(scene: Scene, training_set: TrainingSet, rows: NewRows) -> Written:
    """There must be some rows to label, so they come from a file."""
    file: File = scene.new_rows or scene.named_files[0]
    like = None if rows.own else training_of(training_set).table

    def read() -> Written:
        content = uploads.recall(file)
        names, written = written_rows(content, file.name, options_of(file), like)
        return Written(names, list(map(_BETWEEN_CELLS.join, wanted_cells(rows, written))))

    def size(written: Written) -> int:
        return sum(map(len, written.lines)) + 60 * len(written.lines)

    return get_or_compute(("written", scene.data, scene.new_rows), read, size)
