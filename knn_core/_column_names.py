"""Match the columns of a DataFrame, or the entries of a Series, to the training columns by name."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core.checks import is_sparse

Names = tuple[Any, ...] | None


def column_names(values: Any) -> Names:
    """The names of a table's columns or of one row's entries; None if it has none."""
    if is_sparse(values):  # one kind has `keys`, which are not names
        return None
    if hasattr(values, "keys"):  # asked first, since a Series can have an entry called "columns"
        names = tuple(values.keys())
    else:
        names = tuple(getattr(values, "columns", ()))
    return names if names and all(isinstance(name, Hashable) for name in names) else None


def target_name(y: Any) -> str | None:
    """The name of a Series, or of a table's only column; None if it has none."""
    name = y.columns[0] if np.shape(getattr(y, "columns", 0)) == (1,) else getattr(y, "name", None)
    return None if name is None else str(name) or None


def in_training_order(values: Any, trained: Names, name: str) -> ArrayLike:
    """The values with their columns in the order of `trained`. Unnamed ones stay as they are."""
    unchanged: ArrayLike = values
    if trained is None:
        return unchanged
    if isinstance(values, list | tuple) and values and column_names(values[0]):
        return [np.asarray(in_training_order(row, trained, name)) for row in values]
    given = column_names(values)
    if given is None or given == trained:
        return unchanged
    positions = {column: position for position, column in enumerate(given)}
    if len(given) == len(positions) == len(trained) and set(given) == set(trained):
        table = np.asarray(values)
        return table[..., [positions[column] for column in trained]] if table.ndim else unchanged
    if _is_numbering(given) or _is_numbering(trained):
        return unchanged
    faults = {
        "add": [column for column in trained if column not in positions],
        "remove": [column for column in given if column not in trained],
    }
    advice = " and ".join(f"{verb} {_listed(found)}" for verb, found in faults.items() if found)
    raise ValueError(
        f"{name} must have the columns of the training rows: "
        f"{advice or 'give each column a different name'}."
    )


def _is_numbering(names: tuple[Any, ...]) -> bool:
    """Whether these are the 0, 1, 2, ... that pandas gives to columns without names."""
    return names == tuple(range(len(names)))


def _listed(names: list[Any]) -> str:
    return ", ".join(map(repr, names[:5])) + f" (and {len(names) - 5} more)" * (len(names) > 5)
