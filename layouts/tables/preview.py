"""A table before it is opened: how it was read, the chosen columns, and any problem."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from knn_core.arrays import Floats
from knn_core.bundled import TABLES, load_table

from ..runtime.uploads import MissingFile
from ..state.errors import InputError
from ..state.sources import Tabular
from .choice import ColumnChoice, Selection, check_settled, choose
from .dataset import Dataset
from .defaults import default_features, default_target, default_task, reason_to_leave_out
from .draft import Draft
from .files import check_drawable, read_file, table_of
from .options import AmbiguousTableError, Guess, Option
from .reader.table import Table

MOST_TO_SLICE = 15
FEW_VALUES = 10


@dataclass(frozen=True, eq=False)
class Preview:
    draft: Draft  # with every default filled in, if the table could be read
    table: Table | None = None
    selection: Selection | None = None
    problem: str = ""  # why there is no table, or no selection
    usual: bool = True  # whether the ticks are the defaults for this target
    question: Option | None = None  # the option that would settle the problem

    @property
    def guesses(self) -> list[Guess]:
        """About the file, and about the columns in use."""
        if self.table is None:
            return []
        if self.selection:
            return [*self.table.reading.guesses, *self.selection.guesses]
        used = [
            column
            for i, column in enumerate(self.table.columns)
            if self.draft.ticks[i] or column.name == self.draft.target
        ]
        return [*self.table.reading.guesses, *(g for column in used for g in column.guesses)]

    @cached_property
    def roles(self) -> list[str]:
        """For each column, a few words on how it is used or why it is not."""
        assert self.table
        return [self._role(self.table, i) for i in range(len(self.table.columns))]

    def _role(self, table: Table, position: int) -> str:
        column = table.columns[position]
        if column.name == self.draft.target:
            role = "target"
        elif column.fault:
            role = "not all numbers"
        elif self.draft.ticks[position]:
            is_number = column.kind == "number"
            role = "feature" if is_number else "1 or 0" if column.is_true_or_false else "one-hot"
        else:
            role = reason_to_leave_out(table, column) or "not used"
        return f"{role}, {column.gaps:,} missing" if column.gaps else role

    @property
    def data(self) -> Tabular | None:
        if self.selection is None:
            return None
        chosen = vars(self.selection.choice) | _first_picture(self.selection.dataset)
        return Tabular(name=self.draft.name, file=self.draft.file, **chosen)


def preview(draft: Draft) -> Preview:
    if draft.file is None and draft.name not in TABLES:
        raise InputError("There is no table to show: open a file.")
    try:
        table = read_file(draft.file) if draft.file else table_of(Tabular(name=draft.name))
        named = draft.target or (None if draft.file else load_table(draft.name).target)
        target = table.column(named) if named else default_target(table, [])
    except MissingFile:
        raise
    except InputError as error:
        return Preview(draft, problem=str(error), question=_question(error))
    task, usual = draft.task or default_task(target), []
    with suppress(InputError):
        usual = default_features(table, [c for c in table.columns if c is not target], task)
    ticks = {
        i: column is not target and draft.ticks.get(i, column in usual)
        for i, column in enumerate(table.columns)
    }
    filled = {"target": target.name, "task": task, "ticks": ticks, "sheets": table.reading.sheets}
    draft = draft.model_copy(update=filled)
    ticked = [column for i, column in enumerate(table.columns) if ticks[i]]
    if not ticked:
        return Preview(draft, table, None, "Select at least one column as a feature.", not usual)
    try:
        features = tuple(column.name for column in ticked)
        choice = ColumnChoice(target.name, features, task, fill_gaps=draft.fill_gaps)
        selection = choose(table, choice)
        check_settled(selection)
        check_drawable(selection.dataset)
    except InputError as error:
        return Preview(draft, table, None, str(error), ticked == usual, _question(error))
    return Preview(draft, table, selection, usual=ticked == usual)


def _question(error: InputError) -> Option | None:
    return error.option if isinstance(error, AmbiguousTableError) else None


def _first_picture(dataset: Dataset) -> dict[str, Any]:
    """What the stage shows first: two features, or the components of many."""
    if len(dataset.features) > MOST_TO_SLICE:
        return {"show": "components"}
    x, y = two_to_show(dataset.X)
    return {"x": x, "y": y}


def two_to_show(X: Floats) -> tuple[int, int]:
    """The first two features that have many values: one with few would only make stripes."""
    stripes = [len(np.unique(column)) < FEW_VALUES for column in X.T]
    x, y = [*np.argsort(stripes, kind="stable").tolist(), 1][:2]
    return x, y


def choose_again(data: Tabular, selection: Selection, *, fill: bool = False) -> dict[str, Any]:
    """The changes that bring an open table back to the preview. `fill` ticks its box for gaps."""
    choice, columns = selection.choice, selection.table.columns
    ticks = {i: column.name in (choice.features or ()) for i, column in enumerate(columns)}
    draft = Draft(
        name=data.name,
        file=data.file,
        target=choice.target,
        task=choice.task,
        ticks=ticks,
        fill_gaps=data.fill_gaps or fill,
    )
    return {"ui.draft": draft, "ui.opening": selection.table.name}
