"""The method: remember the training rows, find a query's nearest ones, and let them vote.

Each step has a short file of its own: `scaling`, `distances`, `neighbors` and `voting`.
X holds the training rows, y their labels or targets, and Q the queries.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knn_core import checks, voting
from knn_core._estimator import Estimator
from knn_core._search import Search
from knn_core.arrays import Bools, Floats, Ints
from knn_core.distances import RowDistance, make_metric
from knn_core.explanation import MeanExplanation, VoteExplanation, explain_mean, explain_vote


@dataclass(eq=False, repr=False)
class NeighborModel(Estimator):
    """What the classifier and the regressor share: they find neighbors in the same way."""

    n_neighbors: int = 3
    weights: str = "uniform"
    metric: str | RowDistance = "minkowski"
    p: float = 2

    def _build_search(self, rows: Floats) -> Search:
        """A search gives the answer of `neighbors.plain_search`, only sooner."""
        metric = make_metric(self.metric, self.scaler_, self.p)
        return Search(metric, metric.place(rows))


@dataclass(eq=False, repr=False)
class KNNClassifier(NeighborModel):
    """Predict the class that wins the vote of the k nearest training rows."""

    ties: str = "nearest"
    scale: str | None = None
    balanced: bool = False

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember (rows, features) and one label for each row."""
        rows, classes, codes = checks.labelled_rows(X, y)
        self._remember(X, y, rows)
        self.classes_ = classes  # the distinct labels, sorted
        self.codes_ = codes  # each row's class, as an index into `classes_`
        # A balanced vote divides each class's total by its number of rows.
        self.divisors_: Floats = np.ones(len(classes))
        if self.balanced:
            self.divisors_ *= np.bincount(codes)
        return self

    def predict(self, Q: ArrayLike) -> NDArray[Any]:
        """One label for each query."""
        winners = [self.vote(*neighbors)[0] for neighbors in self.neighbor_batches(Q)]
        return self.classes_[np.concatenate(winners)]

    def vote(self, distances: Floats, indices: Ints) -> tuple[Ints, Bools]:
        """Each query's winner, as an index into `classes_`, and whether the vote was tied."""
        leading = voting.leaders(self.tally(distances, indices))
        winners = voting.winners(leading, self.codes_[indices], self.ties)
        return winners, leading.sum(axis=1) > 1

    def tally(self, distances: Floats, indices: Ints) -> Floats:
        """Each class's total from the neighbors that `kneighbors` found: (queries, classes)."""
        weights = voting.vote_weights(distances, self.weights)
        return voting.tally(self.codes_[indices], weights, self.divisors_)

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Each class's share of the vote: (queries, classes)."""
        batches = []
        for distances, indices in self.neighbor_batches(Q):
            shares = voting.shares(self.tally(distances, indices))
            batches.append(voting.with_winner_first(shares, self.codes_[indices], self.ties))
        return np.concatenate(batches)

    def score(self, Q: ArrayLike, y: ArrayLike) -> float:
        """The fraction of queries predicted rightly."""
        predicted = self.predict(Q)
        return float(np.mean(predicted == checks.true_labels(y, len(predicted), self.classes_)))

    def explain(self, point: ArrayLike) -> VoteExplanation:
        """The neighbors, their votes and the tie rule behind one prediction."""
        neighbors = self._explain_neighbors(point)
        return explain_vote(neighbors, self.classes_, self.codes_, self.divisors_, self.ties)


@dataclass(eq=False, repr=False)
class KNNRegressor(NeighborModel):
    """Predict the mean, or weighted mean, of the k nearest training rows' targets."""

    scale: str | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember (rows, features) and one number for each row."""
        rows, targets = checks.rows_with_targets(X, y)
        self._remember(X, y, rows)
        self.targets_ = targets
        return self

    def predict(self, Q: ArrayLike) -> Floats:
        """One number for each query."""
        return np.concatenate([self.mean(*neighbors) for neighbors in self.neighbor_batches(Q)])

    def mean(self, distances: Floats, indices: Ints) -> Floats:
        """The prediction from the neighbors that `kneighbors` found: (queries,)."""
        weights = voting.vote_weights(distances, self.weights)
        return voting.means(self.targets_[indices], weights)

    def score(self, Q: ArrayLike, y: ArrayLike) -> float:
        """R squared: 1 is perfect, and 0 is no better than always guessing the mean of y."""
        predicted = self.predict(Q)
        truth = checks.true_targets(y, len(predicted))
        error = np.mean(np.square(truth - predicted))
        variance = np.var(truth - truth[0])  # shifted, so that a constant gives exactly 0
        return float(1 - error / variance if variance > 0 else error == 0)

    def explain(self, point: ArrayLike) -> MeanExplanation:
        """The neighbors, their weights and their targets behind one prediction."""
        return explain_mean(self._explain_neighbors(point), self.targets_)


Model = KNNClassifier | KNNRegressor
