"""k-nearest neighbors by the rules in docs/library.md, with none of the product's code.

`model` is a scene's settings, as a dictionary.
"""

from collections import Counter

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler, StandardScaler

SCALERS = {"standard": StandardScaler, "minmax": MinMaxScaler}


def _rounded(number):
    """So that numbers which are equal on paper are equal."""
    return float(f"{number:.12g}")


def neighbors(X, point, model):
    """The k nearest rows and their distances. Of equally distant rows, the earlier is first."""
    X, point = np.array(X, float), np.array([point], float)
    if model["scale"] != "none":
        scaler, varies = SCALERS[model["scale"]]().fit(X), np.ptp(X, axis=0) > 0
        X, point = scaler.transform(X) * varies, scaler.transform(point) * varies
    if model["components"]:
        pca = PCA(min(model["components"], *X.shape), svd_solver="full").fit(X)
        X, point = pca.transform(X), pca.transform(point)
    if model["metric"] == "cosine":  # a zero vector is at distance 1 from everything
        distances = np.nan_to_num(cdist(point, X, "cosine"), nan=1).round(14)
    else:
        powers = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "minkowski": model["p"]}
        distances = cdist(point, X, "minkowski", p=powers[model["metric"]])
    distances = [_rounded(distance) for distance in distances[0]]
    rows = sorted(range(len(X)), key=distances.__getitem__)[: model["k"]]
    return rows, [distances[row] for row in rows]


def predict(X, y, point, model, *, regression):
    rows, distances = neighbors(X, point, model)
    if not model["weighted"]:
        weights = [1] * len(rows)
    elif 0 in distances:
        weights = [distance == 0 for distance in distances]
    else:
        weights = [1 / distance for distance in distances]
    labels = [y[row] for row in rows]
    if regression:
        return np.average(labels, weights=weights)
    totals, sizes = Counter(), Counter(y)
    for label, weight in zip(labels, weights, strict=True):
        totals[label] += weight / (sizes[label] if model["balanced"] else 1)
    if model["threshold"] is not None and (positive := model["positive"]) in y:
        if _rounded(totals[positive] / totals.total()) >= model["threshold"]:
            return positive
        del totals[positive]
    lead = max(totals.values())
    tied = [label for label in labels if totals[label] >= lead * (1 - 1e-11)]
    return tied[0] if model["ties"] == "nearest" else min(tied)


def one_hot(values, categories):
    """`categories` has each column's, and none for a column of numbers."""
    row = []
    for value, names in zip(values, categories, strict=True):
        row += [value == name for name in names] if names else [float(value)]
    return row


def features_under(click, X, data, shown, categories):
    """What a click on a table's picture stands for. `shown` is where each row is drawn."""
    if X.shape[1] == 1:
        return [click[0]]
    if data["show"] == "components":
        steps = np.linalg.lstsq(shown, X - X.mean(axis=0))[0]
        return X.mean(axis=0) + np.array(click) @ steps
    point, start = np.median(X, axis=0), 0
    for names in categories:
        if names:
            part = slice(start, start + len(names))
            point[part] = np.eye(len(names))[X[:, part].sum(axis=0).argmax()]
        start += len(names) or 1
    point[[data["x"], data["y"]] if X.shape[1] > 2 else [0, 1]] = click
    return point
