"""Sentences account for everything, and never use the validator's words."""

import json
import re

import pytest


def test_the_verdict_accounts_for_every_vote(client):
    data = {"kind": "generated", "name": "blobs", "classes": 8, "noise": 1}
    scene = {"data": data, "model": {"k": 40}, "queries": [{}], "selected": {"query": 0}}
    for x in range(-3, 4):
        scene["queries"][0]["x"] = x
        verdict = client.post("/api/view", json={"scene": scene}).json["verdict"]
        counts = re.findall(r"\d+(?! other)", verdict)
        assert sum(map(int, counts)) == 40, verdict


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"queries": [{}] * 501}, "is over the limit of 500 clicked points."),
        ({"points": {"x": [0] * 10_001}}, "is over the limit of 10,000 drawn points."),
        ({"queries": [{"x": 1e200}]}, "has a number that is too large to draw."),
        (
            {"data": {"kind": "generated", "size": 5001}},
            "needs a number of at most 5,000 for “size”.",
        ),
        ({"teaching": {"title": "x" * 201}}, "has a text of more than 200 letters in “title”."),
        ({"regions": 3}, "is damaged at “regions”."),
        ({"model": {"k": 0}}, "cannot be used: k must be at least 1, and p from 1 to 1,000."),
    ],
)
def test_a_scene_past_a_limit_is_refused_in_plain_words(client, fields, sentence):
    reply = client.post("/api/open", json={"text": json.dumps({"v": 1, **fields})}).json
    assert reply["error"] == f"This file {sentence}"
