"""The features' plain routes, over HTTP."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import flask
from dash import Dash
from pydantic_core import to_json

from ..runtime.routes import Route
from ..runtime.serving import answer_route, json_reply
from ..state import limits


def register(app: Dash, routes: Iterable[Route[Any]]) -> None:
    for route in routes:
        add_route(app, route.name, partial(answer_route, route))


def add_route(
    app: Dash, name: str, answer: Callable[[bytes], object], largest: int = limits.DOCUMENT_BYTES
) -> None:
    """POST api/<name>, of up to `largest` bytes. Bad input gets status 400 and its sentence."""

    def view() -> flask.Response:
        if (flask.request.content_length or 0) > largest:
            flask.abort(413)
        status, reply = json_reply(answer, flask.request.get_data(cache=False))
        return flask.Response(reply, status, mimetype="application/json")

    rule = f"{app.config.routes_pathname_prefix}api/{name}"
    app.server.add_url_rule(rule, f"api-{name}", view, methods=["POST"])


def json_response(reply: object, status: int) -> flask.Response:
    return flask.Response(to_json(reply), status, mimetype="application/json")
