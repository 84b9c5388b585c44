"""Whatever a request claims, it is answered within bounds or refused with a sentence."""

import gzip
import io
import json

import pytest

from knn_playground.server import create_app
from knn_playground.server.dash_adapter import panel_call
from knn_playground.stage.regions import AT_REST
from knn_playground.state import limits
from tests.support.calls import (
    CLICK,
    FRAME,
    attached,
    is_refusal,
    link_to,
    panel_outputs,
)
from tests.support.students import map_picture

DASH = "/_dash-update-component"
ROUTES = [rule.rule for rule in create_app().server.url_map.iter_rules() if "POST" in rule.methods]
JSON_ROUTES = [route for route in ROUTES if route != "/api/file"]
CHUNKED = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
BAD_BODIES = {
    "empty": b"",
    "null": b"null",
    "list": b"[]",
    "not text": b"\xff\xfe",
    "deep": b'{"scene":' + b"[" * 100_000,
    "wide": b'{"scene":{},"memo":[' + b"0," * 2_000_000 + b"0]}",
    "long number": b'{"scene":{"model":{"k":' + b"9" * 100_000 + b"}}}",
}


class Zeros(io.RawIOBase):
    """A body with no end."""

    sent = 0

    def readinto(self, buffer):
        self.sent += len(buffer)
        return len(buffer)


@pytest.mark.parametrize("route", JSON_ROUTES)
@pytest.mark.parametrize("body", BAD_BODIES)
def test_malformed_bodies(client, route, body):
    response = client.post(route, data=BAD_BODIES[body], content_type="application/json")
    assert is_refusal(response, 400, 413)


@pytest.mark.parametrize("route", ROUTES)
def test_a_body_that_is_too_long_is_not_read(client, route):
    body = Zeros()
    claim = {"wsgi.input": body, "CONTENT_LENGTH": str(limits.DOCUMENT_BYTES + 1)}
    assert is_refusal(client.post(route, environ_overrides=claim), 413)
    assert body.sent == 0


def test_a_body_of_unstated_length_is_cut_off(client):
    body = Zeros()
    response = client.post("/api/view", environ_overrides=CHUNKED | {"wsgi.input": body})
    assert is_refusal(response, 413)
    assert body.sent < 1.01 * limits.DOCUMENT_BYTES
    chunked = CHUNKED | {"wsgi.input": io.BytesIO(json.dumps(CLICK).encode())}
    assert client.post("/api/view", environ_overrides=chunked).json["answers"]


def test_half_a_file_is_not_kept(client):
    half = {"wsgi.input": io.BytesIO(b"a,b"), "CONTENT_LENGTH": "6", "wsgi.input_terminated": True}
    assert is_refusal(client.post("/api/file", environ_overrides=half), 408)


def test_only_a_table_may_make_a_body_long(client):
    padding = " " * limits.SCENE_BYTES
    assert is_refusal(client.post("/api/view", data=json.dumps(CLICK) + padding), 400)
    _, files = attached(padding.encode())
    assert client.post("/api/view", json=CLICK | {"files": files}).status_code == 200
    assert is_refusal(client.get("/", data=padding), 413)


def test_bodies_held_at_once_are_bounded_and_released(client, monkeypatch):
    monkeypatch.setattr(limits, "BODIES_AT_ONCE_BYTES", 300_000)
    assert is_refusal(client.post("/api/file", data=b"x" * 400_000), 429)
    for _ in range(3):
        assert client.post("/api/file", data=b"x" * 290_000).status_code == 200
    monkeypatch.setattr(limits, "BODIES_AT_ONCE_BYTES", 0)
    assert client.post("/api/view", json=CLICK).status_code == 200


@pytest.mark.parametrize("route", ROUTES)
def test_compressed_bodies_are_never_inflated(client, route):
    headers = {"Content-Encoding": "gzip", "Content-Type": "application/json"}
    assert is_refusal(client.post(route, data=gzip.compress(b"{}"), headers=headers), 415)


def test_a_link_that_inflates_enormously(client):
    link = link_to(b'{"v":1' + b" " * 30_000_000 + b"}")
    assert is_refusal(client.post("/api/open", json={"link": link}), 400)


def test_huge_k_and_resolution_are_cut_to_what_there_is(client):
    frame = FRAME | {"width": 20_000, "height": 20_000, "density": 20}
    scene = CLICK["scene"] | {"model": {"k": 10**15}}
    view = client.post("/api/view", json={"scene": scene, "frame": frame}).json
    width, height = map_picture(view["map"]).size
    assert width * height <= AT_REST.cells
    assert f"k is {view['training']}" in view["notes"][0]
    assert is_refusal(client.post("/api/view", json=CLICK | {"frame": FRAME | {"width": 1e9}}), 400)


def test_dash_runs_only_the_callbacks_that_there_are(client):
    for name, output in panel_outputs(client).items():
        call = panel_call(name, output, {"scene": {"v": 99}})
        assert client.post(DASH, json=call).json["response"][f"{name}-reply"]["data"]["error"]
        for change in (
            {"output": "x.y"},
            {"outputs": []},
            {"inputs": []},
            {"state": call["inputs"]},
        ):
            assert is_refusal(client.post(DASH, json=call | change), 400)
        assert is_refusal(client.post(DASH, json=call | {"streamDownlink": 1}), 400)


@pytest.mark.parametrize(
    "path",
    [
        "/_reload-hash",
        "/_favicon.ico",
        "/_dash-component-suites/dash/dash.py",
        "/static/0/dash/dash.py",
        "/static/0/assets/../app.py",
        "/assets/%2e%2e/app.py",
    ],
)
def test_nothing_else_is_served(client, path):
    assert is_refusal(client.get(path), 404)


def test_wrong_method(client):
    assert is_refusal(client.post("/"), 405)
