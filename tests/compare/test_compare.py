"""Other models and thresholds: the page, the terminal and the script agree with scikit-learn."""

import base64
import io
import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import cell_centers
from knn_core.evaluation import stratified_folds
from knn_playground.cli import main
from knn_playground.compare import comparable, scores
from knn_playground.evaluation import share_counts
from knn_playground.training.rivals import TITLES
from tests.support.calls import FRAME, compared_scores, finished_panel, is_refusal
from tests.support.evaluations import printed
from tests.support.needs import public_file
from tests.support.table_calls import download, downloaded_table, table_scene, view

RANDOM = np.random.RandomState(1)
CODES = RANDOM.randint(3, size=150)
X = RANDOM.randn(150, 3) * (1 + CODES[:, None] / 2) + CODES[:, None] / 2
NAMES = np.array(["ant", "bee", "cat"])
TABLE = pd.DataFrame(X, columns=list("uvw")).assign(**{"class": NAMES[CODES]})
FOLDS = PredefinedSplit(stratified_folds(CODES, 10, 0))
THEIRS = {
    "knn": make_pipeline(StandardScaler(), KNeighborsClassifier(5, weights="distance")),
    "logistic": LogisticRegression(C=1e15, solver="newton-cg", tol=1e-10),
    "qda": QuadraticDiscriminantAnalysis(),
}


def at_threshold(shares, threshold):
    if threshold is None:
        return shares.argmax(axis=1)
    return np.where(shares[:, 1] >= threshold, 1, (shares * [1, 0, 1]).argmax(axis=1))


def held_out_shares(name):
    return cross_val_predict(THEIRS[name], X, CODES, cv=FOLDS, method="predict_proba")


def scene_of(client, threshold=None, **fields):
    model = {"weighted": True, "positive": "bee", "threshold": threshold}
    return table_scene(client, TABLE, {"features": list("uvw")}, model, **fields)


def evaluate(capsys, path, *options):
    main(["evaluate", str(path), "--json", *map(str, options)])
    return json.loads(capsys.readouterr().out)


@pytest.fixture
def path(tmp_path):
    TABLE.to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


def test_smarket_gives_the_published_scores(capsys):
    options = "--features", "Lag1,Lag2", "--test-where", "Year=2005", "--compare"
    compared = evaluate(capsys, public_file("Smarket.csv"), *options)["compared"]
    assert (compared["logistic"], compared["qda"]) == (141, 151)


@pytest.mark.parametrize("threshold", [None, 0.25])
def test_the_terminal_the_page_and_the_script_agree(client, capsys, path, monkeypatch, threshold):
    options = ["--threshold", threshold] * bool(threshold)
    facts = evaluate(capsys, path, "--compare", "--weighted", "--positive", "Bee", *options)
    for name in THEIRS:
        right = at_threshold(held_out_shares(name), threshold) == CODES
        assert facts["compared"][name] == right.sum()
    assert facts["auc"] == pytest.approx(roc_auc_score(CODES == 1, held_out_shares("knn")[:, 1]))

    monkeypatch.setattr(scores, "SECONDS", 0)
    scene = scene_of(client, threshold, evaluation={"view": "compare"})
    shown, requests = compared_scores(client, scene)
    assert {name: int(text.split()[0]) for name, text in shown.items()} == facts["compared"]
    assert requests > 4

    output = printed(download(client, scene, "script"), capsys)
    assert f"Correct: {facts['correct']} of 150" in output
    assert f"Area under ROC for bee: {facts['auc']:.4f}" in output
    for name in ("logistic", "qda"):
        assert f"{TITLES[name]}: {facts['compared'][name]} of 150" in output


def test_regression_is_compared_with_a_line_and_a_tree(capsys, path, tmp_path):
    options = "--target", "w", "--features", "u,v", "--cv", "loo", "--compare"
    facts = evaluate(capsys, path, *options, "--script", tmp_path / "script.py")
    assert [*facts["compared"]] == ["knn", "line", "tree"]
    assert facts["compared"]["knn"] == facts["rmse"]
    output = printed((tmp_path / "script.py").read_text(), capsys)
    assert f"Straight line: RMSE {facts['compared']['line']:.6g}" in output


def test_a_lone_row_of_a_class_stops_no_model(capsys, tmp_path):
    TABLE.assign(**{"class": ["rare", *TABLE["class"][1:]]}).to_csv(tmp_path / "t.csv", index=False)
    options = "--compare", "--positive", "rare", "--threshold", 0.2
    facts = evaluate(capsys, tmp_path / "t.csv", *options, "--script", tmp_path / "script.py")
    assert min(facts["compared"].values()) > 50
    output = printed((tmp_path / "script.py").read_text(), capsys)
    assert f"Correct: {facts['correct']} of" in output and "QDA: scikit-learn cannot" in output


