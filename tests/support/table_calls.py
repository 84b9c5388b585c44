"""Requests about a table, as the page makes them, and the neighbors that they should show."""

import io

import pandas as pd
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from tests.support.sample_tables import FEATURES

FRAME = {"x": [-3, 3], "y": [-30, 30], "width": 40, "height": 30}


def upload(client, table):
    content = table if isinstance(table, bytes) else table.to_csv(index=False).encode()
    return {"hash": client.post("/api/file", data=content).json["hash"], "name": "mine.csv"}


def table_scene(client, table, data=(), model=(), **fields):
    chosen = {"target": "class", "features": FEATURES, **dict(data)}
    return {
        "data": {"kind": "table", "file": upload(client, table), **chosen},
        "model": {"scale": "standard", **dict(model)},
        **fields,
    }


def view(client, scene):
    reply = client.post("/api/view", json={"scene": scene, "frame": FRAME})
    assert reply.status_code == 200, reply.json
    return reply.json


def download(client, scene, kind):
    lines, reply = {}, {"done": 0, "rows": 1}
    while reply["done"] < reply["rows"]:
        request = {"scene": scene, "kind": kind, "done": reply["done"]}
        reply = client.post("/api/download", json=request).json
        lines |= reply["lines"]
    return "".join(lines[number] for number in sorted(lines, key=int))


def downloaded_table(client, scene, kind):
    return pd.read_csv(io.StringIO(download(client, scene, kind)))


def neighbors_shown(shown):
    return [int(row["cells"][0]) for row in shown["evidence"]["rows"] if "leftOut" not in row]


def nearest_rows(training, point):
    scaler = StandardScaler().fit(training)
    search = NearestNeighbors(n_neighbors=5).fit(scaler.transform(training))
    return (training.index[search.kneighbors(scaler.transform(point))[1][0]] + 1).tolist()
