"""What the stage is told for a scene, against scikit-learn and worked examples."""

import base64
import io
import itertools

import numpy as np
import pytest
from PIL import Image
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import METRICS
from knn_core.generators import GENERATORS, generate
from knn_playground.stage.worked_example import WORKED_EXAMPLE
from knn_playground.ui.wording import column, distinct, number

RED, BLUE, GOLD = 0, 1, 2
FRAME = {"x": [-3, 3], "y": [-2, 2], "width": 60, "height": 40}
SCALERS = {"none": None, "standard": StandardScaler(), "minmax": MinMaxScaler()}


@pytest.fixture
def view(client):
    def ask(scene, **request):
        response = client.post("/api/view", json={"scene": scene, "frame": FRAME, **request})
        assert response.status_code == 200, response.text
        return response.json

    return ask


def drawn(points, queries=((0, 0),), **model):
    x, y, label = np.reshape(points, (-1, 3)).T.tolist()
    return {
        "data": {"kind": "drawn"},
        "points": {"x": x, "y": y, "label": label},
        "queries": [{"x": x, "y": y} for x, y in queries],
        "selected": {"query": len(queries) - 1},
        "model": model,
    }


def labels(reply):
    return [answer["label"] for answer in reply["answers"]]


def picture(reply):
    return Image.open(io.BytesIO(base64.b64decode(reply["map"]["image"])))


@pytest.mark.parametrize(
    ("metric", "scale", "weighted"), list(itertools.product(METRICS, SCALERS, [False, True]))
)
def test_answers_and_regions_are_scikit_learns(view, metric, scale, weighted):
    random = np.random.RandomState(1)
    X, y = random.normal(0, [2, 0.7], (50, 2)), random.randint(3, size=50)
    Q = random.normal(size=(20, 2))
    settings = {"k": 6, "metric": metric, "scale": scale, "weighted": weighted, "ties": "lowest"}
    reply = view(drawn(np.column_stack([X, y]), Q.tolist(), **settings))

    look = {entry["name"]: entry["color"] for entry in reply["data"]["classes"]}
    names = np.array(list(look))
    voter = KNeighborsClassifier(
        6, weights="distance" if weighted else "uniform", metric=metric, p=3
    )
    peer = make_pipeline(SCALERS[scale], voter).fit(X, names[y])
    assert names[np.array(labels(reply), int)].tolist() == peer.predict(Q).tolist()
    across, down = np.meshgrid(np.linspace(-2.95, 2.95, 60), np.linspace(1.95, -1.95, 40))
    expected = [
        look[name] for name in peer.predict(np.column_stack([across.ravel(), down.ravel()]))
    ]
    painted = [
        "#" + bytes(rgba[:3]).hex()
        for rgba in np.array(picture(reply).convert("RGBA")).reshape(-1, 4)
    ]
    # Chebyshev distances tie over whole areas, where scikit-learn's order is its own.
    assert np.mean(np.array(painted) == expected) >= (0.99 if metric == "chebyshev" else 1)


@pytest.mark.parametrize("name", [name for name, g in GENERATORS.items() if g.regression])
def test_regression_is_scikit_learns(view, name):
    X, y = generate(name, 80)
    scene = {"data": {"kind": "generated", "name": name, "size": 80}, "model": {"weighted": True}}
    reply = view(scene | {"queries": [{"x": 0.31415, "y": 1.2345}], "selected": {"query": 0}})
    expected = (
        KNeighborsRegressor(5, weights="distance")
        .fit(X, y)
        .predict([[0.31415, 1.2345][: X.shape[1]]])
    )
    assert labels(reply) == pytest.approx(expected)
    assert reply["verdict"].startswith(f"{number(expected[0], 4)}, the weighted mean")
    assert ("marks" if X.shape[1] == 1 else "image") in reply["map"]


