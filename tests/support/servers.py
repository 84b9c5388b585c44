"""Servers on loopback, for benchmarks and tests."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

BASELINE = "benchmarks.baseline:server"
ROOT = Path(__file__).parents[2]
PROCFILE = (ROOT / "Procfile").read_text().removeprefix("web:").split()
START_SECONDS = 60


@dataclass(frozen=True)
class Server:
    url: str  # ends in a slash
    port: int
    pid: int


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@contextmanager
def running(
    command: Sequence[str], port: int, env: Mapping[str, str] | None = None, cwd: Path = ROOT
) -> Iterator[Server]:
    """Run a command until the block ends, once it answers on the port."""
    process = subprocess.Popen(command, cwd=cwd, env={**os.environ, **(env or {})})
    url = f"http://127.0.0.1:{port}/"
    try:
        _wait_for(url, process)
        yield Server(url, port, process.pid)
    finally:
        process.terminate()
        try:
            process.wait(0.5)
        except subprocess.TimeoutExpired:
            process.send_signal(2)  # gunicorn's quick stop, which does not wait for idle browsers
            process.wait()


@contextmanager
def deployed(
    port: int | None = None,
    env: Mapping[str, str] | None = None,
    app: str = "app:server",
    cwd: Path = ROOT,
) -> Iterator[Server]:
    """The Procfile's command with two workers, held to loopback."""
    port = port or free_port()
    words = [word.replace("app:server", app) for word in PROCFILE]
    settings = {
        "PORT": str(port),
        "WEB_CONCURRENCY": "2",
        "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{port} --log-level warning",
    }
    with running([sys.executable, "-m", *words], port, {**settings, **(env or {})}, cwd) as server:
        yield server


def workers_of(server: Server) -> list[Any]:
    """As psutil's processes."""
    return list(psutil.Process(server.pid).children())


def megabytes_of(server: Server) -> float:
    """Of all its processes. Proportional sizes count once what they share, as a host does."""
    total = 0
    for process in (psutil.Process(server.pid), *workers_of(server)):
        with suppress(psutil.NoSuchProcess):  # some runs kill a worker
            total += process.memory_full_info().pss
    return total / 1e6


def _wait_for(url: str, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            urllib.request.urlopen(url, timeout=5).close()
        except urllib.error.HTTPError:
            return  # any answer will do: under a path prefix, the root has no page
        except OSError:
            time.sleep(0.05)
        else:
            return
    raise RuntimeError(f"{process.args!r} did not start answering at {url}.")


def restart_workers(server: Server) -> None:
    """End this server's own workers; its master starts new ones, which hold no table."""
    old = workers_of(server)
    for worker in old:
        worker.kill()
    while len(set(workers_of(server)) - set(old)) < len(old):
        time.sleep(0.05)
