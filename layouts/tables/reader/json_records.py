"""JSON as records: a list of flat objects, one object a line, or pandas' object of columns."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...state.errors import InputError
from ...state.table_limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_shape
from .layout import Record

_BETWEEN = r"(?:\s|(?:```|//|#).*)*+"  # spaces, comments, and the fence around pasted code
_START = re.compile(_BETWEEN.encode() + rb'(\[\s*[\[\]{]|\{\s*["}])')
_NEXT = re.compile(_BETWEEN + r"(?=\S)")
_NOT_ROWS = 'The JSON must be a list of rows such as [{"x": 1, "y": 2, "type": "A"}].'


@dataclass(frozen=True, slots=True)
class _Flat:
    """An object of plain values. Packed, they take a tenth of a dictionary's memory."""

    keys: tuple[str, ...]
    packed: bytes

    def cells(self) -> Iterator[str]:
        return (line.decode().replace("\0", "\n").strip() for line in io.BytesIO(self.packed))


def is_json(text: bytes) -> bool:
    return _START.match(text) is not None


def json_records(text: bytes) -> Iterator[Record]:
    """The names, then one record for each row, whose `line` is its place among them."""
    values = _parse(text)
    top = values[0] if len(values) == 1 else values
    parts = list(top.values()) if isinstance(top, dict) else top if isinstance(top, list) else [top]
    if {type(part) for part in parts} != {_Flat}:
        raise InputError(_NOT_ROWS)
    rows: Iterator[list[str]]
    if isinstance(top, dict) and not _is_keyed_by_row(top):
        if len({id(part.keys) for part in parts}) > 1:
            raise InputError(_NOT_ROWS)
        names = list(top)
        rows = map(list, zip(*(part.cells() for part in parts), strict=True))
    else:
        names = list(dict.fromkeys(key for part in parts for key in part.keys))
        check_shape(len(parts), len(names))
        objects = (dict(zip(part.keys, part.cells(), strict=True)) for part in parts)
        rows = ([cells.get(name, "") for name in names] for cells in objects)
    yield Record(0, [name.encode(errors="replace").decode().strip() for name in names])
    yield from (Record(place, cells) for place, cells in enumerate(rows, 1) if any(cells))


def _is_keyed_by_row(top: dict[str, _Flat]) -> bool:
    inner = next(iter(top.values())).keys
    return all(map(str.isdecimal, top)) and not all(map(str.isdecimal, inner))


def _parse(text: bytes) -> list[Any]:
    """Every JSON value in the text, with each flat object packed."""
    if text.count(b"[") > MAX_ROWS or text.count(b",") > 2 * MAX_CELLS:
        raise InputError("The JSON holds too many values: use a part of it.")
    shared_keys: dict[tuple[str, ...], tuple[str, ...]] = {}
    names: set[str] = set()
    count = 0

    def pack(fields: dict[str, Any]) -> object:
        nonlocal count
        count += 1
        names.update(fields)
        check_shape(max(count, len(names) - MAX_COLUMNS), 1)
        if {list, dict, _Flat} & set(map(type, fields.values())):
            return fields
        cells = ("" if value is None else str(value) for value in fields.values())
        packed = "".join(cell.replace("\0", "").replace("\n", "\0") + "\n" for cell in cells)
        keys = tuple(fields)
        return _Flat(shared_keys.setdefault(keys, keys), packed.encode(errors="replace"))

    decoder = json.JSONDecoder(object_hook=pack, parse_float=str, parse_int=str)
    whole, values, end = text.decode(errors="replace"), list[Any](), 0
    try:
        while found := _NEXT.match(whole, end):
            if values and not isinstance(values[-1], _Flat):
                raise InputError(_NOT_ROWS)
            value, end = decoder.raw_decode(whole, found.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON: {error.msg.lower()}.") from None
    except RecursionError:
        raise InputError(_NOT_ROWS) from None
    return values
