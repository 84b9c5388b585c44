"""A fitted model and an explanation read well in a terminal and in a notebook."""

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from knn_core import KNNClassifier, KNNRegressor
from knn_core.pca_models import PCAClassifier

X = pd.DataFrame([[2, 0], [500, 0], [3, 0], [4, 0]], columns=["width", "height"])
y = pd.Series(["blue", "blue", "red", "red"], name="color")


def lines(shown):
    return [" ".join(line.split()) for line in str(shown).splitlines()]


def test_a_weighted_vote_is_worked_out():
    working = KNNClassifier(weights="distance").fit(X, y).explain([0, 0])
    assert repr(working) == str(working)
    assert {
        "Prediction: red",
        "It has the most weight: 0.5833 of 1.083.",
        "Query: width = 0, height = 0.",
        "rank row color distance weight width height",
        "2 2 red 3 0.3333 3 0",
        "red 2 0.5833 54%",
        "blue 1 0.5 46%",
    } <= set(lines(working))


@pytest.mark.parametrize(
    ("model", "point", "words"),
    [
        (KNNClassifier(), [0, 0], "It has 2 of 3 votes."),
        (KNNClassifier(4), [9, 0], "tied between blue, red. Of these, red has the nearest"),
        (KNNClassifier(4, ties="lowest"), [9, 0], "blue is first in sorted order"),
        (KNNClassifier(1), [2.5, 0], "Row 2 is as near as the last neighbor"),
        (KNNClassifier(weights="distance"), [2, 0], "distance 0 get all the weight"),
        (KNNClassifier(balanced=True), [0, 0], "divided by the number of training rows"),
        (PCAClassifier(scale="minmax", p=1), [0, 0], "Manhattan, after min-max scaling, along 2"),
    ],
)
def test_the_reason_is_given(model, point, words):
    working = model.fit(X, y).explain(point)
    assert words in str(working) and words in working._repr_html_()


def test_a_regressor_shows_its_targets():
    model = KNNRegressor(2).fit(X, pd.Series([1000.3, 99, 20, 30], name="price"))
    assert {"Prediction: 510.15", "1 0 1000.3 2 1 2 0"} <= set(lines(model.explain([0, 0])))
    assert "price 20 287.3 1000" in lines(model)


def test_large_models_stay_short():
    rows = np.random.RandomState(0).normal(size=(2000, 300))
    model = KNNClassifier(1500).fit(rows, [f"{n % 500} {'long ' * 99}" for n in range(2000)])
    for shown in (model, model.explain(rows[0])):
        assert len(str(shown)) < 3000 and len(shown._repr_html_()) < 20_000
    assert any(line.startswith("1500 ") for line in lines(model.explain(rows[0])))


def test_names_stay_text():
    name = "<i>\x1b\n"
    model = KNNClassifier().fit(X.add_prefix(name), (name + y).rename(name))
    for shown in (model, model.explain([0, 0])):
        assert "<i>" not in shown._repr_html_() and "&lt;i&gt;" in shown._repr_html_()
        assert "\x1b" not in str(shown) and "<i>\\x1b\\nred" in str(shown)


def test_a_model_is_a_table_alone_and_one_line_inside_something_else():
    from IPython.lib.pretty import pretty

    model, line = KNNClassifier(1).fit(X, y), "KNNClassifier(n_neighbors=1)"
    assert {"Fitted on 4 rows of 2 features: width, height.", "red 2 50%"} <= set(lines(model))
    assert pretty(model) == str(model)
    assert repr(model) == f"{model}" == str(KNNClassifier(1)) == line
    assert pretty([model]) == f"[{line}]"
    assert repr(make_pipeline(model)) == f"Pipeline(steps=[('knnclassifier', {line})])"
