"""Which of a row's cells were gaps, and the rows that filled them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Bools, Floats, Ints

from ..tables.dataset import Dataset
from ..tables.filling import imputer_of
from ..training.training_set import TrainingSet
from ..ui import marks
from ..ui.wording import listed, number

LISTED_CELLS = 8


@dataclass(frozen=True, eq=False)
class FilledCell:
    column: str
    value: str
    donors: Ints  # as rows of the training set, nearest first


def filled_cells(
    training_set: TrainingSet, gaps: Bools | None, row: int, point: Floats, training: Dataset
) -> list[FilledCell]:
    """`point` is that row of a table with these `gaps`, and `training` the rows that filled it."""
    if gaps is None or not gaps[row].any():
        return []
    columns = dict(zip(training_set.dataset.features, training_set.column_names, strict=True))
    parts: dict[str, list[str]] = {}
    donors = {}
    for gap in imputer_of(training.unfilled).explain(np.where(gaps[row], np.nan, point)):
        name = training.features[gap.column]
        column = columns[name]  # a text's categories all have the same donors
        donors[column] = np.searchsorted(training_set.dataset.rows, training.rows[gap.rows])
        texts = parts.setdefault(column, [])
        if name == column:
            texts.append(number(gap.value, 5))
        elif gap.value:
            texts.append(f"{gap.value:.0%} {name.removeprefix(f'{column}=')}")
    return [
        FilledCell(name, ", ".join(texts) or "0", donors[name]) for name, texts in parts.items()
    ]


def filled_sentences(training_set: TrainingSet, cells: Sequence[FilledCell]) -> list[str]:
    sentences = []
    for cell in cells[:LISTED_CELLS]:
        rows = [str(row) for row in training_set.dataset.rows[cell.donors]]
        source = f"row{'s' * (len(rows) > 1)} {listed(rows)}" if rows else "the column's mean"
        sentences.append(
            f"Missing value in {cell.column}: filled with {cell.value}, from {source}."
        )
    if len(cells) > LISTED_CELLS:
        sentences.append(f"And {len(cells) - LISTED_CELLS:,} more.")
    return sentences + ["Diamonds mark those rows."] * any(len(cell.donors) for cell in cells)


def donor_marks(training_set: TrainingSet, cells: Sequence[FilledCell]) -> list[marks.Mark]:
    if not cells:
        return []
    rows = np.unique(np.concatenate([cell.donors for cell in cells[:LISTED_CELLS]]))
    return [marks.dots(training_set.coordinates[rows], radius=12, width=2, shape="diamond")]
