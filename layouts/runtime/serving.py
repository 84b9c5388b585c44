"""Around every answer: read the request, hold its files, wait in the queue, free the memory."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic_core import to_json

from ..state import limits
from ..state.errors import InputError
from ..state.fields import validated
from ..state.requests import PanelRequest
from . import cache, queue, uploads
from .routes import Panel, PanelReply, R, Route

T = TypeVar("T")


def json_reply(answer: Callable[[bytes], object], body: bytes) -> tuple[int, bytes]:
    """The HTTP status and the JSON for a request. Bad input gets 400 and its sentence."""
    try:
        return 200, to_json(answer(body), inf_nan_mode="null")
    except InputError as error:
        return 400, to_json(error_reply(error))


def keep_file(body: bytes, visitor: str) -> dict[str, object]:
    return {"hash": uploads.keep(body, visitor[: limits.NAME_CHARACTERS]).hash}


def answer_route(route: Route[R], text: str | bytes) -> object:
    def usual_kind(request: R) -> queue.Kind | None:
        return queue.PANEL if route.is_long else queue.MAP if route.draws_map(request) else None

    return _answer(text, route.request, route.answer, usual_kind)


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
    continues = request.visitor if getattr(request, "memo", None) else None
    if size <= limits.LIGHT_FILE_BYTES:
        with queue.QUEUE.turn(usual_kind(request), continues, len(text)):
            return answer(request)
    kind = queue.HUGE_TABLE if size > limits.HUGE_FILE_BYTES else queue.TABLE
    with queue.QUEUE.turn(kind, continues, len(text)), cache.leaving_room():
        reply = answer(request)
        for upload in held:  # the next request will name them again
            uploads.keep_cached(upload)
        return reply
