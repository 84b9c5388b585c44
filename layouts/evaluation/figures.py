"""An evaluation's charts and sentences."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..state.settings import Settings
from ..ui import curve_labels as labels
from ..ui.theme import (
    ACCENT,
    ACCENT_FILL,
    CONTRAST,
    GREY,
    INK,
    MUTED,
    PAPER,
    Figure,
    axis,
    figure,
    with_opacity,
)
from ..ui.wording import counted, number
from .plan import Curve, Plan
from .report import Residuals, ScoreReport
from .scoring import WORST_RESIDUALS

NAMES: dict[Curve, str] = {"training": "Training", "validation": "Cross-validation", "test": "Test"}
STRONG = 3
BREAK_RATIO = 2.5
HEADROOM = 1.15  # above the highest line, for its name
MARGIN = {"l": 52, "r": 8, "t": 10, "b": 40}


def error_chart(plan: Plan, curves: ScoreReport, k: int) -> Figure:
    ks = list(curves.curves["training"])
    lines = [_curve(plan, name, curves.curves[name]) for name in NAMES if name in curves.curves]
    if curves.spread:
        lines[1]["name"] += " ±1 SD"
    if curves.training_rows < len(plan.training.y):
        lines[0]["name"] += f" ({curves.training_rows:,} rows)"
    regression = plan.training.is_regression
    title, ticks, spelled = ("RMSE", ",~r", ",.4~r") if regression else ("Error", ".1~%", ".1%")
    spread = _spread(curves)
    highest = max(max(line["y"]) for line in lines)
    # A baseline far above would flatten the curves, so it gets a strip of its own above a break.
    broken = curves.baseline > BREAK_RATIO * highest
    top = max(highest, 0 if broken else curves.baseline, *(max(band["y"]) for band in spread))
    across, up = [0, ks[-1] + 1], [-0.01 * top, HEADROOM * top] if top else [-0.001, 0.1]
    numbers = {"tickformat": ticks, "hoverformat": spelled, "automargin": True}
    upright = {"yaxis": axis(title, range=up, nticks=6, **numbers)}
    if broken:
        upright["yaxis"]["domain"] = [0, 0.8]
        alone = {"domain": [0.88, 1], "tickvals": [curves.baseline], "tickformat": spelled}
        upright["yaxis2"] = axis("", **numbers | alone)
    limit = partial(_clearly_worse, rows=curves.tested, regression=regression)
    named = [_named(line, limit) for line in lines]
    # The baseline's words take a strip above it.
    named += [labels.Curve(across, [curves.baseline + rise * top] * 2) for rise in (0, 0.08)]
    baseline, caption = _baseline(plan, curves.baseline, ks, "y2" if broken else "y")
    scored = curves.curves["test" if plan.test else "validation"]
    dots = [_dot(scored, k, size=10, line={"color": PAPER, "width": 1.5})] if k in scored else []
    if best := curves.best_k:
        ring = {"symbol": "circle-open", "size": 15, "line": {"width": 1.5}}
        dots.append(_dot(curves.curves["validation"], best, **ring))
        lowest = curves.curves["validation"][best]
        named.append(labels.Curve([best] * 2, [lowest - top / 20, lowest + top / 20]))
    return figure(
        [*spread, *lines, baseline, *dots],
        xaxis=axis("k (click to choose)", range=across, dtick=_tick_step(ks[-1])),
        **upright,
        annotations=[caption, *labels.curve_labels(named, across, up)],
        hovermode="x unified",
        hoverlabel={"bgcolor": "#1b1f27", "font": {"color": "#fff"}},
        margin=MARGIN,
    )


def _clearly_worse(error: float, rows: int, *, regression: bool) -> float:
    """Two standard errors above an error rate or an RMSE: less than that may be luck."""
    variance = error**2 / 2 if regression else max(error * (1 - error), 1 / rows)
    return float(error + 2 * (variance / rows) ** 0.5)


def _named(line: dict[str, Any], limit: Callable[[float], float]) -> labels.Curve:
    """On the scored curve, an end that is clearly worse than the best k says why."""
    errors, color = line["y"], line["line"]["color"]
    ends = {"overfits": 0, "underfits": -1} if color == ACCENT else {}
    remarks = {word: abs(end) for word, end in ends.items() if errors[end] > limit(min(errors))}
    return labels.Curve(line["x"], errors, line["name"], color, remarks)


def _baseline(plan: Plan, error: float, ks: list[int], on: str) -> tuple[dict[str, Any], ...]:
    """The line, and the words above it."""
    quiet = {"mode": "lines", "hoverinfo": "skip"}
    line = {"x": [0, ks[-1] + 1], "y": [error] * 2, "yaxis": on, **quiet}
    text = "Baseline: the mean" if plan.training.is_regression else "Baseline: largest class"
    place = {"xref": "paper", "x": 1, "yref": on, "y": error, "yanchor": "bottom"}
    return (
        line | {"name": text, "line": {"color": GREY, "width": 1, "dash": "dash"}},
        place | {"text": text, "showarrow": False, "font": {"color": MUTED}, "borderpad": 0},
    )


def _tick_step(largest_k: int) -> int:
    return 1 if largest_k <= 10 else 5 if largest_k <= 30 else 10


def _curve(plan: Plan, name: Curve, errors: dict[int, float]) -> dict[str, Any]:
    scored = name == ("test" if plan.test else "validation")
    return {
        "name": NAMES[name],
        "x": list(errors),
        "y": list(errors.values()),
        "mode": "lines" if len(errors) > 1 else "markers",
        "line": {
            "color": ACCENT if scored else CONTRAST if name == "training" else MUTED,
            "width": STRONG if scored else 2,
            "dash": "dot" if name == "training" else "solid",
        },
    }


def _spread(curves: ScoreReport) -> list[dict[str, Any]]:
    if not curves.spread:
        return []
    ks, deviations = list(curves.spread), np.array(list(curves.spread.values()))
    errors = np.array(list(curves.curves["validation"].values()))
    edge = [*(errors + deviations).tolist(), *np.maximum(errors - deviations, 0)[::-1].tolist()]
    look = {
        "fill": "toself",
        "fillcolor": with_opacity(ACCENT_FILL, 0.16),
        "mode": "none",
        "hoverinfo": "skip",
    }
    return [{"x": ks + ks[::-1], "y": edge, **look}]


def _dot(errors: dict[int, float], k: int, **look: Any) -> dict[str, Any]:
    marker = {"mode": "markers", "marker": {"color": INK, **look}}
    return {"x": [k], "y": [errors[k]], **marker, "cliponaxis": False, "hoverinfo": "skip"}


def residual_chart(target: str, found: Residuals, tested: int) -> Figure:
    rows = found.rows.tolist()
    trace = {
        "x": found.predicted.tolist(),
        "y": found.residuals.tolist(),
        "text": [f"Row {row:,}" for row in rows],
        "customdata": rows,
        "hovertemplate": "%{text}: error %{y:,.3~r}<extra></extra>",
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 7, "opacity": 0.65},
    }
    sample = f"{len(rows):,} of {tested:,} rows: a sample, and the {WORST_RESIDUALS} worst"
    place = {
        "xref": "paper",
        "x": 1,
        "xanchor": "right",
        "yref": "paper",
        "y": 1,
        "yanchor": "bottom",
    }
    caption = place | {"text": sample, "showarrow": False, "font": {"color": MUTED}}
    is_sample = len(rows) < tested
    return figure(
        [trace],
        annotations=[caption] * is_sample,
        xaxis=axis(f"Predicted {target}"),
        yaxis=axis("True minus predicted", zeroline=True, zerolinecolor=GREY, automargin=True),
        hovermode="closest",
        margin=MARGIN | {"t": 24} if is_sample else MARGIN,
    )


def score_sentence(plan: Plan, score: ScoreReport, settings: Settings) -> tuple[str, str]:
    """The result, and what to compare it with."""
    if score.confusion is None:
        result = f"RMSE {number(score.error, 4)} over {score.tested:,} rows"
        baseline = f"Baseline (always the mean): {number(score.baseline, 4)}."
    else:
        result = f"{score.confusion.correct:,} of {score.tested:,} right ({1 - score.error:.1%})"
        baseline = f"Baseline (always {score.baseline_answer}): {1 - score.baseline:.1%} right."
    rule = threshold_text(settings, plan.training.classes)
    model = f"k = {settings.k:,}" + f", with {rule}" * bool(rule)
    return result, f" At {model}, by {plan.describe()}. {baseline}"


def running_sentence(plan: Plan, loss: float, rows: int) -> str:
    """The score of the rows that are done."""
    if plan.training.is_regression:
        return f"So far, RMSE {number((loss / rows) ** 0.5, 3)} over {counted(rows, 'row')}"
    return f"So far, {rows - round(loss):,} of {rows:,} right ({1 - loss / rows:.1%})"


def threshold_text(settings: Settings, classes: tuple[str, ...]) -> str:
    """Such as "a threshold of 0.3 for Up"; empty if the vote is a plain one."""
    if settings.threshold is None or settings.positive_in(classes) is None:
        return ""
    return f"a threshold of {settings.threshold:g} for {settings.positive}"
