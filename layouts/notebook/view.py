"""The playground in a notebook's cell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from knn_core import Model
from knn_core.threshold_models import ThresholdClassifier

from ..state.errors import InputError
from ..state.scene import Scene
from ..training.models import make_model
from ..training.training_set import NO_POINTS, training_set_of
from . import hosting
from .frames import Given, data_of, from_model, from_table
from .models import checked_model

HEIGHT = 640


class View:
    """A playground in a cell. `data` and `model` are what is on it now."""

    def __init__(self, given: Given, height: int) -> None:
        self._given, self._height = given, height
        self._page = hosting.Page(given.scene, [given.upload] if given.upload else [])

    @property
    def data(self) -> pd.DataFrame:
        """The training rows as the model gets them, before scaling, with the target last."""
        return data_of(self._page.scene, self._given)

    @property
    def model(self) -> Model:
        """A new model with the page's settings, fitted to `data`."""
        scene = self._page.scene
        training_set, data = training_set_of(scene), data_of(scene, self._given)
        if not len(data):
            raise InputError(NO_POINTS)
        settings = replace(training_set.usable(scene.model), k=min(scene.model.k, len(data)))
        labels = data.iloc[:, -1]
        if (order := training_set.shuffle(settings)) is not None:
            data = data.iloc[order]
        dataset = training_set.dataset
        model = make_model(settings, regression=dataset.is_regression, classes=dataset.classes)
        if isinstance(model, ThresholdClassifier):  # this one is fitted to the labels themselves
            model.positive = labels.iloc[int((dataset.y == model.positive).argmax())]
        return model.fit(data.iloc[:, :-1], data.iloc[:, -1])

    def _ipython_display_(self) -> None:
        hosting.display(self._page, self._height)

    def __repr__(self) -> str:
        return "<KNN Playground: see .data and .model>"


def show(
    data: Any = None,
    target: Any = None,
    *,
    features: Sequence[Any] | None = None,
    fill_gaps: bool = False,
    height: int = HEIGHT,
) -> View:
    """Put the playground in this cell: `show(frame, target="species")`, `show(X, y)`,
    `show(model)` or `show()`. Of a table, `features` names the columns to start with,
    and `fill_gaps` fills their missing values from the nearest rows."""
    if data is None:
        given = Given(Scene())
    elif hasattr(type(data), "fit"):
        given = from_model(checked_model(data))
    else:
        given = from_table(data, target, features, fill_gaps=fill_gaps)
    for note in given.notes:
        print(note)
    view = View(given, height)
    view._ipython_display_()
    return view
