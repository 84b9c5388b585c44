"""All that the reader asks of pandas. It loads on first use."""

import io
from collections.abc import Collection
from typing import Any

from numpy.typing import NDArray

from ...state.sources import DecimalMark
from ..numbers import GAPS


def split_columns(
    text: bytes, separator: str, length: int, numeric: Collection[int], mark: DecimalMark
) -> list[NDArray[Any]]:
    """Rows of `length` cells as columns of objects, with NaN for an empty cell.

    In a `numeric` column all the GAPS are NaN, and it comes as numbers if the rest are plain ones.
    Raises ValueError for text that does not parse.
    """
    import pandas as pd

    frame = pd.read_csv(
        io.BytesIO(text),
        sep=r"\s+" if separator == " " else separator,
        decimal=mark,
        header=None,
        dtype={i: object for i in range(length) if i not in numeric},
        na_values={i: list(GAPS) if i in numeric else [""] for i in range(length)},  # type: ignore[misc]
        keep_default_na=False,
        # Slow, and needed only to see a quote that follows a space.
        skipinitialspace=b'"' in text and b' "' in text,
        skip_blank_lines=False,
        encoding_errors="replace",
        low_memory=False,
    )
    return [cells.to_numpy() for _, cells in frame.items()]


def factorize(cells: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each cell's position among the distinct cells, or -1 for NaN; and those cells."""
    import pandas as pd

    return pd.factorize(cells)
