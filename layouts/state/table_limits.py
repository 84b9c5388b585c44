"""How large a table may be, and the messages for one that is larger."""

from .errors import InputError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000
MAX_CLASSES = 30
MAX_CATEGORIES = 100  # of one text feature, since each becomes a column
MAX_TEXT_BYTES = 2 * MAX_BYTES  # a workbook's cells, written out as text
MAX_FILLING = 200_000_000  # gaps x training rows, since each gap is measured against each row
MAX_FOLD_FILLING = 10_000_000_000  # the same over all folds
GAPS_A_FIT = 100  # learning from a fold's rows takes about as long as filling this many gaps

LIMITS_SENTENCE = (
    f"Up to {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns, "
    f"{MAX_CELLS // 10**6} million cells and {MAX_CLASSES} classes."
)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The file is over the limit of {MAX_BYTES >> 20} MB: save a part of it.")


def check_filling(gaps: int, rows: int, folds: int = 1) -> None:
    if gaps * rows > MAX_FILLING:
        raise InputError(
            f"From {rows:,} rows, at most {MAX_FILLING // rows:,} missing values can be filled, "
            f"but there are {gaps:,}: skip those rows, or leave out the columns with the most "
            "missing values."
        )
    if folds * (gaps + GAPS_A_FIT) * rows > MAX_FOLD_FILLING:
        raise InputError(
            f"Filling the missing values again for each of {folds:,} folds would take too long: "
            "use fewer folds, or skip the rows with missing values."
        )


def check_shape(rows: int, columns: int, subject: str = "The table") -> None:
    for count, limit, unit in (
        (columns, MAX_COLUMNS, "columns"),
        (rows, MAX_ROWS, "rows"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"{subject} is over the limit of {limit:,} {unit}: use a part of it.")
