"""Tables through the page's routes, against scikit-learn."""

import base64
import hashlib
import io
import json
import math
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core.evaluation import stratified_folds
from knn_playground.cli import main
from knn_playground.evaluation import progress
from knn_playground.evaluation.split_data import split_data_of
from knn_playground.runtime.slices import TimeSlice
from knn_playground.state.scene import Scene
from knn_playground.training.training_set import training_set_of

FEATURES = ["a", "b", "c", "d"]
FRAME = {"x": [-3, 3], "y": [-30, 30], "width": 40, "height": 30}
SCALERS = {"none": "passthrough", "standard": StandardScaler(), "minmax": MinMaxScaler()}


def frame(rows=60, seed=0):
    random = np.random.RandomState(seed)
    X = (random.normal(size=(rows, 4)) + random.normal(size=(rows, 1))) * [1, 10, 3, 0.1]
    table = pd.DataFrame(X.round(6), columns=FEATURES)
    table["site"] = random.choice(["east", "west", "west"], rows)
    table["size"] = (X[:, 0] + random.normal(size=rows)).round(6)
    table["class"] = np.where(table["size"] > 0, "big", "small")
    return table


def upload(client, table):
    content = table if isinstance(table, bytes) else table.to_csv(index=False).encode()
    return {"hash": client.post("/api/file", data=content).json["hash"], "name": "mine.csv"}


def scene(client, table, data=(), model=(), **fields):
    chosen = {"target": "class", "features": FEATURES, **dict(data)}
    return {
        "data": {"kind": "table", "file": upload(client, table), **chosen},
        "model": {"scale": "standard", **dict(model)},
        **fields,
    }


def view(client, scene):
    reply = client.post("/api/view", json={"scene": scene, "frame": FRAME})
    assert reply.status_code == 200, reply.json
    return reply.json


def download(client, scene, kind):
    lines, reply = {}, {"done": 0, "rows": 1}
    while reply["done"] < reply["rows"]:
        request = {"scene": scene, "kind": kind, "done": reply["done"]}
        reply = client.post("/api/download", json=request).json
        lines |= reply["lines"]
    return "".join(lines[number] for number in sorted(lines, key=int))


def saved(client, scene, kind):
    return pd.read_csv(io.StringIO(download(client, scene, kind)))


def neighbors_shown(shown):
    return [int(row["cells"][0]) for row in shown["evidence"]["rows"] if "leftOut" not in row]


def nearest(training, point):
    scaler = StandardScaler().fit(training)
    search = NearestNeighbors(n_neighbors=5).fit(scaler.transform(training))
    return (training.index[search.kneighbors(scaler.transform(point))[1][0]] + 1).tolist()


def test_a_click_on_a_slice_holds_the_other_features_at_their_medians(client):
    table, query = frame(), {"x": 1.5, "y": -4}
    data = {"x": 2, "y": 1, "features": [*FEATURES, "site"]}
    asked = scene(client, table, data, queries=[query], selected={"query": 0})
    shown = view(client, asked)
    assert shown["data"]["caption"].startswith("A slice of 6 features")
    assert shown["data"]["points"]["x"] == pytest.approx(table["c"])
    X = pd.get_dummies(table[data["features"]], dtype=float)
    point = X.median().to_frame().T.assign(c=1.5, b=-4)
    assert neighbors_shown(shown) == nearest(X, point)
    assert saved(client, asked, "clicks").iloc[0, :6].tolist() == pytest.approx(point.iloc[0])


def test_a_projection_is_that_of_the_standardized_features(client):
    table = frame()
    shown = view(client, scene(client, table, {"show": "components"}))["data"]
    pca = PCA(2)
    expected = pca.fit_transform(StandardScaler().fit_transform(table[FEATURES]))
    assert np.column_stack([shown["points"]["x"], shown["points"]["y"]]) == pytest.approx(expected)
    assert f"keeps {pca.explained_variance_ratio_.sum():.0%}" in shown["caption"]


def test_a_row_shows_its_true_neighbors_and_each_features_share(client):
    table = frame()
    shown = view(client, scene(client, table, selected={"row": 7}))
    X = table[FEATURES]
    rows = nearest(X.drop(7), X.loc[[7]])
    assert neighbors_shown(shown) == rows
    squares = ((X.loc[np.array(rows) - 1] - X.loc[7]) / X.drop(7).std(ddof=0)) ** 2
    expected = squares.div(squares.sum(axis=1), axis=0).mean().sort_values(ascending=False)
    shares = shown["evidence"]["shares"]
    assert shares["names"] == expected.index.tolist()
    assert shares["overall"]["widths"] == [f"{share:.0%}" for share in expected]


