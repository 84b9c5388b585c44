"""A student's fitted model, in the playground's terms."""

from typing import Any

import numpy as np

from knn_core import KNNClassifier, KNNRegressor, Model

from ..state.errors import InputError
from ..state.table_limits import MAX_CLASSES
from ..tables.dataset import Dataset
from ..tables.numbers import number_text


def checked_model(model: Any) -> Model:
    if not isinstance(model, KNNClassifier | KNNRegressor):
        inside = "For a search, give its best_estimator_. " * hasattr(model, "best_estimator_")
        inside += "In place of a pipeline's scaler, set scale='standard'. " * hasattr(
            model, "steps"
        )
        raise InputError(
            f"This needs a fitted KNNClassifier or KNNRegressor from knn_core, not a "
            f"{type(model).__name__}. {inside}".strip()
        )
    model.search_  # noqa: B018  (an unfitted model says so here)
    return model


def dataset_of(model: Model) -> Dataset:
    """The rows that the model was fitted to."""
    X = model.training_rows_
    names = tuple(getattr(model, "feature_names_in_", default_names(X.shape[1])))
    rows = np.arange(1, len(X) + 1)
    if isinstance(model, KNNRegressor):
        return Dataset(X, model.targets_, names, model.target_name_ or "target", (), rows)
    if len(model.classes_) > MAX_CLASSES:
        raise InputError(
            f"This model has {len(model.classes_):,} classes, and {MAX_CLASSES} can be drawn. "
            "To predict a number, use KNNRegressor."
        )
    classes = tuple(map(label_name, model.classes_.tolist()))
    return Dataset(X, model.codes_, names, model.target_name_ or "class", classes, rows)


def default_names(count: int) -> list[str]:
    """As scikit-learn names an array's columns."""
    return [f"x{i}" for i in range(count)]


def label_name(label: object) -> str:
    return number_text(label) if isinstance(label, float) else str(label)
