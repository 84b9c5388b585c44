"""The sources whose points can be edited: generated, built in, or a blank stage."""

import numpy as np

from knn_core.datasets import DATASETS, load
from knn_core.generators import GENERATORS, generate

from ..state.sources import BuiltIn, Drawn, Generated
from .plane import plain_plane
from .source import COLOR_NAMES, Source


def generated_source(data: Generated) -> Source:
    generator = GENERATORS[data.name]
    X, y = generate(data.name, data.size, data.noise, data.classes, data.seed)
    curve = generator.n_features == 1
    return Source(
        plane=plain_plane(("x", "y"), generator.n_features, same_unit=not curve),
        coordinates=np.column_stack([X, y]) if curve else X,
        labels=y.astype(float),
        classes=() if generator.regression else COLOR_NAMES,
        target="y" if curve else "value" if generator.regression else "class",
    )


def built_in_source(data: BuiltIn) -> Source:
    table, about = load(data.name), DATASETS[data.name]
    same_unit = bool(table.units[data.x]) and table.units[data.x] == table.units[data.y]
    axes = table.features[data.x], table.features[data.y]
    return Source(
        plane=plain_plane(axes, 2, same_unit=same_unit),
        coordinates=table.X[:, [data.x, data.y]],
        labels=table.y.astype(float),
        classes=_with_spare_classes(table.classes),
        target=table.target,
        caption=f"{about.title}: {about.credit} ({about.licence})",
        link=about.url,
    )


def drawn_source(data: Drawn) -> Source:
    curve = data.name == "curve"
    targets = {"classes": "class", "curve": data.axes[1], "surface": "value"}
    return Source(
        plane=plain_plane(data.axes, 1 if curve else 2, same_unit=data.same_unit and not curve),
        coordinates=np.empty((0, 2)),
        labels=np.empty(0),
        classes=_with_spare_classes(data.classes) if data.name == "classes" else (),
        target=data.target or targets[data.name],
    )


def _with_spare_classes(named: tuple[str, ...]) -> tuple[str, ...]:
    """Every color stays on offer for drawing, under a name that no other class has."""
    spare = COLOR_NAMES[len(named) :]
    return named + tuple(f"{name} (drawn)" if name in named else name for name in spare)
