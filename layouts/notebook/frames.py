"""A student's data as the scene that shows it, and back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from knn_core import KNNClassifier, Model
from knn_core.threshold_models import ThresholdClassifier

from ..runtime import uploads
from ..state.errors import InputError
from ..state.scene import Points, Scene
from ..state.settings import Settings
from ..state.sources import File
from ..state.table_limits import MAX_BYTES, check_shape
from ..tables.defaults import Task
from ..tables.draft import Draft
from ..tables.options import first_few
from ..tables.preview import preview
from ..training.table_source import as_drawn
from ..training.training_set import training_set_of
from ..ui.wording import counted
from .models import dataset_of, default_names, label_name

# A frame's cells are what they are, so the reader has nothing to guess.
AS_GIVEN = {"header": True, "decimal": ".", "notes": "keep", "totals": "keep", "spellings": "keep"}


@dataclass(frozen=True, eq=False)
class Given:
    """What `show` was given. A scene knows only the texts of labels, and no index."""

    scene: Scene
    upload: uploads.Upload | None = None
    index: "pd.Index[Any] | None" = None
    labels: dict[str, Any] = field(default_factory=dict)  # each class's own value, by its text
    notes: Sequence[str] = ()  # on the rows and columns that were left out


def from_table(
    data: Any, target: Any, features: Sequence[Any] | None, *, fill_gaps: bool = False
) -> Given:
    """`target` is a column's name, or a value for each row, or None for the likeliest column."""
    frame = _as_frame(data)
    if frame.columns.has_duplicates or frame.columns.nlevels > 1:
        raise InputError("Give each column a single, different name.")
    if frame.empty:
        raise InputError("There is nothing to show: this table is empty.")
    if target is not None and np.ndim(target):
        frame, target = _with_target(frame, target)
        features = [*frame.columns[:-1]] if features is None else features
    features = [features] if isinstance(features, str) else features
    for name in [*(() if features is None else features), *(() if target is None else [target])]:
        if name not in frame.columns:
            raise InputError(f"There is no column {name!r}: choose from {[*frame.columns[:20]]}.")
    return _given(frame, target, features, None, Settings(scale="standard"), fill_gaps=fill_gaps)


def from_model(model: Model) -> Given:
    if callable(model.metric):
        raise InputError("The page cannot use a metric that is a function: use plot(model).")
    dataset, classifies = dataset_of(model), isinstance(model, KNNClassifier)
    y = model.classes_[model.codes_] if isinstance(model, KNNClassifier) else model.targets_
    rows = pd.DataFrame(dataset.X, columns=[*dataset.features])
    frame, target = _with_target(rows, pd.Series(y, name=dataset.target))
    by_power = {1: "manhattan", 2: "euclidean", np.inf: "chebyshev"}.get(model.p, "minkowski")
    metric = by_power if model.metric == "minkowski" else model.metric
    settings: dict[str, Any] = {
        "k": int(model.n_neighbors),
        "weighted": model.weights == "distance",
        "metric": metric,
        "scale": model.scale or "none",
        **({"p": float(model.p)} if metric == "minkowski" else {}),
        **{
            name: getattr(model, name)
            for name in ("ties", "balanced", "components")
            if hasattr(model, name)
        },
    }
    task: Task = "classify" if classifies else "regress"
    if isinstance(model, ThresholdClassifier):
        settings |= {"positive": label_name(model.positive), "threshold": float(model.threshold)}
    return _given(frame, target, dataset.features, task, Settings(**settings))


def _as_frame(data: Any) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame | pd.Series | dict):
        return pd.DataFrame(data)
    if hasattr(data, "collect_schema") and not hasattr(data, "height"):
        raise InputError("This is a lazy frame: give its .collect().")
    if hasattr(data, "columns"):  # polars
        return pd.DataFrame({name: np.asarray(data[name]) for name in data.columns})
    if np.ndim(data) not in (1, 2):
        raise InputError(
            f"show needs a DataFrame, an array or a model, not a {type(data).__name__}."
        )
    frame = pd.DataFrame(data)
    return frame.set_axis(default_names(frame.shape[1]), axis=1)


