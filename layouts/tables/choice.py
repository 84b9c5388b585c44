"""The user's choice of columns, and the Dataset that it makes of a Table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..state.errors import InputError
from ..state.table_limits import MAX_CATEGORIES, MAX_CLASSES, check_shape
from ..ui.wording import counted
from .columns import Column
from .dataset import Dataset
from .defaults import (
    Task,
    counts_rows,
    default_features,
    default_target,
    default_task,
    reason_to_leave_out,
)
from .filling import DONORS, filled, gaps_in
from .labels import find_labels, label_key, label_positions
from .numbers import parse_cell
from .options import AmbiguousTableError, Guess, abridged, first_few, numbered, quoted
from .reader.table import Table

_NOT_CHOSEN, _SPLITS = "not chosen", "splits the rows"


@dataclass(frozen=True)
class ColumnChoice:
    """Columns by name or by position from 1. None asks for the safe default."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    task: Task | None = None
    true_is_one: bool = True  # whether TRUE and FALSE are one feature, or two categories
    fill_gaps: bool = False  # whether a row with a gap in a feature is filled, or skipped


@dataclass(frozen=True)
class Feature:
    """A chosen column. Text becomes one 0-or-1 column for each of its categories."""

    name: str
    categories: tuple[str, ...] = ()  # empty for numbers

    @property
    def encoded_names(self) -> tuple[str, ...]:
        return tuple(f"{self.name}={category}" for category in self.categories) or (self.name,)


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    dataset: Dataset
    choice: ColumnChoice  # with every default filled in
    features: tuple[Feature, ...]
    left_out: dict[str, str]  # each unused column, and why
    gaps: dict[str, NDArray[np.intp]]  # each column whose gaps skip rows, and those rows
    guesses: tuple[Guess, ...] = ()  # about the columns in use

    @property
    def rows_skipped(self) -> int:
        return self.table.n_rows - len(self.dataset.rows)

    @property
    def could_fill(self) -> bool:
        """Whether rows were skipped for a gap in a feature."""
        return any(feature.name in self.gaps for feature in self.features)

    def filled_columns(self, gaps: NDArray[np.bool_]) -> dict[str, NDArray[np.bool_]]:
        """For each feature that has some of these gaps, which rows have one."""
        starts = accumulate((len(feature.encoded_names) for feature in self.features), initial=0)
        pairs = zip(self.features, starts, strict=False)
        return {feature.name: gaps[:, start] for feature, start in pairs if gaps[:, start].any()}

    def notes(self, *, flags: bool = True, second: bool = False) -> list[str]:
        """What was guessed, skipped or merged. `flags` adds how the terminal reverses each."""
        guesses = abridged([*self.table.reading.guesses, *self.guesses])
        notes = [guess.with_flag(second=second) if flags else guess.sentence for guess in guesses]
        if flags and set(self.left_out.values()) - {_NOT_CHOSEN, _SPLITS}:
            notes.append("To use a column that was left out, name all the features: --features")
        if flags and self.could_fill:
            notes.insert(0, "To fill missing values from the nearest rows: --fill-gaps")
        return self.gap_notes() + notes

    def gap_notes(self) -> list[str]:
        """A sentence each on the rows that were skipped for a gap, and on those filled."""
        notes, dataset = [], self.dataset
        if self.gaps:
            count = counted(self.rows_skipped, "row")
            notes.append(f"Skipped {count} for a missing value in {_places(self.gaps)}.")
        if dataset.gaps is not None:
            columns = self.filled_columns(dataset.gaps)
            count = counted(sum(int(rows.sum()) for rows in columns.values()), "missing value")
            where = _places({name: dataset.rows[rows] for name, rows in columns.items()})
            notes.append(f"Filled {count} from the {DONORS} nearest training rows, in {where}.")
        return notes


def _places(gaps: Mapping[str, NDArray[np.intp]]) -> str:
    sharing: dict[str, list[str]] = {}
    for name, rows in gaps.items():
        sharing.setdefault(numbered("row", rows.tolist()), []).append(name)
    return first_few([f"{first_few(names)} ({rows})" for rows, names in sharing.items()], "; ")


def choose(table: Table, choice: ColumnChoice, split_column: str | None = None) -> Selection:
    """`split_column` picks the test rows, so it is in use but is never a feature."""
    splitting = [] if split_column is None else [table.column(split_column)]
    asked = list(dict.fromkeys(table.column(name) for name in choice.features or ()))
    if choice.target is None:
        target = default_target(table, [*asked, *splitting])
    else:
        target = table.column(choice.target)
    if target in asked:
        raise InputError(f"{quoted(target.name)} is the target, so it cannot be a feature too.")
    task = choice.task or default_task(target)
    free = [column for column in table.columns if column not in (target, *splitting)]
    if choice.features is None:
        columns = default_features(table, free, task)
    elif not (columns := [column for column in asked if column not in splitting]):
        raise InputError("Choose at least one feature, other than the column that splits the rows.")

    used = [target, *columns, *(column for column in splitting if column is not target)]
    rows, gaps = complete_rows(used, columns if choice.fill_gaps else ())
    features = tuple(_feature(column, _known_rows(column, rows), choice) for column in columns)
    classes = _classes(target, rows) if task == "classify" else ()
    left_out = {column.name: _SPLITS for column in splitting if column is not target}
    for column in free:
        if column not in columns:
            left_out[column.name] = reason_to_leave_out(table, column) or _NOT_CHOSEN
    names = tuple(name for feature in features for name in feature.encoded_names)
    X, y = encode_rows(features, columns, rows), numbers_of(target, rows, classes)
    return Selection(
        table,
        filled(Dataset(X, y, names, target.name, classes, rows + 1, gaps_in(X))),
        replace(choice, target=target.name, features=tuple(c.name for c in columns), task=task),
        features,
        left_out,
        gaps,
        (*(guess for column in used for guess in column.guesses), *_counting(columns)),
    )


