"""The safe target, task and features of a table that the user has said nothing about."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from ..state.errors import InputError
from ..state.table_limits import MAX_CATEGORIES, MAX_CLASSES
from .columns import Column
from .labels import label_key
from .reader.table import Table

Task = Literal["classify", "regress"]

_TARGET_NAMES = ("target", "label", "class", "species", "outcome", "diagnosis", "survived")
_THINGS = (
    "user|customer|client|patient|student|passenger|person|participant|respondent|subject|sample"
    "|case|obs|observation|record|item|order|employee|row|line"
)
_ID_NAME = re.compile(
    rf"(?i:(.*[_ .-]|{_THINGS})?(id|uuid)|id[_ .-].*|unnamed: 0|row[_ .]?names?)|.*[a-z]I[dD]"
)
# These name an id only if no value repeats.
_SERIAL_NAME = re.compile(
    rf"(?i)(.*[_ .-]|{_THINGS})?(no|nr|num|number|nummer|n[uú]m[eé]ro|n[°º]|code|key|#)\.?"
    rf"|{_THINGS}|index|idx"
)
# Hours, doses or ages may well run 1, 2, 3 in a small table, but hardly in a longer one.
_LONGEST_SERIES = 50
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d\d?|\d\d?:\d\d")


def _is_whole(column: Column) -> bool:
    return column.kind == "number" and not np.any(column.values % 1 > 0)


def identifier_reason(table: Table, column: Column) -> str | None:
    """Why the column only names its rows, if it does. Ids often follow the class, and leak it."""
    if column.kind == "number" and not _is_whole(column):
        return None
    if _ID_NAME.fullmatch(column.name):
        return "an id"
    is_first = column is table.columns[0]
    nameless_first = is_first and column.name.startswith("column ")
    distinct, count = column.distinct, table.n_rows - column.gaps
    if len(distinct) < max(0.9 * count, 1):
        return None
    if nameless_first and table.reading.header:
        return "row names"
    if column.kind == "text" or _is_coordinate(table, column):
        return None
    span = distinct[-1] - distinct[0] + 1
    is_dense = span <= 1.5 * len(distinct)
    if counts_rows(column) and (nameless_first or column.name in ("X", "n", "N", "i")):
        return "row numbers"  # R reads a nameless column as X
    longest = _LONGEST_SERIES * (1 if distinct[0] in (0, 1) else 2)
    if is_dense and count > (19 if nameless_first else longest):
        return "row numbers"
    is_long = np.median(distinct) >= 1e5
    # Student numbers and timestamps: long, close together, and rising from row to row.
    is_serial = count >= 10 and span < distinct[0] / 20 and np.all(np.diff(column.values) > 0)
    if _SERIAL_NAME.fullmatch(column.name) or (is_long and (nameless_first or is_serial)):
        return "an id"
    return None


def counts_rows(column: Column) -> bool:
    """Whether the column runs 1, 2, 3 or 0, 1, 2 from top to bottom."""
    values = column.values
    is_long = column.kind == "number" and len(values) > 4
    return is_long and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))


def _is_coordinate(table: Table, column: Column) -> bool:
    names = {other.name for other in table.columns}
    return column.name in ("x", "y") and {"x", "y"} <= names


def default_task(column: Column) -> Task:
    if column.kind == "text":
        return "classify"
    repeats = len(column.distinct) <= min(MAX_CLASSES, max(3, len(column.values) // 2))
    return "classify" if repeats and _is_whole(column) else "regress"


def _holds_classes(column: Column) -> bool:
    distinct = column.distinct
    if column.kind == "number":
        return default_task(column) == "classify"
    if column.fault or len(distinct) > max(3, 0.8 * len(column.values)):
        return False
    return len({label_key(column.text_of(value)) for value in distinct[:200]}) <= MAX_CLASSES


def _is_time(column: Column) -> bool:
    """Years, dates or times of day, which say when a row was measured and not what it is."""
    if column.kind == "text":
        return all(_DATE_OR_TIME.match(column.text_of(value)) for value in column.distinct[:20])
    return _is_whole(column) and column.distinct[0] >= 1900 and column.distinct[-1] <= 2100


def is_named_target(column: Column) -> bool:
    return label_key(column.name) in _TARGET_NAMES


def _is_seldom_filled(column: Column) -> bool:
    """Such as comments. Rows that only wait for their label stand together instead."""
    is_gap = np.isnan(column.values)
    return bool(is_gap.mean() > 0.5 and np.count_nonzero(np.diff(is_gap)) > 2)


def default_target(table: Table, taken: Sequence[Column]) -> Column:
    """A column named like a target; else classes at either end; else the last numbers."""
    free = [column for column in table.columns if column not in taken]
    by_name = {label_key(column.name): column for column in free}
    declared = map(label_key, table.reading.outputs)
    for name in (*declared, *_TARGET_NAMES, *["type"] * (by_name.keys() >= {"x", "y"})):
        if name in by_name:
            return by_name[name]
    usable = [
        column
        for column in free
        if (column.kind == "number" or column.fault or _holds_classes(column))
        and column.gaps < table.n_rows
        and not identifier_reason(table, column)
    ]
    usable = [column for column in usable if not _is_seldom_filled(column)] or usable
    if table.reading.advice and free and free[-1].gaps == table.n_rows:
        return free[-1]  # formulas without their values, so no other column may stand in
    varied = [c for c in usable if len(c.distinct) > 1 and not _is_time(c)]
    # Labels that are all alike are refused, rather than passed over for a regression.
    alike = [c for c in usable[-1:] if c.kind == "text" and not _is_time(c)]
    usable = (varied if any(map(_holds_classes, varied)) else varied + alike) or usable or free
    if not usable:
        raise InputError("Every column is in use as a feature: leave one to be the target.")
    first, last = usable[0], usable[-1]
    if _holds_classes(last):
        return last
    if "y" in by_name:
        return by_name["y"]
    # Whole numbers in front are as often a count, such as bedrooms, as they are classes.
    is_label = first.kind == "text" or not table.reading.header
    return first if is_label and _holds_classes(first) else last


def reason_to_leave_out(table: Table, column: Column) -> str | None:
    """Why the column is not a feature unless the user asks for it."""
    if reason := identifier_reason(table, column):
        return reason
    if table.reading.inputs and column.name not in table.reading.inputs:
        return "not among the file's inputs"
    if 2 * column.gaps > table.n_rows:
        return "mostly missing"
    # One stray word must not quietly cost a measurement: choosing it names the line to correct.
    if column.kind == "number" or column.fault or column.is_true_or_false:
        return None
    repeats = len(column.distinct) <= min(MAX_CATEGORIES, table.n_rows - 1)
    return "text" if repeats else "too many different texts"


def default_features(table: Table, free: Sequence[Column], task: Task) -> list[Column]:
    """The columns of numbers; failing that the categories, or a count of days to regress on."""
    reasons = [reason_to_leave_out(table, column) for column in free]
    if all(c.is_true_or_false for c, why in zip(free, reasons, strict=True) if why is None):
        reasons = [why or "text" for why in reasons]
    for allowed in (None, "text", *["row numbers"] * (task == "regress")):
        if chosen := [c for c, reason in zip(free, reasons, strict=True) if reason == allowed]:
            return chosen
    detail = f" ({free[-1].name}: {reasons[-1]})" if free else ""
    raise InputError(f"No column is safe to use as a feature{detail}: choose the features.")
