"""Links, codes and snippets, each read back the way its receiver would."""

import base64
import hashlib
import json
import urllib.parse
from html.parser import HTMLParser

import numpy as np
import pytest

from knn_playground.state.documents import read_link
from knn_playground.state.scene import Scene
from knn_playground.training.training_set import fitting_view, training_set_of

ADDRESS = "https://knn.example.edu/"
PENGUINS = {"kind": "built-in", "name": "penguins", "x": 2, "y": 0}


@pytest.fixture
def share(client):
    def ask(scene, address=ADDRESS):
        response = client.post("/api/share", data=json.dumps({"scene": scene, "address": address}))
        assert response.status_code == 200, response.text
        return response.json

    return ask


def opened(link):
    return read_link(urllib.parse.urlsplit(link).fragment).scene


def drawn(size):
    x, y = np.random.RandomState(size).uniform(-5, 5, (2, size)).round(3).tolist()
    return {"data": {"kind": "drawn"}, "points": {"x": x, "y": y, "label": [0, 1] * (size // 2)}}


def test_a_link_restores_everything(share):
    scene = drawn(40) | {
        "queries": [{"x": 0, "y": 0, "label": 0}, {"x": 1e9 + 0.1, "y": -2}],
        "selected": {"query": 0},
        "model": {"k": 7, "weighted": True, "metric": "minkowski", "p": 1.5, "ties": "lowest"},
        "join": True,
        "regions": "share",
        "viewport": {"x": [-1, 2], "y": [0.5, 3]},
    }
    assert opened(share(scene)["link"]) == Scene.model_validate(scene)


@pytest.mark.parametrize(
    ("data", "longest"), [(Scene().data, 25), (PENGUINS, 110), ({"kind": "generated"}, 60)]
)
def test_untouched_data_makes_a_short_link(share, data, longest):
    scene = Scene(data=data)
    fitted = scene.model_copy(update={"viewport": fitting_view(training_set_of(scene).coordinates)})
    shared = share(fitted.model_dump(mode="json"))
    assert len(shared["link"]) - len(ADDRESS) <= longest
    assert opened(shared["link"]) == scene
    assert "holds the data" in shared["note"]


def test_a_larger_scene_loses_its_code_and_then_its_link_and_says_so(share):
    small, dense, medium, large = (share(drawn(size)) for size in (10, 100, 1000, 10_000))
    assert small["code"] and not small["warning"]
    assert dense["code"] and "small details" in dense["warning"]
    assert "code" not in medium and "too large for a QR code" in medium["warning"]
    assert len(opened(medium["link"]).points.x) == 1000
    assert "link" not in large and "too large for a link" in large["warning"]


def test_a_link_carries_its_table_if_asked_and_asks_the_page_for_one_that_it_lacks(client):
    def ask(rows, sent):
        content = b"a,b,kind\n" + b"".join(b"%d,%d,k%d\n" % (i, i * i, i % 2) for i in range(rows))
        digest = hashlib.sha256(content).hexdigest()
        files = {digest: base64.b64encode(content).decode()}
        scene = {"data": {"kind": "table", "file": {"hash": digest, "name": "mine.csv"}}}
        request = {"scene": scene, "address": ADDRESS, "files": files if sent else {}}
        return client.post("/api/share", json=request | {"with_tables": True}).json, files

    refused, files = ask(31, sent=False)
    assert refused["missing"] in files
    assert read_link(ask(31, sent=True)[0]["link"].partition("#")[2]).files == files
    assert "too large for a link" in ask(40_000, sent=True)[0]["warning"]


def test_a_link_hides_the_answers_that_a_room_is_guessing(share):
    assert opened(share({"teaching": {"guess_first": True}})["link"]).concealed


@pytest.mark.parametrize(("page", "embedded"), [("", "?embed"), ("a?step=2", "a?step=2&embed")])
def test_the_snippet_is_one_iframe_whatever_the_title(client, page, embedded):
    title = '"><b>bold</b> & more'
    activity = {"id": "a", "title": title, "steps": [{"id": "1"}]}
    request = {"activity": activity, "address": ADDRESS + page}
    shared, tags = client.post("/api/share-activity", json=request).json, []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(shared["snippet"])
    [(tag, attributes)] = tags
    assert (tag, attributes["title"]) == ("iframe", title)
    assert attributes["src"].startswith(f"{ADDRESS}{embedded}#")
    assert attributes["src"].partition("#")[2] == shared["link"].partition("#")[2]


@pytest.mark.parametrize(
    "address", ["", "javascript:alert(1)", "https://a b", "http://[a/", "http://" + "a" * 999]
)
def test_an_address_that_is_no_page_is_refused(client, address):
    response = client.post("/api/share", data=json.dumps({"scene": {}, "address": address}))
    assert response.status_code == 400
    assert "address" in response.json["error"]
