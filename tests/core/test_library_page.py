"""The examples of docs/library.md print what the page says."""

import doctest
from pathlib import Path

import pandas as pd

from knn_core import KNNClassifier

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_examples():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 20
    assert results.failed == 0


def test_the_explanation_is_shown_as_it_prints():
    table = pd.DataFrame({"width": [2, 500, 3, 4], "height": 0})
    model = KNNClassifier(weights="distance").fit(table, ["blue", "blue", "red", "red"])
    assert str(model.explain([0, 0])) in PAGE.read_text(encoding="utf-8")
