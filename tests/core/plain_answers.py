"""Awkward seeded cases, and what the plain search says about them."""

import numpy as np

from knn_core import METRICS
from knn_core.neighbors import plain_search
from tests.core.samples import MAKERS, sample

TWISTS = {
    "as it is": lambda X: X,
    "decimals": lambda X: np.round(X, 1),
    "at 1e9": lambda X: X / 10 + 1e9,
    "unequal units": lambda X: X * 30.0 ** (np.arange(X.shape[1]) % 3 * 2 % 3),
    "constant column": lambda X: np.column_stack([np.full(len(X), 0.1), X[:, 1:]]),
    "zero vectors": lambda X: X * (np.arange(len(X)) % 7 > 0)[:, None],
    "tiny": lambda X: X * 1e-200,
    "huge": lambda X: X * 1e100,
}


class Dice:
    """The random choices of one case."""

    def __init__(self, seed):
        self.seed, self.random = seed, np.random.RandomState(seed)

    def pick(self, *options):
        return options[self.random.randint(len(options))]

    def rows(self, n, n_features):
        X, y = sample(self.pick(*MAKERS), n, n_features, self.pick(1, 2, 2, 3, 5, 9), self.seed)
        return TWISTS[self.pick("as it is", "as it is", *TWISTS)](X), y

    def settings(self, n):
        return {
            "n_neighbors": min(n, self.pick(1, 2, 3, 4, 7, 12, 20, 51, n // 2 + 1, n - 1 or 1, n)),
            "weights": self.pick("uniform", "distance"),
            "metric": self.pick(*METRICS),
            "p": self.pick(1.5, 3, 40, 5000),
            "scale": self.pick(None, None, "standard", "minmax"),
        }

    def vote_settings(self):
        ties = self.pick("nearest", "nearest", "lowest")
        return {"ties": ties, "balanced": self.pick(False, False, True)}


def plain_neighbors(model, Q):
    search = model.search_
    return plain_search(search.metric, search.points, search.metric.place(Q), model.n_neighbors)
