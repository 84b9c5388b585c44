"""Fetches Pyodide and plotly.js with npm, and the wheels with pip, each by its checksum."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..runtime.cache import fingerprint
from ..state.errors import InputError

PYODIDE = "pyodide@314.0.8"
PLOTLY_JS = "plotly.js-basic-dist-min@4.2.0"  # lines, points and bars: a quarter of the whole
# These two only for their licences: Dash brings their scripts without them.
REACT, CORE_JS = "react@18.3.1", "core-js@2.6.11"
SHA512 = {
    CORE_JS: (
        "5wjnpaT/3dV+XB4borEsnAYQchn00XSgTAWKDkEqv+K8KevjbzmofK6hfJ9TZIlpj2N0xQpazy7PiRQiWHqzWg=="
    ),
    REACT: (
        "wS+hAgJShR0KhEvPJArfuPVN1+Hz1t0Y6n5jLrGQbkb4urgPE/0Rve+1kMB1v/oWgHgm4WIcV+i7F2pTVj+2iQ=="
    ),
    PYODIDE: (
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
    ),
    PLOTLY_JS: (
        "Pfit+rvHeWjJDkFd28oNLJI4RPzJ1uS0RgxmTluvi9KmfiCsi3tu7igh2ld21Eu1wDdsys7604iRp0K1Ouc5Lw=="
    ),
}
WHEELS = Path(__file__).with_name("wheels.txt")
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")


def npm_folder(package: str) -> Path:
    """One of the pinned packages, unpacked."""
    name = f"npm-{fingerprint(SHA512[package])}"
    return cached_folder(name, partial(_fetch_from_npm, package)) / "package"


def wheels_folder() -> Path:
    """All the wheels, unpacked into one folder."""
    return cached_folder(f"wheels-{fingerprint(WHEELS.read_bytes())}", _fetch_wheels)


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The folder of this name in the user's cache. It is there whole, or not at all."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "knn-playground"
    if not (folder := home / name).is_dir():
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home) as scratch:
            (new := Path(scratch, name)).mkdir()
            fill(new)
            if not folder.is_dir():  # another export may have been quicker
                new.rename(folder)
    return folder


def node_program(name: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise InputError(f"Exporting needs {name}: install Node.js 18 or later, which includes npm.")


def _fetch_from_npm(package: str, folder: Path) -> None:
    quick_to_fail = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]
    _download(package, [node_program("npm"), "pack", package, *quick_to_fail], folder)
    (archive,) = folder.glob("*.tgz")
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != SHA512[package]:
        raise InputError(f"{package} came with the wrong checksum, so it was not used.")
    with tarfile.open(archive) as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        packed.extractall(folder)
    archive.unlink()


def _fetch_wheels(folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes"]
    command += ["--only-binary=:all:", "--python-version=3.14", "--retries=1", "-r", str(WHEELS)]
    _download("Python's packages", command + [f"--platform={name}" for name in PLATFORMS], folder)
    for wheel in [*folder.glob("*.whl")]:
        with zipfile.ZipFile(wheel) as packed:
            packed.extractall(folder)
        wheel.unlink()


def _download(what: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if "DO NOT MATCH THE HASHES" in done.stderr:
        raise InputError(
            "A package that pip downloaded has the wrong checksum, so it was not used."
        )
    if "No module named pip" in done.stderr:
        raise InputError("Exporting needs pip: run `python -m ensurepip`, and try again.")
    if done.returncode:
        raise InputError(f"{what} could not be downloaded: check the network, and try again.")
