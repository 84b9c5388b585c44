"""Programs and files that a developer may lack."""

import os
from pathlib import Path

import pytest


def missing(how_to_get):
    """CI must have every program."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_get)


def public_file(name):
    if not os.environ.get("KNN_SHARED_DATA"):
        pytest.skip("KNN_SHARED_DATA does not name the folder of public files")
    return Path(os.environ["KNN_SHARED_DATA"], name)
