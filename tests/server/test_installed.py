"""The command serves the same page from a checkout and once installed."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import urllib.error
import urllib.request

import pytest

from knn_core.bundled import TABLES
from knn_playground.cli import main
from tests.support.calls import CLICK, fetch
from tests.support.servers import ROOT, free_port, running

PACKAGED = ["pyproject.toml", "README.md", "LICENSE", "knn_core", "layouts", "assets"]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
PENGUINS = {
    "scene": CLICK["scene"] | {"data": {"kind": "built-in", "name": "penguins", "x": 0, "y": 1}}
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy, because a build leaves files behind."""
    folder = tmp_path_factory.mktemp("repository")
    for name in PACKAGED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Release", "--no-gpg-sign"]):
        subprocess.run([*git, *words], cwd=folder, check=True)
    return folder


def test_installed_outside_the_checkout(client, repository, tmp_path):
    """From a git URL, pip builds the wheel and then installs it."""
    source, site = f"git+{repository.as_uri()}", tmp_path / "site"
    subprocess.run(
        [*PIP, "install", *OFFLINE, "--no-compile", "--target", site, source], check=True
    )
    # -S hides the editable install; the dependencies come from this environment all the same.
    env = {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    port = free_port()
    command = [sys.executable, "-S", site / "bin" / "knn-playground", "--port", str(port)]
    with running(command, port, env, cwd=tmp_path) as server:
        for path in ("", "lessons"):
            assert fetch(server.url + path) == client.get(f"/{path}").data
        assert json.loads(fetch(f"{server.url}_dash-layout")) == client.get("/_dash-layout").json
        assert (
            fetch(f"{server.url}api/view", PENGUINS) == client.post("/api/view", json=PENGUINS).data
        )
    data = {path.name for path in (ROOT / "knn_core" / "data").iterdir()}
    assert {path.name for path in (site / "knn_core" / "data").iterdir()} == data
    (credits,) = site.glob("*.dist-info/licenses/knn_core/data/CREDITS.md")
    text = credits.read_text(encoding="utf-8")
    assert all(f"`{name}`" in text for name in data - {credits.name})
    for source in TABLES.values():
        assert all(part in text for part in (source.credit, source.licence, source.url))


def test_layouts_imports_its_siblings_relatively():
    """It has one name in a checkout and another once installed."""
    for path in (ROOT / "layouts").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module]
            assert not {name.split(".")[0] for name in names} & {"layouts", "knn_playground"}, path


def test_app_py_says_where_it_is_and_nothing_else(tmp_path):
    file = tmp_path / "marks.csv"
    file.write_text("a,b,c\n1,2,x\n3,4,y\n5,7,x\n")
    command = [sys.executable, "app.py", file, "--port", "0"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            (url,) = (word for word in process.stdout.readline().split() if "://" in word)
            assert url.startswith("http://127.0.0.1:")
            assert fetch(f"{url}api/start-file") == file.read_bytes()
            under_another_name = urllib.request.Request(f"{url}api/start-file")
            under_another_name.add_header("Host", "elsewhere.invalid")
            with pytest.raises(urllib.error.HTTPError, match="400"):
                fetch(under_another_name)
        finally:
            process.terminate()
        assert process.stdout.read() == ""


def test_a_port_in_use_gets_one_sentence(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="2"):
        port = taken.getsockname()[1]
        main(["--port", str(port)])
    assert capsys.readouterr() == ("", f"Port {port} is in use: choose another with --port.\n")
