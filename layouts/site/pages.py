"""The served pages, changed so that their requests go to Python in the browser."""

import html
import re
from pathlib import PurePosixPath

from ..activities.built_in import FIXED, SEEDED
from ..lessons import BY_SLUG, COURSE
from ..server.dash_adapter import PlaygroundDash
from ..server.headers import policy
from ..server.static_files import PACKAGES

NUMBERED_QUIZZES = 100  # that have a folder; the offline copy and 404.html lead to any other
IN_WORKER = ("/worker.mjs", "/packs.mjs")

# Some file servers answer "lessons/scaling" without adding the slash that <base> counts on.
FIX_BASE = (
    "if (!/\\/(index\\.html)?$/.test(location.pathname)) {"
    ' const base = document.querySelector("base");'
    ' base.href = base.getAttribute("href").slice(3) || "./"; }'
)
TO_QUIZ = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>KNN Playground</title>
<script>
const [, quiz, seed] = location.pathname.match(/^(.*\\/quiz(?:-2)?)\\/(\\d+)\\/?$/) ?? [];
const rest = location.search.replace("?", "&") + location.hash;
if (seed) location.replace(`${quiz}/?seed=${seed}${rest}`);
</script>
"""


def site_pages(app: PlaygroundDash, ours: str, theirs: str) -> dict[str, str]:
    """Each page's HTML, by its file. `ours` and `theirs` are the folders that it loads from."""
    paths = ["lessons", "glossary", "activities", "join", *SEEDED, *FIXED]
    routes = ["", *(f"{path}/" for path in paths), *(f"lessons/{x.slug}/" for x in COURSE)]
    pages = {f"{r}index.html": _adapted(r, app, ours, theirs) for r in routes}
    pages |= {f"quiz/{seed}/index.html": TO_QUIZ for seed in range(NUMBERED_QUIZZES + 1)}
    return pages | {"404.html": f"{TO_QUIZ}<h1>There is no page here.</h1>\n"}


def with_plain_js(text: str) -> str:
    """Many file servers do not know that ".mjs" is JavaScript, and browsers then refuse it."""
    return re.sub(r'\.mjs(?=")', ".js", text)


def _adapted(route: str, app: PlaygroundDash, ours: str, theirs: str) -> str:
    page = app.server.test_client().get(f"/{route}").text
    name = PurePosixPath(route).name
    has_own_replies = name in ("lessons", "glossary", "quiz")
    first = f"{name}-1" if name in BY_SLUG else name if has_own_replies else "playground"
    served = app.static_files.address("assets/")
    site = f"{served}site"
    plain = [f"{site}/load-failures.js", f"{site}/redirect-requests.js"]
    # With a policy in the page itself, Chromium does not look ahead for scripts: name them first.
    scripts = [*plain, *re.findall(r'<script src="([^"]+)"', page)]
    in_page = [url for url in app.static_files.addresses("*.mjs") if not url.endswith(IN_WORKER)]
    page = re.sub(r'<link rel="modulepreload".*\n', "", page)
    rules = html.escape(policy(app, FIX_BASE))
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{rules}">',
        '<meta name="referrer" content="no-referrer">',
        f"<script>{FIX_BASE}</script>",
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{served}icon-192.png">',
        '<link rel="license" href="LICENSES.txt">',
        *(f'<link rel="preload" as="script" href="{url}">' for url in scripts),
        f'<link rel="stylesheet" href="{site}/site.css">',
    ]
    after_styles = [
        *(f'<link rel="modulepreload" href="{url}">' for url in in_page),
        f'<link rel="preload" href="{served}first/{first}.json" as="fetch" crossorigin>',
        *(f'<script src="{url}"></script>' for url in plain),
    ]
    for old, new in {
        '<link rel="icon"': "\n".join([*head, '<link rel="icon"']),
        'href="_dash-layout"': f'href="{served}_dash-layout.json"',
        'href="_dash-dependencies"': f'href="{served}_dash-dependencies.json"',
        "</head>": "\n".join([*after_styles, "</head>"]),
        f'src="{served}main.mjs"': f'src="{site}/start.mjs"',
    }.items():
        before, _, after = page.partition(old)
        assert after, old
        page = before + new + after
    for package in PACKAGES:
        old, new = app.static_files.address(f"{package}/"), f"{theirs}/{package}/"
        page = page.replace(old, new).replace(old.replace("/", "\\u002f"), new)  # the last in JSON
    return with_plain_js(page).replace(served, f"{ours}/")
