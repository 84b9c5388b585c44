"""The ROC and precision-recall curves, each with a dot where the model's answers are."""

from typing import Any

from knn_core.arrays import Floats
from knn_core.thresholds import ThresholdCurves

from ..ui.theme import ACCENT, GREY, INK, MUTED, PAPER, Figure, axis, figure
from .report import Confusion

MARGIN = {"l": 58, "r": 18, "t": 22, "b": 40}
PERCENT = {"range": [-0.04, 1.04], "tickvals": [0, 0.5, 1], "tickformat": ".0%"}


def roc_chart(curves: ThresholdCurves, confusion: Confusion, positive: int) -> Figure:
    counts = confusion.counts
    false_alarms = counts[:, positive].sum() - counts[positive, positive]
    here = float(false_alarms / curves.false_positives[-1]), confusion.recall[positive]
    line = _line(curves, curves.false_positive_rate, curves.recall, "linear")
    title = f"Area (AUC): {curves.auc:.3f}"
    return _chart(title, ("False positive rate", "Recall"), line, [0, 1], here)


def precision_chart(curves: ThresholdCurves, confusion: Confusion, positive: int) -> Figure:
    # With no alarm at all there is no precision, and so no dot.
    here = confusion.recall[positive], confusion.precision[positive]
    line = _line(curves, curves.recall, curves.precision, "vh")
    title = f"Average: {curves.average_precision:.3f}"
    return _chart(title, ("Recall", "Precision"), line, [float(curves.precision[-1])] * 2, here)


def _line(curves: ThresholdCurves, x: Floats, y: Floats, shape: str) -> dict[str, Any]:
    return {
        "x": x.round(4).tolist(),
        "y": y.round(4).tolist(),
        "text": [
            "No positive predictions",
            *(f"Threshold {share:.3g}" for share in curves.thresholds[1:]),
        ],
        "hoverinfo": "text",
        "mode": "lines",
        "line": {"color": ACCENT, "width": 3, "shape": shape},
    }


def _chart(
    title: str,
    axes: tuple[str, str],
    line: dict[str, Any],
    by_chance: list[float],
    here: tuple[float | None, float | None],
) -> Figure:
    chance = {"x": [0, 1], "y": by_chance, "line": {"color": GREY, "width": 1, "dash": "dash"}}
    marker = {"color": INK, "size": 13, "line": {"color": PAPER, "width": 2}}
    dot = {"x": [here[0]], "y": [here[1]], "mode": "markers", "marker": marker, "cliponaxis": False}
    corner = {"xref": "paper", "x": 1, "xanchor": "right", "yref": "paper", "y": 1}
    return figure(
        [chance | {"mode": "lines", "hoverinfo": "skip"}, line, dot | {"hoverinfo": "skip"}],
        xaxis=axis(axes[0], **PERCENT),
        yaxis=axis(axes[1], **PERCENT),
        annotations=[
            corner
            | {"text": title, "yanchor": "bottom", "showarrow": False, "font": {"color": MUTED}}
        ],
        hovermode="closest",
        margin=MARGIN,
    )
