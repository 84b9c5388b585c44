"""A second table's rows, encoded as the training rows are."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..state.errors import InputError
from ..state.sources import DecimalMark
from ..state.table_limits import MAX_CLASSES
from .choice import Selection, complete_rows, encode_rows, numbers_of
from .columns import Column
from .dataset import Dataset
from .defaults import default_target, is_named_target, reason_to_leave_out
from .filling import filled, gaps_in
from .labels import find_labels, label_key, match_labels
from .options import Guess, first_few, quoted
from .reader.table import Table

MISSING = "is missing"


def match_rows(training: Selection, table: Table) -> tuple[NDArray[np.float64], dict[int, str]]:
    """Every row of `table`, and why some cannot be answered, by index. Those rows hold NaN.

    So does a gap that is to be filled.
    """
    columns, _ = _feature_columns(training, table)
    is_empty = np.logical_and.reduce([np.isnan(column.values) for column in columns])
    empty_rows = np.flatnonzero(is_empty & training.choice.fill_gaps).tolist()
    problems = dict.fromkeys(empty_rows, "all of its features are missing")
    for place, (feature, column) in enumerate(zip(training.features, columns, strict=True)):
        is_gap = np.isnan(column.values)
        if not training.choice.fill_gaps:
            for row in np.flatnonzero(is_gap).tolist():
                problems.setdefault(row, f"{feature.name} {MISSING}")
        if not feature.categories and column.kind == "text":
            numbers = column.numbers(table.reading.decimal)
            for row in np.flatnonzero(np.isnan(numbers) & ~is_gap).tolist():
                cell = quoted(column.text_of(column.values[row]))
                problems.setdefault(row, f"{feature.name} is {cell}, not a number")
            columns[place] = Column(column.name, "number", numbers)
    X = encode_rows(training.features, columns, np.arange(table.n_rows))
    X[list(problems)] = np.nan
    return X, dict(sorted(problems.items()))


def matching_guesses(training: Selection, table: Table) -> list[Guess]:
    """All that was guessed in reading `table` and matching its features, for `match_rows`."""
    guesses = [*table.reading.guesses, *_feature_columns(training, table)[1]]
    if label_key(target := training.dataset.target) in _complete_columns(table):
        guesses.append(Guess(f"Every new row has a value for {target} already."))
    return guesses


def lacking_column(first: Table, second: Table) -> str | None:
    """The column that new rows are most likely to ask for: the only one that they lack."""
    if not (first.reading.header and second.reading.header):
        return None
    filled = {label_key(column.name) for column in second.columns if column.gaps < second.n_rows}
    lacking = [
        column.name
        for column in first.columns
        if label_key(column.name) not in filled
        and reason_to_leave_out(first, column) in (None, "text")
    ]
    usual = default_target(first, [])
    is_unlikely = label_key(usual.name) in filled and not is_named_target(usual)
    return lacking[0] if len(lacking) == 1 and is_unlikely else None


def _complete_columns(table: Table) -> set[str]:
    return {label_key(c.name) for c in table.columns if table.reading.header and not c.gaps}


def choose_alike(training: Selection, table: Table) -> Selection:
    """A test file, encoded as the first. Classes that only it has come after the others."""
    known = training.dataset
    target = _counterpart(training, table, known.target)
    columns, guesses = _feature_columns(training, table)
    rows, gaps = complete_rows([target, *columns], columns if training.choice.fill_gaps else ())
    classes = known.classes
    if classes:
        target = match_labels(target, classes)
        found = find_labels(target, rows)
        classes += tuple(name for name in found if name not in classes)
        if len(classes) > MAX_CLASSES or not set(found) & set(known.classes):
            raise InputError(
                f"{quoted(table.name)} has other classes in {quoted(target.name)} than the "
                f"training file, such as {quoted(classes[-1])}: spell them the same way."
            )
    y = numbers_of(target, rows, classes)
    X = encode_rows(training.features, columns, rows)
    dataset = filled(
        Dataset(X, y, known.features, target.name, classes, rows + 1, gaps_in(X)), known
    )
    guessed = (*target.guesses, *guesses, *_copied_from_training(known.unfilled, X))
    return Selection(table, dataset, training.choice, training.features, {}, gaps, guessed)


def _copied_from_training(trained: NDArray[np.float64], tested: NDArray[np.float64]) -> list[Guess]:
    """Where rows seldom repeat by chance, a test row that is also a training row is a leak."""
    distinct = {hash(row.tobytes()) for row in trained}
    copies = sum(hash(row.tobytes()) in distinct for row in tested)
    repeats = 1 - len(distinct) / len(trained)
    if copies < max(3, (0.1 + 3 * repeats) * len(tested)):
        return []
    count = f"{copies:,} of the {len(tested):,} test rows are also training rows"
    return [Guess(f"{count}. Each is its own neighbor, so the score is too optimistic.")]


def _feature_columns(training: Selection, table: Table) -> tuple[list[Column], list[Guess]]:
    columns, guesses = [], list[Guess]()
    if not (training.table.reading.header and table.reading.header):
        pairs = zip(table.columns, _by_position(training, table), strict=True)
        matches = [f"{column.name} as {name}" for column, name in pairs if column.name != name]
        if matches:
            guesses.append(Guess(f"Matched columns by position: {first_few(matches)}."))
    for feature in training.features:
        column = _counterpart(training, table, feature.name)
        if feature.categories:
            column = match_labels(column, feature.categories)
            found = map(column.text_of, column.distinct)
            if new := [quoted(name) for name in found if name not in feature.categories]:
                unseen = f"In {column.name}, no training row has {first_few(new)}"
                guesses.append(Guess(f"{unseen}: it counts as none of the categories."))
        else:
            column = _in_training_unit(training, feature.name, column, table.reading.decimal)
            guesses += _far_from_training(training, feature.name, column, table.reading.decimal)
        columns.append(column)
        guesses += column.guesses
    return columns, guesses


def _in_training_unit(training: Selection, name: str, column: Column, mark: DecimalMark) -> Column:
    """Refuses numbers in another unit, and 12 where the training table has 12%."""
    unit, own = training.table.column(name).unit, column.unit
    differ = bool(unit and own) and unit.strip() != own.strip()
    if (unit == "%") != (own == "%") and not np.isnan(numbers := column.numbers(mark)).all():
        trained = training.dataset.X[:, training.dataset.features.index(name)]
        percent, bare = (trained, numbers) if unit == "%" else (numbers, trained)
        differ |= bool(np.nanmedian(np.abs(bare)) > max(1, 10 * np.nanmax(np.abs(percent))))
    if differ:
        first, second = (quoted(u.strip()) if u else "no unit" for u in (unit, own))
        raise InputError(
            f"{quoted(name)} has {first} in the training file and {second} in the second: "
            "write both the same way."
        )
    return replace(column, unit=own or unit)


def _far_from_training(
    training: Selection, name: str, column: Column, mark: DecimalMark
) -> list[Guess]:
    """Numbers without a unit can still be in another one, such as grams for kilograms."""
    numbers = column.numbers(mark)
    if not len(numbers := numbers[~np.isnan(numbers)]):
        return []
    trained = training.dataset.X[:, training.dataset.features.index(name)]
    low, high, usual = trained.min(), trained.max(), np.median(numbers)
    is_far = max(low - usual, usual - high) > 3 * (high - low) or 0 < 10 * usual < low
    if low == high or not is_far:
        return []
    ranges = f"about {usual:.4g} here, but from {low:.4g} to {high:.4g} in the training rows"
    return [Guess(f"{name} is {ranges}: check that both have the same unit.")]


def _counterpart(training: Selection, second: Table, name: str) -> Column:
    first = training.table
    if first.reading.header and second.reading.header:
        alike = [column for column in second.columns if label_key(column.name) == label_key(name)]
        if not alike:
            raise InputError(
                f"{quoted(second.name)} has no column {quoted(name)}: add it, or rename one."
            )
        return next((column for column in alike if column.name == name), alike[0])
    order = _by_position(training, second)
    if name not in order:
        raise InputError(f"{quoted(second.name)} has no column for {quoted(name)}: add one.")
    return second.columns[order.index(name)]


def _by_position(training: Selection, second: Table) -> list[str]:
    """The training column that each of the second table's stands for, when names are lacking."""
    names = [column.name for column in training.table.columns]
    chosen = {feature.name for feature in training.features}
    features = [name for name in names if name in chosen]
    for order in (names, [name for name in names if name != training.dataset.target], features):
        if len(order) == len(second.columns):
            return order
    raise InputError(
        f"Without column names, {quoted(second.name)} must have the training table's "
        f"{len(names)} columns, or only its features ({first_few(features)}); "
        f"it has {len(second.columns)}."
    )
