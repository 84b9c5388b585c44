"""Delimited text: its encoding, separator, decimal mark and records."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count, islice

import numpy as np

from ...state.errors import InputError
from ...state.sources import DecimalMark
from ..numbers import is_number, proven_mark
from ..options import AmbiguousTableError, quoted
from .layout import Layout, Record

# In order of preference: a comma may be a decimal mark, and a space part of a name.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_BLOCK = 2**18
_SAMPLE = 2**15
_LONE_RETURN = re.compile(rb"\r(?!\n)")
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[,;|\t]|$)')
_SPACED_NUMBERS = re.compile(r"[-\d.?]+(?:  +[-\d.?]+)+")
_TO_LINES = bytes.maketrans(b',;\t"', b"\n" * 4)
_QUOTED = re.compile(rb'"[^"]*"')
_MAX_LINES = 2**20 + 1  # as many as a spreadsheet has

# A line's number, and either its cells or the line itself, if that has the right number of them.
Row = tuple[int, bytes | list[str]]


def to_utf8(content: bytes) -> tuple[bytes, str]:
    """The text as UTF-8 whose lines end in LF or CRLF, and the encoding that it came in."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(_telling(content), encoding_era=era, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError("The file is not text or an .xlsx workbook: save it as CSV or .xlsx.")
    text = content
    if encoding not in ("ascii", "utf-8"):
        # In blocks, since one emoji makes Python hold a whole text at four bytes a letter.
        recoded = io.BytesIO()
        recoded.writelines(map(str.encode, codecs.iterdecode(_runs(content), encoding, "replace")))
        text = recoded.getvalue()
    if b"\r" in text and _LONE_RETURN.search(text):
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\0", b"") if b"\0" in text else text, encoding


def _runs(content: bytes) -> Iterator[bytes]:
    return (content[start : start + _SAMPLE] for start in range(0, len(content), _SAMPLE))


def _telling(content: bytes) -> bytes:
    """The first cells with letters beyond ASCII, once each.

    Digits and repeats hide them: in a whole table chardet takes "niño" for Polish.
    """
    if b"\0" in content[:_SAMPLE]:  # UTF-16, which cannot be cut at a byte, or no text at all
        return content[:_SAMPLE]
    start = next((i * _SAMPLE for i, run in enumerate(_runs(content)) if not run.isascii()), 0)
    end = content.find(b"\n", start + _SAMPLE, start + _BLOCK) + 1 or start + _BLOCK
    cells = dict.fromkeys(content[start:end].translate(_TO_LINES).splitlines())
    return b" ".join(cell for cell in cells if not cell.isascii()) or content[:100]


def check_lines(text: bytes) -> None:
    """Refuse at once an endless line, or more lines than a spreadsheet could have left empty."""
    letters, total = np.frombuffer(text, np.uint8), 0
    for start in range(0, len(text) - _BLOCK, _BLOCK):
        ends = int(np.count_nonzero(letters[start : start + _BLOCK] == ord("\n")))
        if not ends:
            raise InputError(f"Line {total + 1} is too long: put each row on its own line.")
        total += ends
    if total > _MAX_LINES:
        raise InputError("The file has over a million lines: remove the empty ones, or use a part.")


def text_lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", errors="replace")


def _records(
    lines: Iterable[str], separator: str, *, strict: bool, first: int = 1
) -> Iterator[Record]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    else:
        lines = (_SPACE_AFTER_QUOTE.sub('"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = first
    try:
        for cells in reader:
            if cells and any(cells := list(map(str.strip, cells))):
                yield Record(line, cells)
            line = reader.line_num + first
    except csv.Error:
        if strict:
            raise InputError(
                f"Line {line} opens a quotation mark that does not close at the end of its cell."
            ) from None


def text_records(text: bytes, separator: str, *, strict: bool = True) -> Iterator[Record]:
    """Every record that is not blank."""
    return _records(text_lines(text), separator, strict=strict)


def text_rows(text: bytes, separator: str, length: int) -> Iterator[Row]:
    """As `text_records`, but a line of `length` cells is left whole: splitting is the slow part."""
    mark = None if separator == " " else separator.encode()
    blank = b' \t\r\n"' + separator.encode()

    @lru_cache(100)
    def is_whole(outline: bytes) -> bool:
        bare = _QUOTED.sub(b"x", outline)
        return b'"' not in bare and len(bare.split(mark)) == length

    # An outline is a line without its words and numbers. Most files have only a few different ones.
    outlines = text.translate(None, bytes(set(range(256)) - set(mark + b'"\n'))) if mark else text
    lines = zip(count(1), io.BytesIO(text), chain(io.BytesIO(outlines), [b""]), strict=False)
    usual, blank_starts = None, set(blank)
    for number, line, outline in lines:
        if line[0] in blank_starts and not line.lstrip(blank):
            continue
        if outline == usual or is_whole(outline):
            usual = outline
            yield number, line
            continue
        onward = chain([line], (later for _, later, _ in lines))
        decoded = (part.decode(errors="replace") for part in onward)
        yield from islice(_records(decoded, separator, strict=True, first=number), 1)


def find_separator(text: bytes) -> str:
    """The separator that cuts the most of the first lines into equally many cells.

    csv.Sniffer gives up on a title, a comment or a footnote. CleverCSV does not, but can take
    as long over the first lines as pandas takes over 10 MB.
    """
    whole_lines = text[: text.find(b"\n", 2 * _SAMPLE) + 1 or None]
    lines = list(islice(filter(str.strip, text_lines(whole_lines)), 150))
    rows = {
        separator: [record.cells for record in _records(lines, separator, strict=False)]
        for separator in SEPARATORS
        if any(separator in line for line in lines) or separator == " "
    }

    def agreement(separator: str) -> int:
        lengths = Counter(len(cells) for cells in rows[separator] if len(cells) > 1)
        return max(lengths.values(), default=0)

    with_commas = (cell for cells in rows[" "] for cell in cells if "," in cell)
    if 2 * agreement(" ") > len(lines) and all(map(is_number, with_commas)):
        rows.pop(",", None)  # 1,5 2,5
    if any(_SPACED_NUMBERS.fullmatch(cell) for cells in rows.get("\t", [])[-1:] for cell in cells):
        del rows["\t"]  # spaces between the numbers, and a tab before the name
    return max(rows, key=agreement)


def find_decimal_mark(
    text: bytes, separator: str, layout: Layout, usual: DecimalMark | None
) -> DecimalMark:
    """`usual` is the training table's mark, when this is a second file."""
    mark = proven_mark(cell for record in layout.body[:20] for cell in record.cells)
    if mark or separator == ",":
        return mark or "."
    # A point is the safe reading of 1.234, unless semicolons hint at a decimal comma.
    doubtful = ",." if separator == ";" or usual == "," else ","
    start = sum(map(len, islice(io.BytesIO(text), layout.body[0].line - 1)))
    if all(text.find(sign.encode(), start) < 0 for sign in doubtful):
        return "."
    doubt = None
    for line, cells in text_records(text, separator):
        if line < layout.body[0].line:
            continue
        if mark := proven_mark(cells):
            return mark
        signed = (cell for cell in cells for sign in doubtful if sign in cell)
        doubt = doubt or next(((line, cell) for cell in signed if is_number(cell)), None)
    if doubt and usual and usual in doubt[1]:
        return usual
    if doubt:
        raise AmbiguousTableError(
            f"Line {doubt[0]} has {quoted(doubt[1])}, which could be decimals or thousands: "
            "say whether the decimal mark is a point or a comma.",
            "decimal",
        )
    return "."
