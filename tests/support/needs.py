"""Programs that a developer may lack, and CI must have."""

import os

import pytest


def missing(how_to_get):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_get)
