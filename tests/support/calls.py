"""Requests as the page makes them."""

import base64
import hashlib
import json
import urllib.request
import zlib
from typing import Any

from knn_playground.server.dash_adapter import panel_call

FRAME = {"x": [-5, 5], "y": [-4, 4], "width": 100, "height": 80, "density": 1}
CLICK = {"scene": {"queries": [{"x": 0, "y": 0}], "selected": {"query": 0}}}


def link_to(text: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


def attached(content: bytes, name="table.csv"):
    """How a scene names this file, and the `files` that carry it."""
    digest = hashlib.sha256(content).hexdigest()
    return {"hash": digest, "name": name}, {digest: base64.b64encode(content).decode()}


def panel_outputs(client: Any) -> dict[str, str]:
    """Dash's name for each panel's callback, by the panel's name."""
    return {
        callback["inputs"][0]["id"].removesuffix("-request"): callback["output"]
        for callback in client.get("/_dash-dependencies").json
        if not callback["clientside_function"]
    }


def is_refusal(response, *statuses):
    """A 4xx of these kinds, with one short sentence."""
    sentence = response.json["error"]
    return response.status_code in statuses and sentence.endswith(".") and len(sentence) < 400


def fetch(url, body=None):
    with urllib.request.urlopen(url, body and json.dumps(body).encode(), timeout=20) as response:
        return response.read()


def finished_panel(client, name, request):
    """The panel's outputs by id, once it has no more work to do."""
    output = panel_outputs(client)[name]
    while True:
        response = client.post("/_dash-update-component", json=panel_call(name, output, request))
        assert response.status_code == 200, response.text
        outputs = response.json["response"]
        reply = outputs[f"{name}-reply"]["data"]
        if not reply.get("more"):
            return outputs
        request = request | {"memo": reply["memo"]}


def compared_scores(client, scene):
    """Each model's finished score, and the number of requests that took."""
    reply, requests = {"more": True, "memo": {}}, 0
    while reply["more"]:
        request = {"scene": scene, "memo": reply["memo"]}
        reply, requests = client.post("/api/compared-scores", json=request).json, requests + 1
    return reply["scores"], requests
