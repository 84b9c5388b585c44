"""Writes a curve's name beside it, where it covers nothing, so that a chart needs no legend."""

from collections.abc import Iterable, Mapping, Sequence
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
    written: Iterable[tuple[float, float, str]] = (),
) -> list[dict[str, Any]]:
    """Plotly annotations, one for each name and remark. `written` are dots with words above."""
    low, high = np.array([x_range, y_range], dtype=float).T
    scale = SMALLEST / np.where(high > low, high - low, 1)
    paths = [_evenly((np.column_stack([c.x, c.y]) - low) * scale) for c in curves]
    taken = [
        (np.array([x, y]) - low) * scale + _size(text) * np.array([(-0.5, 0.1), (0.5, 1.4)])
        for x, y, text in written
    ]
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

    def gaps(places: Floats, reach: Floats) -> Floats:
        """From each candidate's edge to each place: 0 or less where it covers the place."""
        return np.asarray((np.abs(middles[:, None] - places) - reach).max(axis=2))

    outside = np.maximum(np.abs(middles - SMALLEST / 2) + size / 2 - SMALLEST / 2, 0).sum(axis=1)
    to_others = gaps(others, size / 2)
    covered = 3 * (gaps(own, size / 2) < -GRAZE).sum(axis=1) + 3 * (to_others < 0).sum(axis=1)
    for box in taken:
        covered += SAMPLES * (gaps(box.mean(axis=0), (size + box[1] - box[0]) / 2)[:, 0] < 0)
    room = to_others.min(axis=1, initial=ENOUGH_ROOM).clip(0) / ENOUGH_ROOM
    astray = np.abs(np.linspace(0, 1, SAMPLES) - near).repeat(len(WAYS))
    # A remark belongs at its place. A name must rather be clear of the other curves.
    wishes = 4 * astray - 2 * room if near == NAME_PLACE else 12 * astray
    best = (3 * outside + covered + wishes + 3 * np.abs(ways[:, 1])).argmin()
    return points[best], ways[best], middles[best] + np.array([-size, size]) / 2
