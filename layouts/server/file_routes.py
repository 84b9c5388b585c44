"""Routes that receive an uploaded file, open a link or scene file, and send the start file."""

from pathlib import Path

import flask
from dash import Dash

from ..activities.opening import open_document
from ..runtime import uploads
from ..runtime.serving import keep_file
from ..state.table_limits import MAX_BYTES
from .api import add_route


def register(app: Dash, start_file: Path | None) -> None:
    add_route(
        app,
        "file",
        lambda body: keep_file(body, flask.request.headers.get("X-Visitor", "")),
        largest=MAX_BYTES,
    )
    add_route(app, "open", open_document)
    if start_file:
        _serve_start_file(app, start_file)


def _serve_start_file(app: Dash, file: Path) -> None:
    """The file named on the command line. The page opens it as if it had been dropped."""
    content = file.read_bytes()
    if len(content) <= MAX_BYTES:  # a scene file can be larger, and is no table
        app.server.config["START_FILE"] = uploads.publish(content)

    def view() -> flask.Response:
        headers = {"Cache-Control": "no-store"}
        return flask.Response(content, headers=headers, mimetype="application/octet-stream")

    app.server.add_url_rule(f"{app.config.routes_pathname_prefix}api/start-file", "start", view)
