"""A Split applied to a Dataset: which rows train, which are tested, and in which fold."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from knn_core.evaluation import stratified_folds

from ..state.errors import InputError
from ..state.settings import Settings
from ..state.split import COPIES, Split
from ..state.table_limits import check_filling
from ..tables.columns import Column
from ..tables.dataset import Dataset
from ..tables.files import as_table
from ..tables.filling import fill, filled
from ..tables.labels import label_positions
from ..tables.numbers import parse_typed
from ..tables.options import quoted
from ..tables.reader.table import Table
from ..training.groups import group_classes, groups_by_value, groups_of_copies
from ..training.row_order import shuffled_order

Curve = Literal["training", "validation", "test"]
KEPT_FILLINGS = 250_000  # numbers that a plan may keep, so that another k need not fill again


@dataclass(frozen=True, eq=False)
class Plan:
    split: Split
    training: Dataset  # every row but those held apart for the test
    folds: NDArray[np.intp]  # each training row's fold, from 0
    test: Dataset | None
    is_table: bool = True  # points on the stage always keep their order
    _fillings: dict[int, NDArray[np.float64]] = field(default_factory=dict, init=False)

    def features_in(self, fold: int) -> NDArray[np.float64]:
        """Every training row, with its gaps filled from the rows outside this fold."""
        X, gaps = self.training.unfilled, self.training.gaps
        if gaps is None:
            return X
        values = self._fillings.get(fold)
        if values is None:
            values = fill(X, X[self.folds != fold])[gaps]
            if len(values) * self.n_folds <= KEPT_FILLINGS:
                self._fillings[fold] = values
        X[gaps] = values
        return X

    @property
    def has_gaps(self) -> bool:
        return self.training.gaps is not None or self.tested.gaps is not None

    def shuffle(self, settings: Settings) -> NDArray[np.intp] | None:
        return shuffled_order(self.training, settings) if self.is_table else None

    def order(self, settings: Settings) -> NDArray[np.intp]:
        """Positions in `training`, in the order in which a model gets them."""
        shuffle = self.shuffle(settings)
        return np.arange(len(self.folds)) if shuffle is None else shuffle

    @property
    def tested(self) -> Dataset:
        """The rows behind the score: the test rows, or else every row in its turn."""
        return self.test or self.training

    @property
    def n_folds(self) -> int:
        return int(self.folds.max()) + 1

    @cached_property
    def largest_cross_validated_k(self) -> int:
        return len(self.folds) - int(np.bincount(self.folds).max())

    @property
    def largest_k(self) -> int:
        """The fewest rows that any tested row is predicted from."""
        return len(self.folds) if self.test else self.largest_cross_validated_k

    def position_of(self, row: int) -> int:
        """Where the row with this number is in `tested`."""
        found = np.flatnonzero(self.tested.rows == row)
        if not len(found):
            raise InputError(f"Row {row} is not one of the tested rows.")
        return int(found[0])

    def voters_for(self, row: int, order: NDArray[np.intp]) -> NDArray[np.intp]:
        """The rows of `order` from which the tested row with this number was predicted."""
        position = self.position_of(row)
        return order if self.test else order[self.folds[order] != self.folds[position]]

    def describe(self) -> str:
        """Such as "leave-one-out" or "testing on rows 1 to 50"."""
        split = self.split
        if not split.grouping:
            return self._describe_kind()
        by_copies = split.group == COPIES
        together = "duplicate rows" if by_copies else f"each {quoted(split.group)}"
        kind = {
            "loo": "leave-one-group-out",
            "share": f"testing on a random {split.share:.0%} of the groups",
        }.get(split.kind)
        return f"{kind or self._describe_kind()}, with {together} kept together"

    def _describe_kind(self) -> str:
        split = self.split
        return {
            "folds": f"{self.n_folds}-fold cross-validation",
            "loo": "leave-one-out",
            "share": f"testing on a random {split.share:.0%} of the rows",
            "rows": f"testing on rows {split.first} to {split.last}",
            "where": f"testing where {quoted(split.column)} is {quoted(split.value)}",
            "file": "testing on the second file",
        }[split.kind]


def plan_split(
    dataset: Dataset, split: Split, table: Table | None = None, second: Dataset | None = None
) -> Plan:
    """`table` is where a split finds its column; `second` holds a "file" split's rows."""
    if split.folds < 2:
        raise InputError("Cross-validation needs at least 2 folds.")
    if not 0 <= split.seed < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1}.")
    if len(dataset.y) < 2:
        raise InputError("Testing needs at least 2 rows: add more.")
    training, test, groups = dataset, None, _groups(dataset, split, table)
    if split.kind == "file":
        if second is None:
            raise InputError("Open a second file to test on.")
        test = second
    elif split.kind not in ("folds", "loo"):
        is_share = split.kind == "share"
        apart = _random_share(dataset, split, groups) if is_share else _named(dataset, split, table)
        if apart.all() or not apart.any():
            lacking = "train" if apart.any() else "test"
            raise InputError(f"The split leaves no rows to {lacking} on: change it.")
        training = filled(subset(dataset, ~apart))
        test = filled(subset(dataset, apart), training)
        groups = np.unique(groups[~apart], return_inverse=True)[1]
    folds = groups
    if split.kind != "loo" and split.folds <= groups.max():
        folds = stratified_folds(group_classes(training, groups), split.folds, split.seed)[groups]
    if training.gaps is not None:
        check_filling(int(training.gaps.sum()), len(folds), int(folds.max()) + 1)
    return Plan(split, training, folds, test)


