"""All the Python that the browser runs, as bytecode in two packs.

The first pack holds only what the stage's first answer imports. Bytecode must be made by the very
Python that will run it, so Pyodide does that, under Node.js.
"""

import gzip
import json
import shutil
import subprocess
import zipfile
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import knn_core

from ..runtime.cache import fingerprint
from ..server.assets import ASSETS
from ..state.errors import InputError
from .packages import PYODIDE, cached_folder, node_program, npm_folder, wheels_folder

# What the playground never imports or reads.
UNUSED = """
    _pyrepl/* unittest/* xmlrpc/* pydoc* pdb.py doctest.py sqlite3/* dbm/* turtle* idlelib/*
    imaplib.py mailbox.py ftplib.py smtplib.py poplib.py pickletools.py optparse.py _pyio.py
    _pydatetime.py _pydecimal.py tarfile.py trace.py profile.py pstats.py plistlib.py wave.py
    */tests/* */testing/* *.pyi *.pxd *.pyx *.h *.a *.c *.cpp *.map *.txt *.md *.json *linux-gnu.so
    *.data/* *.dist-info/[!M]* numpy/f2py/* numpy/_pyinstaller/* numpy/conftest.py *_tests.*.so
    numpy/fft/* numpy/polynomial/* numpy/random/_examples/* numpy/linalg/lapack_lite*
    pydantic/v1/* pydantic/mypy.py pydantic/networks.py dash/labextension/* dash/mcp/*
    plotly/express/* plotly/figure_factory/* plotly/labextension/* plotly/matplotlylib/*
    plotly/package_data/* plotly/validators/* plotly/data/* plotly/graph_objs/[!_]*
    plotly/graph_objs/_[!_f]* plotly/graph_objs/_figurewidget.py plotly/graph_objs/_funnel*
    narwhals/_arrow/* narwhals/_dask/* narwhals/_duckdb/* narwhals/_ibis/* narwhals/_spark_like/*
    narwhals/_compliant/* narwhals/_interchange/* narwhals/_pandas_like/* narwhals/_polars/*
    narwhals/_sql/* dash/backends/_fastapi.py dash/backends/_quart.py dash/development/_[acgjpr]*
    multiprocessing/[dfhmqs]* multiprocessing/po* multiprocessing/res* xml/dom/* bdb.py
    pydantic/deprecated/* pydantic/experimental/* pydantic/color.py click/testing.py
""".split()  # noqa: SIM905
USED = ("dash/*package*.json",)
ENVIRONMENT = {"PYTHONNODEBUGRANGES": "1"}  # bytecode without column numbers is a fifth smaller
COMPILE = """
import marshal, os
from importlib.util import MAGIC_NUMBER
for folder, _, names in os.walk("/files"):
    for path in (f"{folder}/{name}" for name in names if name.endswith(".py")):
        with open(path, "rb") as source:  # level 2 leaves out docstrings
            code = compile(source.read(), path.removeprefix("/files/"), "exec", optimize=2)
        with open(f"{path}c", "wb") as compiled:
            compiled.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        os.remove(path)
"""
# The files of every module that is loaded once the stage has answered.
TRACE = """
import sys
sys.path += ["/files", "/libraries"]
from knn_playground.site.worker import warm_up
warm_up()
paths = [getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]]
with open("/files/loaded", "w") as listing:
    listing.write("\\n".join(paths))
"""


def python_packs() -> dict[str, bytes]:
    """By their names: "stage" and "rest"."""
    name = fingerprint(npm_folder(PYODIDE), wheels_folder(), UNUSED, USED, COMPILE, ENVIRONMENT)
    libraries = cached_folder(f"bytecode-{name}", _compile_libraries)
    with TemporaryDirectory() as scratch:
        ours = Path(scratch)
        for package, folder in {
            "knn_core": Path(knn_core.__file__).parent,
            "knn_playground": Path(__file__).parents[1],
        }.items():
            left_out = shutil.ignore_patterns("__pycache__", "assets", "cli", "notebook", "_check")
            shutil.copytree(folder, ours / package, ignore=left_out)
        (ours / "knn_playground/assets").mkdir()
        shutil.copy(ASSETS / "icon.svg", ours / "knn_playground/assets")  # Dash needs the folder
        _run_in_pyodide(COMPILE + TRACE, files=ours, libraries=libraries)
        loaded = {_pack_name(path) for path in (ours / "loaded").read_text().splitlines()}
        (ours / "loaded").unlink()
        files = files_in(libraries) | files_in(ours)
    first = {name for name in files if name in loaded or fnmatch(name, "knn_core/data/*.csv")}
    return {"stage": _pack(files, first), "rest": _pack(files, files.keys() - first)}


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _compile_libraries(folder: Path) -> None:
    with zipfile.ZipFile(npm_folder(PYODIDE) / "python_stdlib.zip") as standard:
        files = {name: standard.read(name) for name in standard.namelist() if name[-1] != "/"}
    for name, content in (files | files_in(wheels_folder())).items():
        if _matches(name, USED) or not _matches(name, UNUSED):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # Dash looks at the dates of its scripts. The page has the scripts themselves.
            (folder / name).write_bytes(b"" if name.endswith(".js") else content)
    _run_in_pyodide(COMPILE, files=folder)


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _run_in_pyodide(code: str, **mounts: Path) -> None:
    job = {
        "pyodide": npm_folder(PYODIDE).as_uri(),
        "code": code,
        "env": ENVIRONMENT,
        "mounts": mounts,
    }
    script = Path(__file__).with_name("run_pyodide.mjs")
    command = [node_program("node"), str(script), json.dumps(job, default=str)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2][:200]
        raise InputError(
            f"Node.js could not run Pyodide, which needs version 18 or later: {reason}"
        )


def _pack_name(path: str) -> str:
    """A module's file in a pack, from its path in Pyodide."""
    parts = PurePosixPath(path).parts
    name = "/".join(parts[3:] if parts[1:2] == ("lib",) else parts[2:])
    return f"{name}c" if name.endswith(".py") else name


def _pack(files: Mapping[str, bytes], names: Iterable[str]) -> bytes:
    """Gzip of a line of JSON with each file's name and size, and then the files, end to end."""
    sizes = {name: len(files[name]) for name in sorted(names)}
    whole = b"".join(
        [json.dumps([*sizes.items()]).encode(), b"\n", *(files[name] for name in sizes)]
    )
    return gzip.compress(whole, 7, mtime=0)
