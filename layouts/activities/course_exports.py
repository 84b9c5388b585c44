"""The receipts in what a course system exports: text, a web page, a workbook, or a zip of such."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from ..state.errors import InputError
from ..tables.reader.text import to_utf8
from .receipts import find_receipts

UNPACKED_BYTES = 50_000_000
MOST_FILES = 5_000
LISTED_FILES = 20
ZIP_START = b"PK\x03\x04"
DOCUMENT_TEXTS = ("word/document.xml", "content.xml")  # of Word and of LibreOffice
TOO_LARGE = (
    "This export is too large when it is unzipped: export only the online text, without "
    "attachments."
)


def receipts_in(content: bytes, name: str) -> dict[str, object]:
    """Each receipt on a line, after the words that say where it was; and the files with none."""
    lines, without = [], []
    for path, text in _texts(content, name, [UNPACKED_BYTES, MOST_FILES]):
        found = [*find_receipts(text)]
        lines += [f"{each.before if path == name else path}\t{each.text}" for each in found]
        without += [path] * (not found)
    if not lines:
        raise InputError(f"“{name}” holds no receipt that can be read: paste them as text.")
    more = [f"{len(without) - LISTED_FILES} more"] * (len(without) > LISTED_FILES)
    return {"text": "\n".join(lines), "without": without[:LISTED_FILES] + more}


def _texts(content: bytes, path: str, left: list[int], depth: int = 0) -> Iterator[tuple[str, str]]:
    """`left` is how many more bytes and files may be unpacked."""
    if not content.startswith(ZIP_START):
        yield path, _decoded(content)
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            yield path, _cells(content)
        elif inner := next((name for name in DOCUMENT_TEXTS if name in names), None):
            # Word can split even one word over several tags.
            xml = _unpacked(archive, inner, left).decode(errors="replace")
            yield path, "".join(part.partition(">")[2] for part in xml.split("<"))
        elif depth == 0:
            for name in names:
                if not name.endswith("/") and not name.startswith("__MACOSX/"):
                    yield from _texts(_unpacked(archive, name, left), name[-200:], left, depth + 1)
        else:
            yield path, ""
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        yield path, ""  # damaged, or locked with a password


def _unpacked(archive: zipfile.ZipFile, name: str, left: list[int]) -> bytes:
    left[0] -= archive.getinfo(name).file_size
    left[1] -= 1
    if min(left) < 0:
        raise InputError(TOO_LARGE)
    return archive.read(name)


def _decoded(content: bytes) -> str:
    try:
        return to_utf8(content)[0].decode(errors="replace") if content else ""
    except InputError:
        return ""  # such as a picture


def _cells(content: bytes) -> str:
    from ..tables.reader.workbook import sheet_facts, sheet_names, sheet_records

    lines = []
    for sheet in sheet_names(content):
        sheet_facts(content, sheet)  # refuses a sheet that is too large
        lines += ["\t".join(cells) for _, cells in sheet_records(content, sheet, ".")]
    return "\n".join(lines)
