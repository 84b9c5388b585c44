"""Bounds on request bodies: each one's size, and how much of them a worker holds at once."""

import io
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import (
    HTTPException,
    RequestEntityTooLarge,
    RequestTimeout,
    TooManyRequests,
    UnsupportedMediaType,
)
from werkzeug.wsgi import get_content_length, get_input_stream

from ..runtime.queue import HUGE_TABLE, QUEUE, BusyError, is_abandoned
from ..state import limits
from .errors import error_response

CHUNK_BYTES = 2**16


class BoundedBodies:
    """WSGI middleware. The app is called only once a body is whole, in memory and never on disk."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._held_bytes = 0
        self._counting = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_abandoned.set(environ.get("waitress.client_disconnected") or partial(_has_left, environ))
        try:
            with self._received(environ) as body:
                environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
                environ["wsgi.input_terminated"] = True
                # A table inside JSON takes several times its size to unpack. A bare file does not.
                is_bare_file = environ.get("PATH_INFO", "").endswith("/api/file")
                holds_table = len(body) > limits.SCENE_BYTES and not is_bare_file
                with QUEUE.turn(HUGE_TABLE if holds_table else None, size=len(body)):
                    return self._app(environ, start_response)
        except BusyError:
            return error_response(TooManyRequests())(environ, start_response)
        except HTTPException as error:
            return error_response(error)(environ, start_response)

    @contextmanager
    def _received(self, environ: WSGIEnvironment) -> Iterator[bytes]:
        """Only bytes that have arrived are counted, so a slow upload reserves nothing."""
        body, size = io.BytesIO(), 0
        try:
            for chunk in _chunks(environ):
                size += len(chunk)
                crowded = self._hold(len(chunk)) > limits.BODIES_AT_ONCE_BYTES
                if crowded and size > limits.LIGHT_FILE_BYTES:
                    raise TooManyRequests(retry_after=2)
                body.write(chunk)
            yield body.getvalue()
        finally:
            self._hold(-size)

    def _hold(self, size: int) -> int:
        with self._counting:
            self._held_bytes += size
            return self._held_bytes


def _has_left(environ: WSGIEnvironment) -> bool:
    """Under gunicorn, a connection that the visitor has closed reads as empty."""
    connection = environ.get("gunicorn.socket")
    if type(connection) is not socket.socket:  # none, or one with TLS, which cannot be peeked at
        return False
    try:
        return not connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError as error:
        return not isinstance(error, BlockingIOError)


def _chunks(environ: WSGIEnvironment) -> Iterator[bytes]:
    if "HTTP_CONTENT_ENCODING" in environ:
        raise UnsupportedMediaType  # the page never sends one, and it could inflate enormously
    largest = limits.DOCUMENT_BYTES if environ["REQUEST_METHOD"] == "POST" else 0
    stated, size = get_content_length(environ) or 0, 0
    if stated > largest:
        raise RequestEntityTooLarge
    stream = get_input_stream(environ)
    try:
        while chunk := stream.read(CHUNK_BYTES):
            if (size := size + len(chunk)) > largest:
                raise RequestEntityTooLarge
            yield chunk
    except OSError:
        raise RequestTimeout from None
    if size < stated:
        raise RequestTimeout
