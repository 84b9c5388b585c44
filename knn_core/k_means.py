"""k-means: split rows without labels into k groups, each around the mean of its rows.

It shares only a letter with k-nearest neighbors. There, k counts the voters; here, the groups.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints
from knn_core.checks import as_rows


@dataclass(frozen=True, eq=False)
class Clustering:
    centers: Floats  # (k, features)
    clusters: Ints  # each row's center
    inertia: float  # the sum of squared distances from the rows to their centers


def k_means(X: ArrayLike, centers: ArrayLike, most_rounds: int = 300) -> list[Clustering]:
    """Lloyd's algorithm from these first centers: the state after every move, the result last.

    The two moves take turns: assign each row to its nearest center, then move each center to the
    mean of its rows. A center with no rows stays where it is.
    """
    rows = as_rows(X, "X")
    means = as_rows(centers, "centers", rows.shape[1])
    if len(means) == 0:
        raise ValueError("centers has no rows: give one for each cluster.")
    states: list[Clustering] = []
    for _ in range(most_rounds):
        clusters = np.argmin([np.square(rows - mean).sum(axis=1) for mean in means], axis=0)
        if states and np.array_equal(clusters, states[-1].clusters):
            break
        states.append(_clustering(rows, means, clusters))
        means = means.copy()
        for cluster in np.unique(clusters):
            means[cluster] = rows[clusters == cluster].mean(axis=0)
        states.append(_clustering(rows, means, clusters))
    return states


def _clustering(rows: Floats, centers: Floats, clusters: Ints) -> Clustering:
    return Clustering(centers, clusters, float(np.square(rows - centers[clusters]).sum()))
