"""`check` passes KNNs that are right and fails those that are wrong, in the styles students use."""

import heapq
import math
import random
import statistics
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_core import KNNClassifier, KNNRegressor, check


def most_common(labels):
    return Counter(labels).most_common(1)[0][0]


def tied(labels):
    return statistics.multimode(labels)


def knn(
    distance=lambda X, q: np.sqrt(((X - q) ** 2).sum(axis=1)),
    pick=lambda d, k: np.argsort(d)[:k],
    vote=most_common,
    wrap=np.array,
    dtype=float,
):
    """The usual NumPy solution, with any of its steps written in another way."""

    def my_knn(X_train, y_train, X_query, k):
        X, queries = np.asarray(X_train, dtype), np.asarray(X_query, dtype)
        return wrap([vote(y_train[pick(distance(X, q), k)]) for q in queries])

    return my_knn


def by_rank(decide):
    """`decide` gets all labels and distances, nearest first, and k."""

    def my_knn(X, y, queries, k):
        return [decide(y[np.argsort(d)].tolist(), np.sort(d), k) for d in cdist(queries, X)]

    return my_knn


def loops(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        pairs = []
        for i in range(len(X_train)):
            total = 0
            for j in range(len(query)):
                total += (float(X_train[i][j]) - float(query[j])) ** 2
            pairs.append((math.sqrt(total), y_train[i]))
        votes = {}
        for _, label in sorted(pairs)[:k]:
            votes[label] = votes.get(label, 0) + 1
        predictions.append(max(votes, key=votes.get))
    return predictions


def heap(X, y, queries, *, n_neighbors=5):
    for q in queries:
        rows = heapq.nsmallest(n_neighbors, range(len(X)), key=lambda i: math.dist(X[i], q))
        yield statistics.mode(y[i] for i in rows)


def no_loops(X, y, Q, k):
    X, Q = X.astype(float), Q.astype(float)
    d = np.sqrt((Q**2).sum(1)[:, None] + (X**2).sum(1) - 2 * Q @ X.T)
    return stats.mode(y[d.argsort(axis=1)[:, :k]], axis=1, keepdims=True).mode


def one_hot(X, y, Q, k):
    rows = np.argpartition(cdist(Q, X, "sqeuclidean"), k, axis=1)[:, :k]
    return np.eye(len(set(y)))[y][rows].sum(axis=1).argmax(axis=1)


def with_pandas(X, y, Q, k):
    frames = (pd.DataFrame({"d": d, "y": y}) for d in cdist(Q, X))
    return pd.Series([f.nsmallest(k, "d", keep="all")["y"].mode()[0] for f in frames])


def with_tree(X, y, Q, k):
    rows = KDTree(X).query(Q, k)[1].reshape(len(Q), k)
    return tuple(max(set(labels), key=labels.count) for labels in y[rows].tolist())


def changing_k(step):
    def decide(labels, distances, k):
        while len(tied(labels[:k])) > 1 and 0 < k + step <= len(labels):
            k += step
        return most_common(labels[:k])

    return by_rank(decide)


def weights_on_a_tie(labels, distances, k):
    if len(tied(labels[:k])) == 1:
        return most_common(labels[:k])
    return np.bincount(labels[:k], 1 / (distances[:k] + 1e-9)).argmax()


def shared_places(distances, k):
    nearer, equal = distances < distances[k - 1], distances == distances[k - 1]
    return nearer + equal * (k - nearer.sum()) / equal.sum()


def unique_vote(labels):
    values, counts = np.unique(labels, return_counts=True)
    return values[counts.argmax()]


class Model:
    def __init__(self, k=3):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, X):
        return knn()(self.X, self.y, X, self.k)


class FirstArgument(Model):
    def __init__(self, how_many, verbose=False):
        self.k = how_many


class KInPredict(Model):
    def __init__(self):
        pass

    def predict(self, X, k=1):
        return knn()(self.X, self.y, X, k)


