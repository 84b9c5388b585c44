"""k-means, against scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from knn_core.generators import generate
from knn_core.k_means import k_means


@pytest.mark.parametrize(("name", "k"), [("blobs", 1), ("moons", 2), ("mixture", 5)])
def test_every_round_is_scikit_learns(name, k):
    X, _ = generate(name, 120)
    states = k_means(X, X[:k])
    for rounds, moved in enumerate(states[1::2], 1):
        theirs = KMeans(k, init=X[:k], n_init=1, max_iter=rounds, tol=0).fit(X)
        assert moved.centers == pytest.approx(theirs.cluster_centers_)
    theirs = KMeans(k, init=X[:k], n_init=1, tol=0).fit(X)
    assert states[-1].clusters.tolist() == theirs.labels_.tolist()
    assert states[-1].inertia == pytest.approx(theirs.inertia_)
    assert (np.diff([state.inertia for state in states]) <= 0).all()


def test_a_center_with_no_rows_stays():
    assert k_means([[0], [2]], [[0], [50]])[-1].centers.tolist() == [[1], [50]]


def test_no_centers_are_refused():
    with pytest.raises(ValueError, match="one for each cluster"):
        k_means([[0]], np.empty((0, 1)))
