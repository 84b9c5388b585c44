"""`show` outside a browser: what goes to the page, what comes back, and who may ask."""

import gc
import json
import re
import urllib.error
import urllib.request
import weakref

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_wine
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import KNNClassifier, KNNRegressor
from knn_core.pca_models import PCAClassifier
from knn_playground import show
from knn_playground.notebook import hosting
from knn_playground.runtime import cache, uploads
from tests.support.calls import attached

RANDOM = np.random.default_rng(5)
WINE = load_wine(as_frame=True)


def fetch(address, body=None):
    data = body and json.dumps(body).encode()
    try:
        with urllib.request.urlopen(address, data, timeout=20) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


@pytest.fixture
def shown(capsys):
    def run(*arguments, **named):
        view = show(*arguments, **named)
        return view, re.search(r"http://\S+", capsys.readouterr().out)[0]

    return run


def first_scene(address):
    return json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', fetch(address)[1])[1])["scene"]


def test_a_frame_comes_back_exactly_with_its_index_and_labels():
    frame = pd.DataFrame(RANDOM.normal(size=(40, 3)) * [1, 1e-9, 1e9], columns=["a,b", "é", "c"])
    frame = frame.assign(kind=RANDOM.choice([10, 2, 33], 40)).set_axis([f"r{i}" for i in range(40)])
    frame.iloc[7, 1] = np.nan
    frame.iloc[-1, :3] = frame.iloc[:-1, :3].sum()  # which the reader would take for a total
    pd.testing.assert_frame_equal(show(frame, target="kind").data, frame.dropna(), check_exact=True)


@pytest.mark.parametrize(
    "labels",
    [["NA", "EU", "None"], ["01", "02", "1.5"], ["yes", "Yes", "no"], [True, False], [0.5, 1.0]],
)
def test_labels_stay_apart_and_keep_their_type(labels):
    y = np.resize(labels, 30)
    view = show(RANDOM.normal(size=(30, 3)), y)
    assert view.data.iloc[:, -1].tolist() == y.tolist()


@pytest.mark.parametrize(
    "arguments",
    [
        (WINE.frame, "target"),
        (WINE.data, WINE.target),
        (WINE.data.to_numpy(), WINE.target.tolist()),
        (pl.DataFrame(WINE.frame.to_dict("list")), "target"),
    ],
)
def test_every_way_to_give_data_makes_the_same_model(arguments):
    queries = WINE.data.to_numpy() * RANDOM.uniform(0.8, 1.2, WINE.data.shape)
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    theirs.fit(WINE.data.to_numpy(), WINE.target)
    ours = show(*arguments).model
    assert ours.predict_proba(queries) == pytest.approx(theirs.predict_proba(queries))


@pytest.mark.parametrize(
    "model",
    [
        KNNClassifier(4, "distance", p=1, ties="lowest", balanced=True),
        KNNClassifier(2, p=3.5, scale="minmax"),
        KNNRegressor(7, metric="cosine"),
        PCAClassifier(scale="standard", components=3),
    ],
)
def test_a_model_comes_back_with_the_same_answers(model):
    queries = WINE.data * RANDOM.uniform(0.8, 1.2, WINE.data.shape)
    model.fit(WINE.data, WINE.target)
    assert show(model).model.predict(queries).tolist() == model.predict(queries).tolist()


def test_text_columns_are_named_when_left_out_and_encoded_when_chosen(capsys):
    frame = WINE.frame.assign(cellar=RANDOM.choice(["north", "south"], 178))
    assert "cellar" not in show(frame, "target").data
    assert "Not used: cellar." in capsys.readouterr().out
    view = show(frame, "target", features=["hue", "cellar"])
    new = pd.get_dummies(frame[:1], prefix_sep="=")
    new = new.reindex(columns=view.model.feature_names_in_, fill_value=0)
    assert view.model.kneighbors(new, 1)[0] == 0
    assert view.model.p == 2


