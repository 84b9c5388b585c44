"""Wires the app together. Nothing is registered on import."""

from pathlib import Path

import flask
from dash import Dash

from ..page import PANELS, ROUTES, page
from ..sharing.routes import share_route
from . import api, callbacks, dash_routes, errors, files, headers, local, pages, static_files
from .bodies import BoundedBodies
from .compression import compress_answer
from .document import TITLE, Documents
from .network import hosts_for_visitor


def create_app(file: Path | None = None) -> Dash:
    """`file` is a table for the page to start with."""
    server = flask.Flask(__name__, static_folder=None)
    app = Dash(
        __name__,
        server=server,  # type: ignore[arg-type]
        title=TITLE,
        update_title=None,
        include_assets_files=False,  # document.py lists them
        include_pages_meta=False,
        health_endpoint="healthz",
        compress=False,
        prevent_initial_callbacks=True,
        shared_storage=None,
        enable_mcp=False,
        hooks={"callback_resolved": "window.knn_playground.onResolved"},
    )
    # Cloud Run keeps some paths that end in z for itself.
    server.add_url_rule(f"{app.config.routes_pathname_prefix}health", "health", app.serve_health)
    app.layout = page()
    api.register(app, [*ROUTES, share_route(hosts_for_visitor)])
    callbacks.register(app, PANELS)
    files.register(app, file)

    dash_page = app.index()  # which also makes Dash list its scripts in `registered_paths`
    static = static_files.find_static_files(app.registered_paths)
    static_files.register(app, static)
    pages.register(app, Documents(app, dash_page, static), file)
    for module in (dash_routes, errors, headers):
        module.register(app)
    server.after_request(compress_answer)
    server.wsgi_app = BoundedBodies(server.wsgi_app)  # type: ignore[method-assign]
    return app


def serve(host: str, port: int, file: Path | None) -> None:
    with local.listen(host, port) as listener:
        local.run(create_app(file).server, listener, private=file is not None)
