"""Words on a lesson's plot stay inside it, and off its dots."""

import numpy as np
import pytest

from knn_playground.lessons.kit import Dots, Line, Plot, Rule
from knn_playground.lessons.panels.plots import plot_figure


def annotation(*layers, **options):
    (only,) = plot_figure(Plot("", layers, **options))["layout"]["annotations"]
    return only


@pytest.mark.parametrize(
    ("x", "log", "anchor"),
    [(1, "", "left"), (50, "", "left"), (100, "", "right"), (50, "x", "right")],
)
def test_a_rules_words_run_away_from_the_edge(x, log, anchor):
    assert annotation(Line([1, 100], [0, 1]), Rule("here", x=x), log=log)["xanchor"] == anchor


def test_a_lines_name_keeps_clear_of_dots():
    cloud = np.random.default_rng(0).uniform(0.5, 0.9, (2, 100))
    assert not 0.5 < annotation(Dots(*cloud), Line([0, 1], [0, 1], "Ideal"))["x"] < 0.9