RIGHT = {
    "loops and sorted tuples": loops,
    "Counter": knn(),
    "bincount": knn(vote=lambda y: np.bincount(y).argmax()),
    "np.unique": knn(vote=unique_vote),
    "heapq and a generator": heap,
    "a² + b² - 2ab and scipy's mode": no_loops,
    "the same trick in float32": knn(lambda X, q: (X * X).sum(1) - 2 * X @ q, dtype=np.float32),
    "argpartition and one-hot votes": one_hot,
    "pandas": with_pandas,
    "a KD-tree": with_tree,
    "squared distances": knn(lambda X, q: ((X - q) ** 2).sum(1), wrap=list),
    "hypot": knn(lambda X, q: np.hypot.reduce(abs(X - q), axis=1)),
    "a column of floats": knn(wrap=lambda labels: np.array(labels, float)[:, None]),
    "a DataFrame": knn(wrap=pd.DataFrame),
    "later rows first": knn(pick=lambda d, k: np.argsort(-d, kind="stable")[-k:]),
    "random rows": knn(pick=lambda d, k: np.lexsort((np.random.rand(len(d)), d))[:k]),
    "all equally far rows": knn(pick=lambda d, k: d <= np.sort(d)[k - 1]),
    "a random winner": knn(vote=lambda y: random.choice(tied(y))),
    "the highest winner": knn(vote=lambda y: max(tied(y))),
    "lowering k": changing_k(-1),
    "lowering k by two": changing_k(-2),
    "raising k": changing_k(1),
    "the nearest decides": by_rank(lambda y, d, k: y[0] if tied(y[:k])[1:] else tied(y[:k])[0]),
    "weights decide": by_rank(weights_on_a_tie),
    "shared places": by_rank(lambda y, d, k: np.bincount(y, shared_places(d, k)).argmax()),
    "a class": Model,
    "an object": Model(7),
    "k as the first argument": FirstArgument,
    "k in predict": KInPredict,
    "scikit-learn's class": KNeighborsClassifier,
    "scikit-learn's object": KNeighborsClassifier(algorithm="kd_tree"),
    "our own": KNNClassifier,
}
RIGHT_REGRESSORS = {
    "np.mean": knn(vote=np.mean),
    "float32": knn(vote=lambda y: y.astype(np.float32).mean()),
    "all equally far rows": knn(pick=lambda d, k: d <= np.sort(d)[k - 1], vote=statistics.fmean),
    "shared places": by_rank(lambda y, d, k: np.average(y, weights=shared_places(d, k))),
    "scikit-learn's": KNeighborsRegressor,
    "our own": KNNRegressor(),
}


def subtracts_in_place(X, y, Q, k):
    X -= Q[0]
    return knn()(X, y, Q - Q[0], k)


def never_clears_distances(X, y, Q, k):
    pairs, answers = [], []
    for q in Q:
        pairs += [(math.dist(row, q), label) for row, label in zip(X, y, strict=True)]
        answers.append(most_common(label for _, label in sorted(pairs)[:k]))
    return answers


def growing_default(X, y, Q, k, answers=[]):  # noqa: B006
    answers.extend(knn()(X, y, Q, k))
    return answers


def first_labels_forever(X, y, Q, k, seen={}):  # noqa: B006
    return knn()(*seen.setdefault("data", (X, y)), Q, k)


def whole_batches_only(X, y, Q, k):
    answers = np.zeros(len(Q), y.dtype)
    for start in range(0, max(len(Q) - 63, 1), 64):
        answers[start : start + 64] = knn()(X, y, Q[start : start + 64], k)
    return answers


class AddsToOldData(Model):
    def __init__(self, k):
        self.k, self.X, self.y = k, [], np.array([], int)

    def fit(self, X, y):
        self.X, self.y = [*self.X, *X], np.append(self.y, y)


def with_inputs(change, **steps):
    return lambda X, y, Q, k: knn(**steps)(*change(X, y, Q), k)


def keyed_by_distance(labels, distances, k):
    return most_common(list(dict(zip(distances, labels, strict=True)).values())[:k])


