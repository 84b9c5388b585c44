"""The HTML of every page.

Each address in it is relative. `<base>` leads to the app's root, as "./" or "../" does, so the
same HTML works under any path prefix.
"""

import html
from pathlib import Path
from string import Template

import flask
from pydantic_core import to_json

from ..runtime.cache import get_or_compute
from ..state import limits
from ..state.activity import STEPS
from ..state.lesson_place import STROKE_POINTS, STROKES
from ..state.scene import Scene
from .assets import STYLES
from .compression import FixedContent
from .starts import start_of
from .static_files import StaticFiles

TITLE = "KNN Playground"
FIRST_SCENE = "knn_playground.scene"  # in a request's environment, where a notebook puts its own
PAGE_LIMITS = {
    "points": limits.POINTS,
    "queries": limits.QUERIES,
    "coordinate": limits.COORDINATE,
    "strokes": STROKES,
    "strokePoints": STROKE_POINTS,
    "steps": STEPS,
}

# Dash fills each {%name%} once. `Pages` fills $title, $base and $start for each address.
HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<base href="$base">
<link rel="icon" href="$icon">
<link rel="stylesheet" href="$styles">
</head>
"""

BODY = """<body>
<noscript>KNN Playground needs JavaScript.</noscript>
{%app_entry%}
<script id="start" type="application/json">$start</script>
{%config%}
<link rel="preload" href="_dash-layout" as="fetch" crossorigin>
<link rel="preload" href="_dash-dependencies" as="fetch" crossorigin>
{%scripts%}
$scripts
{%renderer%}
$modules
$preloads
</body>
</html>"""

NOT_FOUND = """<main class="lost">
<h1>There is no page here.</h1>
<p>Go to <a href="./">the playground</a> or <a href="lessons">the lessons</a>.
</main>
</html>"""


def index_string(files: StaticFiles) -> str:
    """The template that Dash adds its settings and scripts to."""
    return _with_assets(HEAD + BODY, files)


class Pages:
    def __init__(self, dash_index: str, files: StaticFiles, start_file: Path | None) -> None:
        """`dash_index` is the index string after Dash has filled in its parts."""
        self._page = Template(dash_index)
        self._not_found = Template(_with_assets(HEAD + NOT_FOUND, files))
        self._on_every_page = {"limits": PAGE_LIMITS, "file": start_file and start_file.name}

    def response(self, path: str) -> flask.Response:
        base = "../" * path.count("/") or "./"
        scene = flask.request.environ.get(FIRST_SCENE, Scene())
        start = start_of(path.rstrip("/"), flask.request.args.get("seed"), scene)
        if start is None:
            text = self._not_found.substitute(base=base, title=f"Not found · {TITLE}")
            return flask.Response(text, 404)
        title = html.escape(f"{start['title']} · {TITLE}" if start.get("title") else TITLE)
        # With "<" escaped, no text in the JSON can end its script element.
        data = to_json(start | self._on_every_page).decode().replace("<", "\\u003c")
        page = self._page.safe_substitute(base=base, title=title, start=data).encode()
        # Cached so that it is compressed only once. Its packed forms are smaller than it is.
        content = get_or_compute(
            ("page", page), lambda: FixedContent(lambda: page, "text/html"), lambda _: 2 * len(page)
        )
        return content.response()


def _with_assets(template: str, files: StaticFiles) -> str:
    def tags(tag: str, pattern: str) -> str:
        return "\n".join(tag.format(url) for url in files.addresses(pattern))

    return Template(template).safe_substitute(
        icon=files.address("assets/icon.svg"),
        styles=files.address(f"assets/{STYLES}"),
        scripts=tags('<script src="{}"></script>', "assets/*.js"),
        modules=tags('<script type="module" src="{}"></script>', "assets/*.mjs"),
        # Without these, each level of imports would cost another round trip.
        preloads=tags('<link rel="modulepreload" href="{}">', "modules/*/*.mjs"),
    )
