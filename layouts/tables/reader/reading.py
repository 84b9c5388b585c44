"""The account of how a file was read."""

from dataclasses import dataclass

from ...state.sources import DecimalMark
from ..options import Guess, numbered, quoted
from .text import SEPARATORS


@dataclass(frozen=True)
class Reading:
    format: str  # "text", "xlsx", "json" or "arff"
    encoding: str | None = None
    separator: str | None = None
    decimal: DecimalMark = "."
    header: bool = True
    lines_skipped: tuple[int, ...] = ()  # titles, notes and totals; blank lines are not listed
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    guesses: tuple[Guess, ...] = ()  # about the file; a column holds those about itself
    advice: str = ""  # on a fault in the file that may explain a later refusal
    inputs: tuple[str, ...] = ()  # the features and the target, if the file names them
    outputs: tuple[str, ...] = ()

    def describe(self) -> str:
        """Such as "cp1252 text, semicolons, decimal comma, header"."""
        source = f"sheet {quoted(self.sheet)}" if self.sheet else f"{self.encoding} {self.format}"
        facts = [source]
        if self.separator:
            mark = "point" if self.decimal == "." else "comma"
            facts += [SEPARATORS[self.separator], f"decimal {mark}"]
        facts.append("header" if self.header else "no header")
        if self.lines_skipped:
            facts.append(f"skipped {numbered('line', self.lines_skipped)}")
        return ", ".join(facts)


@dataclass(frozen=True)
class Precedent:
    """How the training table was read: evidence for a second file, which may hold little."""

    reading: Reading
    names: frozenset[str]  # the keys of its header, if it has one
    gap_labels: frozenset[str]  # such as NA, where that is a label