# Each with words from its likely mistake, or with "" where the report must not guess.
WRONG = [
    (knn(pick=lambda d, k: np.argsort(d)[: k + 1]), "k + 1"),
    (
        knn(pick=lambda d, k: np.argsort(d)[: k - 1], vote=lambda y: np.bincount(y).argmax()),
        "k - 1",
    ),
    (knn(pick=lambda d, k: np.argsort(d)[1 : k + 1]), "skips the nearest"),
    (knn(pick=lambda d, k: np.argsort(d)[1:k]), "skips the nearest"),
    (knn(pick=lambda d, k: [i for i in np.argsort(d) if d[i] > 0][:k]), "distance 0"),
    (knn(pick=lambda d, k: heapq.nlargest(k, range(len(d)), key=d.item)), "farthest"),
    (knn(pick=lambda d, k: np.argsort(np.sort(d), kind="stable")[:k]), "first k training rows"),
    (knn(pick=lambda d, k: [d.argmin()]), "only the nearest"),
    (knn(pick=lambda d, k: np.argsort(d)[:5]), "always uses 5"),
    (knn(pick=lambda d, k: np.argsort(d)), "all training rows"),
    (by_rank(lambda y, d, k: y[k - 1]), "k-th neighbor"),
    (knn(lambda X, q: np.sqrt((X - q).sum(1) ** 2)), "before squaring"),
    (knn(lambda X, q: (X - q).sum(1)), "never squares"),
    (knn(lambda X, q: np.sqrt((X - q) ** 2).sum(1)), "Manhattan"),
    (knn(lambda X, q: [math.hypot(r[0] - q[0], r[1] - q[1]) for r in X]), "first two features"),
    (knn(lambda X, q: [math.dist(r[:-1], q[:-1]) for r in X]), "last feature"),
    (knn(lambda X, q: (X * X).sum(1) + q @ q + 2 * X @ q), "sign"),
    (knn(lambda X, q: (X * X).sum(1) + q @ q - X @ q), "2ab"),
    (knn(lambda X, q: np.linalg.norm(X - q, axis=1).astype(int)), "decimals"),
    (knn(lambda X, q: np.linalg.norm((X - q) / X.std(0), axis=1)), "rescales"),
    (knn(dtype=None), "overflow"),
    (knn(lambda X, q: -2 * X @ q + (X * X).sum(1), dtype=None), "overflow"),
    (with_inputs(lambda X, y, Q: (X.astype(int), y, Q.astype(int)), dtype=np.uint8), "overflow"),
    (with_inputs(lambda X, y, Q: (X, np.arange(len(y)), Q)), "index"),
    (with_inputs(lambda X, y, Q: (X, np.unique(y, return_inverse=True)[1], Q)), "index"),
    (knn(vote=lambda y: np.unique(y, return_counts=True)[1].argmax()), "index"),
    (knn(vote=lambda y: Counter(y).most_common(1)[0][1]), "number of votes"),
    (knn(vote=lambda y: max(Counter(y))), "largest"),
    (knn(vote=lambda y: Counter(y).most_common()[-1][0]), "fewest"),
    (knn(vote=lambda y: round(y.mean())), "rounds the mean"),
    (knn(vote=np.mean), 'task="regression"'),
    (KNeighborsRegressor(algorithm="kd_tree"), 'task="regression"'),
    (KNeighborsClassifier(weights="distance", algorithm="kd_tree"), "more weight"),
    (with_inputs(lambda X, y, Q: (X, y, [Q[0] for _ in Q])), "first query"),
    (subtracts_in_place, "changes its inputs"),
    (never_clears_distances, "from one query to the next"),
    (growing_default, "from one call to the next"),
    (AddsToOldData, "from one call to the next"),
    (first_labels_forever, "earlier call"),
    (whole_batches_only, "many together"),
    (by_rank(keyed_by_distance), ""),
    (knn(pick=lambda d, k: [list(d).index(near) for near in sorted(d)[:k]]), ""),
    (knn(pick=lambda d, k: np.argsort(d)[: k | 1]), ""),
    (knn(pick=lambda d, k: np.argsort(d)[: min(k, 10)]), ""),
    (knn(pick=lambda d, k: np.argsort(d.round(2))[:k]), ""),
    (knn(vote=lambda y: 0 if tied(y)[1:] else tied(y)[0]), ""),
    (knn(vote=lambda y: None if tied(y)[1:] else tied(y)[0]), ""),
    (knn(vote=lambda y: np.bincount(y, minlength=3)[:3].argmax()), ""),
    (knn(vote=random.choice), ""),
    (knn(pick=lambda d, k: np.argpartition(d, 0)[:k]), ""),
    (knn(vote=lambda y: 0), "stay the same"),
    (knn(lambda X, q: abs(X - q).sum(1), lambda d, k: np.argsort(d)[: k + 1]), ""),
]
WRONG_REGRESSORS = [
    (knn(vote=np.median), "median"),
    (knn(vote=sum), "never divides"),
    (knn(vote=lambda y: y.sum() // len(y)), "rounds"),
    (knn(vote=lambda y: y.mean().astype(y.dtype)), "decimals of a mean"),
    (knn(pick=lambda d, k: np.argsort(d)[: k + 1], vote=np.mean), "k + 1"),
    (KNeighborsRegressor(weights="distance", algorithm="kd_tree"), "more weight"),
    (KNeighborsClassifier, "classifier"),
]
check_regressor = partial(check, task="regression")


@pytest.mark.parametrize(
    ("mark", "student"),
    [pytest.param(check, student, id=name) for name, student in RIGHT.items()]
    + [
        pytest.param(check_regressor, s, id=f"mean: {name}") for name, s in RIGHT_REGRESSORS.items()
    ],
)
def test_right_code_passes(mark, student):
    report = mark(student)
    assert report.passed, report


@pytest.mark.parametrize(
    ("mark", "student", "words"),
    [(check, *row) for row in WRONG] + [(check_regressor, *row) for row in WRONG_REGRESSORS],
)
def test_wrong_code_fails_with_its_own_mistake(mark, student, words):
    report = mark(student)
    assert not report.passed
    assert words in report.mistake if words else not report.mistake, report
