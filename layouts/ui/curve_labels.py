"""Writes words beside curves and dots, where they cover nothing, so a chart needs no legend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats

from .theme import TEXT_SIZE, plain_text

# The smallest plot that the page draws, in pixels. A label that fits there fits in a larger one.
SMALLEST = np.array([270, 170])
LETTER_WIDTH, LINE_HEIGHT, SPACE = 0.56 * TEXT_SIZE, 1.25 * TEXT_SIZE, 3
SAMPLES, NAME_PLACE = 61, 0.7
# From a point of the curve to the middle of its label, in half labels: beside it, or a line away.
WAYS = np.array([(across, up) for up in (1, -1, 3, -3) for across in (-1, 1)])
GRAZE = 0.3  # pixels by which a label may overlap its own curve
ENOUGH_ROOM = 30  # pixels from other curves, beyond which a label cannot be taken for theirs
# Plotly's places for a dot's words, the best first, and the way to each.
SIDES = {
    "top center": (0, 1),
    "middle right": (1, 0),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom center": (0, -1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
    "middle left": (-1, 0),
}
DOT_RADIUS = 5
CRAMPED = 1.4  # beside or below a step's words, a plot can be this much smaller still

WrittenDot = tuple[float, float, str]


@dataclass(frozen=True)
class Curve:
    x: ArrayLike  # as Plotly places annotations: on a log axis, the logarithm
    y: ArrayLike
    name: str = ""  # with none, it is only something to keep clear of
    color: str = ""
    # More words, each with its best place: from 0 at the curve's start to 1 at its end.
    remarks: Mapping[str, float] = field(default_factory=dict)


def curve_labels(
    curves: Sequence[Curve],
    x_range: Sequence[float],
    y_range: Sequence[float],
    written: Sequence[WrittenDot] = (),
) -> list[dict[str, Any]]:
    """Plotly annotations, one for each name and remark. They keep clear of the dots' words."""
    low, scale, paths = _in_pixels(curves, x_range, y_range)
    _, taken = _beside_dots(written, low, scale, paths)
    labels = []
    for i, curve in enumerate(curves):
        others = np.vstack([np.empty((0, 2)), *paths[:i], *paths[i + 1 :]])
        wanted = [(text, "i", near) for text, near in curve.remarks.items()]
        wanted += [(curve.name, "b", NAME_PLACE)] * bool(curve.name)
        for text, tag, near in wanted:
            point, way, box = _best_place(text, near, paths[i], others, taken)
            taken.append(box)
            x, y = (low + point / scale).tolist()
            labels.append(
                {
                    "text": f"<{tag}>{plain_text(text)}</{tag}>",
                    "font": {"color": curve.color},
                    "x": x,
                    "y": y,
                    "xanchor": "left" if way[0] > 0 else "right",
                    "yanchor": "bottom" if way[1] > 0 else "top",
                    "yshift": float(way[1] - np.sign(way[1])) / 2 * LINE_HEIGHT,
                    "borderpad": SPACE - 1,
                    "showarrow": False,
                }
            )
    return labels


def dot_sides(
    curves: Sequence[Curve],
    x_range: Sequence[float],
    y_range: Sequence[float],
    written: Sequence[WrittenDot],
) -> list[str]:
    """Plotly's `textposition` for the words of each dot."""
    return _beside_dots(written, *_in_pixels(curves, x_range, y_range))[0]


def words_at_end(
    text: str, y: float, x_range: Sequence[float], y_range: Sequence[float], *, below: bool
) -> Curve:
    """The words at the right end of a level line, as something to keep clear of."""
    width, height = _size(text) / SMALLEST * np.ptp([x_range, y_range], axis=1)
    return Curve([x_range[1] - width, x_range[1]], [y + height * (-0.5 if below else 0.5)] * 2)


