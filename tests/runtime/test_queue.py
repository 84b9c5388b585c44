"""Which requests wait, and for what."""

import json
import socket
import threading
from contextlib import nullcontext

import pytest

from knn_playground.runtime import queue, slices, uploads
from knn_playground.runtime.queue import HUGE_TABLE, MAP, PANEL, TABLE, Kind, Queue
from knn_playground.server.dash_adapter import panel_call
from knn_playground.state import limits
from tests.support.calls import CLICK, FRAME, is_refusal, panel_outputs
from tests.support.students import map_picture


@pytest.fixture
def queued_as(client, monkeypatch):
    """Posts a request, and gives the kinds of turn that it asked for."""

    def post(path, request):
        kinds = []
        monkeypatch.setattr(
            queue.QUEUE, "turn", lambda kind, *_, **__: nullcontext(kinds.append(kind))
        )
        reply = client.post(path, data=json.dumps(request), content_type="application/json")
        return [kind for kind in kinds if kind], reply.json

    return post


def test_a_map_waits_and_a_click_does_not(queued_as):
    kinds, view = queued_as("/api/view", {"scene": {}, "frame": FRAME})
    assert kinds == [MAP]
    click = {"scene": CLICK["scene"], "frame": FRAME, "have": {"map": view["map"]["key"]}}
    kinds, view = queued_as("/api/view", click)
    assert kinds == [] and view["answers"]


@pytest.mark.parametrize(
    ("size", "kinds"),
    [
        (100, []),
        (limits.LIGHT_FILE_BYTES + 1, [TABLE]),
        (limits.HUGE_FILE_BYTES + 1, [HUGE_TABLE]),
    ],
)
def test_work_on_a_large_table_waits_apart(client, queued_as, size, kinds):
    file = {"hash": uploads.keep(b"x" * size).hash, "name": "table.csv"}
    assert queued_as("/api/view", {"scene": {"data": {"kind": "table", "file": file}}})[0] == kinds
    assert queued_as("/api/table", {"scene": {}, "draft": {"file": file}})[0] == kinds
    tested_on_it = {"scene": {"evaluation": {"file": file}}}
    assert queued_as("/api/view", tested_on_it)[0] == []
    call = panel_call("evaluation", panel_outputs(client)["evaluation"], tested_on_it)
    assert queued_as("/_dash-update-component", call)[0] == (kinds or [PANEL])


def enters(line, kind, leave):
    """Sends a request to the queue. The event is set once it has its turn."""
    entered = threading.Event()

    def job():
        with line.turn(kind):
            entered.set()
            leave.wait()

    threading.Thread(target=job, daemon=True).start()
    return entered


@pytest.mark.parametrize(("head_start", "running"), [(60, 1), (0.01, 3)])
def test_a_request_is_joined_only_after_its_head_start_and_by_a_few(head_start, running):
    line, kind, leave = Queue(), Kind(3, head_start), threading.Event()
    assert all(enters(line, kind, leave).wait(10) for _ in range(running))
    waiting = [enters(line, kind, leave) for _ in range(5)]
    assert not any(entered.wait(0.02) for entered in waiting)
    assert enters(line, HUGE_TABLE, leave).wait(10)
    leave.set()
    assert all(entered.wait(10) for entered in waiting)


def test_a_request_that_has_its_turn_does_not_wait_for_itself():
    line, done = Queue(), threading.Event()

    def job():
        with line.turn(HUGE_TABLE), line.turn(HUGE_TABLE):
            done.set()

    threading.Thread(target=job, daemon=True).start()
    assert done.wait(10)


def test_new_work_goes_before_long_jobs_and_the_oldest_job_before_the_others():
    line, leave, order = Queue(), threading.Event(), []
    for visitor in ("old", "young"):
        with line.turn(HUGE_TABLE, visitor):
            line._accounts[visitor].seconds = 1
    assert enters(line, HUGE_TABLE, leave).wait(10)

    def job(name, visitor):
        with line.turn(HUGE_TABLE, visitor):
            order.append(name)

    arrivals = [("young", "young"), ("old", "old"), ("first", None), ("second", "fresh")]
    threads = [threading.Thread(target=job, args=each, daemon=True) for each in arrivals]
    for count, thread in enumerate(threads, 1):
        thread.start()
        while len(line._waiting[HUGE_TABLE]) < count:
            leave.wait(0.001)
    leave.set()
    for thread in threads:
        thread.join(10)
    assert order == ["first", "second", "old", "young"]


def test_under_strain_a_map_is_coarser_and_then_the_server_says_that_it_is_busy(
    client, monkeypatch
):
    def post():
        return client.post("/api/view", json={"scene": {}, "frame": FRAME})

    assert map_picture(post().json["map"]).size == (100, 80)
    monkeypatch.setattr(slices, "COARSER_AFTER", (-1, 60))
    coarse = post().json["map"]
    assert (map_picture(coarse).size, coarse["coarse"], coarse["hurried"]) == ((50, 40), True, True)
    monkeypatch.setattr(queue, "PATIENCE_SECONDS", -1)
    assert is_refusal(post(), 429)
    call = panel_call("evaluation", panel_outputs(client)["evaluation"], {"scene": {}})
    reply = client.post("/_dash-update-component", json=call).json["response"]["evaluation-reply"]
    assert reply["data"] == {"ticket": 1, "busy": True}
    assert client.post("/api/view", json=CLICK).status_code == 200


def test_no_work_is_done_for_a_visitor_who_has_left(client):
    ours, theirs = socket.socketpair()
    request = {"json": {"scene": {}, "frame": FRAME}, "environ_base": {"gunicorn.socket": ours}}
    with ours:
        assert client.post("/api/view", **request).status_code == 200
        theirs.close()
        assert client.post("/api/view", **request).status_code == 429
