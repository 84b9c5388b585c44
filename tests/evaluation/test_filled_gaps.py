"""Gaps filled inside each fold: the terminal, the script and the page against scikit-learn."""

import io
import json
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.impute import KNNImputer
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import nan_euclidean_distances
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from knn_playground.cli.arguments import evaluate_parser, predict_parser
from knn_playground.cli.evaluate import evaluate
from knn_playground.cli.predict import predict
from knn_playground.evaluation.plan import plan_split
from knn_playground.state.errors import InputError
from knn_playground.state.split import Split
from knn_playground.tables.dataset import Dataset
from knn_playground.tables.filling import fill
from tests.support.needs import public_file
from tests.support.table_calls import download, downloaded_table, table_scene, upload, view

FEATURES = ["a", "b", "c", "color"]
SPLITS = {
    "folds": ["--cv", "4"],
    "loo": ["--cv", "loo"],
    "groups": ["--cv", "3", "--group", "site"],
    "share": ["--test-share", "0.3"],
    "rows": ["--test-rows", "5-16"],
    "where": ["--test-where", "site=2"],
    "file": ["--test", "second.csv"],
}
SCALERS = {"none": FunctionTransformer, "standard": StandardScaler, "minmax": MinMaxScaler}


def holed(count=24, seed=0):
    """One gap in about half of the rows, so that any two rows share a number."""
    dice = np.random.default_rng(seed)
    frame = pd.DataFrame(dice.normal(size=(count, 3)) * [1, 40, 0.1], columns=FEATURES[:3])
    frame["color"] = dice.choice(["red", "green", "blue"], count)
    frame["site"], frame["y"] = np.arange(count) % 4, frame.a + frame.b / 40
    frame["class"] = np.where(frame.y > 0, "up", "down")
    frame[FEATURES] = frame[FEATURES].mask(dice.integers(8, size=(count, 1)) == np.arange(4))
    return frame


def encoded(frame):
    hot = pd.get_dummies(frame.color, dtype=float)[["blue", "green", "red"]]
    return np.hstack([frame[FEATURES[:3]], hot.mask(frame.color.isna(), axis=0)])


def pipeline(*steps):
    units = StandardScaler()
    back = FunctionTransformer(units.inverse_transform)
    return make_pipeline(units, KNNImputer(), back, *steps)


def command(*words):
    return evaluate(evaluate_parser().parse_args([*words, "--fill-gaps"]))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    holed().to_csv("first.csv", index=False)
    holed(15, 1).to_csv("second.csv", index=False)
    return tmp_path


GRID = [(split, scale, i % 2 * 3) for i, (split, scale) in enumerate(product(SPLITS, SCALERS))]


@pytest.mark.parametrize(("split", "scale", "components"), GRID)
def test_each_prediction_is_that_of_a_pipeline(files, split, scale, components):
    options = ["--scale", scale, "--components", str(components), "--features", "a,b,c,color"]
    outputs = ["--predictions", "p.csv", "--script", "s.py", "--compare", "--json"]
    told = json.loads(command("first.csv", "--target", "y", *SPLITS[split], *options, *outputs))
    first, found = holed(), pd.read_csv("p.csv")
    X, y = encoded(first), first.y.to_numpy()
    assert (told["rows_skipped"], told["rows_filled"]) == (0, np.isnan(X).any(axis=1).sum())
    lines = (files / "s.py").read_text().split('DATA = """\\\n')[1].split('"""')[0]
    folds = np.loadtxt(lines.splitlines(), delimiter=",")[:, [0, -1]]
    folds = folds[:, 0] if split == "file" else folds[folds[:, 1].argsort(), 0]
    if split == "file":
        X, y = np.vstack([X, encoded(holed(15, 1))]), np.append(y, holed(15, 1).y)

    def predicted(*steps):
        answers = np.zeros(len(y))
        for fold in set(folds) - {-1}:
            model = pipeline(*steps).fit(X[folds != fold], y[folds != fold])
            answers[folds == fold] = model.predict(X[folds == fold])
        return answers[folds >= 0]

    steps = [SCALERS[scale](), *[PCA(components)] * bool(components), KNeighborsRegressor()]
    np.testing.assert_allclose(found.predicted, predicted(*steps), atol=1e-9)
    misses = predicted(LinearRegression()) - y[folds >= 0]
    assert told["compared"]["line"] == pytest.approx(np.sqrt(np.mean(misses**2)))


@pytest.mark.parametrize("split", ["folds", "share", "file"])
def test_the_script_prints_the_same_score_even_with_equal_donors(files, split, capsys):
    holed(60).round({"a": 0, "b": -2}).sort_values("class").to_csv("first.csv", index=False)
    options = ["--features", "a,b,c", "--positive", "up", "--threshold", "0.3", "--compare"]
    told = json.loads(command("first.csv", *SPLITS[split], *options, "--script", "s.py", "--json"))
    exec((files / "s.py").read_text(), {"__name__": "__main__"})
    printed = capsys.readouterr().out
    assert f"Correct: {told['correct']} of" in printed
    assert f"Area under ROC for up: {told['auc']:.4f}" in printed
    assert f"QDA: {told['compared']['qda']} of" in printed


