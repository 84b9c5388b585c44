"""The server behind the `knn-playground` command. Waitress runs on Windows; gunicorn does not."""

import errno
import ipaddress
import logging
import os
import socket
import sys
import threading
import webbrowser
from typing import Any

import flask
from waitress.server import create_server

from ..runtime.queue import favor_short_work
from ..state import limits
from ..state.errors import InputError
from .network import NETWORK_HOSTS, network_addresses

THREADS = 48  # most wait in the queue; Waitress reads and writes in one further thread
CONNECTIONS = 500  # Windows can watch 512
LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
ONLY_HERE = "To let phones open it too, add --host 0.0.0.0."
NO_NETWORK = "Phones cannot open it yet: no network address was found for this computer."


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use: choose another with --port.") from None
        if error.errno == errno.EACCES:
            raise InputError(f"Port {port} is not allowed: choose another with --port.") from None
        raise InputError(f"“{host}” is not an address of this computer: check --host.") from None


def run(server: flask.Flask, listener: socket.socket, *, private: bool) -> None:
    """Serve until Ctrl+C. A `private` server is one that was started with the user's file."""
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    name = f"[{host}]" if address.version == 6 else host
    if private and address.is_loopback:
        # Or any website could point its own name at this computer, and read the file.
        server.config["TRUSTED_HOSTS"] = [name, *LOOPBACK_NAMES]
    where = f"http://{'localhost' if address.is_unspecified else name}:{port}/"
    others = ONLY_HERE if address.is_loopback else ""
    if host == "0.0.0.0":
        others = _open_to_network(server, port)
    print(f"KNN Playground is at {where} (Ctrl+C stops it). {others}".strip(), flush=True)
    if address.is_loopback and sys.stdout.isatty() and _has_desktop():
        threading.Thread(target=webbrowser.open, args=(where,), daemon=True).start()
    favor_short_work()
    waitress(server, listener).run()


def waitress(server: flask.Flask, listener: socket.socket) -> Any:
    logging.getLogger("waitress").setLevel(logging.ERROR)
    return create_server(
        server,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=limits.STALLED_SECONDS,
        cleanup_interval=5,
        channel_request_lookahead=1,  # so that it notices a visitor who has left
        # A body a little too large still reaches the app, which refuses it in its own words.
        max_request_body_size=2 * limits.DOCUMENT_BYTES,
        # Past these sizes Waitress would spool to disk.
        inbuf_overflow=3 * limits.DOCUMENT_BYTES,
        outbuf_overflow=3 * limits.DOCUMENT_BYTES,
    )


def _open_to_network(server: flask.Flask, port: int) -> str:
    """Let Share use this computer's network address. Returns a sentence that gives it."""

    def hosts() -> list[str]:  # looked up each time, since a laptop moves between networks
        return [f"{address}:{port}" for address in network_addresses()]

    server.config[NETWORK_HOSTS] = hosts
    addresses = " or ".join(f"http://{host}/" for host in hosts())
    return f"On this network it is at {addresses}" if addresses else NO_NETWORK


def _has_desktop() -> bool:
    """Without a desktop, `webbrowser` would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
