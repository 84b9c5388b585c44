"""Data and predictions as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from numpy.typing import NDArray

from .dataset import Dataset
from .numbers import number_text

Lines = dict[int, str]  # by row number, with the header at 0
CSV_ENCODING = "utf-8-sig"  # Excel takes a file without the mark for a local code page
# A spreadsheet that splits at semicolons or tabs ignores our quotes, which are then in the middle
# of its cell. So a cell can also start after one of those, or after a line break.
_FORMULA_START = re.compile(
    r'(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|")*[=+\-@＝＋－＠])|^(?=[\t\r\n])'
)
_NUMBER = re.compile(r" *[-+][$€£]?[.,]?[0-9][0-9., \xa0\u202f]*([eE][-+]?[0-9]+)?[%$€£]? *")
# There, a line that starts with a negative number is one formula. Quotes keep a call out of it.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n(|]')


def data_lines(dataset: Dataset, run: range) -> str:
    """These rows as the model sees them before scaling, with the target last."""
    header = "" if run.start else csv_line((*dataset.features, dataset.target))
    rows = zip(dataset.X[run], answer_cells(dataset, dataset.y[run]), strict=True)
    return header + "".join(f"{row_text(row)},{answer}\r\n" for row, answer in rows)


def row_text(numbers: NDArray[Any]) -> str:
    """Numbers between commas, each in the fewest digits that read back exactly."""
    return (",".join(map(repr, numbers.tolist())) + ",").replace(".0,", ",")[:-1]


def answer_cells(dataset: Dataset, y: NDArray[Any]) -> Iterator[str]:
    if dataset.is_regression:
        return map(number_text, y)
    return map([text_cell(name) for name in dataset.classes].__getitem__, y)


def csv_line(cells: Iterable[str]) -> str:
    """One line of CSV, with its ending. Each text goes through `text_cell`."""
    return ",".join(map(text_cell, cells)) + "\r\n"


def text_cell(text: str) -> str:
    """One CSV cell that no spreadsheet runs as a formula. A number keeps its spelling."""
    if not _NUMBER.fullmatch(text):
        text = _FORMULA_START.sub("'", text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
