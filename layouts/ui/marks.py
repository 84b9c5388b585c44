"""Things to draw on the stage, in data units. assets/modules/stage/marks.mjs paints them.

A color is "ink", "muted", "accent" or "paper", which follow the theme, or a label: the color of
that class, or of that value in regression. Widths and radii are in pixels.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Mark = dict[str, Any]
Color = str | float


def path(
    lines: Iterable[ArrayLike],
    color: Color = "ink",
    *,
    width: float = 1.5,
    fill: float = 0,
    opacity: float = 1,
    dashed: bool = False,
) -> Mark:
    """Lines of one style, each a (corners, 2) array. `fill` is the opacity of their insides."""
    x: list[float | None] = []
    y: list[float | None] = []
    for line in lines:
        across, up = np.asarray(line, dtype=float).reshape(-1, 2).T.tolist()
        x += [*across, None]
        y += [*up, None]
    style = {"color": color, "width": width, "fill": fill, "opacity": opacity, "dashed": dashed}
    return {"type": "path", "x": x, "y": y, **style}


def dots(
    centers: ArrayLike,
    color: Color = "ink",
    *,
    radius: float = 10,
    width: float = 1.5,
    fill: float = 0,
    opacity: float = 1,
    shape: str = "circle",
) -> Mark:
    """A ring around each of (n, 2) centers, or with `fill`, a disc."""
    x, y = np.asarray(centers, dtype=float).reshape(-1, 2).T.tolist()
    style = {"color": color, "width": width, "fill": fill, "opacity": opacity, "shape": shape}
    return {"type": "dots", "x": x, "y": y, "radius": radius, **style}


def label(at: ArrayLike, text: str, color: Color = "ink", *, rise: float = 0) -> Mark:
    """Text centered `rise` pixels above a point, or nearby if that place is taken."""
    x, y = np.asarray(at, dtype=float).tolist()
    return {"type": "label", "x": x, "y": y, "text": text, "color": color, "rise": rise}


def line_label(start: ArrayLike, end: ArrayLike, text: str) -> Mark:
    """Text on a line, wherever along it there is room."""
    x, y = np.asarray(start, dtype=float).tolist()
    return label(end, text) | {"from": {"x": x, "y": y}}