def _in_pixels(
    curves: Sequence[Curve], x_range: Sequence[float], y_range: Sequence[float]
) -> tuple[Floats, Floats, list[Floats]]:
    """The plot's lower left corner, its pixels for one unit, and the curves in those pixels."""
    low, high = np.array([x_range, y_range], dtype=float).T
    scale = SMALLEST / np.where(high > low, high - low, 1)
    return low, scale, [_evenly((np.column_stack([c.x, c.y]) - low) * scale) for c in curves]


def _beside_dots(
    written: Sequence[WrittenDot], low: Floats, scale: Floats, paths: Sequence[Floats]
) -> tuple[list[str], list[Floats]]:
    """The side for each dot's words, and their two corners."""
    ways, drawn = np.array([*SIDES.values()]), np.vstack([np.empty((0, 2)), *paths])
    sides, taken = [], list[Floats]()
    for x, y, text in written:
        dot, usual = (np.array([x, y]) - low) * scale, _size(text)
        size = usual * CRAMPED
        middles = dot + ways * (size / 2 + DOT_RADIUS)
        covered = (_gaps(middles, drawn, size / 2) < 0).sum(axis=1)
        best = (_outside(middles, size) + 3 * covered + _overlaps(middles, size, taken)).argmin()
        sides.append([*SIDES][best])
        taken.append(dot + ways[best] * (usual / 2 + DOT_RADIUS) + np.array([-usual, usual]) / 2)
    return sides, taken


def _gaps(middles: Floats, places: Floats, reach: Floats) -> Floats:
    """From each candidate's edge to each place: 0 or less where it covers the place."""
    return np.asarray((np.abs(middles[:, None] - places) - reach).max(axis=2))


def _outside(middles: Floats, size: Floats) -> Floats:
    """The pixels by which each candidate leaves the plot."""
    return np.asarray((np.abs(middles - SMALLEST / 2) + (size - SMALLEST) / 2).clip(0).sum(axis=1))


def _overlaps(middles: Floats, size: Floats, taken: Sequence[Floats]) -> Floats:
    """What each candidate costs by covering other words."""
    cost = np.zeros(len(middles))
    for box in taken:
        cost += SAMPLES * (_gaps(middles, box.mean(axis=0), (size + box[1] - box[0]) / 2)[:, 0] < 0)
    return cost


def _size(text: str) -> Floats:
    return np.array([len(text) * LETTER_WIDTH + SPACE, LINE_HEIGHT + SPACE])


def _evenly(corners: Floats) -> Floats:
    """Points at equal steps along a path."""
    along = np.append(0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum())
    steps = np.linspace(0, along[-1], SAMPLES)
    return np.column_stack([np.interp(steps, along, values) for values in corners.T])


def _best_place(
    text: str, near: float, own: Floats, others: Floats, taken: Sequence[Floats]
) -> tuple[Floats, Floats, Floats]:
    """The point on the curve, the way that the label runs from it, and the label's two corners."""
    points, ways = np.repeat(own, len(WAYS), axis=0), np.tile(WAYS, (len(own), 1))
    size = _size(text)
    middles = points + ways * size / 2
    to_others = _gaps(middles, others, size / 2)
    crossed = (_gaps(middles, own, size / 2) < -GRAZE).sum(axis=1) + (to_others < 0).sum(axis=1)
    covered = 3 * (crossed + _outside(middles, size)) + _overlaps(middles, size, taken)
    room = to_others.min(axis=1, initial=ENOUGH_ROOM).clip(0) / ENOUGH_ROOM
    astray = np.abs(np.linspace(0, 1, SAMPLES) - near).repeat(len(WAYS))
    # A remark belongs at its place. A name must rather be clear of the other curves.
    wishes = 4 * astray - 2 * room if near == NAME_PLACE else 12 * astray
    best = (covered + wishes + 3 * np.abs(ways[:, 1])).argmin()
    return points[best], ways[best], middles[best] + np.array([-size, size]) / 2
