"""Puts the app together. Nothing is registered on import."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..activities.links import activity_share_route
from ..page import PANELS, ROUTES, page
from ..runtime.routes import Route
from ..sharing.routes import share_route
from . import api, callbacks, errors, file_routes, headers, rooms
from .bodies import BoundedBodies
from .compression import compress_answer
from .dash_adapter import PlaygroundDash
from .network import hosts_for_visitor


def create_app(file: Path | None = None, routes: Sequence[Route[Any]] = ROUTES) -> PlaygroundDash:
    """`file` is a table for the page to start with."""
    app = PlaygroundDash(file)
    app.layout = page()
    server, prefix = app.server, app.config.routes_pathname_prefix
    # Cloud Run keeps some paths that end in z for itself.
    server.add_url_rule(f"{prefix}health", "health", app.serve_health)
    static_rule = f"{prefix}static/<fingerprint>/<path:name>"
    server.add_url_rule(static_rule, "static", app.static_files.response)
    sharing = share_route(hosts_for_visitor), activity_share_route(hosts_for_visitor)
    api.register(app, [*routes, *sharing])
    rooms.register(app)
    callbacks.register(app, PANELS)
    file_routes.register(app, file)
    errors.register(app)
    headers.register(app)
    server.after_request(compress_answer)
    server.wsgi_app = BoundedBodies(server.wsgi_app)
    return app


def serve(host: str, port: int, file: Path | None) -> None:
    from . import local  # only the command needs Waitress

    with local.listen(host, port) as listener:
        local.run(create_app(file).server, listener, private=file is not None)
