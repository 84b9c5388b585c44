"""Messy tables through every route and panel that reads one: an answer or a sentence, never a 500.

For a longer run, set KNN_FUZZ_TABLES to the number of tables.
"""

import os
import random
from collections import defaultdict
from typing import get_args

from knn_playground.lessons import BY_SLUG
from knn_playground.sharing.downloads import DownloadKind
from knn_playground.tables.options import ANSWERS
from tests.support.calls import FRAME, finished_panel, is_refusal, panel_outputs
from tests.support.messy_tables import messy_table

TABLES = int(os.environ.get("KNN_FUZZ_TABLES", 60))
SPLITS = [
    {"kind": "folds"},
    {"kind": "loo", "group": "site"},
    {"kind": "share"},
    {"kind": "rows", "first": 1, "last": 3},
    {"kind": "where", "column": "site", "value": "east"},
    {"kind": "file"},
    {"kind": "file"},
]
NOISE_STEP = BY_SLUG["dimensions"].opening(4).model_dump(mode="json")


def use_a_messy_table(client, chance, outcomes):
    """Adds to `outcomes`, for each route and panel, whether it answered."""

    def post(route, name=None, **request):
        response = client.post(f"/api/{route}", json=request)
        assert response.status_code == 200 or is_refusal(response, 400), response.text
        outcomes[name or route].add(response.status_code == 200)
        return response.json

    def upload():
        name, content = messy_table(chance)
        answers = chance.sample(ANSWERS, chance.choice([0, 0, 1, 3]))
        file = client.post("/api/file", data=content).json | {"name": name}
        return file | {answer.option: answer.value for answer in answers}

    file, second = upload(), upload()
    draft = {"file": file, "target": chance.choice([None, None, None, "count", "Größe (cm)"])}
    changes = post("table", scene={}, draft=draft).get("changes")
    outcomes["opens"].add(bool(changes))
    # A link can name a table that the preview would not open.
    data = changes["data"] if changes else {"kind": "table", **draft}
    second = chance.choice([file, second])
    scene = {
        "data": data | {"show": chance.choice(["columns", "components"])},
        "model": {"scale": "standard", "k": chance.choice([1, 5])},
        "queries": [{"x": 1, "y": 1}],
        "selected": chance.choice([{"query": 0}, {"row": 1}, {"tested": 2}, {"new": 1}]),
        "evaluation": {"split": chance.choice(SPLITS), "file": second},
        "new_rows": chance.choice([None, second, second]),
    }
    post("view", scene=scene, frame=FRAME)
    post("preview", scene=scene, frame=FRAME, at={"x": 0, "y": 0})
    post("share", scene=scene, address="http://127.0.0.1/", with_tables=True)
    post("table", scene=scene, draft={"file": second})
    for role in ("test", "new"):
        post("second-table", role, scene=scene, draft={"file": second, "role": role})
    for kind in get_args(DownloadKind):
        post("download", kind, scene=scene, kind=kind, done=0)
    for name in panel_outputs(client):
        asked = NOISE_STEP | {"data": data} if name == "lesson" else scene
        outputs = finished_panel(client, name, {"scene": asked, "frame": FRAME})
        error = outputs[f"{name}-reply"]["data"].get("error")
        assert error is None or error.endswith("."), error
        outcomes[f"{name} panel"].add(error is None)


def test_messy_tables(client):
    outcomes = defaultdict(set)
    for seed in range(TABLES):
        print(f"Seed {seed}")  # the last one printed is the one that failed
        use_a_messy_table(client, random.Random(seed), outcomes)
    assert [name for name, answered in outcomes.items() if True not in answered] == []
    assert outcomes["opens"] == outcomes["view"] == outcomes["evaluation panel"] == {True, False}