def test_each_view_keeps_its_own_edits_through_a_reload(shown):
    frame = pd.DataFrame({"u": [0.5, 1, 5, 6.5], "v": [1.5, 0, 5, 6], "kind": [7, 7, 9, 9]})
    (view, address), (other, _) = shown(frame, "kind"), shown(frame, "kind")
    scene = first_scene(address)
    for name, value in {"x": 3.25, "y": 2, "label": 1}.items():
        scene["points"][name].append(value)
    scene["model"] |= {"k": 2, "weighted": True}
    assert fetch(f"{address}api/view", {"scene": scene})[0] == 200
    assert view.data.iloc[-1].tolist() == [3.25, 2, 9]
    assert (view.model.n_neighbors, view.model.weights) == (2, "distance")
    assert len(other.data) == 4
    lesson = first_scene(f"{address}lessons/the-vote")
    assert fetch(f"{address}api/view", {"scene": lesson})[0] == 200
    assert first_scene(address) == scene


def test_a_file_opened_in_the_view_comes_back(shown):
    view, address = shown()
    file, files = attached(b"a,b,c,kind\n1,2,3,x\n4,6,5,y\n2,9,9,y\n")
    request = {"scene": {"data": {"kind": "table", "file": file}}, "files": files, "visitor": "me"}
    assert fetch(f"{address}api/view", request)[0] == 200
    cache.entries.clear()
    uploads.kept_files.clear()
    assert view.data["kind"].tolist() == ["x", "y", "y"]


def test_nothing_is_served_without_a_views_word(shown):
    _, address = shown(WINE.frame, "target")
    root, word = address.rstrip("/").rsplit("/", 1)
    assert root.startswith("http://127.0.0.1:") and len(word) >= 32
    request = {"scene": first_scene(address), "kind": "data", "done": 0}
    assert "14.23" in fetch(f"{address}api/download", request)[1]
    for start in (root, f"{root}/{word[:-1]}", f"{root}/"):
        assert (
            fetch(f"{start}/") == fetch(f"{start}/api/download", request) == (404, hosting.CLOSED)
        )


def test_a_table_outlasts_the_cache_and_goes_with_its_view():
    view = show(RANDOM.normal(size=(50, 3)), np.arange(50) % 2)
    cache.entries.clear()
    uploads.kept_files.clear()
    assert len(view.data) == 50
    upload = weakref.ref(view._page.files[0])
    del view
    hosting._by_cell.clear()
    cache.entries.clear()
    uploads.kept_files.clear()
    gc.collect()
    assert upload() is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((WINE.frame, "kind"), "no column 'kind'"),
        ((WINE.data, [1, 2]), "one value for each of 178 rows"),
        ((WINE.data[:4], ["1", "01", "2", "2"]), "rename one"),
        ((WINE.frame[:0], "target"), "is empty"),
        ((pl.DataFrame({"a": [1]}).lazy(),), "collect"),
        (("wine.csv",), "needs a DataFrame"),
        ((KNNClassifier(),), "call fit"),
        ((KNeighborsClassifier(),), "from knn_core"),
        ((np.zeros((100_001, 2)),), "limit of 100,000 rows"),
        ((WINE.frame.iloc[:, [0, 0, -1]],), "a single, different name"),
    ],
)
def test_misuse_gets_a_sentence(arguments, words):
    with pytest.raises(ValueError, match=words):
        show(*arguments)


def test_gaps_are_filled_on_request(capsys):
    frame = pd.DataFrame({"a": [0, 1, 2, 3, 4, 50, 2.5], "b": [1, 2, 3, 4, 5, 90, None]})
    frame["kind"] = [*"xyxyxyx"]
    assert len(show(frame, "kind").data) == 6
    assert "fill_gaps=True" in capsys.readouterr().out
    assert show(frame, "kind", fill_gaps=True).data.b.tolist() == [1, 2, 3, 4, 5, 90, 3]