def test_a_tested_row_is_traced_to_the_rows_that_trained_its_fold(client):
    table = frame()
    folds, X = stratified_folds(table["class"].to_numpy(), 2, 0), table[FEATURES]
    asked = scene(client, table, evaluation={"split": {"folds": 2}}, selected={"tested": 8})
    assert neighbors_shown(view(client, asked)) == nearest(X[folds != folds[7]], X.loc[[7]])


def test_the_column_that_splits_is_no_feature_of_the_test(client):
    table, split = frame(), {"kind": "where", "column": "site", "value": "east"}
    east = table["site"] == "east"
    row, X = int(east.idxmax()), table[FEATURES]
    data = {"features": ["site", *FEATURES]}
    asked = scene(client, table, data, evaluation={"split": split}, selected={"tested": row + 1})
    shown = view(client, asked)
    assert neighbors_shown(shown) == nearest(X[~east], X.loc[[row]])
    assert sorted(shown["evidence"]["shares"]["names"]) == FEATURES
    assert (
        view(client, asked | {"selected": {"tested": int(east.idxmin()) + 1}})["evidence"] is None
    )


def test_a_second_file_is_tested_and_traced(client):
    table, second = frame(), frame(20, seed=1)
    setup = {"split": {"kind": "file"}, "file": upload(client, second[second.columns[::-1]])}
    asked = scene(client, table, evaluation=setup, selected={"tested": 3})
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    expected = model.fit(table[FEATURES], table["class"]).predict(second[FEATURES])
    assert saved(client, asked, "predictions")["predicted"].tolist() == expected.tolist()
    shown = view(client, asked)
    assert neighbors_shown(shown) == nearest(table[FEATURES], second[FEATURES].loc[[2]])
    assert shown["evidence"]["at"] == {"x": second["a"][2], "y": second["b"][2]}


@pytest.mark.parametrize(
    ("scale", "target", "kind"), list(product(SCALERS, ["class", "size"], ["folds", "loo"]))
)
def test_components_are_fitted_on_training_rows_only(client, capsys, tmp_path, scale, target, kind):
    table, typed = frame(30), [0.3, -2, 1, 0.05]
    fields = {"evaluation": {"split": {"kind": kind}}, "queries": [{"values": typed}]}
    settings = {"scale": scale, "components": 2, "k": 3, "weighted": True}
    asked = scene(client, table, {"target": target}, settings, **fields, selected={"query": 0})
    estimator = KNeighborsClassifier if target == "class" else KNeighborsRegressor
    model = make_pipeline(SCALERS[scale], PCA(2), estimator(3, weights="distance"))
    X, y = table[FEATURES].to_numpy(), table[target].to_numpy()
    parsed = Scene.model_validate(asked)
    folds = split_data_of(parsed, training_set_of(parsed)).plan.folds
    cv = LeaveOneOut() if kind == "loo" else PredefinedSplit(folds)
    expected = cross_val_predict(model, X, y, cv=cv)
    found = saved(client, asked, "predictions").sort_values("row")["predicted"]
    assert found.tolist() == pytest.approx(expected.tolist())

    table.to_csv(tmp_path / "mine.csv", index=False)
    options = f"--target {target} --features a,b,c,d -k 3 --weighted --scale {scale} --components 2"
    out = ["--cv", "loo" if kind == "loo" else "10", "--predictions", str(tmp_path / "out.csv")]
    main(["evaluate", str(tmp_path / "mine.csv"), *options.split(), *out])
    assert "2 principal components" in capsys.readouterr().out
    written = pd.read_csv(tmp_path / "out.csv").sort_values("row")["predicted"]
    assert written.tolist() == found.tolist()

    exec(download(client, asked, "script"), {"__name__": "__main__"})
    answer, shown = model.fit(X, y).predict([typed])[0], view(client, asked)
    if target == "class":
        assert f"Correct: {(expected == y).sum()} of 30" in capsys.readouterr().out
        assert shown["data"]["classes"][int(shown["answers"][0]["label"])]["name"] == answer
    else:
        assert f"RMSE: {np.sqrt(np.mean((expected - y) ** 2)):.6g}" in capsys.readouterr().out
        assert shown["answers"][0]["label"] == pytest.approx(answer)


