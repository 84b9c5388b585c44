"""A grid to columns of numbers or text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...state.errors import InputError
from ...state.sources import DecimalMark
from ..columns import TEXT, Column
from ..numbers import (
    OTHER_MARK,
    is_gap,
    is_number,
    is_qualified,
    is_word,
    number_text,
    parse_all,
    parse_number,
    shared_unit,
)
from ..options import Guess, first_few, quoted
from .grid import Grid

if find_spec("pandas"):
    from .with_pandas import factorize, split_columns
else:
    from .with_csv import factorize, split_columns

# pandas makes a Python string of each text cell, so only this many exist at a time.
_CELLS_PER_CHUNK = 200_000


@dataclass(frozen=True)
class _Piece:
    """A chunk of one column: numbers, or codes into `levels` with -1 for a gap."""

    rows: slice
    levels: NDArray[Any] | None


def read_columns(
    grid: Grid, names: Sequence[str], numeric: frozenset[int], mark: DecimalMark
) -> list[Column]:
    values = np.empty((grid.length, len(grid.lines)))
    pieces: list[list[_Piece]] = [[] for _ in names]
    step = max(_CELLS_PER_CHUNK // grid.length, 500)
    try:
        for start in range(0, len(grid), step):
            rows = slice(start, start + step)
            text = grid.text_of(rows)
            chunk = split_columns(text, grid.separator, grid.length, numeric, mark)
            for i, cells in zip(range(grid.length), chunk, strict=True):
                values[i, rows], levels = _encode(cells, mark if i in numeric else None)
                pieces[i].append(_Piece(rows, levels))
            del chunk  # before the next one is made
    except ValueError:
        raise InputError(
            "The file has a quotation mark that is not closed: save it again as CSV."
        ) from None
    return [_column(name, values[i], pieces.pop(0), mark, grid) for i, name in enumerate(names)]


def with_gap_words(columns: Mapping[int, Column], grid: Grid) -> Iterator[Column]:
    """The columns, by place in the grid, with a note of the words read as missing numbers."""
    gaps = {
        place: np.flatnonzero(np.isnan(column.values))[:20].tolist()
        for place, column in columns.items()
        if column.kind == "number"
    }
    sample = sorted({row for rows in gaps.values() for row in rows})[:200]
    written = {row: grid.cells(row) for row in sample}
    for place, column in columns.items():
        cells = (written[row][place] for row in gaps.get(place, ()) if row in written)
        if words := [quoted(word) for word in dict.fromkeys(cells) if word]:
            guess = Guess(f"In {column.name}, read {first_few(words)} as a missing value.")
            column = replace(column, guesses=(*column.guesses, guess))
        yield column


def _encode(
    cells: NDArray[Any], mark: DecimalMark | None
) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """A chunk as numbers if it can be, such as 1.234,5 with a `mark`; else as codes and levels."""
    if cells.dtype.kind in "iuf":
        return cells, None
    if mark:
        present = cells == cells  # NaN differs from itself
        if numbers := parse_all(list(map(str, cells[present])), mark):
            values = np.full(len(cells), np.nan)
            values[present] = numbers
            return values, None
    codes, levels = factorize(cells)
    return codes, np.strings.strip(levels.astype(TEXT))


def _as_text(
    values: NDArray[np.float64], piece: _Piece, mark: DecimalMark
) -> tuple[NDArray[Any], NDArray[Any]]:
    if piece.levels is not None:
        return values[piece.rows].astype(np.intp), piece.levels
    codes, numbers = factorize(values[piece.rows])
    return codes, np.array([number_text(n).replace(".", mark) for n in numbers], TEXT)


def _column(
    name: str, values: NDArray[np.float64], pieces: list[_Piece], mark: DecimalMark, grid: Grid
) -> Column:
    """The finished column. It overwrites `values`, so that a table is only ever in memory once."""
    if all(piece.levels is None for piece in pieces):
        return _number_column(name, values)
    codes, levels = _join([_as_text(values, piece, mark) for piece in pieces])
    present = codes[codes >= 0]
    sample = [cell for cell in levels[present[:: len(present) // 100 + 1]] if not is_gap(cell)]
    unit, fault = shared_unit(sample), ""
    if unit or 2 * sum(map(is_number, sample)) >= len(sample):
        bare = np.array([cell.removesuffix(unit) for cell in levels], object)
        numbers, odd = _parse_levels(bare, mark)
        if (in_percent := np.array([*("%" in cell for cell in levels), False])).any():
            # Among 12% and 15%, a bare 14 may have lost its sign.
            largest = np.fmax.reduce(np.abs(numbers[in_percent]), initial=1)
            odd |= ~in_percent & (np.abs(numbers) > largest)
        if not odd.any() and not np.isnan(numbers).all():
            column = _number_column(name, np.take(numbers, codes, out=values))
            if not in_percent.any():
                return replace(column, unit=unit)
            note = Guess(f"In {name or 'one column'}, percentages are fractions: 12% is 0.12.")
            return replace(column, unit="%", guesses=(note,))
        varied = len(bare) > 10  # among a few values, "<5" is the name of a category
        words = np.array([is_word(c) and not (varied and is_qualified(c)) for c in bare])
        if odd.any() and words[present].sum() <= max(len(present) // 10, int(len(present) > 3)):
            row = int(np.argmax(odd[codes]))
            kind = "percentages" if in_percent.any() else "numbers"
            fault = f"line {grid.lines[row]} has {quoted(levels[codes[row]])} among its {kind}"
    is_empty = np.append(levels == "", True)
    values[:] = np.where(is_empty[codes], np.nan, codes)
    return Column(name, "text", values, levels.astype(TEXT), fault, unit)


def _join(texts: list[tuple[NDArray[Any], NDArray[Any]]]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each chunk's codes and levels, as codes into one list of levels."""
    starts = np.cumsum([0, *(len(levels) for _, levels in texts)])
    merged, levels = factorize(np.concatenate([levels for _, levels in texts]).astype(object))
    shifted = [np.where(codes < 0, -1, codes + starts[i]) for i, (codes, _) in enumerate(texts)]
    return np.append(merged, -1)[np.concatenate(shifted)], levels


def _parse_levels(
    levels: NDArray[Any], mark: DecimalMark
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each level's number and whether it is neither that nor a gap, then the same for code -1."""

    def read(mark: DecimalMark) -> NDArray[np.float64]:
        return np.array([*(parse_number(cell, mark) for cell in levels), np.nan])

    def odd(numbers: NDArray[np.float64]) -> NDArray[np.bool_]:
        unread = np.append(np.isnan(numbers[:-1]), False)
        unread[unread] = [not is_gap(cell) for cell in levels[unread[:-1]]]
        return unread

    numbers = read(mark)
    if odd(numbers).any():
        other = read(OTHER_MARK[mark])
        if not odd(other).any():  # the column comes from another locale
            numbers = other
        elif not np.any((numbers < other) | (numbers > other)):  # 1.5 beside 2,5, but no 1,234
            numbers = np.fmax(numbers, other)
    return numbers, odd(numbers)


def _number_column(name: str, values: NDArray[np.float64]) -> Column:
    values[np.isinf(values)] = np.nan
    return Column(name, "number", values)
