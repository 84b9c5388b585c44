"""Each row's neighbors among the rows of the other folds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_core import voting
from knn_core._search import nearest_others, nearest_rescaled_others, winners_by_k
from knn_core.arrays import Floats, Ints, blocks
from knn_core.distances import make_metric
from knn_core.model import KNNClassifier, Model
from knn_core.pca_models import OnComponents
from knn_core.threshold_models import ThresholdClassifier


class NeighborBatch(NamedTuple):
    """The neighbors of a batch of queries."""

    positions: Ints  # of the batch among all the queries
    model: Model  # fitted to the rows that `indices` count
    distances: Floats
    indices: Ints
    class_sizes: Floats | None = None  # for each query, if they are not the model's own

    def answers(self, ks: list[int]) -> NDArray[Any]:
        """(len(ks), queries) labels, or a regressor's predictions."""
        nearest = self.distances[:, : max(ks)], self.indices[:, : max(ks)]
        found = answers_by_k(self.model, *nearest, ks, self.class_sizes)
        return self.model.classes_[found] if isinstance(self.model, KNNClassifier) else found

    def shares_of(self, label: object, k: int) -> Floats:
        """(queries,): one class's share of the vote of k neighbors."""
        model = self.model
        assert isinstance(model, KNNClassifier)
        weights = voting.vote_weights(self.distances[:, :k], model.weights)
        divisors = model.divisors_ if self.class_sizes is None else self.class_sizes
        totals = voting.tally(model.codes_[self.indices[:, :k]], weights, divisors)
        return np.asarray(voting.shares(totals)[:, model.classes_ == label].sum(axis=1))


def answers_by_k(
    model: Model, distances: Floats, indices: Ints, ks: list[int], divisors: Floats | None = None
) -> NDArray[Any]:
    """(len(ks), queries) indices into `classes_`, or a regressor's predictions.

    `divisors`, (queries, classes), stands in for the model's own.
    """
    weights = voting.vote_weights(distances, model.weights)
    if not isinstance(model, KNNClassifier):
        means = voting.running_means(model.targets_[indices], weights)
        return np.asarray(means.T[np.array(ks) - 1])
    divisors = model.divisors_ if divisors is None else divisors
    leaders = model.leaders if isinstance(model, ThresholdClassifier) else voting.leaders
    return winners_by_k(model.codes_[indices], weights, divisors, model.ties, ks, leaders)


def neighbors_of(model: Model, queries: Floats, depth: int) -> Iterator[NeighborBatch]:
    """The nearest `depth` training rows of a fitted model, or all if it has fewer."""
    depth, done = min(depth, model.search_.n_points), 0
    width = depth + len(getattr(model, "classes_", ()))
    for distances, indices in model.neighbor_batches(queries, depth, width):
        yield NeighborBatch(done + np.arange(len(indices)), model, distances, indices)
        done += len(indices)


def held_out_neighbors(
    model: Model, X: Floats, y: NDArray[Any], depth: int, folds: Ints, rows: Ints
) -> Iterator[NeighborBatch]:
    """`neighbors_of` each of `rows`, without its own fold. The model gives only its settings."""
    model = replace(model, n_neighbors=1)
    # Lone rows share one fit, unless it is a PCA: a row cannot be taken back out of that.
    is_alone = (np.bincount(folds)[folds[rows]] == 1) & (not isinstance(model, OnComponents))
    if is_alone.any():
        yield from _each_left_out(model.fit(X, y), X, rows, np.flatnonzero(is_alone), depth)
    for fold in np.unique(folds[rows[~is_alone]]):
        training, positions = folds != fold, np.flatnonzero(folds[rows] == fold)
        model = replace(model)  # frees the last fold's rows before this fold's are copied
        model.fit(X[training], y[training])
        for found in neighbors_of(model, X[rows[positions]], depth):
            yield found._replace(positions=positions[found.positions])
            del found


def _each_left_out(
    model: Model, X: Floats, rows: Ints, positions: Ints, depth: int
) -> Iterator[NeighborBatch]:
    n_classes = len(getattr(model, "classes_", ()))
    for batch in blocks(len(positions), 2 * depth + n_classes + X.shape[1], size=1 << 19):
        left_out, sizes = rows[positions[batch]], None
        if isinstance(model, KNNClassifier) and model.balanced:
            is_own_class = model.codes_[left_out, None] == np.arange(n_classes)
            sizes = np.maximum(model.divisors_ - is_own_class, 1)
        distances, indices = _without_own_row(model, X, left_out, min(depth, len(X) - 1))
        yield NeighborBatch(positions[batch], model, distances, indices, sizes)


def _without_own_row(model: Model, X: Floats, rows: Ints, k: int) -> tuple[Floats, Ints]:
    """The neighbors of each of `rows` as if the model, fitted on X, had never seen it."""
    if model.scale is None:
        return nearest_others(model.search_, X, rows, k)
    return nearest_rescaled_others(
        model.search_,
        X,
        rows,
        k,
        model.scale,
        lambda scaler: make_metric(model.metric, scaler, model.p),
    )
