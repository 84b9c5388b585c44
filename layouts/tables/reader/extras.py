"""The rows of a grid that are not data: footnotes and totals."""

from collections.abc import Sequence

import numpy as np

from ...state.errors import InputError
from ...state.sources import DecimalMark
from ..columns import Column
from ..numbers import is_number, is_word
from ..options import AmbiguousTableError, ReadOptions, numbered
from .grid import LAST_ROWS, Grid
from .layout import Layout, filled
from .totals import find_totals


def find_extras(
    grid: Grid, columns: Sequence[Column], layout: Layout, mark: DecimalMark, options: ReadOptions
) -> tuple[list[int], list[int]]:
    """The rows to skip as footnotes, and as totals. Any other row that is ragged is refused."""
    count = len(grid)
    last_rows = range(count - 1, max(count - LAST_ROWS, 0), -1)
    wordy = [row for row in last_rows if _is_note(grid, row, layout)]
    numeric = [c for i, c in enumerate(columns) if c.kind == "number" or i in layout.numeric]
    rows = np.delete(np.arange(count), wordy)
    totals = find_totals([c.numbers(mark) for c in numeric[:20]], grid.cells, grid.lines, rows)
    summaries = sorted(totals.sure + totals.possible)
    extras = {*wordy, *summaries}
    end_of_data = next((row for row in last_rows if row not in extras), 0)
    footnotes = sorted(row for row in wordy if row > end_of_data)
    if ragged := grid.ragged.keys() - {grid.lines[row] for row in footnotes + summaries}:
        raise InputError(grid.ragged[min(ragged)])
    if totals.possible and options.totals is None:
        lines = numbered("Line", [grid.lines[row] for row in totals.possible])
        raise AmbiguousTableError(
            f"{lines} could be data or a summary of the other rows: say which.", "totals"
        )
    return [] if options.notes else footnotes, [] if options.totals == "keep" else summaries


def _is_note(grid: Grid, row: int, layout: Layout) -> bool:
    """Whether the row has words and no measurements."""
    cells = grid.cells(row)
    measured = [cells[i] for i in layout.numeric if i < len(cells)]
    if len(cells) == 1 or any(map(is_number, measured)) or not any(map(is_word, cells)):
        return False
    words = sum(map(is_word, measured))
    if filled(cells) > 1:
        return words > 1 or (grid.lines[row] in grid.ragged and bool(measured))
    # A lone word under a column of words may be a row whose numbers are missing.
    is_sentence = " " in cells[0] and sum(cells[0] == r.cells[0] for r in layout.body) <= 1
    return bool(words) or is_sentence or grid.lines[row] in grid.ragged