def _counting(features: Sequence[Column]) -> list[Guess]:
    return [
        Guess(
            f"{column.name} rises by 1 in each row, like a row number, but is used as a feature.",
            column=column.name,
        )
        for column in features
        if counts_rows(column)
    ]


def check_settled(selection: Selection, splitting_column: str | None = None) -> None:
    """Ask what is in doubt about the columns in use, and refuse a target with only one class."""
    dataset, names = selection.dataset, selection.choice.features or ()
    for name in filter(None, (dataset.target, *names, splitting_column)):
        if question := selection.table.column(name).question:
            raise AmbiguousTableError(*question)
    if len(dataset.classes) == 1:
        raise InputError(
            f"Every row in use ({len(dataset.y):,}) has {quoted(dataset.classes[0])} in "
            f"{quoted(dataset.target)}, so there is only one class: add rows of another class, or "
            "choose another target."
        )


def encode_query(selection: Selection, typed: Mapping[str, str | float]) -> NDArray[np.float64]:
    """One typed value for each of `selection.features`, by name, as a row like those of X."""
    row: list[float] = []
    for feature in selection.features:
        given = typed.get(feature.name, "")
        if feature.categories:
            key = str if given in feature.categories else label_key
            found = [key(str(given)) == key(name) for name in feature.categories]
            if sum(found) != 1:
                choices = ", ".join(map(quoted, feature.categories[:10]))
                raise InputError(f"Give one of {choices} for {quoted(feature.name)}.")
            row += found
            continue
        mark = selection.table.reading.decimal if isinstance(given, str) else "."
        row.append(parse_cell(str(given), mark))
        if not math.isfinite(row[-1]):
            raise InputError(f"Give a number for {quoted(feature.name)}.")
    return np.array(row, np.float64)


def complete_rows(
    columns: Sequence[Column], fillable: Sequence[Column] = ()
) -> tuple[NDArray[np.intp], dict[str, NDArray[np.intp]]]:
    """The indices of the rows without a gap, and each column's gaps. The target comes first.

    Gaps in the `fillable` columns do not count.
    """
    skipped = np.zeros(len(columns[0].values), np.bool_)
    gaps = {}
    for column in columns:
        if column not in fillable and (missing := np.isnan(column.values)).any():
            gaps[column.name] = np.flatnonzero(missing) + 1
            skipped |= missing
    if skipped.all():
        worst = max(gaps, key=lambda name: len(gaps[name]))
        way_out = "choose a target other than" if worst == columns[0].name else "leave out"
        raise InputError(
            f"Every row has a missing value in a column in use: {way_out} {quoted(worst)}."
        )
    return np.flatnonzero(~skipped), gaps


def _known_rows(column: Column, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    known = rows[~np.isnan(column.values[rows])]
    if not len(known):
        raise InputError(f"{quoted(column.name)} has only missing values: leave it out.")
    return known


def _feature(column: Column, rows: NDArray[np.intp], choice: ColumnChoice) -> Feature:
    if column.kind == "number" or column.fault or (choice.true_is_one and column.is_true_or_false):
        return Feature(column.name)
    labels = find_labels(column, rows)
    if len(labels) > MAX_CATEGORIES:
        raise InputError(
            f"{quoted(column.name)} has {len(labels):,} different texts, over the limit of "
            f"{MAX_CATEGORIES} for a feature: leave it out."
        )
    return Feature(column.name, labels)


def _classes(target: Column, rows: NDArray[np.intp]) -> tuple[str, ...]:
    labels = find_labels(target, rows)
    if len(labels) > MAX_CLASSES:
        if target.fault:
            raise _not_numbers(target)
        raise InputError(
            f"{quoted(target.name)} has {len(labels):,} different values, over the limit of "
            f"{MAX_CLASSES} classes: choose another target"
            f"{' or regression' * (target.kind == 'number')}."
        )
    return labels


def _not_numbers(column: Column) -> InputError:
    cause = column.fault or f"it has text such as {quoted(column.text_of(column.distinct[0]))}"
    return InputError(
        f"{quoted(column.name)} must hold numbers, but {cause}: correct it or use other columns."
    )


def numbers_of(column: Column, rows: NDArray[np.intp], labels: Sequence[str]) -> NDArray[Any]:
    """Each row's position among `labels`, or its own number if there are none."""
    if labels:
        return label_positions(column, rows, labels)
    if column.kind == "text" and not column.is_true_or_false:
        raise _not_numbers(column)
    return column.numbers(".")[rows]


def encode_rows(
    features: Sequence[Feature], columns: Sequence[Column], rows: NDArray[np.intp]
) -> NDArray[np.float64]:
    width = sum(len(feature.encoded_names) for feature in features)
    check_shape(len(rows), width, "With a column for each category, the table")
    X = np.empty((len(rows), width))
    start = 0
    for feature, column in zip(features, columns, strict=True):
        count, numbers = len(feature.categories), numbers_of(column, rows, feature.categories)
        if count:
            X[:, start : start + count] = numbers[:, None] == np.arange(count)
            X[np.isnan(column.values[rows]), start : start + count] = np.nan
        else:
            X[:, start] = numbers
        start += count or 1
    return X
