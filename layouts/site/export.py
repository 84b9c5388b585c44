"""`knn-playground export DIR`: gathers the site's files."""

import json
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from knn_core import KNNClassifier, decision_map

from ..runtime.cache import fingerprint
from ..server import create_app
from ..server.assets import read_assets
from ..server.dash_adapter import PLOTLY, PlaygroundDash
from ..server.pages import TITLE
from ..ui.png import palette_png
from ..ui.theme import CLASS_COLORS
from .first_replies import first_replies
from .folder import check_folder, write_folder
from .licences import licences
from .packages import PLOTLY_JS, PYODIDE, node_program, npm_folder, wheels_folder
from .pages import TO_QUIZ, site_pages, with_plain_js
from .python_packs import python_packs

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# What Dash loads for the first graph. The second holds code that the two share.
LAZY_SCRIPTS = ("dash/dcc/async-graph.js", "dash/dcc/async-datepicker.js")
ICON_SIZES = (192, 512)


def export(folder: Path, say: Callable[[str], None]) -> None:
    check_folder(folder)
    node_program("node")
    say("Downloading Pyodide and the packages, unless they are in the cache…")
    app = create_app()
    libraries = _libraries(app)
    say("Compiling the Python, and drawing each page's first picture…")
    # Each folder is named after its content, so two exports never share a changed file.
    theirs = f"static/{fingerprint(*libraries, *libraries.values())[:12]}"
    own = _own_files(app, theirs, len(libraries["pyodide.asm.wasm"]))
    version = fingerprint(*own, *own.values(), *site_pages(app, "", "").values())[:12]
    ours = f"static/{version}"
    pages = site_pages(app, ours, theirs)
    files = _inside(ours, own) | _inside(theirs, libraries)
    files |= {"manifest.json": _manifest(ours), "LICENSES.txt": licences(libraries).encode()}
    files |= {name: page.encode() for name, page in pages.items()}
    kept = [name for name in files if not pages.get(name, "").startswith(TO_QUIZ)]
    settings = f"const SITE = {json.dumps({'version': version, 'files': kept})};\n"
    files["offline.js"] = settings.encode() + own["site/offline-worker.js"]
    write_folder(folder, files | {".nojekyll": b""})  # or GitHub Pages hides names with "_"
    say(f"The site is in {folder}. To try it: python -m http.server --bind 127.0.0.1 -d {folder}")


def _libraries(app: PlaygroundDash) -> dict[str, bytes]:
    page = app.server.test_client().get("/").text
    scripts = [*re.findall(r'<script src="static/[^/]+/(dash/[^"]+)"', page), *LAZY_SCRIPTS]
    paths = {name: npm_folder(PYODIDE) / name for name in PYODIDE_FILES}
    paths[PLOTLY] = npm_folder(PLOTLY_JS) / "plotly-basic.min.js"
    paths |= {name: wheels_folder() / name for name in scripts}
    return {name: path.read_bytes() for name, path in paths.items()}


def _own_files(app: PlaygroundDash, theirs: str, wasm_bytes: int) -> dict[str, bytes]:
    with ThreadPoolExecutor() as beside:  # Node.js compiles while this process draws
        packs = beside.submit(python_packs)
        replies = first_replies(app)
    files = _assets() | {f"{name}.pack": pack for name, pack in packs.result().items()}
    files |= {f"first/{name}.json": to_json(r, inf_nan_mode="null") for name, r in replies.items()}
    for name in ("_dash-layout", "_dash-dependencies"):
        files[f"{name}.json"] = app.server.test_client().get(f"/{name}").data
    info = json.loads((npm_folder(PYODIDE) / "pyodide-lock.json").read_bytes())["info"]
    about = {"pyodide": f"../../{theirs}/", "bytes": wasm_bytes + len(files["stage.pack"])}
    return files | {"python.json": to_json(about | {"info": info})}


def _assets() -> dict[str, bytes]:
    files = {f"icon-{size}.png": _icon(size) for size in ICON_SIZES}
    for name, content in read_assets().items():
        is_script = name.endswith((".mjs", ".js"))
        files[name] = with_plain_js(content.decode()).encode() if is_script else content
    return files


def _inside(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name.replace('.mjs', '.js')}": content for name, content in files.items()}


def _icon(size: int) -> bytes:
    """Three points and their regions, for a phone's home screen."""
    points = np.array([[0.3, 0.66], [0.7, 0.62], [0.47, 0.29]])
    model = KNNClassifier(1).fit(points, [0, 1, 2])
    regions = decision_map(model, (0, 1), (0, 1), (size, size))
    y, x = np.mgrid[:size, :size] / size
    is_point = np.hypot(x - points[regions, 0], y - points[regions, 1]) < 0.075
    palette = [(color, 255) for color in (*CLASS_COLORS[:3], "#ffffff")]
    return palette_png(np.where(is_point, 3, regions)[::-1], palette)


def _manifest(ours: str) -> bytes:
    icons = [
        {"src": f"{ours}/icon-{s}.png", "sizes": f"{s}x{s}", "type": "image/png"}
        for s in ICON_SIZES
    ]
    app = {"name": TITLE, "short_name": "KNN", "start_url": "./", "display": "standalone"}
    return to_json(app | {"icons": icons})
