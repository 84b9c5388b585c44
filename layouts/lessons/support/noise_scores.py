"""Cross-validated scores of any table with noise columns added, on a bounded sample of its rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import KNNClassifier, KNNRegressor, Model, error_by_k, stratified_folds
from knn_core.arrays import Floats, Ints
from knn_core.column_choice import best_column_predictions
from knn_core.dimensions import add_noise_columns
from knn_core.pca_evaluation import error_by_components, pca_predictions

from ...state.errors import InputError
from ...training.training_set import TrainingSet
from ..kit.experiments import named_experiment

K, FOLDS = 5, 5
FEWEST_ROWS, MOST_ROWS, MOST_FEATURES = 30, 400, 1000
MOST_KEPT = 10
KEPT = range(1, MOST_KEPT + 1)
WAY_BACK = "press Start over."
REDUCERS = {"pca": pca_predictions, "best": best_column_predictions}


@dataclass(frozen=True)
class NoiseScores:
    """A score is the share of rows that are right, or of a number's variance that is explained."""

    training_set: TrainingSet

    def __post_init__(self) -> None:
        if self.training_set.source.table is None or len(self.training_set) < FEWEST_ROWS:
            raise InputError(f"This step needs a table of {FEWEST_ROWS} rows or more: {WAY_BACK}")
        if self.width > MOST_FEATURES:
            raise InputError(f"This step takes up to {MOST_FEATURES:,} features: {WAY_BACK}")

    @cached_property
    def rows(self) -> Ints:
        """Those of the table that take part."""
        return np.sort(np.random.RandomState(0).permutation(len(self.training_set))[:MOST_ROWS])

    @property
    def width(self) -> int:
        return len(self.training_set.dataset.features)

    @property
    def regression(self) -> bool:
        return self.training_set.dataset.is_regression

    def score(self, noise: int, remedy: str = "none", kept: int = 0) -> float:
        """`remedy` is "none", "cosine", or one of REDUCERS, which keeps one of KEPT features."""
        if remedy in REDUCERS:
            return self.scores_by_kept(noise, remedy)[KEPT.index(kept)]

        def run() -> float:
            model = self._model("cosine" if remedy == "cosine" else "euclidean")
            return self._scores(error_by_k(model, self._noisy(noise), self._y, [K], self._folds))[0]

        return named_experiment((self.training_set.key, noise, remedy), run)

    def scores_by_kept(self, noise: int, remedy: str) -> list[float]:
        def run() -> list[float]:
            X, predict = self._noisy(noise), REDUCERS[remedy]
            counts = [min(count, X.shape[1]) for count in KEPT]
            errors = error_by_components(self._model(), X, self._y, counts, self._folds, predict)
            return self._scores(errors)

        return named_experiment((self.training_set.key, noise, remedy), run)

    @property
    def guessing(self) -> float:
        """The score of always answering with the commonest class, or the mean."""
        return 0.0 if self.regression else float(np.bincount(self._y).max() / len(self._y))

    def neighbors(self, row: int, noise: int) -> Ints:
        """Of a row of the table, among the others that take part."""
        rows, table = np.union1d(self.rows, [row]), self.training_set.dataset
        X, others = add_noise_columns(table.X[rows], noise), rows != row
        model = self._model().fit(X[others], table.y[rows[others]])
        return np.asarray(rows[others][model.kneighbors(X[~others])[1][0]])

    @property
    def _y(self) -> NDArray[Any]:
        return self.training_set.dataset.y[self.rows]

    @property
    def _folds(self) -> Ints:
        return stratified_folds(np.zeros(len(self._y)) if self.regression else self._y, FOLDS, 0)

    def _noisy(self, noise: int) -> Floats:
        return add_noise_columns(self.training_set.dataset.X[self.rows], noise)

    def _model(self, metric: str = "euclidean") -> Model:
        kind = KNNRegressor if self.regression else KNNClassifier
        return kind(K, metric=metric, scale="standard")

    def _scores(self, errors: Floats) -> list[float]:
        worst = (np.var(self._y) or 1) if self.regression else 1
        return list(np.maximum(1 - errors / worst, 0).tolist())
