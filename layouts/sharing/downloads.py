"""A scene's files to take away. Each can be written a few rows at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from ..evaluation.predictions_csv import prediction_lines
from ..evaluation.scoring import Evaluation, prepare
from ..evaluation.script import script_lines, script_rows
from ..evaluation.split_data import split_data_of
from ..new_rows.labelling import labelled_header, labelled_lines
from ..new_rows.rows import new_rows_of, written_rows_of
from ..state.errors import InputError
from ..state.scene import Scene
from ..tables.writing import Lines, data_lines
from ..training.training_set import TrainingSet, joined_queries, training_set_of

DownloadKind = Literal["data", "predictions", "labelled", "clicks", "script"]


@dataclass(frozen=True)
class Download:
    rows: int
    write: Callable[[range], Lines]  # the page joins all the texts in the order of their numbers


def download_of(kind: DownloadKind, scene: Scene) -> Download:
    training_set = training_set_of(scene)
    if not len(training_set):
        raise InputError("There are no training points to save: add some.")
    return _MAKERS[kind](scene, training_set)


def _in_order(rows: int, write: Callable[[range], str]) -> Download:
    return Download(rows, lambda run: {run.start: write(run)})


def _data(_scene: Scene, training_set: TrainingSet) -> Download:
    return _in_order(len(training_set), partial(data_lines, training_set.dataset))


def _evaluation(scene: Scene, training_set: TrainingSet) -> Evaluation:
    split_data = split_data_of(scene, training_set)
    return prepare(split_data.plan, split_data.settings(scene), None)  # refuses too large a k


def _predictions(scene: Scene, training_set: TrainingSet) -> Download:
    evaluation = _evaluation(scene, training_set)
    return Download(evaluation.size, partial(prediction_lines, evaluation))


def _script(scene: Scene, training_set: TrainingSet) -> Download:
    evaluation = _evaluation(scene, training_set)
    plan = evaluation.plan
    compare = scene.evaluation.view == "compare"
    lines = partial(script_lines, plan, evaluation.settings, compare=compare)
    return _in_order(script_rows(plan), lines)


def _labelled(scene: Scene, training_set: TrainingSet) -> Download:
    rows = new_rows_of(scene, training_set)
    if scene.concealed or not len(rows):
        raise InputError("There are no labelled rows to save: open some under Predict.")
    written, model = written_rows_of(scene, training_set, rows), training_set.fit(scene.model).model
    classes = training_set.dataset.classes

    def lines(run: range) -> str:
        header = "" if run.start else labelled_header(rows, written.names, classes)
        return header + labelled_lines(model, rows, run, written.cells(run), classes)

    return _in_order(len(rows), lines)


def _clicks(scene: Scene, training_set: TrainingSet) -> Download:
    """Every feature of each clicked or typed point, with the answer that the stage shows."""
    if scene.concealed or not scene.queries:
        raise InputError("There are no answered points to save: click the stage first.")
    X = np.array([training_set.features_of(query) for query in scene.queries])
    labels, source = training_set.fit(scene.model).predict(X), training_set.source
    for i in joined_queries(scene, source):
        labels[i] = scene.queries[i].label
    y = labels.astype(np.intp) if source.classes else labels
    target = f"predicted {source.target}"
    answered = replace(training_set.dataset, X=X, y=y, classes=source.classes, target=target)
    return _in_order(len(X), partial(data_lines, answered))


_MAKERS: dict[DownloadKind, Callable[[Scene, TrainingSet], Download]] = {
    "data": _data,
    "predictions": _predictions,
    "labelled": _labelled,
    "clicks": _clicks,
    "script": _script,
}
