"""The HTML around every page. Its addresses are all relative, so any path prefix works."""

import html
import json
import re
from string import Template

from dash import Dash
from dash.fingerprint import check_fingerprint
from pydantic_core import to_json

from .static_files import StaticFiles

TITLE = "KNN Playground"
PLOTLY = "plotly/package_data/plotly.min.js"
UNUSED_SCRIPTS = "dash/dash_table/"
# The folders of assets/modules. The styles of a later one override those of an earlier one.
FEATURES = ("core", "stage", "lessons", "tables", "evaluation", "quiz", "sharing")

HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<base href="$base">
<link rel="icon" href="$icon">
$styles
</head>
"""

APP = """<body>
<noscript>KNN Playground needs JavaScript.</noscript>
<div id="react-entry-point"><div class="_dash-loading">Loading...</div></div>
<script id="start" type="application/json">$start</script>
<script id="_dash-config" type="application/json">$config</script>
<link rel="preload" href="_dash-layout" as="fetch" crossorigin>
<link rel="preload" href="_dash-dependencies" as="fetch" crossorigin>
$scripts
</body>
</html>"""

NOT_FOUND = """<main class="lost">
<h1>There is no page here.</h1>
<p>Its nearest neighbors are <a href="./">the playground</a> and <a href="lessons">the lessons</a>.
</main>
</html>"""


class Documents:
    """`base` leads from a page's address to the app's root, as "./" or "../" does."""

    def __init__(self, app: Dash, dash_page: str, files: StaticFiles) -> None:
        """`dash_page` is the page that Dash would send, which names its scripts and settings."""
        sheets = [sheet for name in FEATURES for sheet in files.addresses(f"modules/{name}/*.css")]
        styles = _tags('<link rel="stylesheet" href="{}">', sheets)
        self._shared = {
            "icon": files.address("assets/icon.svg"),
            "styles": styles,
            "config": script_json(_config(dash_page, files)),
            "scripts": _scripts(app, dash_page, files),
        }

    def page(self, base: str, name: str, start: str) -> str:
        return self._filled(HEAD + APP, name, base=base, start=start)

    def not_found(self, base: str) -> str:
        return self._filled(HEAD + NOT_FOUND, "Not found", base=base)

    def _filled(self, template: str, name: str, **parts: str) -> str:
        title = html.escape(f"{name} · {TITLE}" if name else TITLE)
        return Template(template).substitute(self._shared, title=title, **parts)


def script_json(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return to_json(value).decode().replace("<", "\\u003c")


def _config(dash_page: str, files: StaticFiles) -> dict[str, object]:
    (text,) = re.findall(r'<script id="_dash-config"[^>]*>(.*?)</script>', dash_page)
    config: dict[str, object] = json.loads(text)
    # One differs between workers, and the other tells strangers what the server runs.
    del config["end_id"], config["python_version"]
    return config | {
        "url_base_pathname": None,
        "requests_pathname_prefix": "./",
        # Otherwise Dash asks for plotly.js at an address with no fingerprint.
        "serve_locally": False,
        "plotlyjs_url": files.address(PLOTLY),
    }


def _scripts(app: Dash, dash_page: str, files: StaticFiles) -> str:
    listed = re.findall(r'<script src="[^"]*_dash-component-suites/([^"]+)"', dash_page)
    names = [check_fingerprint(path)[0] for path in listed]
    dash = [files.address(name) for name in names if not name.startswith(UNUSED_SCRIPTS)]
    return "\n".join(
        [
            _tags('<script src="{}"></script>', [*dash, *files.addresses("assets/*.js")]),
            f"<script>{app.renderer}</script>",
            _tags('<script type="module" src="{}"></script>', files.addresses("assets/*.mjs")),
            # Without these, each level of imports would cost another round trip.
            _tags('<link rel="modulepreload" href="{}">', files.addresses("modules/*/*.mjs")),
        ]
    )


def _tags(tag: str, addresses: list[str]) -> str:
    return "\n".join(map(tag.format, addresses))