def subset(dataset: Dataset, keep: NDArray[np.bool_]) -> Dataset:
    gaps = dataset.gaps[keep] if dataset.gaps is not None and dataset.gaps[keep].any() else None
    return replace(
        dataset, X=dataset.X[keep], y=dataset.y[keep], rows=dataset.rows[keep], gaps=gaps
    )


def _groups(dataset: Dataset, split: Split, table: Table | None) -> NDArray[np.intp]:
    """Each row's group, from 0. Unless the split keeps some together, each row is its own."""
    if not split.grouping:
        return np.arange(len(dataset.y))
    if split.group == COPIES:
        groups, fault = groups_of_copies(dataset.X), "All rows are duplicates of one row"
    else:
        column, rows = _column_and_rows(dataset, split.group, table)
        if column.name == dataset.target:
            raise InputError(f"{quoted(column.name)} is the target: group by another column.")
        groups = groups_by_value(column.values[rows])
        fault = f"{quoted(column.name)} has only one value"
    if not groups.any():
        raise InputError(f"{fault}, and testing needs at least 2 groups.")
    return groups


def _column_and_rows(
    dataset: Dataset, name: str, table: Table | None
) -> tuple[Column, NDArray[np.intp]]:
    rows = dataset.rows - 1 if table else np.arange(len(dataset.y))
    return (table or as_table(dataset)).column(name), rows


def _named(dataset: Dataset, split: Split, table: Table | None) -> NDArray[np.bool_]:
    """The test rows that the user named, by their range or by a value."""
    if split.kind == "rows":
        last = table.n_rows if table else int(dataset.rows.max())
        if not 1 <= split.first <= split.last <= last:
            raise InputError(f"The test rows must be a range within 1 to {last}.")
        return (dataset.rows >= split.first) & (dataset.rows <= split.last)
    column, rows = _column_and_rows(dataset, split.column, table)
    apart: NDArray[np.bool_]
    if column.kind == "number":
        apart = np.equal(column.values[rows], parse_typed(split.value, "."))
    else:
        apart = np.equal(label_positions(column, rows, [split.value]), 0)
    if not apart.any():
        values = ", ".join(quoted(column.text_of(value)) for value in column.distinct[:6])
        raise InputError(
            f"No row in use has {quoted(split.value)} in {quoted(column.name)}: "
            f"its values include {values}."
        )
    return apart


def _random_share(dataset: Dataset, split: Split, groups: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Test groups drawn at random, the same share from each class."""
    if not 0 < split.share < 1:
        raise InputError("The share of rows to test on must be between 0 and 1.")
    strata = group_classes(dataset, groups)
    count = len(strata)
    places = stratified_folds(strata, count, split.seed)[groups]
    # Tested places are spread evenly along the shuffled groups, which lie class by class.
    tested = round(split.share * count)
    return np.asarray((places + 1) * tested % count < tested, np.bool_)


def rows_of(plan: Plan, curve: Curve) -> Dataset:
    """The rows that a curve predicts."""
    return plan.tested if curve == "test" else plan.training
