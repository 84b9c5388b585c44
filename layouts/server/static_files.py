"""Our assets, Dash's scripts and plotly.js, at addresses that change when their content does.

The fingerprint is a folder, as in `static/3f9c…/assets/main.mjs`, so that whatever a file loads by
a relative address (ES modules, Dash's lazy chunks, an icon in CSS) is fingerprinted too.
"""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import metadata, resources
from pathlib import PurePosixPath

import flask

from ..runtime.cache import fingerprint
from .assets import read_assets
from .compression import CACHE_FOREVER, REVALIDATE, FixedContent

PACKAGES = ("dash", "plotly")  # their version is their fingerprint

# Not `mimetypes`: on Windows it asks the registry, which often calls JavaScript plain text.
MIMETYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}


class StaticFiles:
    """Files by name, such as "assets/main.mjs" and "dash/dcc/async-graph.js"."""

    def __init__(self) -> None:
        # Read now, so that a file edited under a running server still matches its fingerprint.
        assets = {f"assets/{name}": content for name, content in read_assets().items()}
        self._fingerprints = {package: metadata.version(package) for package in PACKAGES}
        self._fingerprints["assets"] = fingerprint(*assets, *assets.values())[:12]
        self.by_name: dict[str, FixedContent] = {}
        for name, content in assets.items():
            self._add(name, partial(bytes, content))

    def add_scripts(self, paths_by_package: Mapping[str, set[str]]) -> None:
        for package in PACKAGES:
            for path in paths_by_package[package]:
                if path.endswith(".js"):
                    self._add(f"{package}/{path}", (resources.files(package) / path).read_bytes)

    def address(self, name: str) -> str:
        """The file's address, relative to the app's root."""
        return f"static/{self._fingerprint(name)}/{name}"

    def addresses(self, pattern: str) -> list[str]:
        return [self.address(name) for name in self.by_name if PurePosixPath(name).match(pattern)]

    def response(self, fingerprint: str, name: str) -> flask.Response:
        content = self.by_name.get(name) or flask.abort(404)
        # During a redeploy, a page can ask for another release's file. It must not keep this one.
        is_current = fingerprint == self._fingerprint(name)
        return content.response(CACHE_FOREVER if is_current else REVALIDATE)

    def _add(self, name: str, load: Callable[[], bytes]) -> None:
        self.by_name[name] = FixedContent(load, MIMETYPES[PurePosixPath(name).suffix])

    def _fingerprint(self, name: str) -> str:
        return self._fingerprints[name.partition("/")[0]]
