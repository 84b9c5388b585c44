"""What with_pandas.py does, by the standard library. pandas has no build for the browser."""

import csv
import io
import math
import re
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...state.sources import DecimalMark
from ..numbers import GAPS

_BLANKS = re.compile(r'("(?:[^"]|"")*")|[ \t]+')  # outside quotes


def split_columns(
    text: bytes, separator: str, length: int, numeric: Collection[int], mark: DecimalMark
) -> list[NDArray[Any]]:
    lines = text.decode(errors="replace")
    if separator == " ":
        lines = re.sub(r"(?m)^ | (?=\r?$)", "", _BLANKS.sub(lambda found: found[1] or " ", lines))
    file = io.StringIO(lines, newline="")
    try:
        rows = [*csv.reader(file, delimiter=separator, skipinitialspace=' "' in lines)]
    except csv.Error as error:
        raise ValueError(str(error)) from None
    if any(len(row) > length for row in rows):
        raise ValueError("A row has too many cells.")
    columns = zip(*(row + [""] * (length - len(row)) for row in rows), strict=True)
    return [_column(cells, mark if i in numeric else None) for i, cells in enumerate(columns)]


def _column(cells: tuple[str, ...], mark: DecimalMark | None) -> NDArray[Any]:
    """With a `mark`, as numbers if they are all plain ones."""
    gaps = GAPS if mark else {""}
    present = [cell for cell in cells if cell not in gaps]
    if mark and not re.search(rf"[^-+0-9eE {mark}]", " ".join(present)):
        try:
            return np.array([math.nan if c in gaps else float(c.replace(",", ".")) for c in cells])
        except ValueError:
            pass
    return np.array([math.nan if cell in gaps else cell for cell in cells], object)


def factorize(cells: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    positions: dict[object, int] = {}
    codes = [positions.setdefault(c, len(positions)) if c == c else -1 for c in cells.tolist()]
    return np.array(codes, np.intp), np.array([*positions], cells.dtype)
