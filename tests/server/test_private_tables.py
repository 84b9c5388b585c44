"""A table is for the visitor who sent it, and stays at hand while their request waits."""

import json
from contextlib import nullcontext

import pytest

from knn_playground.runtime import uploads
from knn_playground.runtime.queue import QUEUE
from knn_playground.server import create_app
from knn_playground.server.dash_adapter import panel_call
from knn_playground.state.documents import read_link
from tests.support.calls import attached, panel_outputs

ADDRESS = "https://knn.example/"


def table(secret):
    rows = (f"{i % 7}.5,{i % 5}.25,{secret}{i % 2}\n" for i in range(40))
    return ("size,mass,kind\n" + "".join(rows)).encode()


def send(client, content, visitor):
    client.post("/api/file", data=content, headers={"X-Visitor": visitor})
    return attached(content)[0]


def every_answer(client, scene, file, visitor):
    """The text of the reply from each route and panel that can read a table."""
    request = {"scene": scene, "visitor": visitor}
    routes = [
        ("view", {}),
        ("preview", {"at": {"x": 1, "y": 1}}),
        ("table", {"draft": {"file": file}}),
        ("share", {"address": ADDRESS, "with_tables": True}),
        *(("download", {"kind": kind, "done": 0}) for kind in ("data", "predictions", "script")),
    ]
    for route, more in routes:
        yield route, client.post(f"/api/{route}", json=request | more).text
    for name, output in panel_outputs(client).items():
        call = panel_call(name, output, request)
        yield f"{name} panel", client.post("/_dash-update-component", json=call).text


def test_the_hash_in_a_link_opens_nothing_for_another_visitor(client):
    file = send(client, table("hush"), "owner")
    scene = {"data": {"kind": "table", "file": file}}
    own = dict(every_answer(client, scene, file, "owner"))  # which also fills every cache
    assert all("hush" in own[name] for name in ("view", "table", "download", "evaluation panel"))
    for stranger in ("stranger", ""):
        seen = dict(every_answer(client, scene, file, stranger))
        assert [name for name, text in seen.items() if "hush" in text] == []
        for route in ("view", "preview", "table", "share", "download"):
            assert json.loads(seen[route])["missing"] == file["hash"]
    send(client, table("hush"), "stranger")
    assert "hush" in client.post("/api/view", json={"scene": scene, "visitor": "stranger"}).text


def test_a_test_file_is_private_even_beside_a_table_that_both_have(client):
    shared = send(client, table("k"), "owner")
    send(client, table("k"), "stranger")
    private = send(client, table("k") + b"1,1,hush\n", "owner")
    setup = {"split": {"kind": "file"}, "file": private}
    scene = {"data": {"kind": "table", "file": shared}, "evaluation": setup}
    assert "hush" in dict(every_answer(client, scene, private, "owner"))["evaluation panel"]
    seen = dict(every_answer(client, scene, private, "stranger"))
    assert [name for name, text in seen.items() if "hush" in text] == []
    assert json.loads(seen["view"])["training"] == 40


def test_a_shared_link_only_names_the_table_by_default(client):
    file = send(client, table("named"), "owner")
    scene = {"data": {"kind": "table", "file": file}}
    request = {"scene": scene, "visitor": "owner", "address": ADDRESS}
    shared = client.post("/api/share", json=request).json
    linked = read_link(shared["link"].partition("#")[2])
    assert (linked.files, linked.data.file.hash) == ({}, file["hash"])
    assert "does not hold “table.csv”" in shared["note"]


def test_the_file_named_on_the_command_line_is_for_everyone(tmp_path):
    (tmp_path / "lab.csv").write_bytes(content := table("public"))
    scene = {"data": {"kind": "table", "file": attached(content)[0]}}
    client = create_app(tmp_path / "lab.csv").server.test_client()
    assert client.post("/api/view", json={"scene": scene, "visitor": "any"}).json["training"] == 40


@pytest.mark.parametrize("way", ["beforehand", "with the request"])
def test_a_file_outlasts_the_uploads_that_arrive_while_its_request_waits(client, monkeypatch, way):
    def crowd():
        for i in range(5):
            uploads.keep(bytes([i]) * (uploads.KEPT_BYTES // 4), "others")

    def crowded_turn(kind, *_, **__):
        return nullcontext(kind and crowd())

    monkeypatch.setattr(QUEUE, "turn", crowded_turn)
    file, files = attached(content := table(way))
    if way == "beforehand":
        send(client, content, "")
        files = {}
    request = {"scene": {"data": {"kind": "table", "file": file}}, "files": files}
    call = panel_call("evaluation", panel_outputs(client)["evaluation"], request)
    assert "of 40 right" in client.post("/_dash-update-component", json=call).text
    crowd()
    with pytest.raises(uploads.MissingFile):  # once the request is over, it is let go
        uploads.recall(uploads.File(**file))
