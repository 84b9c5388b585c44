"""A file of any format to a grid of cells, with an account of how it was read."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ...state.errors import InputError
from ...state.table_limits import check_bytes
from ..labels import label_key
from ..numbers import is_number
from ..options import ReadOptions
from .arff import is_arff, read_arff
from .grid import Grid, build_grid, text_grid
from .json_records import is_json, json_records
from .layout import Layout, Record, filled, find_layout, named_layout
from .reading import Precedent, Reading
from .text import check_lines, find_decimal_mark, find_separator, text_lines, text_records, to_utf8

Cells = tuple[Grid, Layout, Reading]


def read_cells(content: bytes, name: str, options: ReadOptions, like: Precedent | None) -> Cells:
    check_bytes(len(content))
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, options, like)
    text, encoding = to_utf8(content)
    if is_json(text) or (name.lower().endswith(".json") and text.strip()):
        return _read_named(json_records(text), Reading("json", encoding), options)
    check_lines(text)
    if is_arff(text):
        arff = read_arff(text)
        reading = Reading("arff", encoding, inputs=arff.inputs, outputs=arff.outputs)
        return _read_named(arff.records, reading, options)
    separator = "\t" if like and _is_one_column(text, like) else find_separator(text)
    head, known = _head(text_records(text, separator)), like.names if like else None
    layout = find_layout(head, options.header, lambda cell: text.count(cell.encode()) == 1, known)
    usual = like.reading.decimal if like and like.reading.separator else None
    if like and separator == ";" != like.reading.separator:
        usual = None  # the file comes from another country's spreadsheet
    mark = options.decimal or find_decimal_mark(text, separator, layout, usual)
    grid = text_grid(text, separator, layout, keep_notes=bool(options.notes))
    return grid, layout, Reading("text", encoding, separator, mark)


def _is_one_column(text: bytes, like: Precedent) -> bool:
    """Whether a space or a comma in the first line is a part of its only cell."""
    lines = [line.strip() for line in text_lines(text[:2000].strip())][:20] or [""]
    if label_key(lines[0]) in like.names:
        return True
    return like.reading.decimal == "," and all(is_number(n) and " " not in n for n in lines)


def _read_named(records: Iterator[Record], reading: Reading, options: ReadOptions) -> Cells:
    """For formats whose first record is always the names."""
    head = _head(records)
    layout, pad = named_layout(head), reading.format == "json"
    grid = build_grid(chain(head, records), layout, ",", pad=pad, keep_notes=True)
    return grid, layout, replace(reading, decimal=options.decimal or ".")


def _read_workbook(content: bytes, options: ReadOptions, like: Precedent | None) -> Cells:
    from .workbook import sheet_facts, sheet_names, sheet_records

    sheets, mark, known = sheet_names(content), options.decimal or ".", like.names if like else None
    advice = ""
    try:
        for sheet in sheets[:10] if options.sheet is None else (options.sheet,):
            facts = sheet_facts(content, sheet)
            records = facts.fill_merged(sheet_records(content, sheet, mark))
            head, advice = _head(records), facts.advice or advice
            # Unless one is named, pass over sheets that are empty or hold only notes.
            is_table = sum(filled(cells) > 1 for _, cells in head) > 1
            if options.sheet is not None or is_table or (like and head and len(sheets) == 1):
                break
        else:
            raise InputError(
                "The workbook has no table in its first sheets: add one, or name its sheet."
            )
        layout = find_layout(
            head, options.header, lambda cell: sum(cell in row for _, row in head) == 1, known
        )
    except InputError as error:
        if advice and type(error) is InputError:
            raise InputError(f"{error} {advice}") from None
        raise
    grid = build_grid(chain(head, records), layout, ",", pad=True, keep_notes=bool(options.notes))
    reading = Reading("xlsx", decimal=mark, sheet=sheet, sheets=sheets, advice=facts.advice)
    return grid, layout, replace(reading, guesses=facts.guesses())


def _head(records: Iterator[Record]) -> list[Record]:
    """Enough records to get past any title and see what the columns hold."""
    head, cells = [], 0
    for record in records:
        head.append(record)
        cells += len(record.cells)
        if len(head) == 200 or cells > 20_000:
            break
    return head
