"""A table's rows as delimited text, each with the same number of cells."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ...state.errors import InputError
from ...state.table_limits import MAX_CELLS, MAX_ROWS, MAX_TEXT_BYTES, check_shape
from .layout import Layout, filled, reach
from .text import Row, text_records, text_rows

LAST_ROWS = 50  # where footnotes and totals can be


@dataclass(frozen=True, eq=False)
class Grid:
    lines: Sequence[int]  # each row's line in the user's file
    text: bytes  # the file, if it is text
    offsets: NDArray[np.intp]  # where each of its lines begins, and where the last one ends
    rewritten: dict[int, bytes]  # by line: the rows that are not in `text` as they stand
    separator: str
    length: int  # cells in each row
    ragged: dict[int, str]  # by line: what is wrong with a row that had to be padded or cut
    notes: Sequence[int]  # the lines left out: titles, units, comments and repeated headers

    def __len__(self) -> int:
        return len(self.lines)

    def text_of(self, rows: slice) -> bytes:
        lines, offsets = self.lines[rows], self.offsets
        if not self.rewritten and lines[-1] - lines[0] < len(lines):
            return self.text[offsets[lines[0] - 1] : offsets[lines[-1]]]
        return b"".join(
            self.rewritten.get(line) or self.text[offsets[line - 1] : offsets[line]]
            for line in lines
        )

    def cells(self, row: int) -> list[str]:
        """As the user wrote them."""
        text = self.text_of(slice(row, row + 1))
        record = next(text_records(text, self.separator, strict=False), None)
        return [*(record.cells if record else ()), *[""] * self.length][: self.length]

    def without(self, skipped: Collection[int]) -> "Grid":
        return replace(self, lines=[n for row, n in enumerate(self.lines) if row not in skipped])


def text_grid(text: bytes, separator: str, layout: Layout, *, keep_notes: bool) -> Grid:
    rows = text_rows(text, separator, layout.length)
    grid = build_grid(rows, layout, separator, pad=False, keep_notes=keep_notes)
    lengths = np.fromiter(chain([0], map(len, io.BytesIO(text))), np.intp)
    return replace(grid, text=text, offsets=lengths.cumsum())


def build_grid(
    source: Iterable[Row], layout: Layout, separator: str, *, pad: bool, keep_notes: bool
) -> Grid:
    """`pad` is for sources whose cells have addresses, where a short row shifts nothing."""
    lines: list[int] = []
    notes: list[int] = []
    ragged: dict[int, str] = {}
    rewritten: dict[int, bytes] = {}
    header, size, start, most = None, 0, layout.body[0].line, _most_rows(layout)
    for line, row in source:
        if start <= line <= most and type(row) is bytes and row != header:  # nearly every row
            lines.append(line)
            continue
        if line == layout.header_line:
            header = row
            continue
        is_note = line < start or row == header
        if not isinstance(row, bytes):
            is_note |= not pad and row[0].startswith("#") and len(row) != layout.width
            if not is_note and (complaint := _complaint(line, row, layout, pad)):
                ragged[line] = complaint
            if keep_notes or not is_note:
                cells = [*row, *[""] * layout.length][: layout.length]
                rewritten[line] = _as_text(cells, separator)
                size += len(rewritten[line])
            if size > MAX_TEXT_BYTES:
                raise InputError("The table holds too much text: remove its longest columns.")
            if len(ragged) > LAST_ROWS + len(lines) // 3:
                raise InputError(ragged[min(ragged)])
        if is_note and not keep_notes:
            notes.append(line)
            if len(notes) > MAX_ROWS:
                check_shape(len(notes), 1)
            continue
        lines.append(line)
        if len(lines) > most:
            check_shape(len(lines), layout.width)
    if not lines:
        raise InputError(f"There are no rows of data from line {start} on.")
    return Grid(
        lines, b"", np.zeros(1, np.intp), rewritten, separator, layout.length, ragged, notes
    )


def _most_rows(layout: Layout) -> int:
    """For an early refusal. Empty columns do not count, within reason."""
    columns = max(filled(layout.body[0].cells), layout.width // 2)
    return min(MAX_ROWS, MAX_CELLS // columns) + LAST_ROWS


def _as_text(cells: list[str], separator: str) -> bytes:
    quoting = csv.QUOTE_ALL if separator == " " else csv.QUOTE_MINIMAL
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    return text.getvalue().encode(errors="replace")


def _complaint(line: int, cells: list[str], layout: Layout, pad: bool) -> str:
    if len(cells) > layout.length and reach(cells) > layout.length:
        return (
            f"Line {line} has {reach(cells)} cells where the table has {layout.width} columns: "
            "remove the extra ones, or quote cells that contain the separator."
        )
    if len(cells) < layout.width and not pad:
        return (
            f"Line {line} has only {len(cells)} of the table's {layout.width} cells: "
            "complete it, with NA for a missing value, or remove it."
        )
    return ""
