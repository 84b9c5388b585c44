"""The models that KNN is compared with, and their names."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.rivals import QDA, LogisticRegression, StraightLine, TreeClassifier, TreeRegressor
from knn_core.rivals.base import Classifier, Regressor
from knn_core.thresholds import decide

from ..state.settings import Settings

Rival = Classifier | Regressor

KNN = "knn"
TITLES = {
    KNN: "KNN",
    "logistic": "Logistic regression",
    "qda": "QDA",
    "line": "Straight line",
    "tree": "Decision tree",
}
_CLASSIFIERS: dict[str, Callable[[], Rival]] = {
    "logistic": LogisticRegression,
    "qda": QDA,
    "tree": TreeClassifier,
}
_REGRESSORS: dict[str, Callable[[], Rival]] = {"line": StraightLine, "tree": TreeRegressor}


def rivals_for(*, regression: bool) -> dict[str, Callable[[], Rival]]:
    return _REGRESSORS if regression else _CLASSIFIERS


def rival_answers(
    model: Rival, queries: Floats, settings: Settings, classes: tuple[str, ...]
) -> NDArray[Any]:
    """Positions in `classes`, or numbers. KNN's threshold applies to a rival's probability too."""
    positive = settings.positive_in(classes)
    if isinstance(model, Regressor) or settings.threshold is None or positive not in model.classes_:
        return model.predict(queries)
    column = int(np.flatnonzero(model.classes_ == positive)[0])
    return model.classes_[decide(model.predict_proba(queries), column, settings.threshold)]
