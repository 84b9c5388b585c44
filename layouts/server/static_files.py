"""Our assets, Dash's scripts and plotly.js, at addresses that change when their content does.

The fingerprint is a folder, as in `static/3f9c…/assets/main.mjs`, so that whatever a file loads by
a relative address (ES modules, Dash's lazy chunks, an icon in CSS) is fingerprinted too.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import metadata, resources
from pathlib import Path, PurePosixPath

import flask
from dash import Dash

from ..runtime.cache import fingerprint
from .compression import ASK_EACH_TIME, FOREVER, FixedContent

# In a wheel the assets are inside the package; in a checkout, beside it.
_PACKAGE = Path(__file__).parent.parent
ASSETS = next(f for f in (_PACKAGE / "assets", _PACKAGE.parent / "assets") if f.is_dir())

# Not `mimetypes`: on Windows it asks the registry, which often calls JavaScript plain text.
MIMETYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class StaticFile:
    fingerprint: str
    content: FixedContent


@dataclass(frozen=True)
class StaticFiles:
    by_name: Mapping[str, StaticFile]  # such as "assets/base.css" and "dash/dcc/async-graph.js"

    def address(self, name: str) -> str:
        """Relative to the app's root."""
        return f"static/{self.by_name[name].fingerprint}/{name}"

    def addresses(self, pattern: str) -> list[str]:
        return [self.address(name) for name in self.by_name if PurePosixPath(name).match(pattern)]

    def response(self, name: str, fingerprint: str = "") -> flask.Response:
        file = self.by_name.get(name) or flask.abort(404)
        # During a redeploy a page can ask for another release's file. Ours must not stay as that.
        return file.content.response(FOREVER if fingerprint == file.fingerprint else ASK_EACH_TIME)


def find_static_files(libraries: Mapping[str, set[str]]) -> StaticFiles:
    """`libraries` gives the paths of the scripts in each Python package."""
    return StaticFiles(dict([*_assets(), *_scripts(libraries)]))


def register(app: Dash, files: StaticFiles) -> None:
    prefix, server = app.config.routes_pathname_prefix, app.server
    server.add_url_rule(f"{prefix}static/<fingerprint>/<path:name>", "static", files.response)
    views = server.view_functions
    (assets,) = (endpoint for endpoint in views if endpoint.endswith("dash_assets.static"))
    views[assets] = lambda filename: files.response(f"assets/{filename}")
    for endpoint in (f"{prefix}_dash-layout", f"{prefix}_dash-dependencies"):
        fixed = FixedContent(partial(_body_of, views[endpoint]), "application/json")
        views[endpoint] = fixed.response


def _body_of(view: Callable[[], flask.Response]) -> bytes:
    return view().get_data()


def _assets() -> Iterator[tuple[str, StaticFile]]:
    """Read now, so that a file changed under a running server cannot belie its fingerprint."""
    paths = sorted(path for path in ASSETS.rglob("[!.]*") if path.suffix in MIMETYPES)
    contents = {f"assets/{p.relative_to(ASSETS).as_posix()}": p.read_bytes() for p in paths}
    release = fingerprint(*contents, *contents.values())[:12]
    for name, content in contents.items():
        yield name, _file(name, release, partial(bytes, content))


def _scripts(libraries: Mapping[str, set[str]]) -> Iterator[tuple[str, StaticFile]]:
    for package, paths in libraries.items():
        release = metadata.version(package)
        for path in paths:
            if path.endswith(".js"):
                load = resources.files(package).joinpath(path).read_bytes
                yield f"{package}/{path}", _file(path, release, load)


def _file(name: str, release: str, load: Callable[[], bytes]) -> StaticFile:
    return StaticFile(release, FixedContent(load, MIMETYPES[PurePosixPath(name).suffix]))
