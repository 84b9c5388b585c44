"""Seeded damage to good scenes, links and panel requests: an answer or a sentence, never a 500."""

import copy
import json
import random
from typing import get_args

import pytest

from knn_core import METRICS
from knn_core.datasets import DATASETS
from knn_core.generators import GENERATORS
from knn_playground.lessons import COURSE
from knn_playground.server.dash_adapter import panel_call
from knn_playground.sharing.downloads import DownloadKind
from knn_playground.state.scene import Scene
from tests.support.calls import FRAME, attached, link_to, panel_outputs

SEEDS = range(3)
CASES = 60
ROWS = [f"{i % 7},{i * i % 11}.5,{'uvw'[i % 3]},{i},{'ab'[i % 2]}" for i in range(24)]
FILE, FILES = attached("\n".join(["p,q,kind,size,label", *ROWS]).encode())

WHOLE = [-1, 0, 0, 1, 1, 2, 3, 7, 24, 61, 1000, 2**31, 2**63, 10**30]
REAL = [0.0, -0.0, 0.5, 1.0, -1.0, 5e-324, 1e-200, 1e-30, 1e9, -1e99, 9e99, 1e308, float("nan")]
TEXT = ["", " ", "<b>", "\x00", "é😀", "\ud800", "x" * 200, "p", "q", "kind", "size", "label", "u"]
JUNK = [None, True, [], {}, [[]], [None], {"": {}}, *WHOLE, *REAL, *TEXT]
WORDS = {
    "metric": list(METRICS),
    "name": [*GENERATORS, *DATASETS, "classes", "curve", "surface"],
    "slug": [lesson.slug for lesson in COURSE],
    "task": ["classify", "regress"],
}
for model in [Scene.model_json_schema(), *Scene.model_json_schema()["$defs"].values()]:
    for field, schema in model.get("properties", {}).items():
        WORDS.setdefault(field, []).extend(schema.get("enum", []))


def good_scenes():
    """With every field written out, so that any of them can be damaged."""
    drawn = {"x": [0, 1, 1, 2.5], "y": [0, 1, 1, -2], "label": [0, 1, 0, 1]}
    table = {"kind": "table", "file": FILE, "target": "label", "task": "classify"}
    sources = [
        {"data": {"kind": "generated", "size": 30}},
        {"data": {"kind": "generated", "name": "wave", "size": 30}},
        {"data": {"kind": "generated", "name": "hills", "size": 30}, "join": True},
        {"data": {"kind": "built-in", "name": "iris", "x": 0, "y": 1}, "selected": {"row": 3}},
        {"data": {"kind": "drawn"}},
        {"data": {"kind": "drawn"}, "points": drawn, "join": True},
        {"data": {"kind": "drawn", "name": "curve"}, "points": drawn},
        {"data": {"kind": "table", "name": "wine"}, "selected": {"tested": 2}},
        {"data": table | {"features": ["p"]}, "new_rows": FILE},
        {"data": table, "new_rows": FILE, "selected": {"new": 2}},
        {"data": table | {"target": "size", "task": "regress"}, "new_rows": FILE},
        {"data": table | {"features": ["p", "q", "kind"]}, "queries": [{"values": [1, 2, "u"]}]},
        {"data": table, "evaluation": {"split": {"kind": "file"}, "file": FILE}},
        {"data": table, "evaluation": {"split": {"kind": "where", "column": "kind", "value": "u"}}},
        {"model": {"positive": "Red", "threshold": 0.3}, "evaluation": {"view": "threshold"}},
        {"teaching": {"quiz": {"seed": 5, "question": 1, "guesses": [0]}}},
    ]
    common = {
        "queries": [{"x": 0.5, "y": 1.0, "label": 1}, {"x": 1.0, "y": 1.0}],
        "selected": {"query": 0},
        "viewport": {"x": FRAME["x"], "y": FRAME["y"]},
    }
    return [Scene.model_validate(common | each).model_dump(mode="json") for each in sources]


SCENES = good_scenes()
STEPS = [
    lesson.opening(number + 1).model_dump(mode="json")
    for lesson in COURSE
    for number in range(len(lesson.steps))
]


