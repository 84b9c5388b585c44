"""The options that say how a table is read, and which of its columns are used."""

import csv
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ..state.errors import InputError
from ..state.settings import Settings
from ..tables.choice import ColumnChoice, Selection, check_settled, choose
from ..tables.options import ANSWERS, Option, ReadOptions, answers_to, flag
from ..tables.reader.table import Table
from .files import naming, open_table, table_bytes

_HELP: dict[Option, str] = {
    "header": "whether the table starts with column names",
    "decimal": "the decimal mark",
    "notes": "read titles, units, comments and footnotes as rows",
    "totals": "rows that hold totals or other summaries",
    "na": "what NA, null or ? means in a column of text",
    "spellings": "labels that differ only in case, spaces or a final period",
}


def add_table_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("table").add_argument
    add("--target", metavar="COL", help="the column to predict")
    add("--features", metavar="COL,COL", help="default: the columns of numbers, except ids")
    add("--task", choices=["classify", "regress"], help="default: from the target's values")
    add("--fill-gaps", action="store_true", help="fill missing values from the nearest rows")
    add_second = parser.add_argument_group(
        "options for the second file, if it differs from the first"
    ).add_argument
    add("--sheet", metavar="NAME", help="default: the workbook's first table")
    add_second(flag("sheet", second=True), metavar="NAME")
    for option, text in _HELP.items():
        words = [answer.word for answer in answers_to(option)]
        add(flag(option, second=False), choices=words, help=text)
        add_second(flag(option, second=True), choices=words)


def read_options(options: Namespace, *, second: bool = False) -> ReadOptions:
    """A second file takes the first one's flags, unless it has its own."""

    def word(option: str) -> Any:
        return (second and getattr(options, f"second_{option}")) or getattr(options, option)

    given: dict[str, Any] = {a.option: a.value for a in ANSWERS if word(a.option) == a.word}
    return ReadOptions(word("sheet"), **given)


def read(path: Path, options: Namespace, like: Table | None = None) -> Table:
    """`like` is the training table, when this is a second file."""
    return open_table(
        table_bytes(path), path.name, read_options(options, second=like is not None), like
    )


def training_rows(
    table: Table, options: Namespace, settings: Settings, splitting_column: str | None = None
) -> Selection:
    if options.sheet and not table.reading.sheets:
        raise InputError(f"{table.name} is not a workbook: leave out --sheet.")
    selection = select(table, options, splitting_column)
    if not 0 <= settings.components <= (count := len(selection.dataset.features)):
        raise InputError(f"--components must be from 1 to {count}, the number of features.")
    return selection


def select(table: Table, options: Namespace, splitting_column: str | None = None) -> Selection:
    features = None
    if options.features is not None:
        names = next(csv.reader(options.features.splitlines()), [])
        features = tuple(filter(None, map(str.strip, names)))
    choice = ColumnChoice(options.target, features, options.task, fill_gaps=options.fill_gaps)
    try:
        selection = choose(table, choice, splitting_column)
    except InputError as error:
        raise InputError(f"{error} {table.reading.advice}".strip()) from None
    with naming(table.name):
        check_settled(selection, splitting_column)
    return selection