def test_the_worked_example(view):
    scene = WORKED_EXAMPLE.model_dump()
    plain = view(scene)
    assert plain["verdict"] == "2–2, so the closest neighbor decides: Blue."
    assert [row["cells"][1:3] for row in plain["evidence"]["rows"]] == [
        ["Blue", "2"],
        ["Red", "3"],
        ["Red", "4"],
        ["Blue", "500"],
    ]
    scene["model"]["weighted"] = True
    weighted = view(scene, frame=FRAME | {"width": 600, "height": 400})
    assert weighted["verdict"] == "Red, 0.583 to 0.502 by weight."
    written = [mark for mark in weighted["evidence"]["marks"] if mark["type"] == "label"]
    assert [mark["text"] for mark in written] == ["2", "3", "4", "500"]
    assert weighted["evidence"]["columns"] == [*plain["evidence"]["columns"], "Weight"]
    widths = [mark["width"] for mark in weighted["evidence"]["marks"][1:5]]
    assert widths == sorted(set(widths), reverse=True)


LINE = [(1, 0, GOLD), (2, 0, RED), (3, 0, BLUE), (4, 0, BLUE), (5, 0, RED), (6, 0, RED)]


@pytest.mark.parametrize(
    ("scene", "sentence", "note"),
    [
        (drawn([]), "There are no training points yet: add some under Tools.", None),
        (drawn(LINE, k=1), "Gold, like its nearest neighbor.", None),
        (
            drawn(LINE, k=4) | {"data": {"kind": "drawn", "classes": ["1", "2"]}},
            "Class 2 wins, 2 votes to 1 to 1.",
            None,
        ),
        (drawn(LINE, k=4), "Blue, 2 votes to 1 to 1.", None),
        (drawn(LINE, k=5), "2–2–1, so the closest neighbor among Blue and Red decides: Red.", None),
        (
            drawn(LINE, k=5, ties="lowest"),
            "2–2–1, so the first label in sorted order wins: Blue.",
            None,
        ),
        (
            drawn(LINE, k=10**9),
            "Red, 3 votes to 2 to 1.",
            "With only 6 points that can vote, k is 6.",
        ),
        (
            drawn(LINE[2:4], k=2),
            "Blue, 2 votes to 0.",
            "There is only one class, so it always wins.",
        ),
        (
            drawn(LINE, [(2, 0)], k=6, weighted=True),
            "Red: the whole vote goes to the neighbor at distance 0.",
            None,
        ),
        (
            drawn([(1, 1, BLUE), (1, 1, RED)], k=1),
            "Blue, like its nearest neighbor.",
            "Neighbors 1 and 2 are equally far: the earlier row is used.",
        ),
        (
            drawn(LINE, k=2) | {"selected": {"row": 2}},
            "Row 3 is Blue. Its neighbors predict: 1–1, so the closest neighbor decides: Red.",
            None,
        ),
    ],
)
def test_sentences(view, scene, sentence, note):
    reply = view(scene)
    assert (reply["verdict"], reply["notes"]) == (sentence, [note] if note else [])


@pytest.mark.parametrize(
    ("query", "model", "sentence", "note"),
    [
        (
            (5.2, 1.4),
            {"k": 5},
            "Versicolor, 3 votes to 2.",
            "Neighbors 5 and 6 are equally far: the earlier row is used.",
        ),
        (
            (5.2, 1.3),
            {"k": 2, "weighted": True},
            "3.81–3.81, so the closest neighbor decides: Versicolor.",
            None,
        ),
    ],
)
def test_ties_in_iris_are_those_found_by_hand(view, query, model, sentence, note):
    petals = {"kind": "built-in", "name": "iris", "x": 2, "y": 3}
    scene = drawn([], [query], scale="standard", **model) | {"data": petals}
    del scene["points"]
    reply = view(scene)
    assert (reply["verdict"], reply["notes"]) == (sentence, [note] if note else [])


def test_the_table_ends_with_the_first_point_left_out(view):
    assert view(drawn(LINE, k=2))["evidence"]["rows"][-1]["cells"] == ["3", "Blue (left out)", "3"]


