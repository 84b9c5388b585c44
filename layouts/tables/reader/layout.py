"""Finding the header and the first row of data among a file's first records."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ...state.errors import InputError
from ...state.table_limits import check_shape
from ..labels import label_key
from ..numbers import is_gap, is_number, is_word, parse_number
from ..options import AmbiguousTableError

_NO_UNITS = frozenset({"", "-", "–", "—"})  # a line of units for columns that have none


class Record(NamedTuple):
    line: int  # where it starts in the file, from 1
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...] | None  # None without a header; "" for a column without a name
    body: tuple[Record, ...]  # the first records of data
    width: int  # up to the last column in use
    numeric: frozenset[int]  # columns that start out as numbers
    length: int  # with the empty cells that most rows end in
    header_line: int | None
    is_plain: bool = True  # whether the header is beyond doubt


def filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def reach(cells: Sequence[str]) -> int:
    """How many cells there are up to the last one that holds something."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1]), 0)


def named_layout(head: list[Record]) -> Layout:
    """For a format whose first record is always the names."""
    numeric = _numeric_columns([record.cells for record in head[1:] or head])
    return _layout(head, head[0], head[0].line + 1, numeric)


def find_layout(
    head: list[Record],
    header: bool | None,
    is_rare: Callable[[str], bool],
    known: frozenset[str] | None,
) -> Layout:
    """`head` has no blank records. `is_rare` says whether a text occurs once in the file.

    `known` has the keys of the training table's names, when this is a second file.
    """
    if not head:
        raise InputError("The file is empty: choose one that holds a table.")
    check_shape(0, max(filled(record.cells) for record in head))
    rows = [record for record in head if filled(record.cells) > 1]
    if known and header is not False and (named := _layout_by_names(head, known)):
        return named
    if known is not None and 2 * len(rows) < len(head):
        rows = head
    if not rows:
        raise InputError(
            f"Line {head[0].line} has only one column: a table needs features and a target, "
            "separated by commas, semicolons, tabs or spaces."
        )
    lower_half = [record.cells for record in rows[len(rows) // 2 :]]
    numeric = _numeric_columns(lower_half)
    usual = Counter(map(filled, lower_half)).most_common(1)[0][0]
    usual_length = Counter(map(len, lower_half)).most_common(1)[0][0]
    full = [record for record in rows if 2 * filled(record.cells) > usual]

    above = []  # full lines of words over the columns of numbers
    for record in rows:
        if 2 * filled(record.cells) >= usual and _mostly(is_word, record.cells, numeric):
            above.append(record)
        whole = record in full and len(record.cells) >= usual_length
        if whole and _mostly(is_number, record.cells, numeric):
            break
    if above and header is not False:
        # Group names and units repeat, so the line with the most distinct cells has the names.
        top = max(reversed(above), key=lambda record: _naming(record.cells, usual_length))
        return _layout(head, top, above[-1].line + 1, numeric)
    top = next((record for record in full if len(record.cells) >= usual_length - 1), full[0])
    if header is None and known is not None:
        header = False  # it has neither the training table's names nor words over numbers
    if header is None:
        below = [record.cells for record in rows if record.line > top.line]
        header = _is_header(top, below, numeric, is_rare)
    if header:
        return replace(_layout(head, top, top.line + 1, numeric), is_plain=False)
    first = next(record for record in rows if record is top or len(record.cells) == usual_length)
    return replace(_layout(head, None, first.line, numeric), is_plain=False)


def _layout_by_names(head: list[Record], known: frozenset[str]) -> Layout | None:
    def names_in(record: Record) -> int:
        return len(known.intersection(map(label_key, record.cells)))

    top = max(head[:20], key=names_in)
    # Names that are numbers could be data, unless all of them are there.
    has_word = any(is_word(cell) and label_key(cell) in known for cell in top.cells)
    if not has_word and names_in(top) < max(2, len(known) - 1):
        return None
    below = [record for record in head if record.line > top.line]
    numeric = _numeric_columns([record.cells for record in below or [top]])
    has_units = len(below) > 1 and len(numeric) > 1
    has_units = has_units and all(is_word(c) for i, c in enumerate(below[0].cells) if i in numeric)
    return _layout(head, top, (below[0] if has_units else top).line + 1, numeric)


def _naming(cells: list[str], length: int) -> tuple[bool, int]:
    return reach(cells) <= length + cells.count("#"), len(set(cells) - {""})


def _column(rows: list[list[str]], position: int) -> list[str]:
    return [cells[position] for cells in rows if position < len(cells)]


def _numeric_columns(rows: list[list[str]]) -> frozenset[int]:
    def is_numeric(cells: list[str]) -> bool:
        return sum(map(is_number, cells)) > sum(map(is_word, cells))

    sample = rows[-20:]
    return frozenset(i for i in range(max(map(reach, sample))) if is_numeric(_column(sample, i)))


def _mostly(test: Callable[[str], bool], cells: list[str], columns: frozenset[int]) -> bool:
    tested = [cells[i] for i in columns if i < len(cells) and not is_gap(cells[i])]
    return 2 * sum(map(test, tested)) > len(tested)


def _is_header(
    top: Record, below: list[list[str]], numeric: frozenset[int], is_rare: Callable[[str], bool]
) -> bool:
    """For a first line that is not plainly words over numbers."""
    words = {i: cell for i, cell in enumerate(top.cells) if is_word(cell)}
    if not numeric:
        return 2 * sum(cell in _column(below, i) for i, cell in words.items()) < len(words)
    numbers = [parse_number(cell, ".") for cell in top.cells if is_number(cell)]
    steps = {after - before for before, after in pairwise(numbers)}
    in_order = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    if numeric & words.keys():
        if in_order:
            return True
        raise AmbiguousTableError(
            f"Line {top.line} mixes words and numbers above columns of numbers: "
            "say whether it is a header.",
            "header",
        )
    # Names can be numbers: years, wavelengths, or the 0, 1, 2 that pandas writes.
    if not words:
        has_corner = not top.cells[0]
        return steps == {1} and len(below) > 1 and (has_corner or numbers[:3] == [0, 1, 2])
    names_a_category = any(
        3 * len(set(_column(below, i))) <= len(below) and is_rare(cell) for i, cell in words.items()
    )
    return in_order and names_a_category and all(n.is_integer() or n > 100 for n in numbers)


def _layout(head: list[Record], top: Record | None, start: int, numeric: frozenset[int]) -> Layout:
    body = tuple(record for record in head if record.line >= start)
    if top and len(body) > 1 and _NO_UNITS.issuperset(body[0].cells):
        body, start = body[1:], body[1].line
    if not body:
        raise InputError(f"There are no rows of data below the header on line {start - 1}.")
    lengths = Counter(len(record.cells) for record in body if filled(record.cells) > 1)
    length = lengths.most_common(1)[0][0] if lengths else len(body[0].cells)
    width = max(reach(record.cells) for record in body if len(record.cells) == length)
    names = None if top is None else _names(top, body, width)
    width = max(width, reach(names or ()))
    length = length if width < length <= 2 * width else width
    return Layout(names, body, width, numeric, length, top.line if top else None)


def _names(top: Record, body: tuple[Record, ...], width: int) -> tuple[str, ...]:
    cells = [" ".join(cell.split()) for cell in top.cells]
    if cells[0] == "#" and len(cells) == width + 1:
        return tuple(cells[1:])  # numpy.savetxt
    if len(cells) >= width:
        return (cells[0].removeprefix("# "), *cells[1:])
    if len(cells) == width - 1 and len({record.cells[0] for record in body}) == len(body):
        return ("", *cells)  # R leaves its row names out of the header
    longer = next(record for record in body if reach(record.cells) == width)
    raise InputError(
        f"Line {top.line} names {len(cells)} columns but line {longer.line} has {width} cells: "
        "name every column, and quote cells that contain the separator."
    )
