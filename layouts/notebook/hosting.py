"""One server for all of a kernel's views, on this computer's own address.

Each view has a long random word at the start of its address, and nothing is served without one.
So other users of the computer cannot read the data.
"""

import html
import os
import secrets
import socket
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

import flask
from dash import jupyter_dash

from ..page import ROUTES
from ..runtime import uploads
from ..server import create_app, local
from ..server.pages import FIRST_SCENE
from ..stage.view import stage_view
from ..state.requests import ViewRequest
from ..state.scene import Scene

HOST = "127.0.0.1"
PAGE = "knn_playground.page"  # in a request's environment
CLOSED = "This view is closed: run its cell again."
# A frame's page takes light or dark from the frame's own style.
FOLLOW_THEME = """<style>
[data-jp-theme-light=true] iframe[title="KNN Playground"] { color-scheme: light }
[data-jp-theme-light=false] iframe[title="KNN Playground"] { color-scheme: dark }
</style>"""


@dataclass(eq=False)
class Page:
    """What one view shows now. It holds the scene's files, which the cache may drop."""

    scene: Scene
    files: list[uploads.Upload]
    word: str = field(default_factory=lambda: secrets.token_urlsafe(24))


# By cell: the number of its latest run, and the pages that this run displayed, by their words.
_by_cell: dict[object, tuple[int, dict[str, Page]]] = {}


def display(page: Page, height: int) -> None:
    """Show the page in the running cell, and close those of that cell's earlier runs."""
    shell = sys.modules["IPython"].get_ipython() if jupyter_dash.active else None
    cell, run = (_cell_of(shell), shell.execution_count) if shell else (None, 0)
    if _by_cell.get(cell, (None,))[0] != run:
        _by_cell[cell] = run, {}
    if page.word in _by_cell[cell][1]:
        return  # `show` has displayed it, and it is also the cell's last value
    _by_cell[cell][1][page.word] = page
    port, root = _server()
    path = f"{page.word}/?embed"
    if not hasattr(shell, "kernel"):
        print(f"KNN Playground is at {root}{page.word}/ for as long as this Python runs.")
    elif jupyter_dash.in_colab:
        colab = import_module("google.colab.output")
        colab.serve_kernel_port_as_iframe(port, path=f"/{path}", height=height)
    else:
        frame = (
            f'<iframe src="{html.escape(root + path)}" title="KNN Playground" width="100%" '
            f'height="{int(height)}" style="border: 0" allow="clipboard-write"></iframe>'
        )
        import_module("IPython.display").display({"text/html": FOLLOW_THEME + frame}, raw=True)


def _cell_of(shell: Any) -> object:
    """The cell's id where the notebook gives one, or else its code."""
    message = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    about = message.get("metadata", {})
    for deleted in about.get("deletedCells", ()):
        _by_cell.pop(deleted, None)
    code = message.get("content", {}).get("code")
    return (
        about.get("cellId")
        or about.get("colab", {}).get("cell_id")
        or code
        or shell.execution_count
    )


@cache
def _server() -> tuple[int, str]:
    """Start the server. Gives its port, and its address as the browser sees it."""
    app = create_app(routes=[replace(r, answer=_view) if r.name == "view" else r for r in ROUTES])
    app.server.wsgi_app = _only_known_words(app.server.wsgi_app)
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    if not jupyter_dash.active:
        listener = local.listen(HOST, port)
        threading.Thread(target=local.waitress(app.server, listener).run, daemon=True).start()
        return port, f"http://{HOST}:{port}/"
    # Dash would display the server's bare address, which has no word. Colab has no "_none".
    mode: Any = "external" if jupyter_dash.in_colab else "_none"
    with import_module("IPython.utils.capture").capture_output():
        app.run(HOST, port, debug=False, jupyter_mode=mode)
    if (proxied := app.config.requests_pathname_prefix) != "/":  # infer_jupyter_proxy_config()
        return port, proxied
    hub = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    return port, f"{hub.rstrip('/')}/proxy/{port}/" if hub else f"http://{HOST}:{port}/"


def _only_known_words(app: WSGIApplication) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] == f"/_alive_{jupyter_dash.alive_token}":  # Dash's start-up test
            return app(environ, start_response)
        word = shift_path_info(environ) or ""
        page = next((pages[word] for _, pages in [*_by_cell.values()] if word in pages), None)
        if page is None:
            return flask.Response(CLOSED, 404, mimetype="text/plain")(environ, start_response)
        return app(environ | {PAGE: page, FIRST_SCENE: page.scene}, start_response)

    return guarded


def _view(request: ViewRequest) -> object:
    """The stage sends every change of its scene here."""
    view, scene = stage_view(request), request.scene
    # A visit to a lesson or an activity leaves the data as it was.
    if not (scene.lesson or request.in_activity):
        page: Page = flask.request.environ[PAGE]
        page.scene, page.files = scene, uploads.publish_held(scene.named_files)
    return view
