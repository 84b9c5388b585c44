"""One sheet of an .xlsx workbook as records, in bounded memory.

calamine holds a sheet as a full rectangle at about 70 bytes a cell, and ends the process when
that does not fit. So it is handed a block of rows at a time, each measured first.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from python_calamine import CalamineWorkbook

from ...state.errors import InputError
from ...state.sources import DecimalMark
from ...state.table_limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_TEXT_BYTES
from ..numbers import number_text
from ..options import quoted
from .layout import Record
from .sheet import SheetFacts, column_number

_BOOK, _LINKS, _STRINGS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml"
_PART_LIMITS = {
    "_rels/.rels": 2**20,
    _BOOK: 2**20,
    _LINKS: 2**20,
    "xl/styles.xml": 2**23,
    _STRINGS: MAX_BYTES,
}
_MAX_SHEET_BYTES = 64 * MAX_CELLS
_BLOCK = 2**21
_TOO_LARGE = (
    f"The workbook is over the limit of {MAX_CELLS:,} cells or {MAX_BYTES >> 20} MB of text: copy "
    "just the table into a new file."
)

_ROWS_START = re.compile(rb"<(\w+:|)sheetData\s*>")
_CELL = re.compile(rb"<(?:[^\s<>/:]+:)?c[\s>/]")
_ADDRESS = re.compile(rb"""r\s*=\s*["']([A-Za-z]+)(\d+)["'](?!(?: \w+="\w*")* ?/>)""")
_LOOSE_CELL = re.compile(rb'c(?<=[<:]c)(?! r="[A-Z]+\d)[\s>/]')
_ROW_NUMBER = re.compile(rb"""r\s*=\s*["'](\d+)""")
_SHARED_CELL = re.compile(rb"""t\s*=\s*["']s["'](?:><v>(\d{1,9})</v></c>)?""")
# The style of a number that no date or duration can be. calamine panics on trying to make it one.
_IMPOSSIBLE_DATE = re.compile(
    rb' s="\d+"(?=[^<>]*>(?:<f[^<]*(?:</f>)?)?<v>(?:-|\d{7}|[\d.]+[eE]\+?\d))'
)
_SHARED_STRING = re.compile(rb"<(?:[^\s<>/:]+:)?si[\s>/]")


@contextmanager
def _unpacking(content: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except InputError:
        raise
    except (
        *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
        *(LookupError, ValueError, EOFError, RuntimeError, OSError),
    ):
        raise InputError(
            "The file is damaged or is not an .xlsx workbook: save it again as .xlsx or CSV."
        ) from None


def _open(archive: zipfile.ZipFile, part: str, limit: int) -> IO[bytes]:
    entry = archive.getinfo(part)
    # zipfile stops at the declared size, but only unpacks these two methods a little at a time.
    if entry.file_size > limit or entry.compress_type > zipfile.ZIP_DEFLATED:
        raise InputError(_TOO_LARGE)
    return archive.open(entry)


def _read(archive: zipfile.ZipFile, part: str) -> bytes:
    return _open(archive, part, _PART_LIMITS[part]).read(_PART_LIMITS[part])


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each worksheet's name and its file in the archive, hidden sheets last."""
    targets = {
        link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"]).lstrip("/")
        for link in ElementTree.fromstring(_read(archive, _LINKS))
        if link.attrib["Type"].endswith("/worksheet")
    }
    sheets = ElementTree.fromstring(_read(archive, _BOOK)).findall("{*}sheets/{*}sheet")
    return {
        sheet.attrib["name"]: targets[value]
        for sheet in sorted(sheets, key=lambda sheet: sheet.get("state", "visible") != "visible")
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and value in targets
    }


def sheet_names(content: bytes) -> tuple[str, ...]:
    with _unpacking(content) as archive:
        return tuple(_sheet_parts(archive))


def sheet_facts(content: bytes, sheet: str) -> SheetFacts:
    """What the sheet's XML says. A sheet that is too large is refused before it is read."""
    with _unpacking(content) as archive:
        parts = _sheet_parts(archive)
        if sheet not in parts:
            choices = ", ".join(map(quoted, list(parts)[:10]))
            raise InputError(f"The workbook has no sheet {quoted(sheet)}: choose from {choices}.")
        facts, xml, rest = SheetFacts(), _open(archive, parts[sheet], _MAX_SHEET_BYTES), b""
        while more := xml.read(_BLOCK):
            whole_tags, bracket, cut_tag = more.rpartition(b"<")
            facts.add(rest + whole_tags)
            rest = bracket + cut_tag
        if facts.values > MAX_CELLS + 10 * MAX_COLUMNS:  # a header is allowed for
            raise InputError(_TOO_LARGE)
        return facts


def sheet_records(content: bytes, sheet: str, mark: DecimalMark) -> Iterator[Record]:
    """For a sheet that `sheet_facts` has accepted."""
    with _unpacking(content) as archive:
        parts = _sheet_parts(archive)
        shell, lengths = _shell(archive)
        line = 0
        # calamine reads the shared strings again for each block, so blocks grow with them.
        size = max(_BLOCK, int(lengths.sum()) // 4)
        for block in _blocks(_open(archive, parts[sheet], _MAX_SHEET_BYTES), size):
            _check_rectangle(block)
            _check_repeated_text(block, lengths)
            with zipfile.ZipFile(packed := io.BytesIO(shell), "a") as small:
                small.writestr(parts[sheet], _IMPOSSIBLE_DATE.sub(b"", block))
            (top, left), rows = _values(packed.getvalue(), sheet)
            line = max(line, top)
            for row in rows:
                line += 1
                if any(texts := _spell(row, mark)):
                    yield Record(line, [""] * left + texts)


def _values(workbook: bytes, sheet: str) -> tuple[tuple[int, int], Sequence[Sequence[object]]]:
    """Where the sheet's cells start, and their rows."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(workbook)) as book:
            cells = book.get_sheet_by_name(sheet, load_merged_cells=False)
        return cells.start or (0, 0), cells.to_python()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in Rust is no Exception, and its class cannot be imported
        raise InputError(
            f"Sheet {quoted(sheet)} is damaged or has a cell that cannot be read: save it as CSV."
        ) from None


def _spell(row: Sequence[object], mark: DecimalMark) -> list[str]:
    return [
        number_text(cell).replace(".", mark) if type(cell) is float else str(cell).strip()
        for cell in row
    ]


def _shell(archive: zipfile.ZipFile) -> tuple[bytes, NDArray[np.int32]]:
    """The workbook without its sheets, and the size of each of its shared strings."""
    parts = {part: _read(archive, part) for part in _PART_LIMITS if part in archive.namelist()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, True, 1) as shell:
        for name, content in parts.items():
            shell.writestr(name, content)
    strings = parts.get(_STRINGS, b"")
    starts = np.fromiter((found.start() for found in _SHARED_STRING.finditer(strings)), np.int32)
    return packed.getvalue(), np.diff(starts, append=np.int32(len(strings)))


def _blocks(sheet: IO[bytes], size: int) -> Iterator[bytes]:
    """The sheet's XML as smaller sheets, each with a run of whole rows."""
    pending = sheet.read(size)
    start = _ROWS_START.search(pending)
    if start is None:
        return
    prefix, pending = start[1], pending[start.end() :]
    row_end = b"</%brow>" % prefix
    frame = b"<%bworksheet><%bsheetData>%%b</%bsheetData></%bworksheet>" % ((prefix,) * 4)
    while True:
        rows, found, pending = pending.rpartition(row_end)
        if found:
            yield frame % (rows + found)
        if b"</%bsheetData>" % prefix in pending:
            return
        more = sheet.read(size)
        if not more:
            raise EOFError
        if len(pending) > size:
            raise InputError(_TOO_LARGE)
        pending += more


def _check_rectangle(block: bytes) -> None:
    """Refuse rows whose cells lie so far apart that the rectangle around them is huge."""
    addresses = _ADDRESS.findall(block)
    rows = set(map(int, {row for _, row in addresses}))
    width = max(map(column_number, {letters for letters, _ in addresses}), default=0)
    height = 1
    if _LOOSE_CELL.search(block):
        # A cell without an address follows the one before it.
        lines = re.split(rb"</(?:\w+:)?row>", block)
        rows |= {1, *map(int, _ROW_NUMBER.findall(block))}
        width += max(len(_CELL.findall(line)) for line in lines)
        height += block.count(b"row>") + block.count(b"row ")
    height += max(rows, default=0) - min(rows, default=0)
    if width > 3 * MAX_COLUMNS or width * height > MAX_CELLS:
        raise InputError(_TOO_LARGE)


def _check_repeated_text(block: bytes, lengths: NDArray[np.int32]) -> None:
    """Refuse rows that repeat long shared strings, since each use becomes a copy."""
    longest = lengths.max(initial=0)
    copies = (lengths[int(use)] if use else longest for use in _SHARED_CELL.findall(block))
    if sum(map(int, copies)) > MAX_TEXT_BYTES:
        raise InputError(_TOO_LARGE)
