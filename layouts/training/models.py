"""Settings to an unfitted knn_core model."""

from collections.abc import Sequence
from typing import Any

from knn_core import KNNClassifier, KNNRegressor, Model
from knn_core.pca_models import PCAClassifier, PCARegressor
from knn_core.threshold_models import PCAThresholdClassifier, ThresholdClassifier

from ..state.settings import Settings


def make_model(settings: Settings, *, regression: bool, classes: Sequence[str] = ()) -> Model:
    """A threshold needs `classes`, and the model must then be fitted to positions in them."""
    weights = "distance" if settings.weighted else "uniform"
    scale = None if settings.scale == "none" else settings.scale
    options: dict[str, Any] = {"metric": settings.metric, "scale": scale}
    if settings.metric == "minkowski":
        options["p"] = settings.p
    if not regression:
        options |= {"ties": settings.ties, "balanced": settings.balanced}
    kinds: tuple[type[Model], type[Model]]
    kinds = (KNNRegressor, PCARegressor) if regression else (KNNClassifier, PCAClassifier)
    if settings.threshold is not None and (positive := settings.positive_in(classes)) is not None:
        kinds = ThresholdClassifier, PCAThresholdClassifier
        options |= {"positive": positive, "threshold": settings.threshold}
    if settings.components:
        options["components"] = settings.components
    return kinds[bool(settings.components)](settings.k, weights, **options)
