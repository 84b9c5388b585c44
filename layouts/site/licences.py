"""The licences of all that the site holds, in one file."""

from collections.abc import Iterable
from importlib import metadata

from knn_core.datasets import DATA_FOLDER

from .packages import CORE_JS, PLOTLY_JS, PYODIDE, REACT, npm_folder, wheels_folder

# Pyodide's package names its licence, and does not include the text.
RUNTIME = f"""{PYODIDE} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide. It includes CPython, which is under the
Python Software Foundation License: https://docs.python.org/3/license.html
The standard library is compiled to bytecode here, and some of its modules are left out."""
NAMES = ("licen", "copying", "notice", "authors")


def licences(scripts: Iterable[str]) -> str:
    """Some of the `scripts` have notices beside them, for the libraries that they bundle."""
    own = metadata.distribution("knn-playground").read_text("licenses/LICENSE") or "MIT"
    credits = (DATA_FOLDER / "CREDITS.md").read_text(encoding="utf-8")
    texts = {"KNN Playground": own, "Data": credits, "Pyodide": RUNTIME}
    from_npm = {PLOTLY_JS: PLOTLY_JS, "React, ReactDOM and prop-types": REACT, "polyfill": CORE_JS}
    for name, package in from_npm.items():
        texts[name] = (npm_folder(package) / "LICENSE").read_text(encoding="utf-8")
    wheels = wheels_folder()
    paths = [
        path for about in sorted(wheels.glob("*.dist-info")) for path in sorted(about.rglob("*"))
    ]
    paths += [wheels / f"{script}.LICENSE.txt" for script in scripts]
    for path in paths:
        name = path.relative_to(wheels).as_posix()
        if path.is_file() and any(word in name.lower() for word in NAMES):
            texts[name] = path.read_text(encoding="utf-8", errors="replace")
    return "\n\n".join(f"===== {name} =====\n\n{text}" for name, text in texts.items())
