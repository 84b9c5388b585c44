"""A scene's training set: its source, or its edited points, and any clicked points that joined."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import KNNClassifier, Model
from knn_core.arrays import Floats, Ints

from ..runtime.cache import fingerprint, get_or_compute
from ..state.errors import InputError
from ..state.scene import EMPTY_VIEW, Box, Query, Scene
from ..state.settings import Settings
from ..state.sources import BuiltIn, Data, Generated, Tabular
from ..tables.dataset import Dataset
from .models import make_model
from .point_sources import built_in_source, drawn_source, generated_source
from .row_order import shuffled_order
from .source import Source
from .table_source import on_components, table_source

MARGIN = 0.07  # of the points' extent, on each side
NO_POINTS = "There are no training points yet: add some under Tools."


@dataclass(frozen=True, eq=False)
class Fitted:
    """A model with the rows that it learned from."""

    model: Model
    rows: Ints  # of the training set, in the model's order
    class_ids: Ints  # for each of the model's classes, its position in the source's classes
    answers: dict[Query, float] = field(default_factory=dict)  # labels already worked out

    @property
    def is_shuffled(self) -> bool:
        return bool(np.any(np.diff(self.rows) < 0))

    def predict(self, X: Floats) -> Floats:
        """Labels: positions in the source's classes, or numbers."""
        predicted = self.model.predict(X)
        if isinstance(self.model, KNNClassifier):
            return self.class_ids[np.searchsorted(self.model.classes_, predicted)].astype(float)
        return predicted


@dataclass(frozen=True, eq=False)
class TrainingSet:
    source: Source
    source_key: str
    coordinates: Floats  # (rows, 2)
    labels: Floats
    own_rows: int  # the rows after these are clicked points that joined
    edited: bool

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def key(self) -> str:
        edits = (self.coordinates.tobytes(), self.labels.tobytes()) if self.edited else ()
        return fingerprint(self.source_key, self.edited, *edits)

    @cached_property
    def class_ids(self) -> Ints:
        """For each class of the dataset, its position in the source's classes."""
        names = self.source.classes
        if self.source.table:
            return np.array([names.index(name) for name in self.source.table.classes], np.intp)
        if not names:
            return np.arange(0)
        present = np.flatnonzero(np.bincount(self.labels.astype(np.intp))).tolist()
        return np.array(sorted(present, key=names.__getitem__), dtype=np.intp)

    @cached_property
    def dataset(self) -> Dataset:
        source = self.source
        if source.table:
            return source.table
        y: NDArray[Any] = self.labels
        if source.classes:
            positions = np.zeros(len(source.classes), dtype=np.intp)
            positions[self.class_ids] = np.arange(len(self.class_ids))
            y = positions[y.astype(np.intp)]
        width = len(source.plane.origin)
        classes = tuple(source.classes[class_id] for class_id in self.class_ids)
        features, rows = source.plane.axes[:width], np.arange(1, len(self) + 1)
        return Dataset(self.coordinates[:, :width], y, features, source.target, classes, rows)

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """For each feature, the column that it comes from: a text has one for each category."""
        selection = self.source.selection
        if selection is None:
            return self.dataset.features
        return tuple(f.name for f in selection.features for _ in f.encoded_names)

    def usable(self, settings: Settings) -> Settings:
        return replace(settings, components=components_in_use(settings, self.source.table))

    def shuffle(self, settings: Settings) -> Ints | None:
        """The order of the rows for a model, if it is not their own."""
        table = self.source.table
        return shuffled_order(table, self.usable(settings)) if table else None

    def fit(self, settings: Settings, rows: Ints | None = None) -> Fitted:
        """A model of some rows, or all; there must be one. k is cut to the rows there are."""

        def make() -> Fitted:
            voters, shuffle = rows, self.shuffle(settings)
            if shuffle is not None:
                voters = shuffle if rows is None else shuffle[np.isin(shuffle, rows)]
            if voters is None:
                return self.fit_to(self.usable(settings), self.dataset.X, np.arange(len(self)))
            return self.fit_to(self.usable(settings), self.dataset.X[voters], voters)

        if self.edited or rows is not None:
            return make()
        # The model's own copy of the rows, and an index in single precision, and its answers.
        size = self.dataset.X.nbytes * 3 // 2 + 32 * len(self) + 50_000
        return get_or_compute(("fit", self.key, settings), make, lambda _: size)

    def fit_to(self, settings: Settings, X: Floats, rows: Ints) -> Fitted:
        """A model of these rows, whose features are X."""
        capped = replace(settings, k=min(settings.k, len(rows)))
        model = make_model(capped, regression=not self.source.classes, classes=self.dataset.classes)
        model.fit(X, self.dataset.y[rows])
        return Fitted(model, rows, self.class_ids[getattr(model, "classes_", [])])

    def features_of(self, query: Query) -> Floats:
        if query.values is None:
            return self.source.plane.lift(np.array([query.x, query.y]))
        if self.source.encode is None:
            raise InputError("A typed query needs a table: erase it, or open the table again.")
        return self.source.encode(query.values)

    def joined_by(self, queries: list[Query]) -> "TrainingSet":
        """With these labelled queries as further rows."""
        if not queries:
            return self
        labels = _checked(np.array([query.label for query in queries], dtype=float), self.source)
        coordinates = np.array([(query.x, query.y) for query in queries])
        if self.source.is_curve:
            coordinates[:, 1] = labels
        coordinates, labels = (
            np.vstack([self.coordinates, coordinates]),
            np.append(self.labels, labels),
        )
        return replace(self, coordinates=coordinates, labels=labels, edited=True)