@pytest.mark.parametrize(
    ("features", "target", "components"),
    list(product([["a"], ["a", "b"], ["site"], FEATURES], ["class", "size"], [0, 1, 9])),
)
def test_every_shape_of_table_is_drawn_and_explained(client, features, target, components):
    data, model = {"features": features, "target": target}, {"components": components}
    for selected in ({"query": 0}, {"row": 3}, {"tested": 4}):
        fields = {"queries": [{"x": 0.2, "y": 0.1}], "selected": selected}
        shown = view(client, scene(client, frame(), data, model, **fields))
        assert shown["map"] and len(neighbors_shown(shown)) == 5
    assert shown["data"]["caption"].startswith("The whole model") == (features != FEATURES)


def test_classes_named_after_colors_keep_those_colors(client):
    table = frame().assign(**{"class": ["red", "blue"] * 30})
    shown = view(client, scene(client, table, model={"k": 1}, selected={"tested": 1}))
    assert [look["name"] for look in shown["data"]["classes"][:2]] == ["red", "blue"]
    assert shown["data"]["points"]["label"][:2] == [0, 1]
    assert shown["verdict"].startswith("Row 1 is red")


def test_a_worker_asks_for_a_file_that_it_lacks(client):
    content = frame(seed=99).to_csv(index=False).encode()
    digest = hashlib.sha256(content).hexdigest()
    request = {"scene": {"data": {"kind": "table", "file": {"hash": digest, "name": "gone.csv"}}}}
    assert client.post("/api/view", json=request).json["missing"] == digest
    files = {digest: base64.b64encode(content).decode()}
    assert client.post("/api/view", json=request | {"files": files}).json["training"] == 60


def test_the_preview_fills_in_defaults_and_explains_obstacles(client):
    def preview(file, **draft):
        request = {"scene": {}, "draft": {"file": file, **draft}}
        return client.post("/api/table", json=request).json

    file = upload(client, frame())
    assert preview(file)["changes"]["data"]["features"] == [*FEATURES, "size"]
    changed = preview(file, target="size", ticks={0: False, 4: True})["changes"]["data"]
    assert (changed["task"], changed["features"]) == ("regress", ["b", "c", "d", "site"])
    refused = preview(file, target="size", task="classify")
    assert refused["changes"] is None and "limit of 30 classes" in json.dumps(refused["nodes"])
    broken = preview(upload(client, b"a,b,c\n1,2,x\n3,4,y\n5,6\n7,8,x\n"))
    assert broken["changes"] is None and "ine 4" in json.dumps(broken["nodes"])


@pytest.mark.parametrize("unit", [1e200, 1e-310])
def test_numbers_beyond_the_stage_are_refused_by_name(client, unit):
    asked = scene(client, frame().assign(c=lambda table: table["c"] * unit))
    assert client.post("/api/view", json={"scene": asked}).json["error"].startswith('"c" has')


def test_data_in_many_pieces_reads_back_whole(client, thin_slices):
    table = frame()
    assert saved(client, scene(client, table), "data").equals(table[[*FEATURES, "class"]])


def test_slices_resume_and_a_new_k_keeps_the_curves(client, thin_slices):
    def finish(k, memo, seconds=0):
        asked = Scene.model_validate(scene(client, frame(), model={"k": k}))
        split_data, shares = split_data_of(asked, training_set_of(asked)), []
        assert progress.make_progress(split_data, asked, memo, None).score is None
        while not shares or shares[-1] < 1:
            found = progress.make_progress(split_data, asked, memo, TimeSlice(seconds))
            memo = json.loads(json.dumps(found.memo))
            shares.append(found.share)
        return found, memo, shares

    at_once, _, _ = finish(5, {"totals": "nonsense"}, math.inf)
    sliced, memo, first = finish(5, None)
    assert len(first) > 3 and first == sorted(set(first))
    assert sliced.curves.curves == at_once.curves.curves
    assert sliced.score.confusion.rows == at_once.score.confusion.rows
    moved, _, second = finish(9, memo)
    assert len(second) < len(first) / 2
    assert moved.score.error == at_once.curves.curves["validation"][9]
