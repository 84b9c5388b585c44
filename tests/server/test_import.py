"""Importing a package starts nothing: no thread, socket or process, and no file is written."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import os, sys, threading
started = []
def note(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(("socket.", "subprocess.", "os.fork", "os.mkdir")):
        started.append(event)
sys.addaudithook(note)
%s
print(started + threading.enumerate()[1:])
"""


def started_by(code):
    return subprocess.check_output([sys.executable, "-B", "-c", PROGRAM % code], text=True).strip()


@pytest.mark.parametrize("package", ["knn_core", "knn_playground"])
def test_importing_starts_nothing(package):
    assert started_by(f"import {package}") == "[]"


def test_a_start_would_be_noticed():
    found = started_by(f"open({os.devnull!r}, 'w'); threading.Timer(0.2, int).start()")
    assert "'open'" in found and "Timer" in found
