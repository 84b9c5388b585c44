"""Answers for rows that have no label yet, in the page and in the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from knn_core import KNNClassifier, Model
from knn_core.arrays import Bools, Floats, Ints
from knn_core.voting import shares

from ..state import limits
from ..tables.choice import Selection
from ..tables.filling import fill
from ..tables.matching import MISSING, match_rows
from ..tables.options import first_few
from ..tables.reader.table import Table
from ..tables.writing import csv_line
from ..ui.wording import counted

TIED_VOTE = "Tied vote"


@dataclass(frozen=True, eq=False)
class NewRows:
    numbers: Ints  # each row's number in its own file, from 1
    X: Floats  # encoded as the training rows are
    problems: dict[int, str]  # by position here: why that row cannot be answered
    own: bool  # they are rows of the training table
    gaps: Bools  # the cells of X that were filled
    filled: dict[str, Bools]  # for each column that had some, their rows

    def __len__(self) -> int:
        return len(self.numbers)

    def describe(self) -> str:
        """Such as "12 rows to label; 1 cannot be answered"."""
        failed = f"; {len(self.problems):,} cannot be answered" if self.problems else ""
        filled = f"; {self.gaps.any(axis=1).sum():,} with filled values" if self.filled else ""
        return f"{counted(len(self), 'row')} to label{filled}{failed}"

    @property
    def could_fill(self) -> bool:
        """Whether a row has no answer because gaps are not being filled."""
        return any(why.endswith(MISSING) for why in self.problems.values())

    def filled_in(self, position: int) -> list[str]:
        """The columns in which this row's gaps were filled."""
        return [name for name, rows in self.filled.items() if rows[position]]


@dataclass(frozen=True)
class RowAnswer:
    value: float | None  # a position in the training rows' classes, or a number
    share: float | None = None  # of the vote, for the winning class
    note: str = ""  # why there is no value, or that the tie rule decided it


def new_rows_in(training: Selection, table: Table, *, own: bool) -> NewRows:
    """Every row of a second table; or the rows of the `own` table whose target is empty."""
    X, problems = match_rows(training, table)
    rows = np.arange(table.n_rows)
    if own:
        rows = np.flatnonzero(np.isnan(table.column(training.dataset.target).values))
        X = X[rows]
    found = {i: problems[row] for i, row in enumerate(rows.tolist()) if row in problems}
    for i, feature in np.argwhere(np.abs(X) >= limits.COORDINATE).tolist():
        found.setdefault(i, f"{training.dataset.features[feature]} is too large to measure")
    gaps = np.isnan(X)
    gaps[list(found)] = False
    if (needy := gaps.any(axis=1)).any():
        X[needy] = fill(X[needy], training.dataset.unfilled)
    return NewRows(rows + 1, X, found, own, gaps, training.filled_columns(gaps))


def answer_rows(model: Model, rows: NewRows, positions: Sequence[int]) -> list[RowAnswer]:
    """The model must be fitted to the training rows' `y`."""
    asked = [i for i in positions if i not in rows.problems]
    answers = dict(zip(asked, _answers(model, rows.X[asked]), strict=True))
    return [
        answers.get(i) or RowAnswer(None, note=f"No answer: {rows.problems[i]}") for i in positions
    ]


def _answers(model: Model, X: Floats) -> Iterator[RowAnswer]:
    if not isinstance(model, KNNClassifier):
        yield from map(RowAnswer, model.predict(X).tolist())
        return
    for found in model.neighbor_batches(X, model.n_neighbors, len(model.classes_)):
        winners, tied = model.vote(*found)
        won = shares(model.tally(*found))[np.arange(len(winners)), winners]
        notes = np.where(tied, TIED_VOTE, "").tolist()
        yield from map(RowAnswer, model.classes_[winners].tolist(), won.tolist(), notes)


def wanted_cells(rows: NewRows, written: Iterable[list[str]]) -> Iterator[list[str]]:
    """Of all the rows of a file, those to label."""
    wanted = set(rows.numbers.tolist())
    return (cells for number, cells in enumerate(written, 1) if number in wanted)


def labelled_header(rows: NewRows, names: Sequence[str], classes: Sequence[str]) -> str:
    """The file's own columns keep their names, even if they are the same as ours."""

    def unused(name: str) -> str:
        return unused(f"{name} (new)") if name in names else name

    added = ["predicted", *["vote share"] * bool(classes), "note"]
    return csv_line([*[unused("row")] * rows.own, *names, *map(unused, added)])


def labelled_lines(
    model: Model, rows: NewRows, run: range, cells: Iterable[list[str]], classes: Sequence[str]
) -> str:
    """CSV lines for this run of the rows, whose `cells` are as the user wrote them."""
    lines = []
    for i, written, answer in zip(run, cells, answer_rows(model, rows, run), strict=True):
        if answer.value is None:
            added = [""] * (2 if classes else 1)
        elif classes:
            added = [classes[int(answer.value)], f"{answer.share:.4g}"]
        else:
            added = [f"{answer.value:.15g}"]  # the last digits of a mean are rounding noise
        filled = first_few(rows.filled_in(i))
        note = ". ".join(filter(None, [answer.note, filled and f"Filled: {filled}"]))
        lines.append(csv_line([*[str(rows.numbers[i])] * rows.own, *written, *added, note]))
    return "".join(lines)
