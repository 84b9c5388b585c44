"""Routes that receive an uploaded file, open a link or scene file, and send the start file."""

from pathlib import Path

import flask
from dash import Dash

from ..runtime import uploads
from ..state.documents import read_file, read_link
from ..state.fields import JsonModel, Name, validated
from ..state.limits import NAME_CHARACTERS
from ..state.table_limits import MAX_BYTES
from .api import add_route


class OpenRequest(JsonModel):
    link: str | None = None
    text: str = ""  # a scene file's
    visitor: Name = ""


def register(app: Dash, start_file: Path | None) -> None:
    add_route(app, "file", _upload, largest=MAX_BYTES)
    add_route(app, "open", _open)
    if start_file:
        _serve_start_file(app, start_file)


def _open(body: bytes) -> dict[str, object]:
    request = validated(OpenRequest, body, "This request")
    document = read_file(request.text) if request.link is None else read_link(request.link)
    uploads.keep_encoded(document.files, request.visitor)
    return {"scene": document.scene, "files": document.files}


def _serve_start_file(app: Dash, file: Path) -> None:
    """The file named on the command line. The page opens it as if it had been dropped."""
    content = file.read_bytes()
    if len(content) <= MAX_BYTES:  # a scene file can be larger, and is no table
        app.server.config["START_FILE"] = uploads.publish(content)

    def view() -> flask.Response:
        headers = {"Cache-Control": "no-store"}
        return flask.Response(content, headers=headers, mimetype="application/octet-stream")

    app.server.add_url_rule(f"{app.config.routes_pathname_prefix}api/start-file", "start", view)


def _upload(body: bytes) -> dict[str, object]:
    visitor = flask.request.headers.get("X-Visitor", "")[:NAME_CHARACTERS]
    return {"hash": uploads.keep(body, visitor).hash}