@pytest.mark.parametrize("threshold", [None, 0.25])
def test_each_map_shows_its_models_answers_on_the_slice(client, threshold):
    request = {"scene": scene_of(client, threshold), "frame": FRAME | {"width": 30, "height": 20}}
    maps = {
        each["name"]: each for each in client.post("/api/compared-maps", json=request).json["maps"]
    }
    assert [*maps] == ["knn", "logistic", "qda", "tree"]
    for name, model in THEIRS.items():
        pixels = np.array(Image.open(io.BytesIO(base64.b64decode(maps[name]["image"]))))[::-1]
        u, v = np.meshgrid(*map(cell_centers, (FRAME["x"], FRAME["y"]), pixels.shape[::-1]))
        cells = np.c_[u.ravel(), v.ravel(), np.full(u.size, np.median(X[:, 2]))]
        expected = at_threshold(model.fit(X, CODES).predict_proba(cells), threshold)
        assert (pixels.ravel() // 3).tolist() == expected.tolist()  # three shades to a class


def test_the_stage_says_when_a_threshold_is_in_force(client):
    assert (
        "bee wins with at least 7% of the vote" in view(client, scene_of(client, 0.07))["notes"][0]
    )
    assert view(client, scene_of(client))["notes"] == []


def test_the_thresholds_note_fits_above_the_stage(client):
    name = "Patients who came back to the hospital within thirty days"
    scene = {
        "data": {"kind": "drawn", "classes": [name, "Other"]},
        "points": {"x": [0, 1, 4], "y": [0, 1, 0], "label": [0, 0, 1]},
        "model": {"k": 3, "positive": name, "threshold": 0.3},
    }
    assert view(client, scene)["notes"][0].startswith("Patients who came back… wins")
    answered = view(client, scene | {"queries": [{"x": 1, "y": 0}], "selected": {"query": 0}})
    assert "needs 30%" in answered["verdict"] and answered["notes"] == []


def test_a_class_that_is_never_the_answer_has_no_precision(client):
    model = {"k": 100, "positive": "bee", "threshold": 1}
    scene = scene_of(client, evaluation={"view": "threshold"}) | {"model": model}
    outputs = finished_panel(client, "evaluation", {"scene": scene})
    assert outputs["precision-chart"]["figure"]["data"][2]["y"] == [None]
    assert "its precision is not defined" in str(outputs["threshold-words"])


def test_the_dots_the_downloads_and_the_stage_follow_the_threshold(client, path, capsys):
    queries = [{"values": row} for row in (X[:20] + 0.3).tolist()]
    fields = {"evaluation": {"view": "threshold"}, "queries": queries, "selected": {"query": 0}}
    scene = scene_of(client, 0.25, **fields)
    predicted = at_threshold(held_out_shares("knn"), 0.25)
    assert downloaded_table(client, scene, "predictions").predicted.tolist() == [*NAMES[predicted]]

    outputs, called = finished_panel(client, "evaluation", {"scene": scene}), predicted == 1
    recall = called[CODES == 1].mean()
    places = {"roc": (called[CODES != 1].mean(), recall)}
    places["precision"] = recall, (CODES[called] == 1).mean()
    for name, place in places.items():
        _, line, dot = outputs[f"{name}-chart"]["figure"]["data"]
        assert (*dot["x"], *dot["y"]) == pytest.approx(place)
        assert np.hypot(np.array(line["x"]) - place[0], np.array(line["y"]) - place[1]).min() < 1e-4

    shares = THEIRS["knn"].fit(X, CODES).predict_proba(X[:20] + 0.3)
    shown, expected = view(client, scene), at_threshold(shares, 0.25)
    assert [answer["label"] for answer in shown["answers"]] == expected.tolist()
    assert f"has {100 * shares[0, 1]:.3g}% of the vote, and needs 25%" in shown["verdict"]
    assert view(client, scene | {"regions": "share"})["map"]["image"]

    pd.DataFrame(X[:20] + 0.3, columns=list("uvw")).to_csv(new := path.with_name("new.csv"))
    main(["predict", str(path), str(new), "--weighted", "--positive", "bee", "--threshold", ".25"])
    assert pd.read_csv(io.StringIO(capsys.readouterr().out)).predicted.tolist() == [
        *NAMES[expected]
    ]


def test_many_different_shares_travel_in_few_counts():
    shares = RANDOM.rand(20_000)
    truth = RANDOM.rand(20_000) < shares
    counts = share_counts.shortened(share_counts.with_rows([], shares, truth))
    assert len(counts) <= share_counts.STEPS_IN_THE_PAGE + 1
    curves = share_counts.curves_from(counts)
    assert curves.auc == pytest.approx(roc_auc_score(truth, shares), abs=1e-5)
    assert curves.true_positives[curves.point_at(0.37)] == truth[shares >= 0.37].sum()


def test_nothing_is_sent_for_a_concealed_scene_or_too_large_a_table(client, monkeypatch):
    scene = scene_of(client, 0.25, evaluation={"view": "threshold"})
    hidden = {"scene": scene | {"concealed": True}, "frame": FRAME}
    assert "roc-chart" not in finished_panel(client, "evaluation", hidden)
    for route in ("maps", "scores"):
        assert is_refusal(client.post(f"/api/compared-{route}", json=hidden), 400)
    monkeypatch.setattr(comparable, "MOST_WORK", 1000)
    assert "--compare" in client.post("/api/compared-scores", json={"scene": scene}).json["error"]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--threshold", "0.3"], "add --positive"),
        (["--positive", "bee", "--threshold", "30"], "from 0 to 1"),
        (["--positive", "bee", "--threshold", "nan"], "from 0 to 1"),
        (["--positive", "dog"], 'choose from "ant", "bee", "cat"'),
        (["--positive", "1", "--target", "w"], "is a number"),
    ],
)
def test_bad_options_get_one_sentence(capsys, path, options, sentence):
    with pytest.raises(SystemExit):
        main(["evaluate", str(path), *options])
    assert sentence in capsys.readouterr().err


def test_the_rivals_keep_their_scores_when_k_is_too_large_for_a_fold(client):
    usual, _ = compared_scores(client, table_scene(client, TABLE, {"features": [*"uvw"]}))
    scene = table_scene(client, TABLE, {"features": [*"uvw"]}, {"k": 150})
    assert compared_scores(client, scene)[0] == usual | {"knn": "Needs k ≤ 135"}
