"""A user's file to a Table, with an account of how it was read.

pandas, chardet and calamine load on first use, so a worker that sees no table never pays for them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...state.errors import InputError
from ...state.table_limits import check_shape
from ..columns import Column
from ..labels import label_key, merge_spellings
from ..numbers import OTHER_MARK, is_number, number_text, parse_typed
from ..options import AUTOMATIC, Guess, ReadOptions, answer, numbered, quoted
from .cells import read_columns, with_gap_words
from .extras import find_extras
from .formats import read_cells
from .gaps import settle_gaps
from .grid import Grid
from .layout import Layout
from .reading import Precedent, Reading

__all__ = ["Reading", "Table", "read_table", "written_rows"]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]  # names are unique; a nameless one is "column 3"
    reading: Reading

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self.columns)

    @property
    def precedent(self) -> Precedent:
        names = (label_key(column.name) for column in self.columns if self.reading.header)
        labels = (word for column in self.columns for word in column.gap_labels)
        return Precedent(self.reading, frozenset(names), frozenset(labels))

    def cells(self, row: int) -> list[str]:
        return [column.text_of(column.values[row]) for column in self.columns]

    def column(self, wanted: str) -> Column:
        """By name, by position from 1, or by name in another case, in that order."""
        for column in self.columns:
            if column.name == wanted:
                return column
        if wanted.isdecimal() and len(wanted) < 5 and 1 <= int(wanted) <= len(self.columns):
            return self.columns[int(wanted) - 1]
        for column in self.columns:
            if label_key(column.name) == label_key(wanted):
                return column
        names = ", ".join(quoted(column.name) for column in self.columns[:12])
        raise InputError(
            f"{quoted(self.name)} has no column {quoted(wanted)}: give a position from 1 to "
            f"{len(self.columns)} or a name ({names}{', …' * (len(self.columns) > 12)})."
        )


def read_table(
    content: bytes, name: str, options: ReadOptions = AUTOMATIC, like: Table | None = None
) -> Table:
    """`like` is the training table, when this is a second file."""
    grid, read, reading = _read(content, name, options, like)
    known = like.precedent.gap_labels if like else None
    columns = []
    for column in with_gap_words(read, grid):
        column = settle_gaps(column, options, known)
        # A second file's labels are matched with those of the training table instead.
        is_own = like is None or options.spellings
        columns.append(merge_spellings(column, options) if is_own else column)
    return Table(name, tuple(columns), reading)


def written_rows(
    content: bytes, name: str, options: ReadOptions = AUTOMATIC, like: Table | None = None
) -> tuple[list[str], Iterator[list[str]]]:
    """The column names, and each row's cells as the user wrote them, row for row with the Table."""
    grid, columns, _ = _read(content, name, options, like)
    places, rows = list(columns), map(grid.cells, range(len(grid)))
    return [column.name for column in columns.values()], ([r[i] for i in places] for r in rows)


def _read(
    content: bytes, name: str, options: ReadOptions, like: Table | None
) -> tuple[Grid, dict[int, Column], Reading]:
    """The rows of data, and the columns that hold something, by their places in those rows."""
    grid, layout, reading = read_cells(content, name, options, like.precedent if like else None)
    names = [*(layout.names or ()), *[""] * grid.length][: grid.length]
    read = read_columns(grid, names, layout.numeric, reading.decimal)
    footnotes, totals = find_extras(grid, read, layout, reading.decimal, options)
    note_lines = sorted([*grid.notes, *(grid.lines[row] for row in footnotes)])
    total_lines = [grid.lines[row] for row in totals]
    first_total = quoted(" ".join(filter(None, grid.cells(totals[0])))) if totals else ""
    if footnotes or totals:
        del read  # their words may have turned columns of numbers into text
        grid = grid.without({*footnotes, *totals})
        read = read_columns(grid, names, layout.numeric, reading.decimal)
    columns = {i: c for i, c in enumerate(read) if c.name or c.gaps < len(grid)}
    check_shape(len(grid), len(columns))
    if len(columns) < (1 if like else 2):
        sentence = "Fewer than two columns hold values: a table needs features and a target."
        raise InputError(f"{sentence} {reading.advice}".strip())
    guesses = [*_layout_guesses(layout, reading, options), *reading.guesses]
    for lines, meaning, undo in (
        (note_lines, "notes, not data", answer("notes", "keep")),
        (total_lines, f"totals or other summaries ({first_total})", answer("totals", "keep")),
    ):
        if lines:
            guesses.append(Guess(f"Skipped {numbered('line', lines)}: {meaning}.", undo))
    skipped = tuple(sorted(note_lines + total_lines))
    reading = replace(
        reading, header=bool(layout.names), lines_skipped=skipped, guesses=tuple(guesses)
    )
    return grid, dict(zip(columns, _named(list(columns.values())), strict=True)), reading


def _layout_guesses(layout: Layout, reading: Reading, options: ReadOptions) -> Iterator[Guess]:
    if options.header is None and not layout.is_plain:
        if layout.names:
            sentence = f"Read line {layout.header_line} as the column names."
        else:
            sentence = f"Read line {layout.body[0].line} as data, not as column names."
        yield Guess(sentence, answer("header", not layout.names))
    cells = (cell for record in layout.body[:50] for cell in record.cells)
    example = next((cell for cell in cells if "," in cell and is_number(cell)), None)
    if options.decimal is None and (example or reading.decimal == ","):
        example = example or "1,5"
        value = number_text(parse_typed(example, reading.decimal))
        undo = answer("decimal", OTHER_MARK[reading.decimal])
        yield Guess(f"Read numbers such as {quoted(example)} as {value}.", undo)


def _named(columns: list[Column]) -> tuple[Column, ...]:
    named: dict[str, Column] = {}
    for position, column in enumerate(columns, 1):
        name = column.name[:200] or f"column {position}"
        while name in named:
            name += f" ({position})"
        named[name] = replace(column, name=name)
    return tuple(named.values())
