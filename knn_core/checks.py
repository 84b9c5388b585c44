"""Turn a caller's input into arrays, or refuse it with one sentence that says what to change.

Some phrases, such as "Reshape your data", are those that scikit-learn's checks look for.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core.arrays import Floats, Ints

LARGEST_VALUE = 1e150  # its square is still a float

MOST_DECIMAL_LABELS = 20  # more than this, and mostly different, are measurements


class NotNumbersError(ValueError, TypeError):
    """Bad input is a ValueError here, and this kind is a TypeError in scikit-learn."""


def is_sparse(values: object) -> bool:
    """Whether this is one of SciPy's sparse matrices or arrays."""
    return hasattr(type(values), "toarray")


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Finite floats of any shape."""
    _check_dense(values, name)
    try:
        numbers = np.asarray(values)
        if numbers.dtype.kind != "c":
            numbers = numbers.astype(np.float64, copy=False)
    except TypeError as error:
        raise NotNumbersError(
            f"{name} holds a value that is missing or not a real number: every value in this "
            "argument must be a number, or a string that spells a number."
        ) from error
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only real numbers, in rows of equal length.") from error
    if numbers.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold only real numbers.")
    # One quick pass clears nearly all input: NaN and anything too large spoil the sum of squares.
    if np.vdot(flat := numbers.ravel("K"), flat) < 1e299:
        return numbers
    if not np.abs(numbers).max() <= LARGEST_VALUE:
        if np.isfinite(numbers).all():
            raise ValueError(
                f"{name} holds a number larger than {LARGEST_VALUE:g}: use a larger unit."
            )
        raise ValueError(f"{name} holds NaN or infinity: remove or fill those values.")
    return numbers


def as_rows(values: ArrayLike, name: str, n_features: int | None = None) -> Floats:
    """A (rows, features) table of finite floats."""
    rows = as_numbers(values, name)
    if rows.ndim != 2:
        advice = " Reshape your data: reshape(1, -1) makes one row, reshape(-1, 1) one feature."
        raise ValueError(
            f"{name} must have the shape (rows, features), not {rows.shape}."
            + advice * (rows.ndim == 1)
        )
    if rows.shape[1] == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={rows.shape}) while a minimum of 1 is required: "
            "add a column."
        )
    if n_features is not None and rows.shape[1] != n_features:
        raise ValueError(
            f"{name} must have {n_features} features like the training rows, not {rows.shape[1]}."
        )
    return rows


def as_column(values: ArrayLike, name: str, n_rows: int | None = None) -> NDArray[Any]:
    """One value of any kind for each row. A table of one column counts as that column."""
    _check_dense(values, name)
    if isinstance(values, list) and any(isinstance(value, tuple | str) for value in values):
        # NumPy would take a tuple for a row, and turn a NaN among words into the word "nan".
        is_text = all(isinstance(value, str) for value in values)
        values = values if is_text else np.fromiter(values, dtype=object)
    column = np.asarray(values)
    if column.shape[1:] == (1,):
        column = column[:, 0]
    if column.ndim != 1:
        found = "None" if values is None else f"shaped {column.shape}"
        raise ValueError(f"{name} should be a 1d array, with one value for each row, not {found}.")
    if n_rows is not None and len(column) != n_rows:
        raise ValueError(
            f"{name} must have one value for each of {n_rows} rows, not {len(column)}."
        )
    return column


def encode(labels: NDArray[Any], name: str) -> tuple[NDArray[Any], Ints]:
    """The distinct labels in sorted order, and each row's index among them."""
    try:
        distinct, codes = np.unique(labels, return_inverse=True)
        missing = bool((distinct != distinct).any())
    except TypeError as error:
        raise ValueError(
            f"{name} must hold values of one type that can be sorted, and no missing values."
        ) from error
    if missing or (distinct.dtype.kind == "f" and np.isinf(distinct).any()):
        raise ValueError(f"{name} holds NaN or infinity: remove or fill those values.")
    return distinct, codes


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse an unknown name, listing the known ones."""
    if value not in tuple(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def check_count(name: str, value: object, least: int = 1) -> int:
    """Refuse anything but a whole number from `least` up."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def check_k(k: object, n_rows: int) -> int:
    """Refuse a k that is not a whole number from 1 to the number of training rows."""
    count = check_count("k", k)
    if count > n_rows:
        rows = "one sample to train on" if n_rows == 1 else f"{n_rows} training rows"
        raise ValueError(f"k is {count} with {rows}: lower k or add rows.")
    return count


def as_indices(values: ArrayLike, name: str, n_rows: int) -> Ints:
    """Row numbers counted from 0."""
    rows = as_column(values, name)
    if rows.size and not (rows.dtype.kind in "iu" and 0 <= rows.min() <= rows.max() < n_rows):
        raise ValueError(f"{name} must be whole numbers from 0 to {n_rows - 1}.")
    return rows.astype(np.intp)


def labelled_rows(X: ArrayLike, y: ArrayLike) -> tuple[Floats, NDArray[Any], Ints]:
    """A classifier's training rows, their distinct labels, and each row's index among those."""
    rows = as_rows(X, "X")
    classes, codes = encode(as_column(y, "y", len(rows)), "y")
    mostly_differ = len(classes) > max(MOST_DECIMAL_LABELS, len(rows) / 2)
    if mostly_differ and classes.dtype.kind == "f" and (classes % 1).any():
        raise ValueError(
            f"y looks continuous, with {len(classes)} different decimals in {len(rows)} rows: "
            "use a regressor, or turn y into text if these really are classes."
        )
    return rows, classes, codes


def rows_with_targets(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """A regressor's training rows, and a copy of their targets."""
    rows = as_rows(X, "X")
    return rows, as_numbers(as_column(y, "y", len(rows)), "y").copy()


def true_labels(y: ArrayLike, n_queries: int, classes: NDArray[Any]) -> NDArray[Any]:
    """Labels to score against. Refuses "1" for classes such as 1: it could never be predicted."""
    truth = _as_truth(y, n_queries)
    given, known = truth[:1].tolist()[0], classes[:1].tolist()[0]
    try:
        sorted([given, known])
    except TypeError as error:
        raise ValueError(
            f"y must hold labels of the kind given to fit, such as {known!r}, not {given!r}."
        ) from error
    return truth


def true_targets(y: ArrayLike, n_queries: int) -> Floats:
    """Numbers to score against."""
    return as_numbers(_as_truth(y, n_queries), "y")


def _check_dense(values: object, name: str) -> None:
    if is_sparse(values):
        raise ValueError(f"{name} is a sparse matrix: pass {name}.toarray() instead.")


def _as_truth(y: ArrayLike, n_queries: int) -> NDArray[Any]:
    if n_queries == 0:
        raise ValueError("Q has no rows to score: add at least one.")
    truth = as_column(y, "y", n_queries)
    encode(truth, "y")  # refuses missing values
    return truth
