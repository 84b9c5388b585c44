"""The export's folder, and its sentences when it cannot run."""

import subprocess

import pytest

from knn_playground.cli import main
from knn_playground.site import packages
from knn_playground.site.folder import LISTING, write_folder
from knn_playground.site.python_packs import files_in
from tests.support.servers import ROOT


def refusal(capsys, folder):
    with pytest.raises(SystemExit, match="2"):
        main(["export", str(folder)])
    return capsys.readouterr().err


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert "has other files in it" in refusal(capsys, tmp_path)
    assert "is a file" in refusal(capsys, tmp_path / "index.html")
    assert "is a file" in refusal(capsys, tmp_path / "index.html/inside")
    assert files_in(tmp_path) == {"index.html": b"mine"}


def test_a_second_export_replaces_only_its_own_files(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "thesis.txt"
    write_folder(folder, {"static/old/a.js": b"1", "index.html": b"1"})
    for path in (folder / "CNAME", outside):
        path.write_text("mine")
    with (folder / LISTING).open("a") as listing:
        listing.write("\n../thesis.txt")
    write_folder(folder, {"static/new/a.js": b"2", "index.html": b"2"})
    found = files_in(folder)
    del found[LISTING]
    assert found == {"CNAME": b"mine", "index.html": b"2", "static/new/a.js": b"2"}
    assert outside.exists() and not (folder / "static/old").exists()
    with pytest.raises(ValueError, match="move that file away"):
        write_folder(folder, {"CNAME": b"ours"})


def test_without_node_a_network_or_the_right_package(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install Node.js" in refusal(capsys, tmp_path / "site")
    monkeypatch.setattr(packages.shutil, "which", lambda name: name)
    for status, words in ((1, "check the network"), (0, "wrong checksum")):

        def npm(command, cwd, status=status, **_):
            (cwd / "pyodide.tgz").write_text("something else")
            return subprocess.CompletedProcess(command, status, "", "")

        monkeypatch.setattr(packages.subprocess, "run", npm)
        assert words in refusal(capsys, tmp_path / "site")
    assert not (tmp_path / "site").exists()
    assert files_in(tmp_path) == {}


def test_the_site_runs_the_versions_that_the_server_does():
    served = (ROOT / "requirements.txt").read_text().split()
    pins = [line.split()[0] for line in packages.WHEELS.read_text().splitlines() if line[0] != "#"]
    # NumPy has no wheel for the browser before 2.6.
    assert [pin for pin in pins if pin not in served] == ["numpy==2.6.0"]
