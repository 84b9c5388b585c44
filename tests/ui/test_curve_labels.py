"""A curve's name stands on its curve, inside the plot, and clear of the other names."""

import itertools

import numpy as np
import pytest

from knn_playground.ui.curve_labels import LETTER_WIDTH, LINE_HEIGHT, SMALLEST, Curve, curve_labels
from tests.support.calls import finished_panel


def box(label):
    """Left, bottom, right and top, in pixels of the smallest plot."""
    width = LETTER_WIDTH * (len(label["text"]) - len("<b></b>"))
    left = label["x"] * SMALLEST[0] - width * (label["xanchor"] == "right")
    bottom = label["y"] * SMALLEST[1] + label["yshift"] - LINE_HEIGHT * (label["yanchor"] == "top")
    return left, bottom, left + width, bottom + LINE_HEIGHT


@pytest.mark.parametrize("seed", range(30))
def test_names_are_on_their_curves_inside_the_plot_and_apart(seed):
    x = np.linspace(0.02, 0.98, 12)
    walks = 0.5 + np.random.default_rng(seed).normal(0, 0.08, (3, len(x))).cumsum(axis=1)
    names = ("Training", "Cross-validated", "Test")
    curves = [Curve(x, y.clip(0, 0.9), name) for y, name in zip(walks, names, strict=True)]
    labels = curve_labels(curves, (0, 1), (0, 1))
    for curve, label in zip(curves, labels, strict=True):
        assert label["y"] == pytest.approx(np.interp(label["x"], curve.x, curve.y))
        left, bottom, right, top = box(label)
        assert min(left, bottom, SMALLEST[0] - right, SMALLEST[1] - top) > -1
    for a, b in itertools.combinations(map(box, labels), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize(
    ("data", "remarks"),
    [
        ({"name": "blobs", "noise": 0.05}, set()),  # every k is right
        ({"name": "spirals", "noise": 0.05}, {"underfits"}),
        ({"name": "blobs", "noise": 1, "size": 1000}, {"overfits"}),
    ],
)
def test_the_error_curve_names_only_the_faults_that_it_shows(client, data, remarks):
    scene = {"data": {"kind": "generated", **data}}
    chart = finished_panel(client, "evaluation", {"scene": scene})["error-chart"]["figure"]
    texts = [label["text"] for label in chart["layout"]["annotations"]]
    assert {text[3:-4] for text in texts if text.startswith("<i>")} == remarks


def test_the_current_k_is_a_dot_on_the_curve_and_moves_no_label(client):
    charts = [
        finished_panel(client, "evaluation", {"scene": {"model": {"k": k}}})["error-chart"][
            "figure"
        ]
        for k in (3, 30)
    ]
    for k, chart in zip((3, 30), charts, strict=True):
        (curve,) = (trace for trace in chart["data"] if "Cross" in trace.get("name", ""))
        assert ([k], [curve["y"][k - 1]]) in [(trace["x"], trace["y"]) for trace in chart["data"]]
    assert charts[0]["layout"] == charts[1]["layout"]
