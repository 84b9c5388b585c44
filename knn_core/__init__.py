"""k-nearest neighbors in NumPy."""

from typing import TYPE_CHECKING, Any

from knn_core.decision_map import cell_centers, decision_map, decision_regions, share_map
from knn_core.distances import METRICS
from knn_core.evaluation import (
    error_by_k,
    held_out_predictions,
    predictions_by_k,
    shuffled_folds,
    stratified_folds,
)
from knn_core.explanation import Explanation, MeanExplanation, VoteExplanation
from knn_core.model import KNNClassifier, KNNRegressor, Model
from knn_core.scaling import Scaler, fit_scaler

if TYPE_CHECKING:
    from knn_core._check import check

__all__ = [
    "METRICS",
    "Explanation",
    "KNNClassifier",
    "KNNRegressor",
    "MeanExplanation",
    "Model",
    "Scaler",
    "VoteExplanation",
    "cell_centers",
    "check",
    "decision_map",
    "decision_regions",
    "error_by_k",
    "fit_scaler",
    "held_out_predictions",
    "predictions_by_k",
    "share_map",
    "shuffled_folds",
    "stratified_folds",
]


def __getattr__(name: str) -> Any:
    """`check` is loaded on first use, since only a lab needs it."""
    if name != "check":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from knn_core._check import check

    return check
