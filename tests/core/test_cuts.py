"""Every cell of a map through many features is what the plain search says there."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knn_core import (
    KNNClassifier,
    KNNRegressor,
    cell_centers,
    decision_map,
    decision_regions,
    share_map,
    voting,
)
from knn_core.pca_models import PCAClassifier
from knn_core.threshold_models import ThresholdClassifier
from tests.core.plain_answers import Dice, plain_neighbors
from tests.core.test_decision_map import viewport

pytestmark = pytest.mark.filterwarnings("error")
SEEDS = 50


def rows_of(view, cut):
    centers = np.meshgrid(cell_centers(view[0], view[2][1]), cell_centers(view[1], view[2][0]))
    return cut[0] + np.stack(centers, axis=-1).reshape(-1, 2) @ cut[1]


def assert_plain(classifier, regressor, view, cut):
    rows, shape = rows_of(view, cut), view[2]
    found = plain_neighbors(classifier, rows)
    assert np.array_equal(
        decision_regions(classifier, *view, cut), np.reshape(classifier.vote(*found), (2, *shape))
    )
    shares = voting.shares(classifier.tally(*found)).reshape(*shape, -1)
    np.testing.assert_allclose(share_map(classifier, *view, cut), shares, atol=1e-8)
    np.testing.assert_allclose(
        decision_map(regressor, *view, cut).ravel(), regressor.predict(rows), atol=1e-8
    )


def fitted(dice, X, y, **fixed):
    settings = dice.settings(len(X)) | fixed
    classifier = KNNClassifier(**settings, **dice.vote_settings()).fit(X, y)
    return classifier, KNNRegressor(**settings).fit(X, dice.random.normal(size=len(X)))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_slice_along_two_features_of_awkward_rows(seed):
    dice = Dice(seed)
    width = dice.pick(3, 4, 9)
    X, y = dice.rows(dice.pick(5, 40, 300), width)
    axes = dice.random.permutation(width)[:2]
    origin = np.where(np.isin(np.arange(width), axes), 0, dice.pick(np.median(X, axis=0), X[0]))
    metric = dice.pick("euclidean", "manhattan", "chebyshev", "minkowski")
    view = viewport(dice, X[:, axes], dice.pick((33, 47), (1, 60), (16, 16)))
    assert_plain(*fitted(dice, X, y, metric=metric), view, (origin, np.eye(width)[axes]))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_cut_at_any_angle(seed):
    dice = Dice(seed)
    width, count = dice.pick(2, 3, 12), dice.pick(8, 60, 400)
    X = dice.random.normal(size=(count, width)) * dice.pick(
        1, 10.0 ** dice.random.randint(-2, 4, width)
    )
    X = X[dice.random.randint(count, size=count)] + dice.pick(0, 50)  # with copies
    X[0] *= dice.pick(0, 1, 100)
    steps = dice.pick(dice.random.normal(size=(2, width)), np.eye(width)[[1, 0]]) * X.std(axis=0)
    reach = dice.pick(0.01, 3, 3, 200)
    view = (-reach, 1.1 * reach), (-0.7 * reach, reach), dice.pick((33, 47), (1, 60))
    models = fitted(
        dice,
        X,
        dice.random.randint(3, size=count),
        metric=dice.pick("euclidean", "cosine", "manhattan"),
    )
    assert_plain(*models, view, (X.mean(axis=0), steps))


@pytest.mark.parametrize("components", [0, 1, 3])
def test_a_large_slice_equals_scikit_learn_or_the_models_own_answers(components):
    X = np.random.default_rng(0).normal(size=(5000, 10))
    y = (X[:, 0] * X[:, 4] + X[:, 1] > 0).astype(int)
    view, cut = ((-3, 3), (-3, 3), (70, 90)), (np.zeros(10), np.eye(10)[[4, 0]])
    model = (PCAClassifier(5, components=components) if components else KNNClassifier(5)).fit(X, y)
    reference = model if components else KNeighborsClassifier(5).fit(X, y)
    assert np.array_equal(
        decision_map(model, *view, cut).ravel(), reference.predict(rows_of(view, cut))
    )


def test_a_cut_must_fit_the_model():
    model = KNNClassifier(1).fit([[1, 2, 3]], [0])
    with pytest.raises(ValueError, match="row of 3 numbers"):
        decision_map(model, (0, 1), (0, 1), (2, 2), (np.zeros(2), np.eye(2)))


@pytest.mark.parametrize("k", [3, 5, 10, 20])
@pytest.mark.parametrize("width", [2, 4])
def test_a_share_that_equals_the_threshold_reaches_it_on_the_map(k, width):
    random = np.random.default_rng(k)
    X = random.normal(size=(200, width))
    y = (X[:, 0] + random.normal(size=200) > 0).astype(int)
    view, cut = ((-2, 2), (-2, 2), (30, 30)), (np.zeros(width), np.eye(width)[:2])
    neighbors = KNeighborsClassifier(k).fit(X, y).kneighbors(rows_of(view, cut))[1]
    for votes in range(1, k):
        model = ThresholdClassifier(k, threshold=votes / k).fit(X, y)
        expected = y[neighbors].sum(axis=1) >= votes
        assert np.array_equal(decision_map(model, *view, cut).ravel(), expected), votes
