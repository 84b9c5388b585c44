"""A receipt: a student's name and answers, as text that survives a course system.

Between "KNN1" and "END" it is deflated JSON in base 32, whose checksum shows any damage. Those
letters mean nothing to Markdown or HTML, and spaces, line breaks and tags between them are ignored.
Receipts that a release wrote must open in every later one.
"""

import base64
import html
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field, ValidationError

from ..state.activity import STEPS, Answer, Identifier
from ..state.fields import JsonModel, Name

VERSION = 1
RECEIPT_BYTES = 200_000
GROUP = 40  # letters between spaces, so that any text box can wrap the line
_START = re.compile(r"KNN(\d{1,3})\.", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_IGNORED = re.compile(r"\\[nr]|=\r?\n|[\s>\u200b\xad]")  # with what JSON and mail put between lines


class Receipt(JsonModel):
    activity: Identifier
    name: Name
    answers: dict[Identifier, Answer] = Field(max_length=STEPS)  # by the steps' stamps


@dataclass(frozen=True)
class Found:
    text: str
    before: str  # the words just ahead of it, which often name the student
    receipt: Receipt | None  # None if it cannot be read
    is_newer: bool


def write_receipt(receipt: Receipt) -> str:
    packed = zlib.compress(receipt.model_dump_json().encode(), 9)
    letters = base64.b32encode(packed).decode().rstrip("=")
    groups = (letters[i : i + GROUP] for i in range(0, len(letters), GROUP))
    return f"KNN{VERSION}.{' '.join(groups)}.END"


def find_receipts(text: str) -> Iterator[Found]:
    before, *pieces = _START.split(html.unescape(_TAG.sub(" ", text)))
    for version, rest in zip(pieces[::2], pieces[1::2], strict=True):
        letters, _, after = rest.partition(".")
        receipt = _read(_IGNORED.sub("", letters)) if int(version) == VERSION else None
        nearby = " ".join(before[-200:].split())[-60:]
        whole = f"KNN{version}.{' '.join(letters[:RECEIPT_BYTES].split())}.END"
        yield Found(whole, nearby, receipt, int(version) > VERSION)
        before = after.removeprefix("END")


def _read(letters: str) -> Receipt | None:
    inflater = zlib.decompressobj()
    # Its last dot may have been lost, and then other words follow. Inflating stops by itself.
    letters = re.split("[^A-Z2-7]", letters[:RECEIPT_BYTES].upper(), maxsplit=1)[0]
    try:
        text = inflater.decompress(
            base64.b32decode(letters + "A" * (-len(letters) % 8)), RECEIPT_BYTES
        )
        return Receipt.model_validate_json(text) if inflater.eof else None
    except (zlib.error, ValidationError):
        return None
