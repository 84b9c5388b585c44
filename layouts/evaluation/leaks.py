"""Repeated subjects and copied rows, which make a score too high.

The evidence is in the values alone. A suspect must have the look of a leak, and keeping its rows
together must also lower a trial score. The trial is always k = 1 on standardized features, so the
finding does not come and go with the model's settings.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knn_core import Model
from knn_core.arrays import Floats, Ints
from knn_core.evaluation import held_out_predictions, stratified_folds

from ..state.settings import Settings
from ..state.split import COPIES, Split
from ..tables.choice import Selection
from ..tables.columns import Column
from ..tables.dataset import Dataset
from ..tables.options import quoted
from ..tables.reader.table import Table
from ..training.groups import group_classes, groups_by_value, groups_of_copies
from ..training.models import make_model
from .scoring import loss

FEWEST_GROUPS = 6  # fewer values are more likely kinds, such as species, than subjects
ONE_CLASS_SHARE = 0.95
LOST_LEAD = 0.15  # of the score's lead over chance, that keeping rows together must take away
_FEWEST_COPIES, _COPIED_SHARE = 5, 0.02
_PROBED_ROWS, _TRIAL_FOLDS, _MOST_SUSPECTS = 600, 4, 3


@dataclass(frozen=True)
class Leak:
    group: str  # the Split's `group` that stops it
    sentence: str


def find_leak(selection: Selection, table: Table, split: Split) -> Leak | None:
    """`table` is the selection's table, with its cells."""
    dataset = selection.dataset
    if not split.is_random or split.group or len(dataset.y) < 2 * FEWEST_GROUPS:
        return None
    probed = np.sort(np.random.RandomState(0).permutation(len(dataset.y))[:_PROBED_ROWS])
    return next(_subjects(selection, table, probed), None) or _copies(selection, table, probed)


def _subjects(selection: Selection, table: Table, probed: Ints) -> Iterator[Leak]:
    dataset = selection.dataset
    sources = np.array([f.name for f in selection.features for _ in f.encoded_names])
    for column in _suspects(dataset, table, probed):
        groups = groups_by_value(column.values[dataset.rows - 1])
        is_other = sources != column.name
        if not is_other.any():
            continue
        others = dataset.X if is_other.all() else dataset.X[:, is_other]
        is_pure = _has_one_class_each(dataset, groups)
        if not is_pure and _is_bands(groups, others):
            continue
        nearest = _nearest(dataset, others, probed)
        alike = _share_among_own(groups, probed, nearest) >= (0.15 if is_pure else 0.5)
        # Numbered subjects leak through their number alone, however unlike their rows are.
        by_number = is_pure and column.kind == "number" and not is_other.all()
        if not alike and not (by_number and _has_no_trend(dataset, groups)):
            continue
        if _flatters(dataset, others, groups, probed):
            why = "one class each" if is_pure else "very similar rows"
            yield Leak(
                column.name,
                f"{quoted(column.name)} repeats: its {groups.max() + 1:,} values have {why}. A "
                "row is predicted from its own group, so the score is too optimistic.",
            )


def _suspects(dataset: Dataset, table: Table, probed: Ints) -> list[Column]:
    """The few columns whose values a row most often shares with its nearest neighbor."""
    nearest, shares = None, {}
    for column in table.columns:
        values = column.values[dataset.rows - 1]
        if column.name == dataset.target or np.any(values % 1 > 0):
            continue
        groups = groups_by_value(values)
        # Gaps make one large group here, so a column that is mostly gaps is no suspect.
        if FEWEST_GROUPS <= groups.max() + 1 <= 0.75 * len(groups):
            nearest = _nearest(dataset, dataset.X, probed) if nearest is None else nearest
            shares[column] = _share_among_own(groups, probed, nearest)
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    return [column for column in ranked[:_MOST_SUSPECTS] if shares[column] >= 0.15]


def _nearest(dataset: Dataset, X: Floats, probed: Ints) -> Ints:
    """Each probed row's nearest row that differs from it, or -1 if there are only equal ones."""
    distances, indices = _model(dataset).fit(X, dataset.y).kneighbors(X[probed], 6)
    differs = distances > 0
    return np.where(differs.any(axis=1), indices[np.arange(len(probed)), differs.argmax(1)], -1)


