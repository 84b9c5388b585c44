"""Settings to an unfitted knn_core model."""

from typing import Any

from knn_core import KNNClassifier, KNNRegressor, Model
from knn_core.pca_models import PCAClassifier, PCARegressor

from ..state.settings import Settings


def make_model(settings: Settings, *, regression: bool) -> Model:
    weights = "distance" if settings.weighted else "uniform"
    scale = None if settings.scale == "none" else settings.scale
    options: dict[str, Any] = {"metric": settings.metric, "scale": scale}
    if settings.metric == "minkowski":
        options["p"] = settings.p
    if not regression:
        options |= {"ties": settings.ties, "balanced": settings.balanced}
    if settings.components:
        reduced = PCARegressor if regression else PCAClassifier
        return reduced(settings.k, weights, components=settings.components, **options)
    return (KNNRegressor if regression else KNNClassifier)(settings.k, weights, **options)