def training_set_of(scene: Scene) -> TrainingSet:
    data = scene.data
    source = get_or_compute(data, lambda: _open_source(data), _bytes_of)
    if components := components_in_use(scene.model, source.table):
        source = on_components(source, components)
    coordinates, labels = source.coordinates, source.labels
    if scene.points is not None:
        if source.table:
            raise InputError("A table's points cannot be edited: choose the data again.")
        coordinates = np.array([scene.points.x, scene.points.y], dtype=float).T
        labels = (
            coordinates[:, 1] if source.is_curve else _checked(np.array(scene.points.label), source)
        )
    key = fingerprint(data, components)
    own = TrainingSet(source, key, coordinates, labels, len(labels), bool(scene.points))
    return own.joined_by([scene.queries[i] for i in joined_queries(scene, source)])


def components_in_use(settings: Settings, table: Dataset | None) -> int:
    """Only a table has principal components, and no more of them than features."""
    return max(0, min(settings.components, len(table.features))) if table else 0


def joined_queries(scene: Scene, source: Source) -> list[int]:
    """The positions of the clicked points that are in the training set, in the order of rows."""
    if not scene.join or source.table:
        return []
    return [i for i, query in enumerate(scene.queries) if query.label is not None]


def fitting_view(coordinates: Floats) -> Box:
    """A viewport that shows all these (n, 2) places."""
    if not len(coordinates):
        return EMPTY_VIEW
    low, high = coordinates.min(axis=0), coordinates.max(axis=0)
    size = np.maximum(np.abs(low), np.abs(high))
    flat = high - low <= np.maximum(size * 1e-12, 1e-90)
    margin = np.where(flat, np.maximum(size * 1e-6, 1), (high - low) * MARGIN)
    # Few digits keep links short.
    step = 10 ** np.floor(np.log10(margin / 4))
    ends = np.array([np.floor((low - margin) / step), np.ceil((high + margin) / step)]) * step
    x, y = ((float(f"{a:.15g}"), float(f"{b:.15g}")) for a, b in ends.T)
    return Box(x=x, y=y)


def _open_source(data: Data) -> Source:
    if isinstance(data, Generated):
        return generated_source(data)
    if isinstance(data, BuiltIn):
        return built_in_source(data)
    if isinstance(data, Tabular):
        return table_source(data)
    return drawn_source(data)


def _bytes_of(source: Source) -> int:
    return 2 * source.coordinates.nbytes + (source.table.X.nbytes if source.table else 0)


def _checked(labels: Floats, source: Source) -> Floats:
    if source.classes and not np.isin(labels, np.arange(len(source.classes))).all():
        raise InputError(f"A point's class must be a whole number below {len(source.classes)}.")
    return labels
