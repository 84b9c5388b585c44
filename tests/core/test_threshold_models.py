"""Every way of asking a classifier with a threshold gives the answer of the plain rule."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knn_core import (
    cell_centers,
    decision_map,
    decision_regions,
    held_out_predictions,
    predictions_by_k,
)
from knn_core.threshold_models import ThresholdClassifier

RANDOM = np.random.RandomState(0)
Y = RANDOM.choice(3, 60, p=[0.5, 0.2, 0.3])
X = RANDOM.randn(60, 2) + Y[:, None] / 2
SPAN = (-2, 3)
CELLS = np.stack(np.meshgrid(*[cell_centers(SPAN, 20)] * 2), axis=-1).reshape(-1, 2)


def expected(X, y, Q, k, weights, balanced, threshold):
    votes = KNeighborsClassifier(k, weights=weights).fit(X, y).predict_proba(Q)
    votes /= np.bincount(y) if balanced else 1
    shares = (votes / votes.sum(axis=1, keepdims=True)).round(12)
    return np.where(shares[:, 1] >= threshold, 1, np.where(shares[:, 0] >= shares[:, 2], 0, 2))


@pytest.mark.parametrize("threshold", [0, 0.2, 0.6, 1])
@pytest.mark.parametrize(
    ("weights", "balanced"), [("uniform", False), ("distance", False), ("uniform", True)]
)
def test_answers_maps_and_evaluations_follow_the_threshold(weights, balanced, threshold):
    rule = weights, balanced, threshold
    options = {"ties": "lowest", "balanced": balanced, "positive": 1, "threshold": threshold}
    model = ThresholdClassifier(5, weights, **options).fit(X, Y)
    answers = expected(X, Y, CELLS, 5, *rule).tolist()
    assert model.predict(CELLS).tolist() == answers
    assert decision_map(model, SPAN, SPAN, (20, 20)).ravel().tolist() == answers
    assert [model.explain(cell).prediction for cell in CELLS[::9]] == answers[::9]
    by_k = predictions_by_k(model, CELLS, [2, 5])
    assert by_k.tolist() == [expected(X, Y, CELLS, 2, *rule).tolist(), answers]
    left_out = held_out_predictions(model, X, Y, [5], np.arange(60), range(8))[0]
    for row, answer in enumerate(left_out):
        assert answer == expected(np.delete(X, row, 0), np.delete(Y, row), X[[row]], 5, *rule)


def test_the_closest_neighbor_settles_a_tie_among_the_others():
    model = ThresholdClassifier(5, positive="a", threshold=0.7)
    model.fit([[0], [1], [2], [3], [4]], list("aaacb"))
    assert model.predict([[0], [9]]).tolist() == ["c", "b"]
    assert "a has 0.6 of the vote, and needs 0.7. Of the other classes, c wins." in str(
        model.explain([0])
    )


def test_a_class_with_no_training_rows_is_never_the_answer():
    model = ThresholdClassifier(1, positive="z", threshold=0).fit([[0], [1]], ["a", "b"])
    assert model.predict([[0], [1]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("seed", range(24))
def test_a_map_equals_the_vote_in_every_cell_even_on_a_lattice(seed):
    random, n_classes = np.random.RandomState(seed), 2 + seed % 3
    rows, y = random.randint(-8, 12, (80, 2)) / 4 + 0.125, np.arange(80) % 7 % n_classes
    model = ThresholdClassifier(
        random.choice([1, 4, 5, 10]),
        random.choice(["uniform", "distance"]),
        metric=random.choice(["euclidean", "manhattan", "cosine"]),
        balanced=seed % 4 == 0,
        positive=random.randint(n_classes),
        threshold=random.choice([0.1, 0.3, 0.5, 0.6, 0.75]),
    ).fit(rows, y)
    cells = np.stack(np.meshgrid(*[cell_centers(SPAN, 60)] * 2), axis=-1).reshape(-1, 2)
    painted = decision_regions(model, SPAN, SPAN, (60, 60))
    np.testing.assert_array_equal(
        np.reshape(painted, (2, -1)), model.vote(*model.kneighbors(cells))
    )
