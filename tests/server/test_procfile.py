"""The Procfile's command under load and mishap, and the other hosts' files beside it."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from knn_playground.state.limits import SCENE_BYTES
from knn_playground.state.table_limits import MAX_BYTES
from tests.support.calls import CLICK, fetch
from tests.support.classroom import kill_a_worker, teach
from tests.support.servers import PROCFILE, ROOT, deployed, workers_of


@pytest.fixture(scope="module")
def server():
    with deployed(env={"DASH_DEBUG": "true", "FLASK_DEBUG": "1"}) as running:
        yield running


def test_port_and_concurrency_come_from_the_environment():
    """Tests bind to loopback, so ask gunicorn where it would have listened."""
    command = [sys.executable, "-m", *PROCFILE, "--print-config"]
    env = os.environ | {"PORT": "5123", "WEB_CONCURRENCY": "3"}
    settings = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True).stdout
    assert re.search(r"^bind += \['0.0.0.0:5123'\]", settings, re.MULTILINE)
    assert re.search(r"^workers += 3$", settings, re.MULTILINE)


def test_it_is_healthy_with_debug_off(server):
    assert fetch(f"{server.url}healthz") == fetch(f"{server.url}health") == b"OK"
    assert b'"ui":false' in fetch(server.url)


def test_slow_uploads_stall_nobody(server):
    head = b"POST /api/file HTTP/1.1\r\nHost: here\r\nContent-Length: 20000000\r\n\r\n"
    with ExitStack() as stalled:
        for _ in range(40):
            upload = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(head + b"a,b\n" * 25_000)
        assert json.loads(fetch(f"{server.url}api/view", CLICK))["answers"]
        assert json.loads(fetch(f"{server.url}api/file", "x" * 3_000_000))["hash"]


def test_a_class_gets_its_own_answers_though_a_worker_is_killed(server):
    with ThreadPoolExecutor() as elsewhere:  # Playwright keeps an event loop running in this thread
        teaching = teach(server, 3, kill_a_worker, clickers=20, draggers=2)
        record = elsewhere.submit(asyncio.run, teaching).result()
    assert record.dropped > 0
    assert (len(record.waits), record.refused, record.wrong) == (60, 0, 0)
    assert len(workers_of(server)) == 2
    clicker = next(student for student, _ in record.replies if student.clicks)
    anothers = next(reply for student, reply in record.replies if student.number != clicker.number)
    assert not clicker.is_answered_by(anothers.json())


def test_every_host_runs_the_same_command():
    assert f"startCommand: {' '.join(PROCFILE)}\n" in (ROOT / "render.yaml").read_text()
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert f"CMD {json.dumps(PROCFILE)}" in dockerfile
    assert f"FROM python:{(ROOT / '.python-version').read_text().strip()}-" in dockerfile


def test_a_scene_with_the_largest_table_fits_a_request_to_cloud_run():
    assert MAX_BYTES * 4 / 3 + SCENE_BYTES < 32 * 2**20


def test_the_dockerfile_copies_all_that_the_app_needs(server, tmp_path):
    for line in re.findall(r"^COPY (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        *sources, target = line.split()
        for source in sources:
            copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
            copy(ROOT / source, tmp_path / target)
    assert (tmp_path / "LICENSE").exists() and (tmp_path / "knn_core/data/CREDITS.md").exists()
    with deployed(cwd=tmp_path) as container:
        assert fetch(container.url) == fetch(server.url)
        assert fetch(f"{container.url}api/view", CLICK) == fetch(f"{server.url}api/view", CLICK)
