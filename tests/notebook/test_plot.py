"""`plot`: what the figure holds, against scikit-learn."""

import base64
import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_wine
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline

from knn_core import KNNClassifier, KNNRegressor
from knn_core.pca_models import PCAClassifier
from knn_playground import plot

RANDOM = np.random.default_rng(3)
X = pd.DataFrame(RANDOM.normal(size=(90, 4)), columns=["a", "<b>b</b>", "c", "d"])
KINDS = pd.Series(np.where(X.sum(axis=1) > 0, "up", "down"), name="kind")
SIZES = X.sum(axis=1).rename("size")


def cells(figure, count=400):
    """Some cells of the map: their centers, and their numbers in the image's palette."""
    image = figure.layout.images[0]
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(image.source.partition(",")[2]))))
    rows, columns = (RANDOM.integers(side, size=count) for side in pixels.shape)
    x = image.x + (columns + 0.5) * image.sizex / pixels.shape[1]
    y = image.y - (rows + 0.5) * image.sizey / pixels.shape[0]
    return np.column_stack([x, y]), pixels[rows, columns]


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_regions_points_and_neighbors(weights, metric):
    two, query = X.iloc[:, :2], [0.3, -0.2]
    figure = plot(KNNClassifier(5, weights, metric).fit(two, KINDS), query)
    theirs = KNeighborsClassifier(5, weights=weights, metric=metric).fit(two.to_numpy(), KINDS)
    centers, colors = cells(figure)
    assert (theirs.classes_[colors // 3] == theirs.predict(centers)).all()
    named = {trace.name: trace for trace in figure.data if trace.name}
    assert [*named] == ["down", "up", f"Query: {theirs.predict([query])[0]}"]
    assert np.array_equal(named["up"].x, two["a"][KINDS == "up"])
    boundary, *lines = [each for each in figure.data if each.mode == "lines" and not each.fill]
    assert len(boundary.x) > 30
    ends = sorted(x for trace in lines for x in trace.x[1::3])
    assert ends == sorted(two["a"][theirs.kneighbors([query])[1][0]])
    assert sum(trace.fill == "toself" for trace in figure.data if trace.mode == "lines") == 1
    titles = figure.layout.xaxis.title.text, figure.layout.yaxis.title.text
    assert titles == ("a", "&lt;b&gt;b&lt;/b&gt;")


@pytest.mark.parametrize("query", [None, [0.5, 0.1, -1, 2]])
def test_a_slice_passes_through_the_query_or_the_medians(query):
    figure = plot(KNNClassifier(3).fit(X, KINDS), query, features=["d", 0])
    centers, colors = cells(figure)
    rows = np.tile(X.median() if query is None else query, (len(centers), 1))
    rows[:, [3, 0]] = centers
    theirs = KNeighborsClassifier(3).fit(X.to_numpy(), KINDS)
    assert (theirs.classes_[colors // 3] == theirs.predict(rows)).all()
    assert "2 other features" in figure.layout.title.subtitle.text


def test_regression_as_a_curve_and_as_a_surface():
    curve = plot(KNNRegressor(4).fit(X[["a"]], SIZES))
    x, y = (np.array(values[:-1]) for values in (curve.data[0].x, curve.data[0].y))
    theirs = KNeighborsRegressor(4).fit(X[["a"]].to_numpy(), SIZES)
    assert y == pytest.approx(theirs.predict(x[:, None]))
    assert curve.layout.yaxis.title.text == "size"
    two = X[["a", "c"]].to_numpy()
    centers, colors = cells(plot(KNNRegressor(4).fit(two, SIZES), [0, 0]))
    expected = KNeighborsRegressor(4).fit(two, SIZES).predict(centers)
    assert colors == pytest.approx(63 * (expected - SIZES.min()) / np.ptp(SIZES), abs=0.501)


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        (PCAClassifier(scale="standard"), 13),
        (PCAClassifier(components=1), 2),
        (KNNClassifier(), 1),
        (KNNClassifier(metric=lambda a, b: np.abs(a - b).sum()), 2),
    ],
)
def test_the_title_gives_any_models_answer(model, columns):
    wine, kinds = load_wine(return_X_y=True)
    rows = wine[::4, :columns]
    figure = plot(model.fit(rows, kinds[::4]), rows[30] + 0.01)
    assert f"Class {model.predict([rows[30] + 0.01])[0]}" in figure.layout.title.text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plot(KNNClassifier()), "call fit"),
        (lambda: plot(make_pipeline(KNNClassifier())), "scale='standard'"),
        (lambda: plot(KNNClassifier().fit(X, KINDS), [1, 2]), "4 numbers"),
        (lambda: plot(KNNClassifier().fit(X, KINDS), features=["a", "z"]), "two of the model's"),
        (lambda: plot(KNNClassifier().fit(X, np.arange(90))), "use KNNRegressor"),
    ],
)
def test_misuse_gets_a_sentence(call, words):
    with pytest.raises(ValueError, match=words):
        call()