def places_in(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(min(len(value), 3)):
            yield value, key
            yield from places_in(value[key])


def damaged(good, chance):
    """Mostly with values of the right type, which get past the parser and into the maths."""
    whole = copy.deepcopy(good)
    for _ in range(chance.choice([1, 2, 3, 5])):
        holder, key = chance.choice(list(places_in(whole)) or [({"": 0}, "")])
        old, roll = holder[key], chance.random()
        if roll < 0.07:
            del holder[key]
        elif roll < 0.17:
            holder[key] = copy.deepcopy(chance.choice(JUNK))
        elif not isinstance(old, dict | list):
            pools = {bool: [not old], int: WHOLE, float: REAL, str: TEXT}
            holder[key] = chance.choice(WORDS.get(key) or pools.get(type(old), [None, 0, 1]))
    return whole


def lesson_scene(chance):
    """A step with its knobs turned anyhow, and sometimes with a part of another scene."""
    scene, other = chance.choice(STEPS), chance.choice(SCENES + STEPS)
    part = chance.choice(["v", "v", "data", "points", "queries", "selected", "model"])
    place = scene["lesson"] | {"knobs": damaged(scene["lesson"]["knobs"], chance)}
    return scene | {"lesson": place, part: other[part]}


def post(client, path, body):
    text = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post(path, data=text, content_type="application/json")
    assert response.status_code in (200, 400), f"{path} {text}"
    assert response.status_code == 200 or response.json["error"].strip(), f"{path} {text}"
    return response


@pytest.fixture(autouse=True)
def table(client):
    post(client, "/api/view", {"scene": {}, "files": FILES})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("route", "extras"),
    [
        ("view", {"moving": False}),
        ("compared-maps", {"moving": True}),
        ("preview", {"at": {"x": 1.0, "y": 1.0}}),
        ("share", {"address": "http://127.0.0.1/", "untouched_step": False}),
        ("table", {"draft": {"file": FILE}}),
        *(("second-table", {"draft": {"file": FILE, "role": role}}) for role in ("test", "new")),
        *(("download", {"kind": kind, "done": 0}) for kind in get_args(DownloadKind)),
    ],
)
def test_scenes(client, route, extras, seed):
    chance, statuses = random.Random(f"{route} {seed}"), set()
    for _ in range(CASES):
        request = {"scene": chance.choice(SCENES), "frame": FRAME, **extras}
        statuses.add(post(client, f"/api/{route}", damaged(request, chance)).status_code)
    assert statuses == {200, 400}


@pytest.mark.parametrize("seed", SEEDS)
def test_links_and_files(client, seed):
    chance, statuses = random.Random(seed), set()
    for _ in range(CASES):
        text = json.dumps(damaged(chance.choice(SCENES + STEPS), chance))
        link, cut = link_to(text.encode()), chance.randrange(200)
        for request in (
            {"link": link},
            {"link": link[:cut]},
            {"link": link[:cut] + chance.choice(TEXT) + link[cut + 1 :]},
            {"link": link_to(chance.randbytes(cut))},
            {"text": text},
            {"text": text[:cut] + chance.choice('[]{}",\\') + text[cut + 1 :]},
        ):
            statuses.add(post(client, "/api/open", request).status_code)
    assert statuses == {200, 400}


@pytest.mark.parametrize("seed", SEEDS)
def test_panels(client, seed):
    """Each is asked twice, the second time with a damaged copy of its own memo."""
    chance, refused = random.Random(seed), set()
    for name, output in panel_outputs(client).items():
        for _ in range(CASES // 5):
            scene = lesson_scene(chance) if name == "lesson" else chance.choice(SCENES)
            ui = {"cell": chance.choice(JUNK), "paused": False}
            request = damaged({"scene": scene, "frame": FRAME, "ui": ui}, chance)
            for _ in range(2):
                response = post(
                    client, "/_dash-update-component", panel_call(name, output, request)
                )
                reply = response.json["response"][f"{name}-reply"]["data"]
                refused.add("error" in reply)
                request |= damaged({"memo": reply.get("memo")}, chance)
    assert refused == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_dash_envelopes(client, seed):
    chance, statuses = random.Random(seed), set()
    for name, output in panel_outputs(client).items():
        for _ in range(CASES):
            call = damaged(panel_call(name, output, {}), chance)
            statuses.add(post(client, "/_dash-update-component", call).status_code)
    assert statuses == {200, 400}
