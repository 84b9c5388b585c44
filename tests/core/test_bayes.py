"""What is known of generated data, against formulas and plain simulation."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm
from sklearn.neighbors import KNeighborsClassifier

from knn_core.bayes import bayes_map, error_limits, errors_at_size, true_probabilities
from knn_core.bias_variance import bias_variance
from knn_core.generators import GENERATORS, class_clouds, generate, noise_variance, two_clouds


def test_probabilities_follow_bayes_rule_and_survive_far_away():
    clouds, (X, _) = class_clouds("mixture", 0.4, 3), generate("xor", 50)
    densities = np.transpose(
        [
            sum(multivariate_normal(anchor, clouds.spread**2).pdf(X) for anchor in anchors)
            for anchors in clouds.anchors
        ]
    )
    expected = densities / densities.sum(axis=1, keepdims=True)
    assert true_probabilities(clouds, X) == pytest.approx(expected)
    assert true_probabilities(clouds, [[1e6, -1e6]]).sum() == pytest.approx(1)


def test_two_blobs_have_the_textbook_error():
    clouds = class_clouds("blobs")
    distance = np.linalg.norm(clouds.anchors[0] - clouds.anchors[1])
    assert error_limits(clouds).bayes == pytest.approx(
        norm.cdf(-distance / 2 / clouds.spread), abs=1e-4
    )


def test_the_bayes_map_of_xor_is_its_quadrants():
    quadrants = bayes_map(class_clouds("xor"), (-4, 4), (-1, 1), (2, 4))
    assert quadrants.tolist() == [[0, 0, 1, 1], [1, 1, 0, 0]]


@pytest.mark.parametrize("name", [name for name, g in GENERATORS.items() if not g.regression])
@pytest.mark.parametrize("classes", [2, 5])
def test_limits_match_simulation(name, classes):
    clouds, (X, y) = class_clouds(name, 0.6, classes), generate(name, 8000, 0.6, classes)
    limits = error_limits(clouds)
    wrong = true_probabilities(clouds, X).argmax(axis=1) != y
    assert limits.bayes == pytest.approx(wrong.mean(), abs=0.015)
    score = KNeighborsClassifier(1).fit(X[:4000], y[:4000]).score(X[4000:], y[4000:])
    assert limits.one_neighbor == pytest.approx(1 - score, abs=0.025)
    assert limits.bayes < limits.one_neighbor < limits.upper_bound


def test_one_neighbor_settles_above_bayes_and_a_growing_k_approaches_it():
    clouds = class_clouds("mixture", 0.5)
    limits, few, many = (
        error_limits(clouds),
        errors_at_size(clouds, 10),
        errors_at_size(clouds, 1500),
    )
    assert few.one_neighbor > limits.upper_bound
    assert many.one_neighbor == pytest.approx(limits.one_neighbor, abs=0.015)
    assert many.growing_k - limits.bayes < 0.01
    assert (errors_at_size(clouds, 1).k, few.k, many.k) == (1, 3, 39)


@pytest.mark.parametrize("name", [name for name, g in GENERATORS.items() if g.regression])
def test_bias_variance_and_noise_add_up(name):
    parts = bias_variance(name, 60, 0.5, [1, 5, 30])
    assert parts.bias_squared + parts.variance + parts.noise == pytest.approx(parts.error, rel=0.05)
    assert parts.bias_squared[0] < parts.bias_squared[2] and parts.variance[0] > parts.variance[2]


def test_on_dense_data_variance_is_noise_over_k():
    parts = bias_variance("slope", 600, 1, [1, 4])
    assert parts.variance == pytest.approx(noise_variance(1) / np.array([1, 4]), rel=0.1)


def test_two_clouds_have_the_balance_and_separation_asked_for():
    (X, y), (even_X, even_y) = two_clouds(20_000, 0.05, 3), two_clouds(20_000, 0.5, 3)
    assert np.bincount(y).tolist() == [19_000, 1000]
    distance = X[y == 1, 0].mean() - X[y == 0, 0].mean()
    assert distance / X[y == 0, 0].std() == pytest.approx(3, abs=0.1)
    assert np.array_equal(X[y == even_y], even_X[y == even_y])
