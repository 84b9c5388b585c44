"""Turns each HTTP error into one sentence, in the JSON that the page reads."""

import flask
from dash import Dash
from werkzeug.exceptions import HTTPException, TooManyRequests

from ..runtime.queue import BusyError
from ..runtime.serving import error_reply
from ..state.errors import InputError
from .api import json_response

SENTENCES = {
    404: "There is nothing at this address.",
    405: "This address does not take that kind of request.",
    408: "Only a part of this request arrived: try again.",
    413: "That is more data than this server accepts.",
    415: "Send the request as plain JSON, not compressed.",
    429: "The server is busy: try again in a moment.",
    500: "The server failed to answer this: undo the last change, or reload the page.",
    503: "The store of the live rooms cannot be reached: try again in a moment.",
}
UNREADABLE = "This request is damaged or incomplete."


def register(app: Dash) -> None:
    app.server.register_error_handler(HTTPException, error_response)
    app.server.register_error_handler(BusyError, lambda _: error_response(TooManyRequests()))


def error_response(error: HTTPException) -> flask.Response:
    status = error.code or 400
    response = json_response(error_reply(InputError(SENTENCES.get(status, UNREADABLE))), status)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
