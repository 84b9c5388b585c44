"""Sending a table, and previewing it."""

import base64
import hashlib
import json

from tests.support.sample_tables import FEATURES, mixed_table
from tests.support.table_calls import (
    upload,
)


def test_a_worker_asks_for_a_file_that_it_lacks(client):
    content = mixed_table(seed=99).to_csv(index=False).encode()
    digest = hashlib.sha256(content).hexdigest()
    request = {"scene": {"data": {"kind": "table", "file": {"hash": digest, "name": "gone.csv"}}}}
    assert client.post("/api/view", json=request).json["missing"] == digest
    files = {digest: base64.b64encode(content).decode()}
    assert client.post("/api/view", json=request | {"files": files}).json["training"] == 60


def test_the_preview_fills_in_defaults_and_explains_obstacles(client):
    def preview(file, **draft):
        request = {"scene": {}, "draft": {"file": file, **draft}}
        return client.post("/api/table", json=request).json

    file = upload(client, mixed_table())
    assert preview(file)["changes"]["data"]["features"] == [*FEATURES, "size"]
    changed = preview(file, target="size", ticks={0: False, 4: True})["changes"]["data"]
    assert (changed["task"], changed["features"]) == ("regress", ["b", "c", "d", "site"])
    refused = preview(file, target="size", task="classify")
    assert refused["changes"] is None and "limit of 30 classes" in json.dumps(refused["nodes"])
    broken = preview(upload(client, b"a,b,c\n1,2,x\n3,4,y\n5,6\n7,8,x\n"))
    assert broken["changes"] is None and "ine 4" in json.dumps(broken["nodes"])
