"""The source of a table: all its chosen features for the model, and a plane to show them on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from pydantic import ValidationError

from knn_core.arrays import Floats
from knn_core.pca import fit_pca
from knn_core.scaling import fit_scaler

from ..state import limits
from ..state.errors import InputError
from ..state.sources import Drawn, Tabular
from ..tables.choice import Selection, encode_query
from ..tables.dataset import Dataset
from ..tables.files import selection_of
from ..ui.wording import counted
from .plane import Plane, plain_plane, slice_plane
from .source import COLOR_NAMES, Source

PROJECTED_CELLS = 400_000


def table_source(data: Tabular) -> Source:
    selection = selection_of(data)
    plane, caption = _picture(data, selection)
    source = rows_source(selection.dataset, plane)
    return replace(source, caption=caption, encode=partial(_encode, selection), selection=selection)


def rows_source(dataset: Dataset, plane: Plane) -> Source:
    classes = _in_color_order(dataset.classes)
    class_ids = np.array([classes.index(name) for name in dataset.classes], dtype=float)
    labels = class_ids[dataset.y] if classes else dataset.y
    source = Source(plane, np.empty((0, 2)), labels, classes, dataset.target, table=dataset)
    return replace(source, coordinates=source.place_rows(dataset.X, dataset.y))


def _in_color_order(classes: tuple[str, ...]) -> tuple[str, ...]:
    """Classes that are all named after colors get those colors."""
    named = {name.title(): name for name in classes}
    if classes and len(named) == len(classes) and named.keys() <= set(COLOR_NAMES):
        return tuple(named.get(color, color) for color in COLOR_NAMES)
    return classes


def on_components(source: Source, count: int) -> Source:
    """The same picture, of a model that measures along its first principal components."""
    caption = f"{source.caption} Distances use {counted(count, 'principal component')}."
    return replace(source, plane=replace(source.plane, reduced=True), caption=caption)


def as_drawn(source: Source) -> Drawn | None:
    """The blank stage that could hold this table's points, if it is small and all in view."""
    if not (source.plane.is_whole or source.is_curve) or len(source.labels) > limits.POINTS:
        return None
    try:
        return Drawn(
            name="classes" if source.classes else "curve" if source.is_curve else "surface",
            axes=source.plane.axes,
            same_unit=source.plane.same_unit,
            target=source.target,
            classes=source.classes,
        )
    except ValidationError:
        return None  # too many classes, or too long a name


def _picture(data: Tabular, selection: Selection) -> tuple[Plane, str]:
    dataset = selection.dataset
    names, count = dataset.features, len(dataset.features)
    if count == 1:
        height = (
            dataset.target if dataset.is_regression else f"{dataset.target}, one line per class"
        )
        plane = plain_plane((names[0], height), 1, same_unit=False)
        return plane, "The whole model: it has only this feature."
    if data.show == "components":
        plane, explained = _projection(dataset.X)
        if count == 2:
            return plane, "The whole model: its two features, standardized and rotated."
        return plane, (
            f"A projection of {count:,} standardized features that keeps {explained:.0%} of their "
            "variance. The regions are true only on this plane."
        )
    if count == 2:
        plane = plain_plane((names[0], names[1]), 2, same_unit=set(names) == {"x", "y"})
        return plane, "The whole model: it has only these two features."
    if data.x == data.y or max(data.x, data.y) >= count:
        raise InputError("Choose two different features to show, under Data.")
    typical = "median" if count == 3 else "medians"
    if any(feature.categories for feature in selection.features):
        typical = "median or most common category"
    return slice_plane(names, typical_row(selection), data.x, data.y), (
        f"A slice of {count:,} features: regions and clicks fix the other "
        f"{'one at its' if count == 3 else f'{count - 2:,} at their'} {typical}."
    )


def _projection(X: Floats) -> tuple[Plane, float]:
    """Standardized whatever the model's scaling is, so that scaling never moves a clicked point."""
    scaler = fit_scaler("standard", X)
    # Any plane gives a true picture, and a large sample finds nearly the widest one far sooner.
    sample = np.random.RandomState(0).permutation(len(X))[: PROJECTED_CELLS // X.shape[1]]
    components = fit_pca(scaler.transform(X[np.sort(sample)]), 2).components
    basis, reading = components * scaler.spread, (components / scaler.divisor).T
    plane = Plane(("", ""), True, scaler.center, basis, reading)
    shares = plane.project(X).var(axis=0) / max(1, np.count_nonzero(scaler.spread))
    first, second = (f"Component {i + 1} ({share:.0%})" for i, share in enumerate(shares))
    return replace(plane, axes=(first, second)), float(shares.sum())


def typical_row(selection: Selection) -> Floats:
    """Each number at its median, and each text at its commonest category."""
    X, row = selection.dataset.X, list[float]()
    for feature in selection.features:
        if count := len(feature.categories):
            commonest = X[:, len(row) : len(row) + count].sum(axis=0).argmax()
            row += [float(i == commonest) for i in range(count)]
        else:
            row.append(float(np.median(X[:, len(row)])))
    return np.array(row)


def _encode(selection: Selection, values: Sequence[float | str]) -> Floats:
    if len(values) != len(selection.features):
        raise InputError("A typed query does not have this table's features: press Clear clicks.")
    names = (feature.name for feature in selection.features)
    return encode_query(selection, dict(zip(names, values, strict=True)))
