"""The reader's guesses, and the options with which a user answers or reverses them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..state.errors import InputError
from ..state.sources import DecimalMark, File

Option = Literal["header", "decimal", "notes", "totals", "na", "spellings"]
_SHOWN_OF_A_KIND = 8


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. For an option that is None, the reader decides from the file."""

    sheet: str | None = None
    header: bool | None = None
    decimal: DecimalMark | None = None
    notes: Literal["keep"] | None = None  # titles, units, comments and footnotes
    totals: Literal["keep", "skip"] | None = None
    na: Literal["gap", "label"] | None = None  # what NA and its like mean in a column of text
    spellings: Literal["keep", "merge"] | None = None


AUTOMATIC = ReadOptions()


def options_of(file: File) -> ReadOptions:
    return ReadOptions(**file.model_dump(include=set(vars(AUTOMATIC))))


@dataclass(frozen=True)
class Answer:
    """One value of one option."""

    option: Option
    value: bool | str
    word: str  # after the flag, in the terminal
    action: str  # on its button


ANSWERS = (
    Answer("header", True, "yes", "Use it as column names"),
    Answer("header", False, "no", "Use it as data"),
    Answer("decimal", ".", "point", "Use a decimal point"),
    Answer("decimal", ",", "comma", "Use a decimal comma"),
    Answer("notes", "keep", "keep", "Keep notes as rows"),
    Answer("totals", "keep", "keep", "Keep as data"),
    Answer("totals", "skip", "skip", "Skip as totals"),
    Answer("na", "gap", "gap", "Read as missing"),
    Answer("na", "label", "label", "Read as a label"),
    Answer("spellings", "keep", "keep", "Keep spellings separate"),
    Answer("spellings", "merge", "merge", "Merge spellings"),
)


def flag(option: str, *, second: bool) -> str:
    """An option's flag in the terminal. A second file has flags of its own."""
    return f"--{'second-' * second}{option}"


def answers_to(option: Option) -> list[Answer]:
    return [answer for answer in ANSWERS if answer.option == option]


def answer(option: Option, value: bool | str) -> Answer:
    return next(found for found in answers_to(option) if found.value == value)


@dataclass(frozen=True)
class Guess:
    """Something that the reader decided or noticed."""

    sentence: str
    undo: Answer | None = None
    column: str | None = None  # a feature, if leaving that out reverses the guess

    def with_flag(self, *, second: bool = False) -> str:
        if self.column:
            return f"{self.sentence} To leave it out, name the others: --features"
        if self.undo is None:
            return self.sentence
        option = flag(self.undo.option, second=second)
        return f"{self.sentence} To reverse this: {option} {self.undo.word}"


def abridged(guesses: Sequence[Guess]) -> list[Guess]:
    """A wide table may repeat a guess for each column. A few of each kind are enough."""
    seen: Counter[Answer | None] = Counter()
    shown = []
    for guess in guesses:
        seen[guess.undo] += 1
        if seen[guess.undo] <= _SHOWN_OF_A_KIND:
            shown.append(guess)
    rest = len(guesses) - len(shown)
    return [*shown, Guess(f"The same in {rest:,} more of the columns.")] if rest else shown


class AmbiguousTableError(InputError):
    """The evidence is even, so the user must set this one of the `ReadOptions`."""

    def __init__(self, message: str, option: Option) -> None:
        super().__init__(message)
        self.option = option


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Such as "row 4" or "rows 4, 9, 10, 11, 12 and 6 more"."""
    listed = ", ".join(map(str, numbers[:5]))
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"{noun}{'s' * (len(numbers) > 1)} {listed}{more}"


def first_few(items: Sequence[str], separator: str = ", ") -> str:
    return separator.join([*items[:6], *["…"] * (len(items) > 6)])
