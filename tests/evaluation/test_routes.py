"""Evaluation through the page's routes, against scikit-learn."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core.evaluation import stratified_folds
from knn_playground.cli import main
from knn_playground.evaluation import progress
from knn_playground.evaluation.split_data import split_data_of
from knn_playground.runtime import cache
from knn_playground.runtime.slices import TimeSlice
from knn_playground.state.scene import Scene
from knn_playground.training.training_set import training_set_of
from tests.support.calls import finished_panel
from tests.support.sample_tables import FEATURES, independent_rows, mixed_table
from tests.support.table_calls import (
    download,
    downloaded_table,
    nearest_rows,
    neighbors_shown,
    table_scene,
    upload,
    view,
)

SCALERS = {"none": "passthrough", "standard": StandardScaler(), "minmax": MinMaxScaler()}


def test_a_tested_row_is_traced_to_the_rows_that_trained_its_fold(client):
    table = mixed_table()
    folds, X = stratified_folds(table["class"].to_numpy(), 2, 0), table[FEATURES]
    asked = table_scene(client, table, evaluation={"split": {"folds": 2}}, selected={"tested": 8})
    assert neighbors_shown(view(client, asked)) == nearest_rows(X[folds != folds[7]], X.loc[[7]])


def test_the_column_that_splits_is_no_feature_of_the_test(client):
    table, split = mixed_table(), {"kind": "where", "column": "site", "value": "east"}
    east = table["site"] == "east"
    row, X = int(east.idxmax()), table[FEATURES]
    data = {"features": ["site", *FEATURES]}
    asked = table_scene(
        client, table, data, evaluation={"split": split}, selected={"tested": row + 1}
    )
    shown = view(client, asked)
    assert neighbors_shown(shown) == nearest_rows(X[~east], X.loc[[row]])
    assert sorted(shown["evidence"]["shares"]["names"]) == FEATURES
    assert (
        view(client, asked | {"selected": {"tested": int(east.idxmin()) + 1}})["evidence"] is None
    )


def test_a_second_file_is_tested_and_traced(client):
    table, second = mixed_table(), mixed_table(20, seed=1)
    setup = {"split": {"kind": "file"}, "file": upload(client, second[second.columns[::-1]])}
    asked = table_scene(client, table, evaluation=setup, selected={"tested": 3})
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    expected = model.fit(table[FEATURES], table["class"]).predict(second[FEATURES])
    assert downloaded_table(client, asked, "predictions")["predicted"].tolist() == expected.tolist()
    shown = view(client, asked)
    assert neighbors_shown(shown) == nearest_rows(table[FEATURES], second[FEATURES].loc[[2]])
    assert shown["evidence"]["at"] == {"x": second["a"][2], "y": second["b"][2]}


@pytest.mark.parametrize(
    ("scale", "target", "kind"),
    [
        ("none", "class", "folds"),
        ("none", "size", "loo"),
        ("standard", "class", "loo"),
        ("standard", "size", "folds"),
        ("minmax", "class", "loo"),
        ("minmax", "size", "folds"),
    ],
)
def test_components_are_fitted_on_training_rows_only(client, capsys, tmp_path, scale, target, kind):
    table, typed = mixed_table(30), [0.3, -2, 1, 0.05]
    fields = {"evaluation": {"split": {"kind": kind}}, "queries": [{"values": typed}]}
    settings = {"scale": scale, "components": 2, "k": 3, "weighted": True}
    asked = table_scene(
        client, table, {"target": target}, settings, **fields, selected={"query": 0}
    )
    estimator = KNeighborsClassifier if target == "class" else KNeighborsRegressor
    model = make_pipeline(SCALERS[scale], PCA(2), estimator(3, weights="distance"))
    X, y = table[FEATURES].to_numpy(), table[target].to_numpy()
    parsed = Scene.model_validate(asked)
    folds = split_data_of(parsed, training_set_of(parsed)).plan.folds
    cv = LeaveOneOut() if kind == "loo" else PredefinedSplit(folds)
    expected = cross_val_predict(model, X, y, cv=cv)
    found = downloaded_table(client, asked, "predictions").sort_values("row")["predicted"]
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


def test_slices_resume_and_a_new_k_keeps_the_curves(client, thin_slices):
    def finish(k, memo, seconds=0):
        cache.entries.clear()
        asked = Scene.model_validate(table_scene(client, mixed_table(), model={"k": k}))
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
    assert sliced.curves.confusion is None
    assert sliced.curves.curves == at_once.curves.curves
    assert sliced.score.confusion.rows == at_once.score.confusion.rows
    moved, _, second = finish(9, memo)
    assert len(second) <= len(first) / 2
    assert moved.score.error == at_once.curves.curves["validation"][9]


def progress_of(client, memo, time, **model):
    asked = Scene.model_validate(table_scene(client, mixed_table(), model=model))
    return progress.make_progress(split_data_of(asked, training_set_of(asked)), asked, memo, time)


def test_a_class_shares_totals_but_never_those_that_a_browser_sent(client, thin_slices):
    cache.entries.clear()
    begun = progress_of(client, None, TimeSlice(0), k=5)
    assert begun.score is None and begun.so_far[1] == 1
    for totals in begun.memo["totals"].values():
        totals["losses"]["validation"] = [30.0] * len(totals["losses"]["validation"])
    changed = progress_of(client, begun.memo, TimeSlice(math.inf), k=5)
    assert progress_of(client, None, None, k=5).score is None
    whole = progress_of(client, None, TimeSlice(math.inf), k=5)
    assert whole.score.error < 0.5 < changed.score.error
    assert progress_of(client, None, None, k=5).score.error == whole.score.error
    another_k = progress_of(client, None, None, k=9)
    assert another_k.score is None and another_k.curves.curves == whole.curves.curves


def test_a_long_training_curve_is_of_evenly_spaced_rows(client, monkeypatch):
    cache.entries.clear()
    monkeypatch.setattr(progress, "MOST_TRAINING_ROWS", 20)
    table = independent_rows(60)[["a", "b", "class"]]
    scene = {"data": {"kind": "table", "file": upload(client, table)}, "model": {"scale": "none"}}
    chart = finished_panel(client, "evaluation", {"scene": scene})["error-chart"]["figure"]
    cache.entries.clear()
    curve = next(line for line in chart["data"] if line.get("name") == "Training (20 rows)")
    X, y = table[["a", "b"]].to_numpy(), table["class"].to_numpy()
    one_in_three = KNeighborsClassifier(5).fit(X, y).score(X[::3], y[::3])
    assert curve["y"][4] == pytest.approx(1 - one_in_three)


def test_a_sample_of_residuals_says_so(client):
    file = upload(client, independent_rows(1000).drop(columns="class"))
    request = {"scene": {"data": {"kind": "table", "file": file}}}
    assert "of 1,000 rows: a sample" in json.dumps(finished_panel(client, "evaluation", request))
