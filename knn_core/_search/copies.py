"""Drop the copies of a point that come too late to be anyone's neighbor."""

import numpy as np

from knn_core.arrays import Floats, Ints, blocks


def first_copies(points: Floats, k: int) -> Ints:
    """The rows left when each point keeps only its first k copies."""
    n_features, n_points = points.shape
    fingerprints = np.sin(np.arange(1, n_features + 1)) @ points
    in_order = np.sort(fingerprints)
    if not (in_order[k:] == in_order[:-k]).any():
        return np.arange(n_points)
    order = np.argsort(fingerprints, kind="stable")
    is_new = np.ones(n_points, np.bool_)
    for block in blocks(n_points - 1, n_features):
        is_new[1:][block] = (points[:, order[1:][block]] != points[:, order[:-1][block]]).any(
            axis=0
        )
    is_new[1:] |= order[1:] < order[:-1]  # rounding can give copies different fingerprints
    positions = np.arange(n_points)
    copies_before = positions - np.maximum.accumulate(positions * is_new)
    return np.sort(order[copies_before < k])
