"""How people and spreadsheets spell numbers and gaps."""

import math
import re
from collections.abc import Iterable, Sequence

from ..state.sources import DecimalMark

GAPS = frozenset({"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"})
# These can be real labels ("None", "Na", "-"), so they are gaps only among numbers.
_GAP_AMONG_NUMBERS = re.compile(
    r"[-–—.?]{0,2}|n[./]?[ad]\.?|nan|null|none|missing|[-+]?inf(inity)?|#[a-z/0]+[!?]?|<na>|\\n",
    re.IGNORECASE,
)
# As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese and Dutch.
TRUTHS = {
    **dict.fromkeys(("true", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"), 1.0),
    **dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar"), 0.0),
}
_SPACES = " \u00a0\u202f\u2009"
_UNITS = "$€£¥₹%"
_TRAILING_UNIT = re.compile(r"(?<=\d) ?(?:[^\W\d]|[°/℃]){1,8}$")
_QUALIFIED = re.compile(r"[<>≤≥~] ?[\d.,]+|[\d.,]+ [^\W\d]{1,8}")
OTHER_MARK: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}


def _spelling(mark: DecimalMark) -> re.Pattern[str]:
    group = f"[{OTHER_MARK[mark]}{_SPACES}'’]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:(?:{group}\d\d)*{group}\d{{3}}|(?:{group}\d{{3}})+))"
    digits = rf"(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    unit = f"[{_UNITS}][{_SPACES}]?"
    amount = rf"(?:{unit})?{digits}(?:[{_SPACES}]?[{_UNITS}])?"
    # Accounts write a negative number as (12) or 12-.
    return re.compile(rf"[-+−]?{amount}|{unit}[-−]{digits}|(?P<debit>\({amount}\)|{amount}-)")


_SPELLINGS = {mark: _spelling(mark) for mark in OTHER_MARK}
_TO_SHAPE = str.maketrans("23456789", "1" * 8)
_TO_PLAIN = {
    mark: str.maketrans(f"{mark}−", ".-", f"{other}{_SPACES}{_UNITS}'’")
    for mark, other in OTHER_MARK.items()
}


def parse_number(cell: str, mark: DecimalMark) -> float:
    """The cell's value, or NaN when it is not a number written with this decimal mark."""
    if not (found := _SPELLINGS[mark].fullmatch(cell)):
        return math.nan
    plain = cell.translate(_TO_PLAIN[mark])
    value = -float(plain.strip("()-")) if found["debit"] else float(plain)
    # As a spreadsheet holds it. Dividing alone would make 1.1% differ from 0.011.
    return float(f"{value / 100:.15g}") if "%" in cell else value


def parse_all(cells: Sequence[str], mark: DecimalMark) -> list[float] | None:
    """`parse_number` for many cells at once; None unless every one is a plainly signed number."""
    text = "\n".join(cells)
    if "%" in text:
        return None
    # A million numbers are spelled in a few dozen shapes, so only those need checking.
    shapes = text.translate(_TO_SHAPE).split("\n")
    matches = (_SPELLINGS[mark].fullmatch(shape.strip()) for shape in set(shapes))
    if len(shapes) != len(cells) or not all(found and not found["debit"] for found in matches):
        return None
    return list(map(float, text.translate(_TO_PLAIN[mark]).split()))


def parse_typed(text: str, mark: DecimalMark) -> float:
    """A number that the user typed: with this decimal mark if it can be, else with the other."""
    value = parse_number(text.strip(), mark)
    return parse_number(text.strip(), OTHER_MARK[mark]) if math.isnan(value) else value


def parse_cell(cell: str, mark: DecimalMark) -> float:
    """As `parse_typed`, with TRUE as 1 and FALSE as 0."""
    value = TRUTHS.get(cell.strip().lower(), parse_typed(cell, mark))
    return value if math.isfinite(value) else math.nan


def is_number(cell: str) -> bool:
    return bool(_SPELLINGS["."].fullmatch(cell) or _SPELLINGS[","].fullmatch(cell))


def is_gap(cell: str) -> bool:
    """Whether the cell stands for a missing number."""
    return _GAP_AMONG_NUMBERS.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_gap(cell)


def is_qualified(cell: str) -> bool:
    """Such as "<0.5" or "12 kg": a measurement, though not one that can be taken as it stands."""
    return _QUALIFIED.fullmatch(cell) is not None


def shared_unit(cells: Sequence[str]) -> str:
    """The " kg" that follows the number in every cell, or "". The "a" of 1a, 2a is no unit."""
    found = _TRAILING_UNIT.search(cells[0]) if cells else None
    if not found or not (found[0][0] == " " or len(set(cells)) > 10):
        return ""
    unit = found[0]
    return unit if all(c.endswith(unit) and is_number(c[: -len(unit)]) for c in cells) else ""


def proven_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that most cells need: 1,5 proves a comma, while 1,500 proves nothing."""
    votes = [
        bool(_SPELLINGS[","].fullmatch(cell)) - bool(_SPELLINGS["."].fullmatch(cell))
        for cell in cells
        if "," in cell or "." in cell
    ]
    return None if not any(votes) else "," if sum(votes) > 0 else "."


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number, with 3.0 as 3."""
    return repr(float(value) + 0.0).removesuffix(".0")