def test_joined_points_vote_on_the_next_and_keep_their_class(view):
    scene = drawn([(0, 0, RED), (10, 0, BLUE)], [(4, 0), (6, 0), (7.5, 0)], k=1)
    assert labels(view(scene)) == [RED, BLUE, BLUE]
    joined = view(scene | {"join": True})
    assert (labels(joined), joined["training"]) == ([RED, RED, RED], 5)
    scene["queries"][0]["label"] = BLUE
    assert labels(view(scene | {"join": True})) == [BLUE, BLUE, BLUE]
    assert labels(view(scene)) == [RED, BLUE, BLUE]


def test_only_what_changed_is_sent_again(view):
    scene = drawn(LINE, k=3)
    first = view(scene)
    have = {"data": first["data"]["key"], "map": first["map"]["key"]}
    assert not {"data", "map"} & set(view(scene | {"queries": []}, have=have, moving=True))
    assert {"data", "map"} & set(view(drawn(LINE, k=4), have=have)) == {"map"}


def test_regions_are_at_screen_resolution_at_rest(view):
    frame = FRAME | {"width": 900, "height": 550, "density": 2}
    scene = {"data": {"kind": "generated", "name": "moons", "size": 5000}}
    assert picture(view(scene, frame=frame)).size == (1800, 1100)


def test_tied_regions_look_different(view):
    pair = [(-1, 0, RED), (1, 0, BLUE)]
    plain, tied = view(drawn(pair, k=1)), view(drawn(pair, k=2))
    assert (plain["map"]["ties"], tied["map"]["ties"]) == (False, True)
    assert [len(picture(reply).getcolors()) for reply in (plain, tied)] == [2, 4]


def test_a_concealed_scene_gives_nothing_away(view):
    reply = view(drawn(LINE) | {"concealed": True})
    assert (reply["answers"], reply["evidence"], reply["map"], reply["more"]) == (
        [None],
        None,
        None,
        False,
    )


def test_the_view_fits_points_near_a_billion(view):
    reply = view(drawn([(1e9, 0, RED), (1e9 + 0.3, 0.1, BLUE)], [(1e9 + 0.2, 0)], k=1))
    low, high = reply["fit"]["x"]
    assert 1e9 - 0.1 < low < 1e9 < 1e9 + 0.3 < high < 1e9 + 0.4
    assert labels(reply) == [BLUE]


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (drawn(LINE, k=0), "k must be at least 1"),
        (drawn(LINE, metric="crow"), "crow"),
        (drawn([(0, 0, 0.5)]), "whole number"),
        ({"points": {"x": [1]}}, "equally long"),
        ({"viewport": {"x": [1, 1], "y": [0, 1]}}, "lower number"),
        ({"data": {"kind": "built-in", "name": "iris", "x": 0, "y": 4}}, "no such column"),
    ],
)
def test_a_bad_scene_gets_one_sentence(client, scene, cause):
    response = client.post("/api/view", json={"scene": scene})
    assert response.status_code == 400
    assert cause in response.json["error"]
    assert response.json["error"].endswith(".") and not response.json["error"].endswith("..")


def test_numbers_read_well():
    assert [number(v) for v in (0, -0.0, 0.58333, 12345.6, -2.5, 1e-9)] == [
        "0",
        "0",
        "0.583",
        "12,346",
        "−2.5",
        "1e−09",
    ]
    assert distinct(1.00001, 1.00002) == ("1.00001", "1.00002")


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([0.41, 0.5312, 1.4], ["0.410", "0.531", "1.400"]),
        ([0, 3, 1200], ["0", "3", "1,200"]),
        ([0.000123, 1234.5678], ["0.000123", "1,235"]),
        ([1e-9, 1], ["1e−09", "1"]),
    ],
)
def test_a_column_has_the_same_decimals_where_they_fit(values, texts):
    assert column(values) == texts
