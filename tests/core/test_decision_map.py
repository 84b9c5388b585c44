"""Every cell of every map is what the plain search says at its center."""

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
from knn_core._maps import tiles
from knn_core.pca_models import PCAClassifier
from tests.core.memory import peak_bytes
from tests.core.plain_answers import Dice, plain_neighbors
from tests.core.samples import sample

pytestmark = pytest.mark.filterwarnings("error")


def viewport(dice, X, shape):
    middle = (X.min(axis=0) + X.max(axis=0)) / 2
    half = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), np.abs(middle) + (middle == 0)) * 0.6
    cells = np.array(shape[::-1])
    middle, half = dice.pick(
        (middle, half),
        (middle, half),
        (X[0], half / 1000),
        (middle, half * 100),
        (middle + half * dice.pick(4, 2000), half),
        (np.round(X[0]) + (cells + 1) % 2 / 4, cells / 4),  # cell centers on whole numbers
    )
    half = np.maximum(half, np.abs(middle) * 1e-12)
    return *zip(middle - half, middle + half, strict=True), shape


def assert_maps_are_plain(dice, n, shape, **fixed):
    X, y = dice.rows(n, 2)
    settings, view = dice.settings(n) | fixed, viewport(dice, X, shape)
    classifier = KNNClassifier(**settings, **dice.vote_settings()).fit(X, y)
    regressor = KNNRegressor(**settings).fit(X, dice.random.normal(size=n))
    centers = np.meshgrid(cell_centers(view[0], shape[1]), cell_centers(view[1], shape[0]))
    found = plain_neighbors(classifier, np.stack(centers, axis=-1).reshape(-1, 2))
    expected, totals = np.reshape(classifier.vote(*found), (2, *shape)), classifier.tally(*found)
    assert np.array_equal(decision_regions(classifier, *view), expected)
    shares = voting.shares(totals).reshape(*shape, -1)
    assert np.array_equal(share_map(classifier, *view), shares)
    assert np.array_equal(decision_map(regressor, *view), regressor.mean(*found).reshape(shape))


@pytest.mark.parametrize("seed", range(250))
def test_maps_equal_the_plain_search(seed):
    dice = Dice(seed)
    shape = dice.pick((1, 1), (1, 300), (290, 3), (33, 47), (70, 66))
    assert_maps_are_plain(dice, dice.pick(1, 2, 5, 20, 20, 60, 60, 150), shape)


@pytest.mark.parametrize("seed", range(1000, 1016))
def test_long_lists_in_small_batches(seed, monkeypatch):
    monkeypatch.setattr(tiles, "BLOCK_SIZE", 2000)
    monkeypatch.setattr(tiles, "PENDING_LIMIT", 3000)
    assert_maps_are_plain(Dice(seed), 1200, (21, 30))


@pytest.mark.parametrize("seed", range(2000, 2006))
def test_crowds(seed):
    dice = Dice(seed)
    metric = dice.pick("euclidean", "manhattan", "chebyshev")
    assert_maps_are_plain(dice, 2500, (21, 30), n_neighbors=dice.pick(1, 2, 4), metric=metric)


def test_map_agrees_with_scikit_learn_and_row_0_is_the_lowest_y():
    X, y = sample("manifold", 300, 2, 3)
    names = np.array(["c", "a", "b"])[y]
    model = KNNClassifier(4, ties="lowest").fit(X, names)
    picture = decision_map(model, x_range=(-1, 2), y_range=(-1.5, 1), shape=(250, 300))
    x, y = np.meshgrid(np.linspace(-0.995, 1.995, 300), np.linspace(-1.495, 0.995, 250))
    expected = KNeighborsClassifier(4).fit(X, names).predict(np.c_[x.ravel(), y.ravel()])
    assert np.array_equal(model.classes_[picture].ravel(), expected)


@pytest.mark.parametrize("components", [1, 2])
def test_a_model_on_components_is_mapped_over_its_features(components):
    model = PCAClassifier(components=components).fit(*sample("clusters", 90, 2, 3))
    cells = np.stack(np.meshgrid(*[cell_centers((-3, 3), 20)] * 2), axis=-1).reshape(-1, 2)
    picture = decision_map(model, (-3, 3), (-3, 3), (20, 20))
    assert np.array_equal(picture.ravel(), model.predict(cells))


def test_more_classes_than_a_byte_holds():
    X = sample("clusters", 300)[0]
    model = KNNClassifier(2).fit(X, np.arange(300))
    cells = np.stack(np.meshgrid(*[cell_centers((-3, 3), 40)] * 2), axis=-1).reshape(-1, 2)
    winners, tied = decision_regions(model, (-3, 3), (-3, 3), (40, 40))
    assert np.array_equal(winners.ravel(), model.kneighbors(cells)[1][:, 0])
    assert tied.all()


@pytest.mark.parametrize(
    ("n", "k", "weights", "side", "n_classes"),
    [
        (200_000, 5, "uniform", 256, 3),
        (3_000, 2_900, "distance", 64, 3),
        (500, 4, "uniform", 2_000, 3),
        (20_000, 4, "uniform", 64, 200),
    ],
)
def test_memory_is_bounded(n, k, weights, side, n_classes):
    model = KNNClassifier(k, weights).fit(*sample("random labels", n, 2, n_classes))
    assert peak_bytes(lambda: decision_map(model, (-1, 1), (-1, 1), (side, side))) < 60e6


@pytest.mark.parametrize(
    ("n_features", "view", "words"),
    [
        (3, ((0, 1), (0, 1), (2, 2)), "2 features"),
        (2, ((1, 0), (0, 1), (2, 2)), "x_range"),
        (2, ((0, 1), (0, np.inf), (2, 2)), "y_range"),
        (2, ((0, 1), (0, 1), (0, 2)), "shape"),
        (2, ((0, 1), (0, 1), 5), "shape"),
    ],
)
def test_bad_input_says_what_to_change(n_features, view, words):
    with pytest.raises(ValueError, match=words):
        decision_map(KNNClassifier().fit(*sample("clusters", 9, n_features)), *view)


@pytest.mark.parametrize("draw", [decision_regions, share_map])
def test_a_regressor_has_no_votes(draw):
    with pytest.raises(ValueError, match="use decision_map"):
        draw(KNNRegressor().fit(*sample("clusters", 9)), (0, 1), (0, 1), (2, 2))
