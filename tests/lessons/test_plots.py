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


@pytest.mark.parametrize(
    ("line", "dot", "sides"),
    [
        (([0, 1], [0.5, 0.5]), (0.5, 0.5), {"top center"}),
        (([0.4, 0.6], [1, 0]), (0.5, 0.5), {"middle right", "top right", "bottom left"}),
        (([0.4, 0.6], [0, 1]), (0.5, 0.5), {"middle right", "top left", "bottom right"}),
        (([0, 1], [1, 1]), (0, 1), {"bottom right"}),
    ],
)
def test_a_dots_number_keeps_off_the_curve_and_inside_the_plot(line, dot, sides):
    plot = Plot("", [Line(*line), Dots(dot[:1], dot[1:], ["79%"])], x_range=(0, 1), y_range=(0, 1))
    assert plot_figure(plot)["data"][1]["textposition"][0] in sides


def test_a_dots_number_keeps_off_a_rules_words():
    layers = [Rule("guessing", y=0.5), Dots([0.9], [0.5], ["50%"])]
    figure = plot_figure(Plot("", layers, x_range=(0, 1), y_range=(0, 1)))
    assert figure["data"][0]["textposition"] == ["bottom center"]
