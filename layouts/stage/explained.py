"""One prediction with its reasons: the neighbors, as rows and places on the stage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knn_core import Explanation, VoteExplanation
from knn_core.arrays import Bools, Floats, Ints

from ..evaluation.plan import subset
from ..evaluation.split_data import split_data_of
from ..new_rows.rows import new_rows_of
from ..runtime.uploads import MissingFile
from ..state.errors import InputError
from ..state.scene import Query, Scene
from ..training.training_set import Fitted, TrainingSet, joined_queries
from .filled_cells import FilledCell, filled_cells


@dataclass(frozen=True, eq=False)
class ExplainedAnswer:
    training_set: TrainingSet
    fitted: Fitted
    point: Floats  # (features,)
    explanation: Explanation
    row_number: int | None = None  # when the point is a row of the data
    known_label: float | None = None  # that row's label, or the one with which a query joined
    own_place: Floats | None = None  # where that row is on the stage
    used: Bools | None = None  # for a row as the evaluation tested it, the features in that test
    filled: Sequence[FilledCell] = ()  # the row's gaps

    @property
    def rows(self) -> Ints:
        """The neighbors, as rows of the training set."""
        return self.fitted.rows[self.explanation.indices]

    @property
    def left_out(self) -> int | None:
        index = self.explanation.left_out
        return None if index is None else int(self.fitted.rows[index])

    @property
    def label(self) -> float:
        """The prediction: a position in the source's classes, or a number."""
        if isinstance(self.explanation, VoteExplanation):
            return int(self.fitted.class_ids[self.explanation.winner])
        return float(self.explanation.prediction)

    @property
    def place(self) -> Floats:
        if self.own_place is not None and not self.training_set.source.is_curve:
            return self.own_place
        return place_of(self.training_set, self.point, self.label)


def place_of(training_set: TrainingSet, point: Floats, label: float) -> Floats:
    """Where an answered point is drawn. On a curve, it sits at its prediction."""
    source = training_set.source
    return np.array([point[0], label]) if source.is_curve else source.plane.project(point)


def explain_query(scene: Scene, training_set: TrainingSet, query: Query) -> ExplainedAnswer | None:
    if not len(training_set):
        return None
    fitted, point = training_set.fit(scene.model), training_set.features_of(query)
    return ExplainedAnswer(training_set, fitted, point, fitted.model.explain(point))


def explain_selection(scene: Scene, training_set: TrainingSet) -> ExplainedAnswer | None:
    """None when nothing is selected, or no training point is there to vote."""
    query, row = (scene.selected.query, scene.selected.row) if scene.selected else (None, None)
    joined = joined_queries(scene, training_set.source)
    if query in joined:
        # A point that joined was answered by the rows before it.
        row = training_set.own_rows + joined.index(query)
        return _explain_row(scene, training_set, row, np.arange(row), None)
    if query is not None and query < len(scene.queries):
        return explain_query(scene, training_set, scene.queries[query])
    if row is not None and row < len(training_set):
        others = np.delete(np.arange(len(training_set)), row)
        return _explain_row(scene, training_set, row, others, int(training_set.dataset.rows[row]))
    if scene.selected and scene.selected.tested is not None:
        return _explain_tested(scene, training_set, scene.selected.tested)
    if scene.selected and scene.selected.new is not None and training_set.source.table:
        return _explain_new(scene, training_set, scene.selected.new)
    return None


def _explain_row(
    scene: Scene, training_set: TrainingSet, row: int, voters: Ints, row_number: int | None
) -> ExplainedAnswer | None:
    if not len(voters):
        return None
    fitted, point = training_set.fit(scene.model, voters), training_set.dataset.X[row]
    label, own_place = float(training_set.labels[row]), training_set.coordinates[row]
    dataset, explanation = training_set.dataset, fitted.model.explain(point)
    filled = filled_cells(training_set, dataset.gaps, row, point, dataset)
    return ExplainedAnswer(
        training_set, fitted, point, explanation, row_number, label, own_place, None, filled
    )


def _explain_new(scene: Scene, training_set: TrainingSet, number: int) -> ExplainedAnswer | None:
    """None for a row that has no answer, or that is no longer among the new rows."""
    try:
        rows = new_rows_of(scene, training_set)
    except MissingFile:
        raise
    except InputError:
        return None
    found = np.flatnonzero(rows.numbers == number).tolist()
    if not found or found[0] in rows.problems:
        return None
    fitted, point = training_set.fit(scene.model), rows.X[found[0]]
    explanation = fitted.model.explain(point)
    own_place = training_set.source.place_rows(point[None], np.array([explanation.prediction]))[0]
    filled = filled_cells(training_set, rows.gaps, found[0], point, training_set.dataset)
    return ExplainedAnswer(
        training_set, fitted, point, explanation, number, None, own_place, None, filled
    )


def _explain_tested(scene: Scene, training_set: TrainingSet, number: int) -> ExplainedAnswer | None:
    """The row as its fold answered it. None once the split no longer tests the row."""
    try:
        split_data = split_data_of(scene, training_set)
        position = split_data.plan.position_of(number)
    except MissingFile:
        raise
    except InputError:
        return None
    plan, settings = split_data.plan, split_data.settings(scene)
    training, positions = plan.training, plan.voters_for(number, plan.order(settings))
    voters = np.searchsorted(training_set.dataset.rows, training.rows[positions])
    X = training.X if plan.test else plan.features_in(int(plan.folds[position]))
    fitted = training_set.fit_to(settings, X[positions], voters)
    point, truth = (plan.test.X if plan.test else X)[position], plan.tested.y[position]
    filled: Sequence[FilledCell] = ()
    if plan.has_gaps:
        donors = training if plan.test else subset(training, plan.folds != plan.folds[position])
        filled = filled_cells(training_set, plan.tested.gaps, position, point, donors)
    label: float | None = float(truth)
    if training.classes:
        # A second file can hold a class that the stage has no name or color for.
        label = (
            float(training_set.class_ids[truth]) if truth < len(training_set.class_ids) else None
        )
    own_place = split_data.coordinates(training_set, np.array([number]))[0]
    explanation = fitted.model.explain(point)
    return ExplainedAnswer(
        training_set, fitted, point, explanation, number, label, own_place, split_data.used, filled
    )
