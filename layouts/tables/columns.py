"""One column of a table: numbers, or text held as codes into its distinct values."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..state.sources import DecimalMark
from .numbers import TRUTHS, number_text, parse_cell
from .options import Guess, Option

# NumPy's own strings take a quarter of the memory of Python's.
TEXT = np.dtypes.StringDType()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Literal["number", "text"]
    values: NDArray[np.float64]  # the numbers, or positions in `levels`; NaN is a gap
    levels: NDArray[Any] = field(default_factory=lambda: np.array([], TEXT))
    fault: str = ""  # for text that is nearly all numbers: where the first odd cell is
    unit: str = ""  # such as "%" or " kg", when the numbers were written with one
    gap_labels: tuple[str, ...] = ()  # such as NA, where that is one of its labels
    exact: bool = False  # whether the user asked to keep every spelling apart
    guesses: tuple[Guess, ...] = ()
    question: tuple[str, Option] | None = None  # what to ask before the column is used

    @property
    def gaps(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def distinct(self) -> NDArray[np.float64]:
        """The sorted values that occur, gaps aside."""
        return np.unique(self.values[~np.isnan(self.values)])

    @property
    def is_true_or_false(self) -> bool:
        if self.kind == "number" or len(self.levels) > 20:
            return False
        spellings = {self.text_of(value).lower() for value in self.distinct}
        return bool(spellings) and spellings <= TRUTHS.keys()

    @property
    def nbytes(self) -> int:
        return self.values.nbytes + self.levels.nbytes + int(np.strings.str_len(self.levels).sum())

    def numbers(self, mark: DecimalMark) -> NDArray[np.float64]:
        """Each row's number, with NaN for a gap or a word."""
        if self.kind == "number":
            return self.values
        parsed = [parse_cell(level.removesuffix(self.unit), mark) for level in self.levels]
        return np.array([*parsed, np.nan])[np.nan_to_num(self.values, nan=-1).astype(np.intp)]

    def text_of(self, value: float) -> str:
        """One of `values` as the user would write it; a gap is empty."""
        if np.isnan(value):
            return ""
        return number_text(value) if self.kind == "number" else str(self.levels[int(value)])
