"""Runs the JavaScript unit tests in this folder with Node's own test runner."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(
    not shutil.which("node") and not os.environ.get("CI"), reason="Node.js is not installed."
)
def test_the_javascript_unit_tests_pass():
    files = sorted(Path(__file__).parent.glob("*.test.mjs"))
    run = subprocess.run(
        ["node", "--test", *files], capture_output=True, text=True, timeout=120, check=False
    )
    assert files and run.returncode == 0, run.stdout + run.stderr
