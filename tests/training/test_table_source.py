"""A table on the stage, against scikit-learn."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from tests.support.sample_tables import FEATURES, mixed_table
from tests.support.table_calls import (
    downloaded_table,
    nearest_rows,
    neighbors_shown,
    table_scene,
    view,
)


def test_a_click_on_a_slice_holds_the_other_features_at_their_medians(client):
    table, query = mixed_table(), {"x": 1.5, "y": -4}
    data = {"x": 2, "y": 1, "features": [*FEATURES, "site"]}
    asked = table_scene(client, table, data, queries=[query], selected={"query": 0})
    shown = view(client, asked)
    assert shown["data"]["caption"].startswith("A slice of 6 features")
    assert shown["data"]["points"]["x"] == pytest.approx(table["c"])
    X = pd.get_dummies(table[data["features"]], dtype=float)
    point = X.median().to_frame().T.assign(c=1.5, b=-4)
    assert neighbors_shown(shown) == nearest_rows(X, point)
    assert downloaded_table(client, asked, "clicks").iloc[0, :6].tolist() == pytest.approx(
        point.iloc[0]
    )


def test_a_projection_is_that_of_the_standardized_features(client):
    table = mixed_table()
    shown = view(client, table_scene(client, table, {"show": "components"}))["data"]
    pca = PCA(2)
    expected = pca.fit_transform(StandardScaler().fit_transform(table[FEATURES]))
    assert np.column_stack([shown["points"]["x"], shown["points"]["y"]]) == pytest.approx(expected)
    assert f"keeps {pca.explained_variance_ratio_.sum():.0%}" in shown["caption"]


def test_a_row_shows_its_true_neighbors_and_each_features_share(client):
    table = mixed_table()
    shown = view(client, table_scene(client, table, selected={"row": 7}))
    X = table[FEATURES]
    rows = nearest_rows(X.drop(7), X.loc[[7]])
    assert neighbors_shown(shown) == rows
    squares = ((X.loc[np.array(rows) - 1] - X.loc[7]) / X.drop(7).std(ddof=0)) ** 2
    expected = squares.div(squares.sum(axis=1), axis=0).mean().sort_values(ascending=False)
    shares = shown["evidence"]["shares"]
    assert shares["names"] == expected.index.tolist()
    assert shares["overall"]["widths"] == [f"{share:.0%}" for share in expected]


@pytest.mark.parametrize(
    ("features", "target", "components"),
    list(product([["a"], ["a", "b"], ["site"], FEATURES], ["class", "size"], [0, 1, 9])),
)
def test_every_shape_of_table_is_drawn_and_explained(client, features, target, components):
    data, model = {"features": features, "target": target}, {"components": components}
    for selected in ({"query": 0}, {"row": 3}, {"tested": 4}):
        fields = {"queries": [{"x": 0.2, "y": 0.1}], "selected": selected}
        shown = view(client, table_scene(client, mixed_table(), data, model, **fields))
        assert shown["map"] and len(neighbors_shown(shown)) == 5
    assert shown["data"]["caption"].startswith("The whole model") == (features != FEATURES)


def test_classes_named_after_colors_keep_those_colors(client):
    table = mixed_table().assign(**{"class": ["red", "blue"] * 30})
    shown = view(client, table_scene(client, table, model={"k": 1}, selected={"tested": 1}))
    assert [look["name"] for look in shown["data"]["classes"][:2]] == ["red", "blue"]
    assert shown["data"]["points"]["label"][:2] == [0, 1]
    assert shown["verdict"].startswith("Row 1 is red")


@pytest.mark.parametrize("unit", [1e200, 1e-310])
def test_numbers_beyond_the_stage_are_refused_by_name(client, unit):
    asked = table_scene(client, mixed_table().assign(c=lambda table: table["c"] * unit))
    assert client.post("/api/view", json={"scene": asked}).json["error"].startswith('"c" has')
