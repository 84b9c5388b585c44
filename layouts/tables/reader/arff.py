"""Weka's ARFF, and KEEL's form of it, as records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ...state.errors import InputError
from ...state.table_limits import check_shape
from .layout import Record
from .text import text_lines

_START = re.compile(rb"(?:\s|%[^\n]*+)*+@(?:relation|attribute)\b", re.IGNORECASE)
_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_DECLARATION = re.compile(rf"@(\w+)\s*(({_QUOTED}|[^\s{{]*).*)")
_CELL = re.compile(rf"(?:^|,)\s*+({_QUOTED}|[^,]*)")


@dataclass(frozen=True)
class Arff:
    records: Iterator[Record]  # the names, then the rows
    inputs: tuple[str, ...]  # KEEL says which columns are features, and which is the target
    outputs: tuple[str, ...]


def is_arff(text: bytes) -> bool:
    return _START.match(text) is not None


def read_arff(text: bytes) -> Arff:
    stripped = enumerate(map(str.strip, text_lines(text)), 1)
    lines = ((number, line) for number, line in stripped if line and line[0] != "%")
    names: list[str] = []
    roles: dict[str, tuple[str, ...]] = {}
    for number, line in lines:
        if not (found := _DECLARATION.match(line)):
            continue  # a long list of categories goes on
        keyword = found[1].lower().removesuffix("s")
        if keyword == "attribute":
            names.append(_unquoted(found[3]))
            check_shape(0, len(names))
        elif keyword in ("input", "output"):
            roles[keyword] = tuple(_cells(number, found[2]))
        elif keyword == "data" and names:
            rows = (Record(at, cells) for at, row in lines if any(cells := _cells(at, row)))
            records = chain([Record(number, names)], rows)
            return Arff(records, roles.get("input", ()), roles.get("output", ()))
    raise InputError("The ARFF file needs @attribute lines, then @data and the rows.")


def _cells(number: int, line: str) -> list[str]:
    if line.startswith("{"):
        raise InputError(f"Line {number} is sparse ARFF: save the table as plain ARFF or CSV.")
    return [_unquoted(cell.strip()) for cell in _CELL.findall(line)]


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", cell[1:-1])
    return "?" if cell == "<null>" else cell
