"""Which requests wait, and for what."""

import json
import threading
from contextlib import nullcontext

import pytest

from knn_playground.runtime import queue, uploads
from knn_playground.runtime.queue import HUGE_TABLE, MAP, PANEL, TABLE, Kind, Queue
from knn_playground.state import limits
from tests.support.calls import CLICK, FRAME, panel_call, panel_outputs


@pytest.fixture
def queued_as(client, monkeypatch):
    """Posts a request, and gives the kinds of turn that it asked for."""

    def post(path, request):
        kinds = []
        monkeypatch.setattr(queue.QUEUE, "turn", lambda kind: nullcontext(kinds.append(kind)))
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
