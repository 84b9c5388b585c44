"""Condensing and editing, against loops around scikit-learn."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from knn_core.condensing import condense, edit
from knn_core.generators import generate

X, y = generate("moons", 60, 0.7, classes=3)


def test_condensing_keeps_what_going_round_the_rows_keeps():
    kept, before = [0], []
    while kept != before:
        before = kept.copy()
        for row in range(len(y)):
            if y[kept[np.linalg.norm(X[kept] - X[row], axis=1).argmin()]] != y[row]:
                kept.append(row)
    assert condense(X, y).tolist() == kept
    assert KNeighborsClassifier(1).fit(X[kept], y[kept]).score(X, y) == 1


def test_twins_with_different_labels_end_the_search():
    assert condense([[0], [0], [0]], ["a", "b", "a"]).tolist() == [0, 1]


def test_editing_keeps_the_rows_that_their_neighbors_agree_with():
    two = y % 2
    voted = KNeighborsClassifier(3).fit(X, two).predict(None)
    assert edit(X, two).tolist() == np.flatnonzero(voted == two).tolist() != list(range(60))
