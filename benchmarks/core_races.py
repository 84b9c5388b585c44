"""Run one job in the core, scikit-learn and SciPy, and compare the times and the answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from benchmarks.timing import best_time
from knn_core import (
    KNNClassifier,
    KNNRegressor,
    Model,
    cell_centers,
    decision_map,
    error_by_k,
    share_map,
    shuffled_folds,
)
from knn_core.arrays import Floats
from tests.core.samples import sample

Array = NDArray[Any]
View = tuple[tuple[float, float], tuple[float, float], tuple[int, int]]

SCALERS = {"standard": StandardScaler, "minmax": MinMaxScaler}
ORDERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
KS = range(1, 51)


@dataclass(frozen=True)
class Case:
    """The data and the settings of one race."""

    data: str = "clusters"
    n: int = 200
    classes: int = 2
    k: int = 5
    weights: str = "uniform"
    metric: str = "euclidean"  # Minkowski's p is 3
    scale: str | None = None
    answer: str = "class"  # or "shares", or "regression"
    view: str = "fit"  # or "zoomed in", "far away", "unequal axes"
    shape: tuple[int, int] = (512, 512)
    features: int = 2
    queries: int = 0

    def model(self) -> Model:
        kind = KNNRegressor if self.answer == "regression" else KNNClassifier
        return kind(self.k, self.weights, self.metric, p=3, scale=self.scale)

    def rows(self) -> tuple[Floats, Array, Floats]:
        """Training rows, their answers, and queries from the same source."""
        X, classes = sample(self.data, self.n + self.queries, self.features, self.classes)
        if self.view == "unequal axes":
            X[:, 0] *= 100
        y = classes + np.sin(X[:, 0]) if self.answer == "regression" else classes
        return X[: self.n], y[: self.n], X[self.n :]

    def viewport(self, X: Floats) -> View:
        middle, half = (X.max(axis=0) + X.min(axis=0)) / 2, 0.55 * np.ptp(X, axis=0)
        if self.view == "zoomed in":
            half = half / 100
        if self.view == "far away":
            middle = middle + half * (-20, 40)
        low, high = middle - half, middle + half
        return (low[0], high[0]), (low[1], high[1]), self.shape

    def map(self, X: Floats, y: Array) -> Array:
        model = self.model().fit(X, y)
        if self.answer == "shares" and isinstance(model, KNNClassifier):
            return share_map(model, *self.viewport(X))
        return decision_map(model, *self.viewport(X))


@dataclass(frozen=True)
class Result:
    """Seconds for each runner, and how many answers differ for no good reason."""

    core: float
    sklearn: float
    algorithm: str
    scipy: float | None
    wrong: int


def race_map(case: Case) -> Result:
    """Fit, and answer at the center of every cell."""
    X, y, _ = case.rows()
    x_range, y_range, (n_rows, n_cols) = case.viewport(X)
    centers = np.meshgrid(cell_centers(x_range, n_cols), cell_centers(y_range, n_rows))
    Q = np.stack(centers, axis=-1).reshape(-1, 2)
    seconds, picture = best_time(lambda: case.map(X, y))
    return _race_rivals(case, X, y, Q, seconds, picture.reshape(len(Q), *picture.shape[2:]))


def race_queries(case: Case) -> Result:
    """Fit, and answer many scattered queries."""
    X, y, Q = case.rows()
    return _race_rivals(case, X, y, Q, *best_time(lambda: case.model().fit(X, y).predict(Q)))


def race_one_query(case: Case) -> Result:
    """Answer queries one at a time on a model that is already fitted."""
    X, y, Q = case.rows()

    def each(predict: Callable[[Floats], Array]) -> tuple[float, Array]:
        seconds, answers = best_time(lambda: [predict(query) for query in Q[:, None]], budget=0.15)
        return seconds / len(Q), np.concatenate(answers)

    seconds, ours = each(case.model().fit(X, y).predict)
    rivals = {name: _sklearn(case, name).fit(X, y) for name in _algorithms(case)}
    sklearn, algorithm = min((each(rival.predict)[0], name) for name, rival in rivals.items())
    tree = cKDTree(X)
    scipy, found = each(lambda query: _scipy_answers(case, tree, y, query))
    answers = [rivals[algorithm].predict(Q), found]
    wrong = _count_wrong(case, rivals[algorithm], Q, ours, answers)
    return Result(seconds, sklearn, algorithm, scipy, wrong)


def race_error_curve(case: Case) -> Result:
    """The error for k = 1..50 over 10 equal folds, against GridSearchCV."""
    X, y, _ = case.rows()
    folds = shuffled_folds(case.n, 10, seed=0)
    model, is_regression = case.model(), case.answer == "regression"
    seconds, errors = best_time(lambda: error_by_k(model, X, y, KS, folds))
    if isinstance(model, KNNClassifier):
        errors = error_by_k(replace(model, ties="lowest"), X, y, KS, folds)
    algorithm = _best_algorithm(replace(case, k=25), X[folds > 0], y[folds > 0], X[folds == 0])
    rival = _sklearn(case, algorithm)
    grid = {next(name for name in rival.get_params() if name.endswith("n_neighbors")): KS}
    scoring = "neg_mean_squared_error" if is_regression else "accuracy"
    search = GridSearchCV(rival, grid, scoring=scoring, cv=PredefinedSplit(folds), refit=False)
    sklearn, _ = best_time(lambda: search.fit(X, y))
    theirs = (not is_regression) - search.cv_results_["mean_test_score"]
    return Result(seconds, sklearn, algorithm, None, int((~np.isclose(errors, theirs)).sum()))


def race_searches(case: Case) -> Result:
    """The same, against one scikit-learn search for each fold and running sums of its votes."""
    X, y, _ = case.rows()
    folds, model = shuffled_folds(case.n, 10, seed=0), KNNClassifier(ties="lowest")
    seconds, errors = best_time(lambda: error_by_k(model, X, y, KS, folds))
    algorithm = _best_algorithm(replace(case, k=max(KS)), X[folds > 0], y[folds > 0], X[folds == 0])

    def search_each_fold() -> Floats:
        wrong = np.zeros(len(KS))
        for tested in (folds == fold for fold in range(10)):
            search = _sklearn(replace(case, k=max(KS)), algorithm).fit(X[~tested], y[~tested])
            classes = y[~tested][search.kneighbors(X[tested], return_distance=False)]
            votes = (classes[..., None] == np.arange(case.classes)).cumsum(axis=1)
            wrong += (votes.argmax(axis=2) != y[tested, None]).sum(axis=0)
        return wrong / case.n

    sklearn, theirs = best_time(search_each_fold)
    return Result(seconds, sklearn, algorithm, None, int((~np.isclose(errors, theirs)).sum()))


def _race_rivals(case: Case, X: Floats, y: Array, Q: Floats, seconds: float, ours: Array) -> Result:
    algorithm = _best_algorithm(case, X, y, Q)
    rival = _sklearn(case, algorithm)
    method = rival.predict_proba if case.answer == "shares" else rival.predict
    sklearn, theirs = best_time(lambda: (rival.fit(X, y), method(Q))[1])
    scipy, answers = None, [theirs]
    if case.metric != "cosine" and case.features <= 3:

        def with_scipy() -> Array:
            scale = SCALERS[case.scale]().fit(X).transform if case.scale else np.asarray
            return _scipy_answers(case, cKDTree(scale(X)), y, scale(Q))

        scipy, found = best_time(with_scipy)
        answers.append(found)
    return Result(seconds, sklearn, algorithm, scipy, _count_wrong(case, rival, Q, ours, answers))


def _sklearn(case: Case, algorithm: str) -> Any:
    kind = KNeighborsRegressor if case.answer == "regression" else KNeighborsClassifier
    p = 3 if case.metric == "minkowski" else 2
    model = kind(case.k, weights=case.weights, metric=case.metric, p=p, algorithm=algorithm)
    return make_pipeline(SCALERS[case.scale](), model) if case.scale else model


def _algorithms(case: Case) -> list[str]:
    if case.metric == "cosine" or case.features > 64:  # no tree can, or none comes close
        return ["brute"]
    return ["brute", "kd_tree", "ball_tree"]


def _best_algorithm(case: Case, X: Floats, y: Array, Q: Floats) -> str:
    """scikit-learn's quickest way for this job, judged on a sample of the queries."""
    some = Q[:: max(1, len(Q) * case.n * case.features // 20_000_000, len(Q) // 4000)]

    def estimate(algorithm: str) -> float:
        fitting, rival = best_time(lambda: _sklearn(case, algorithm).fit(X, y), budget=0.01)
        answering, _ = best_time(lambda: rival.predict(some), budget=0.02)
        return fitting + answering * len(Q) / len(some)

    algorithms = _algorithms(case)
    return algorithms[0] if len(algorithms) == 1 else min(algorithms, key=estimate)


def _scipy_answers(case: Case, tree: Any, y: Array, Q: Floats) -> Array:
    """cKDTree's search, and the least NumPy that turns it into an answer."""
    found = tree.query(Q, case.k, p=ORDERS.get(case.metric, 3))
    distances, indices = (part.reshape(len(Q), -1) for part in found)
    weights = 1 / np.maximum(distances, 1e-200) if case.weights == "distance" else None
    if case.answer == "regression":
        return np.asarray(np.average(y[indices], axis=1, weights=weights))
    if case.k == 1 and case.answer == "class":
        return np.asarray(y[indices[:, 0]])
    bins = (y[indices] + case.classes * np.arange(len(Q))[:, None]).ravel()
    totals = np.bincount(bins, None if weights is None else weights.ravel(), len(Q) * case.classes)
    totals = totals.reshape(len(Q), -1)
    if case.answer == "shares":
        return np.asarray(totals / totals.sum(axis=1, keepdims=True))
    return np.asarray(totals.argmax(axis=1))


def _count_wrong(case: Case, rival: Any, Q: Floats, ours: Array, answers: list[Array]) -> int:
    """Differences where scikit-learn itself sees neither a tied vote nor equal k-th distances.

    At those two the libraries follow other rules; the tests hold the core to its own.
    """
    differs = np.any([~np.isclose(ours, theirs) for theirs in answers], axis=0)
    suspects = np.flatnonzero(differs.reshape(len(Q), -1).any(axis=1))
    if len(suspects) == 0:
        return 0
    suspects = suspects[:: len(suspects) // 2000 + 1]
    queries, searcher = (
        (rival[0].transform(Q[suspects]), rival[1]) if case.scale else (Q[suspects], rival)
    )
    distances = searcher.kneighbors(queries, min(case.k + 1, case.n))[0]
    is_excused = np.isclose(distances[:, -1], distances[:, -2], rtol=1e-9, atol=1e-14)
    is_excused &= case.k < case.n
    if case.answer == "class":
        shares = searcher.predict_proba(queries)
        our_share = shares[np.arange(len(suspects)), ours[suspects]]
        is_excused |= np.isclose(our_share, shares.max(axis=1), rtol=1e-9, atol=0)
    return int((~is_excused).sum())
