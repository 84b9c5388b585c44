"""Every fast search gives the plain search's answer to the last bit, in bounded memory."""

import numpy as np
import pytest

from knn_core import KNNClassifier, KNNRegressor, neighbors
from knn_core._search import first_copies, sieve, smallest, tree
from knn_core._search.search import Search
from knn_core.equality import NOISE, highest_equal
from tests.core.memory import peak_bytes
from tests.core.plain_answers import Dice, plain_neighbors
from tests.core.samples import sample

pytestmark = pytest.mark.filterwarnings("error")

PATHS = {
    "scan": (None, ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine"], [1, 2, 9]),
    "tree": (tree.Tree, ["euclidean", "manhattan", "chebyshev", "minkowski"], [1, 2, 3, 5]),
    "sieve": (sieve.Sieve, ["euclidean", "manhattan", "chebyshev", "cosine"], [1, 2, 9, 70]),
}


def rows_and_queries(dice, n, n_features):
    """Queries from the data's own source, on its rows, between them, and far away."""
    rows, y = dice.rows(n + 30, n_features)
    X, far = rows[:n], dice.pick(3, 1e4, 1e14) * rows[-5:]
    return X, y[:n], np.vstack([rows[n:], X[:15], (rows[:15] + rows[15:30]) / 2, far, 0 * X[:1]])


@pytest.mark.parametrize("seed", range(90))
@pytest.mark.parametrize("path", PATHS)
def test_search_equals_the_plain_one(path, seed, monkeypatch):
    dice, (kind, metrics, widths) = Dice(seed), PATHS[path]
    monkeypatch.setattr(Search, "_best_index", lambda *_: kind)
    if seed % 3 == 0:  # small limits, so that small cases take the ways of large ones
        monkeypatch.setattr(sieve, "CHUNK", 256)
        monkeypatch.setattr(sieve, "NARROW_CHUNK", 256)
        monkeypatch.setattr(sieve, "KEPT_NUMBERS", 1000)
        monkeypatch.setattr(sieve, "PAIR_LIMIT", 2000)
        monkeypatch.setattr(tree, "PAIR_LIMIT", 2000)
    n = dice.pick(17, 100, 700)
    X, y, Q = rows_and_queries(dice, n, dice.pick(*widths))
    model = KNNClassifier(**dice.settings(min(n, 100)) | {"metric": dice.pick(*metrics)}).fit(X, y)
    assert np.array_equal(model.kneighbors(Q), plain_neighbors(model, Q))
    model.n_neighbors = min(n, model.n_neighbors + 9)  # an index built for less must not serve
    assert np.array_equal(model.kneighbors(Q[:30]), plain_neighbors(model, Q[:30]))


@pytest.mark.parametrize("seed", range(120))
def test_one_query_equals_the_plain_search(seed):
    dice = Dice(seed)
    n = dice.pick(1, 6, 60, 400, 3000)
    X, y, Q = rows_and_queries(dice, n, dice.pick(1, 2, 3, 12))
    X = dice.pick(X, X[np.argsort(X[:, 0])])
    settings, Q = dice.settings(n if n < 3000 else 12), Q[::4]
    classifier = KNNClassifier(**settings, **dice.vote_settings()).fit(X, y)
    regressor = KNNRegressor(**settings).fit(X, dice.random.normal(size=n))
    found = plain_neighbors(classifier, Q)
    labels, means = classifier.classes_[classifier.vote(*found)[0]], regressor.mean(*found)
    for query, distances, indices, label, mean in zip(Q, *found, labels, means, strict=True):
        working = classifier.explain(query)
        assert np.array_equal([working.distances, working.indices], [distances, indices])
        assert classifier.predict([query])[0] == working.prediction == label
        assert regressor.predict([query])[0] == regressor.explain(query).prediction == mean


@pytest.mark.parametrize(("width", "k"), [(5, 5), (40, 7), (900, 3)])
@pytest.mark.parametrize("rise", [2.0**-52, NOISE / 3, 2 * NOISE])
def test_sorting_agrees_on_distances_that_barely_differ(width, k, rise):
    distances = 1 + np.random.RandomState(0).randint(60, size=(50, width)) * rise
    assert np.array_equal(
        smallest(distances, k, highest_equal),
        neighbors.smallest(distances, k, highest_equal),
    )


@pytest.mark.parametrize("n_features", [2, 9, 70])
def test_the_earliest_copies_of_a_point_are_the_ones_kept(n_features):
    for n in range(13, 60):
        X, _ = sample("duplicates", n, n_features, seed=n)
        earliest = np.unique(X, axis=0, return_index=True)[1]
        kept = first_copies(X.T, 1)
        assert set(earliest) <= set(kept)
        assert len(kept) < len(earliest) + 8


@pytest.mark.parametrize(
    ("data", "n", "n_features", "n_queries", "k", "metric"),
    [
        ("clusters", 50_000, 3, 50_000, 5, "euclidean"),
        ("duplicates", 50_000, 2, 50_000, 20, "manhattan"),
        ("clusters", 20_000, 64, 3_000, 5, "cosine"),
        ("clusters", 3_000, 2, 3_000, 2_900, "euclidean"),
    ],
)
def test_memory_is_bounded(data, n, n_features, n_queries, k, metric):
    X, y = sample(data, n, n_features, 3)
    model = KNNClassifier(k, "distance", metric).fit(X, y)
    assert peak_bytes(lambda: model.predict(X[:n_queries])) < 60e6