def test_a_public_table_keeps_its_rows_with_gaps(files, capsys):
    options = ["--target", "mpg", "--features", "horsepower,weight,acceleration"]
    printed = command(str(public_file("Auto.csv")), *options, "--script", "s.py")
    assert "397 used, 0 skipped" in printed
    assert "Filled 5 missing values" in printed
    exec((files / "s.py").read_text(), {"__name__": "__main__"})
    assert capsys.readouterr().out.splitlines()[0] + " over 397 rows" in printed


def test_new_rows_with_gaps_get_answers_in_the_terminal_and_the_page(files, client):
    first, new = holed(), holed(15, 1)[[*FEATURES, "site"]]
    new.loc[14, FEATURES] = np.nan
    new.to_csv("new.csv", index=False)
    words = ["first.csv", "new.csv", "--target", "y", "--features", "a,b,c,color"]
    assert "--fill-gaps" in predict(predict_parser().parse_args(words))[1]
    text = predict(predict_parser().parse_args([*words, "--fill-gaps"]))[0]
    found = pd.read_csv(io.StringIO(text))
    model = pipeline(StandardScaler(), KNeighborsRegressor()).fit(encoded(first), first.y)
    np.testing.assert_allclose(found.predicted[:14], model.predict(encoded(new))[:14])
    assert found.note[14].startswith("No answer")
    gaps = new[:14].isna()
    assert found.note[:14].dropna().tolist() == [
        f"Filled: {name}" for name in gaps[gaps.any(axis=1)].idxmax(axis=1)
    ]
    scene = scene_of(client, first, new_rows=upload(client, new))
    assert download(client, scene, "labelled") == text


def scene_of(client, frame, **fields):
    data = {"target": "y", "features": FEATURES, "fill_gaps": True}
    return table_scene(client, frame, data, **fields)


@pytest.mark.parametrize("kind", ["row", "tested", "new"])
def test_a_selected_row_shows_the_rows_that_filled_it(client, kind):
    first, new = holed(), holed(15, 1)
    asked = new if kind == "new" else first
    row = int(asked.b.isna().argmax())
    training = first.drop(row) if kind == "tested" else first
    scaler = StandardScaler().fit(encoded(training))
    donors = training[training.b.notna()]
    rows = (scaler.transform(X) for X in (encoded(asked)[[row]], encoded(donors)))
    nearest = donors.iloc[nan_euclidean_distances(*rows)[0].argsort()[:5]]
    selected, setup = {kind: row + (kind != "row")}, {"split": {"kind": "loo"}}
    scene = scene_of(
        client, first, selected=selected, evaluation=setup, new_rows=upload(client, new)
    )
    shown = view(client, scene)
    start, source = shown["evidence"]["filled"][0].split(", from rows ")
    assert float(
        start.removeprefix("Missing value in b: filled with ").replace("−", "-")
    ) == pytest.approx(nearest.b.mean(), 1e-4)
    assert source == "{}, {}, {}, {} and {}.".format(*nearest.index + 1)
    (marked,) = (mark for mark in shown["evidence"]["marks"] if mark.get("shape") == "diamond")
    assert marked["x"] == [shown["data"]["points"]["x"][i] for i in sorted(nearest.index)]
    if kind == "tested":
        neighbors = [each["row"] for each in shown["evidence"]["rows"][:5]]
        scored = downloaded_table(client, scene, "predictions").predicted[row]
        assert first.y[neighbors].mean() == pytest.approx(scored)


def test_the_page_splits_by_a_feature_as_the_terminal_does(files, client):
    split = {"kind": "where", "column": "color", "value": "red"}
    options = ["--features", "a,b,c,color", "--test-where", "color=red", "--predictions", "p.csv"]
    command("first.csv", "--target", "y", *options)
    scene = scene_of(client, holed(), evaluation={"split": split})
    pd.testing.assert_frame_equal(
        downloaded_table(client, scene, "predictions"), pd.read_csv("p.csv")
    )


def test_too_much_filling_is_refused():
    with pytest.raises(InputError, match="From 50,000 rows, at most 4,000 missing values"):
        fill(np.full((4001, 1), np.nan), np.zeros((50_000, 1)))
    rows, X = np.arange(20_000), np.zeros((20_000, 1))
    with pytest.raises(InputError, match="each of 20,000 folds"):
        plan_split(Dataset(X, rows, ("a",), "y", (), rows + 1, rows[:, None] == 0), Split("loo"))


def test_a_feature_without_any_value_is_refused(files):
    holed().assign(a=np.nan).to_csv("first.csv", index=False)
    with pytest.raises(InputError, match='"a" has only missing values'):
        command("first.csv", "--features", "a,b")
