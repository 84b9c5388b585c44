"""Around every answer: read the request, hold its files, wait in the queue, free the memory."""

import ctypes
import platform
from collections.abc import Callable
from typing import Any, TypeVar

from ..state import limits
from ..state.errors import InputError
from ..state.fields import validated
from ..state.requests import PanelRequest
from . import queue, uploads
from .routes import Panel, PanelReply, R, Route

T = TypeVar("T")

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def answer_route(route: Route[R], text: str | bytes) -> object:
    return _answer(text, route.request, route.answer, lambda r: _map_if(route.draws_map(r)))


def answer_panel(panel: Panel, text: str | bytes) -> PanelReply:
    return _answer(text, PanelRequest, panel.answer, lambda _: queue.PANEL)


def error_reply(error: InputError) -> dict[str, Any]:
    missing = error.digest if isinstance(error, uploads.MissingFile) else None
    return {"error": str(error), "missing": missing}


def _answer(
    text: str | bytes,
    form: type[R],
    answer: Callable[[R], T],
    usual_kind: Callable[[R], queue.Kind | None],
) -> T:
    request = validated(form, text, "This scene")
    if len(text) - sum(map(len, request.files.values())) > limits.SCENE_BYTES:
        raise InputError("This scene is too large: erase some of its points.")
    # While `held` lives, other visitors' uploads cannot push this request's files out.
    held = uploads.keep_encoded(request.files, request.visitor)
    request = uploads.lock_unsent_files(request, request.visitor, held)
    size = sum(uploads.size_sent(file, request.visitor) or 0 for file in request.files_read)
    if size <= limits.LIGHT_FILE_BYTES:
        with queue.QUEUE.turn(usual_kind(request)):
            return answer(request)
    with queue.QUEUE.turn(queue.HUGE_TABLE if size > limits.HUGE_FILE_BYTES else queue.TABLE):
        try:
            return answer(request)
        finally:
            _release_freed_memory()


def _map_if(draws_map: bool) -> queue.Kind | None:
    return queue.MAP if draws_map else None


def _release_freed_memory() -> None:
    """glibc keeps freed memory, often in pieces too small for the next large array."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