def _share_among_own(groups: Ints, probed: Ints, nearest: Ints) -> float:
    """The share of rows whose neighbor is of their group, or 0 if that is not well over chance."""
    share = float(np.mean((groups[probed] == groups[nearest]) & (nearest >= 0)))
    return share if share > 3 * _chance_of_a_match(groups) else 0


def _chance_of_a_match(groups: Ints) -> float:
    """The chance that two different rows, taken at random, are in one group."""
    sizes = np.bincount(groups)
    return float(sizes @ (sizes - 1) / (len(groups) * (len(groups) - 1)))


def _has_one_class_each(dataset: Dataset, groups: Ints) -> bool:
    if dataset.is_regression:
        return False
    strays = np.count_nonzero(dataset.y != group_classes(dataset, groups)[groups])
    # A group's first row cannot stray, and a rare class seldom does.
    chances = (len(groups) - groups.max() - 1) * (1 - _chance_of_a_match(dataset.y))
    return bool(strays <= (1 - ONE_CLASS_SHARE) * chances)


def _is_bands(groups: Ints, X: Floats) -> bool:
    """Whether the values only cut one feature into ranges, as age groups do."""
    steps = (np.diff(groups[np.argsort(feature)]) for feature in X.T)
    return any(step.min() >= 0 or step.max() <= 0 for step in steps)


def _has_no_trend(dataset: Dataset, groups: Ints) -> bool:
    """Whether the class keeps changing from one value to the next. Along a measurement it won't."""
    classes = group_classes(dataset, groups)
    changes = np.count_nonzero(np.diff(classes))
    return bool(changes >= max(len(dataset.classes) + 2, len(classes) / 4))


def _copies(selection: Selection, table: Table, probed: Ints) -> Leak | None:
    dataset = selection.dataset
    groups, count = groups_of_copies(dataset.X), len(dataset.y)
    copies = count - int(groups.max()) - 1
    if copies < max(_FEWEST_COPIES, _COPIED_SHARE * count) or count - copies < FEWEST_GROUPS:
        return None
    # Coarse values coincide by themselves. Then many more rows agree in all columns but one.
    columns = [table.column(f.name).values[dataset.rows - 1] for f in selection.features]
    if dataset.is_regression:
        columns.append(dataset.y)
    matches = np.array([_chance_of_a_match(groups_by_value(values)) for values in columns])
    if copies < 3 * matches.prod() * count * (count - 1) / 2:
        return None
    del columns[matches.argmin()]
    nearly = groups.max() - groups_of_copies(np.array(columns).T).max() if columns else count
    if nearly > copies / 2 or not _flatters(dataset, dataset.X, groups, probed):
        return None
    return Leak(
        COPIES,
        f"{copies:,} rows are duplicates of earlier rows. A row is predicted from its own "
        "duplicate, so the score is too optimistic.",
    )


def _flatters(dataset: Dataset, X_together: Floats, groups: Ints, probed: Ints) -> bool:
    """Whether keeping the groups together makes the trial's answers clearly worse."""
    y = dataset.y if dataset.is_regression else groups_by_value(dataset.y)

    def misses(predicted: Floats) -> Floats:
        return np.sqrt(loss(dataset, y[probed], predicted))

    def split_data(X: Floats, groups: Ints) -> Floats:
        folds = stratified_folds(group_classes(dataset, groups), _TRIAL_FOLDS, 0)[groups]
        return misses(held_out_predictions(_model(dataset), X, y, [1], folds, probed)[0])

    apart = split_data(dataset.X, np.arange(len(y)))
    lost = split_data(X_together, groups) - apart
    lead = misses(np.random.RandomState(1).permutation(y)[probed]).mean() - apart.mean()
    noise = 2 * lost.std() / np.sqrt(len(lost))
    return bool(lost.mean() > max(LOST_LEAD * lead, noise))


def _model(dataset: Dataset) -> Model:
    return make_model(Settings(k=1, scale="standard"), regression=dataset.is_regression)
