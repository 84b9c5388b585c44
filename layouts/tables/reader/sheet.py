"""What a sheet's XML says beside its values: merged cells, hidden parts and unsaved formulas."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...state.table_limits import check_shape
from ..options import Guess
from .layout import Record

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s[^<>]*?hidden=["'](?:1|true)[^<>]*""")
_SPAN = re.compile(rb"""m(?:in|ax)=["'](\d{1,7})""")
_FORMULA = re.compile(
    rb"<c\b([^<>]*)><f\b[^<]*(?:</f>)?(?:<v>([^<]*)</v>|<v ?/>)?</c>"  # its attributes, its value
)
_RESAVE = "open the workbook in Excel or LibreOffice, recalculate it and save it again."


def column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    return sum((letter - 64) * 26**i for i, letter in enumerate(letters.upper()[:-9:-1]))


@dataclass
class SheetFacts:
    values: int = 0
    merged: dict[tuple[int, int], int] = field(default_factory=dict)  # top left cell: last row
    hidden_rows: int = 0
    hidden_columns: int = 0
    formulas: int = 0
    unsaved: int = 0
    zeros: int = 0

    def add(self, xml: bytes) -> None:
        """Take in the next part of the sheet."""
        self.values += xml.count(b"</v>")
        for found in _MERGED.finditer(xml):
            if found[2] != found[3]:
                self.merged[int(found[2]), column_number(found[1]) - 1] = int(found[3])
        check_shape(len(self.merged), 1, "The list of merged cells")
        for found in _HIDDEN.finditer(xml) if b"hidden=" in xml else ():
            if found[1] == b"row":
                self.hidden_rows += 1
            elif ends := list(map(int, _SPAN.findall(found[0]))):
                self.hidden_columns += max(ends) - min(ends) + 1
        for attributes, value in _FORMULA.findall(xml) if b"><f" in xml else ():
            self.formulas += 1
            self.unsaved += not value and b'"str"' not in attributes
            self.zeros += value == b"0"

    @property
    def advice(self) -> str:
        """Programs that write workbooks do not calculate: they save no value, or 0."""
        if self.unsaved:
            return f"Formulas have no saved value in {self.unsaved:,} of the cells: {_RESAVE}"
        if self.zeros == self.formulas > 2:
            return f"Every formula has the saved value 0: {_RESAVE}"
        return ""

    def guesses(self) -> tuple[Guess, ...]:
        hidden = [
            f"{count:,} hidden {noun}{'s' * (count > 1)}"
            for noun, count in (("row", self.hidden_rows), ("column", self.hidden_columns))
            if count
        ]
        sentences = [
            f"The sheet has {' and '.join(hidden)}, read like the others." if hidden else "",
            "A merged cell holds its value in each of its rows." if self.merged else "",
            self.advice,
        ]
        return tuple(map(Guess, filter(None, sentences)))

    def fill_merged(self, records: Iterable[Record]) -> Iterator[Record]:
        merged_columns = {column for _, column in self.merged}
        running: dict[int, tuple[int, str]] = {}  # by column: the last row, and the value
        for line, cells in records:
            for column in merged_columns:
                last, value = running.get(column, (0, ""))
                if line <= last:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = cells[column] or value
                elif (line, column) in self.merged and column < len(cells):
                    running[column] = self.merged[line, column], cells[column]
            yield Record(line, cells)
