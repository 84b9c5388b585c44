"""Gunicorn's settings. It finds this file, PORT and WEB_CONCURRENCY by itself."""

import ctypes
import gc
import importlib
import os
import platform
import socket
import struct
from typing import Any

# Set before NumPy loads. The workers already use the cores, and idle BLAS threads spin.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

# glibc gives threads heaps of their own, and each keeps what its largest map needed.
M_ARENA_MAX = -8
if platform.libc_ver()[0] == "glibc":
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

preload_app = True  # workers share its memory, and one that dies is back at once
worker_class = "gthread"
# A phone on poor Wi-Fi holds a thread while it sends or receives. Threads start only when needed.
threads = 256
keepalive = 95  # longer than a router's idle time (Heroku's is 90 s), so the router closes first
graceful_timeout = 20
control_socket_disable = True


def when_ready(server: Any) -> None:
    """The app is loaded, and the workers are about to be forked from this process."""
    from layouts.runtime.queue import favor_short_work
    from layouts.state.limits import STALLED_SECONDS
    from layouts.tables.reader.text import to_utf8

    # Reading a file loads 65 MB of libraries. Loaded here, they are held once for all workers.
    importlib.import_module("pandas")
    to_utf8(b"a,b")
    favor_short_work()
    gc.freeze()  # or each full collection walks the whole preloaded app, and unshares its memory
    # Drop a connection that has gone silent in mid-request, which gthread never does.
    for listener in server.LISTENERS:
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", STALLED_SECONDS, 0))