def _with_target(frame: pd.DataFrame, y: Any) -> tuple[pd.DataFrame, str]:
    """Rows are matched by position, as in `fit`."""
    values = np.asarray(y)
    if values.shape not in ((len(frame),), (len(frame), 1)):
        raise InputError(
            f"y must have one value for each of {len(frame):,} rows, not {values.shape}."
        )
    name = str(getattr(y, "name", None) or "target")
    while name in frame.columns:
        name += "_"
    return frame.assign(**{name: values.ravel()}), name


def _given(
    frame: pd.DataFrame,
    target: Any,
    features: Sequence[Any] | None,
    task: Task | None,
    settings: Settings,
    *,
    fill_gaps: bool = False,
) -> Given:
    check_shape(*frame.shape)
    # With every cell quoted, no separator can be in doubt.
    content = frame.to_csv(index=False, quoting=1).encode()
    if len(content) > MAX_BYTES:
        raise InputError(
            f"As text, this table is over the limit of {MAX_BYTES >> 20} MB: show a sample of it."
        )
    upload = uploads.publish(content)
    file = File.model_validate(
        {"hash": upload.hash, "name": "Your data", "na": "label", **AS_GIVEN}
    )
    seen = preview(Draft(file=file))
    if seen.table is None:
        raise InputError(seen.problem)
    # The reader leaves out empty columns, and may tidy a name.
    filled = frame.columns[frame.notna().any()]
    own_names = dict(zip((column.name for column in seen.table.columns), filled, strict=False))
    ticks = (
        {}
        if features is None
        else {i: name in features for i, name in enumerate(own_names.values())}
    )
    named = next((text for text, name in own_names.items() if name == target), None)
    if named and not pd.api.types.is_numeric_dtype(frame[target]):
        task = "classify"  # even if its texts look like numbers
    seen = preview(Draft(file=file, target=named, task=task, ticks=ticks, fill_gaps=fill_gaps))
    if seen.data is None or seen.selection is None:
        raise InputError(seen.problem)
    dataset, scene = seen.selection.dataset, Scene(data=seen.data, model=settings)
    values = frame[own_names[dataset.target]].iloc[dataset.rows - 1].tolist()
    labels = (
        {dataset.classes[i]: v for i, v in zip(dataset.y, values, strict=True)}
        if dataset.classes
        else {}
    )
    if labels and (lost := [value for value in values if value not in labels.values()]):
        raise InputError(f"The class {lost[0]!r} has the same name as another: rename one of them.")
    source = training_set_of(scene).source
    shows_all = len(filled) == len(dataset.features) + 1
    # Drawn points would forget which values were filled, and a test would not fill them again.
    if shows_all and dataset.gaps is None and (drawn := as_drawn(source)):
        # The stage shows every column, so the student may draw on it at once.
        x, y = source.coordinates.T.tolist()
        points = Points(x=x, y=y, label=source.labels.tolist())
        scene = Scene(data=drawn, points=points, model=settings)
    skipped = seen.selection.rows_skipped
    notes = [f"Left out {counted(skipped, 'row')} with a missing value."] if skipped else []
    if seen.selection.could_fill:
        notes.append("To fill missing features from the nearest rows, give fill_gaps=True.")
    if dataset.gaps is not None:
        notes.append(seen.selection.gap_notes()[-1])
    if features is None and (unused := [*seen.selection.left_out]):
        notes.append(f"Not used: {first_few(unused)}. To choose the columns, give features=[...].")
    return Given(scene, upload, frame.index, labels, notes)


def data_of(scene: Scene, given: Given) -> pd.DataFrame:
    """The scene's training rows, with the target last."""
    dataset = training_set_of(scene).dataset
    file = getattr(scene.data, "file", None)
    is_given = given.upload and file and file.hash == given.upload.hash
    index = given.index[dataset.rows - 1] if is_given and given.index is not None else None
    frame = pd.DataFrame(dataset.X.copy(), index, [*dataset.features])
    y = dataset.y.copy()
    if dataset.classes:
        # A class that the student added has only a name, and labels must be of one type.
        known = all(name in given.labels for name in dataset.classes)
        names = [given.labels[name] for name in dataset.classes] if known else dataset.classes
        y = np.asarray(pd.Series(names))[dataset.y]
    frame.insert(frame.shape[1], dataset.target, y, allow_duplicates=True)
    return frame
