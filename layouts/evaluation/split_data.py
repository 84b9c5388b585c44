"""A scene's rows, divided for its evaluation."""

from dataclasses import dataclass, replace

import numpy as np

from knn_core.arrays import Bools, Floats, Ints

from ..runtime.cache import fingerprint, get_or_compute
from ..state.errors import InputError
from ..state.scene import Scene
from ..state.settings import Settings
from ..state.sources import Tabular
from ..state.split import Split
from ..tables.choice import ColumnChoice, Feature, Selection
from ..tables.files import as_table, check_drawable, read_opened, table_of
from ..tables.filling import filled, gaps_in
from ..tables.matching import choose_alike
from ..tables.options import quoted
from ..tables.reader.table import Table
from ..training.training_set import TrainingSet, components_in_use
from .leaks import Leak, find_leak
from .plan import KEPT_FILLINGS, Plan, plan_split, subset

Division = tuple[Plan, Bools, tuple[str, ...]]  # the plan, its features, and notes
FILLED_NOTE = "In each test, missing values are filled from the training rows only."


@dataclass(frozen=True, eq=False)
class SplitData:
    key: str
    plan: Plan
    used: Bools  # which of the training set's features the plan has
    notes: tuple[str, ...]
    most_k: int  # where the slider ends

    def settings(self, scene: Scene) -> Settings:
        """The model as the page shows it: a k from larger data is cut to the slider's end."""
        table = self.plan.training if self.plan.is_table else None
        components = components_in_use(scene.model, table)
        return replace(scene.model, k=min(scene.model.k, self.most_k), components=components)

    def coordinates(self, training_set: TrainingSet, rows: Ints) -> Floats:
        """Where the tested rows with these numbers are on the stage."""
        if self.plan.split.kind != "file":
            return training_set.coordinates[np.searchsorted(training_set.dataset.rows, rows)]
        tested = self.plan.tested
        positions = np.searchsorted(tested.rows, rows)
        return training_set.source.place_rows(tested.X[positions], tested.y[positions])


def split_data_of(scene: Scene, training_set: TrainingSet) -> SplitData:
    key = fingerprint(training_set.key, scene.evaluation.split, scene.evaluation.file)

    def size(split_data: SplitData) -> int:
        plan = split_data.plan
        copies = {plan.training, plan.tested} - {training_set.dataset}
        kept = 0 if plan.training.gaps is None else 8 * KEPT_FILLINGS
        return (
            kept + plan.folds.nbytes + sum(rows.X.nbytes + 2 * rows.rows.nbytes for rows in copies)
        )

    def make() -> SplitData:
        plan, used, notes = _divide(scene, training_set)
        plan = replace(plan, is_table=isinstance(scene.data, Tabular))
        notes += (FILLED_NOTE,) * plan.has_gaps
        return SplitData(key, plan, used, notes, len(training_set))

    return get_or_compute(key, make, size)


def leak_in(scene: Scene, training_set: TrainingSet) -> Leak | None:
    """Repeated subjects or copied rows that make this scene's score too high."""
    selection, split = training_set.source.selection, scene.evaluation.split
    if selection is None or not split.is_random or split.group:
        return None

    def find() -> Leak | None:
        table = columns_of(scene, training_set)
        return find_leak(selection, table, split)

    return get_or_compute(("leak", scene.data), find, lambda _: 0)


def columns_of(scene: Scene, training_set: TrainingSet) -> Table:
    """Every column that a split can name."""
    data = scene.data
    return table_of(data) if isinstance(data, Tabular) else as_table(training_set.dataset)


def _divide(scene: Scene, training_set: TrainingSet) -> Division:
    split, dataset = scene.evaluation.split, training_set.dataset
    everything = np.ones(len(dataset.features), np.bool_)
    if len(training_set) < 2:
        raise InputError("Testing needs at least 2 rows: add more.")
    if split.kind == "where" and not (split.column and split.value):
        raise InputError("Choose a column, and the value that marks the test rows.")
    if name := split.splitting_column:
        columns = columns_of(scene, training_set)
        return _divide_by_column(name, split, training_set, columns)
    selection = training_set.source.selection
    if split.kind == "file" and scene.evaluation.file:
        training = selection_to_test(training_set)
        second = choose_alike(training, read_opened(scene.evaluation.file, training.table))
        check_drawable(second.dataset)
        notes = tuple(f"In the test file: {note}" for note in second.notes(flags=False))
        return plan_split(dataset, split, second=second.dataset), everything, notes
    table = selection.table if selection else None
    return plan_split(dataset, split, table), everything, ()


def _divide_by_column(name: str, split: Split, training_set: TrainingSet, table: Table) -> Division:
    """As in the terminal, that column is no feature, and a row with a gap in it is skipped."""
    dataset, column, notes = training_set.dataset, table.column(name), []
    used = np.array([name != column.name for name in training_set.column_names])
    if not used.any():
        raise InputError(f"{quoted(column.name)} is the only feature: split by another column.")
    if not used.all():
        names = tuple(name for name, kept in zip(dataset.features, used, strict=True) if kept)
        gaps = gaps_in(dataset.unfilled[:, used])
        dataset = replace(dataset, X=dataset.X[:, used], features=names, gaps=gaps)
        notes.append(f"{column.name} splits the rows, so it is not a feature in this test.")
    if (lacking := np.isnan(column.values[dataset.rows - 1])).any():
        if lacking.all():
            raise InputError(f"{quoted(column.name)} is empty: split by another column.")
        dataset = subset(dataset, ~lacking)
        notes.append(f"Rows skipped for a missing value in {column.name}: {lacking.sum():,}.")
    return plan_split(filled(dataset), split, table), used, tuple(notes)


def selection_to_test(training_set: TrainingSet) -> Selection:
    """What a test file must match. Points on the stage count as a table of their two axes."""
    if training_set.source.selection:
        return training_set.source.selection
    dataset = training_set.dataset
    features = tuple(map(Feature, dataset.features))
    return Selection(as_table(dataset), dataset, ColumnChoice(), features, {}, {})
