"""Regions as a small palette PNG. It is see-through, so one image serves both themes."""

import base64
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..state.requests import Frame
from ..ui.png import palette_png
from ..ui.theme import RAMP_COLORS, Ramp, class_color
from .regions import Regions

REGION_ALPHA = 40
TIE_ALPHAS = (10, 80)  # between the stripes, and on them
STRONGEST_SHADE = 110
SURFACE_ALPHA = 165
STRIPE_PIXELS = 9

Pixels = NDArray[np.uint8]


def map_image(regions: Regions, n_classes: int, ramp: Ramp | None, cells_a_pixel: float) -> str:
    """In base64."""
    if ramp and regions.values is not None:
        pixels, palette = ramp.steps(regions.values), [(c, SURFACE_ALPHA) for c in RAMP_COLORS]
    else:
        assert regions.class_ids is not None
        if regions.lead is not None:
            levels = 256 // n_classes
            alphas = np.linspace(0, STRONGEST_SHADE, levels).astype(int).tolist()
            shade = np.rint(regions.lead * (levels - 1)).astype(np.uint8)
        else:
            alphas, shade = [REGION_ALPHA, *TIE_ALPHAS], _hatching(regions, cells_a_pixel)
        pixels = regions.class_ids.astype(np.uint8) * np.uint8(len(alphas)) + shade
        palette = [
            (class_color(class_id), alpha) for class_id in range(n_classes) for alpha in alphas
        ]
    return base64.b64encode(palette_png(pixels[::-1], palette)).decode()


def layout_image(
    regions: Regions, n_classes: int, ramp: Ramp | None, frame: Frame
) -> dict[str, Any]:
    """The same, to lie under the traces of a Plotly figure."""
    png = map_image(regions, n_classes, ramp, regions.shape[1] / frame.width)
    (left, right), (bottom, top) = frame.x, frame.y
    image = {"source": f"data:image/png;base64,{png}", "sizing": "stretch", "layer": "below"}
    place = {"xref": "x", "yref": "y", "x": left, "y": top}
    return image | place | {"sizex": right - left, "sizey": top - bottom}


def _hatching(regions: Regions, cells_a_pixel: float) -> Any:
    if regions.tied is None or not regions.tied.any():
        return np.uint8(0)
    period = max(3, round(STRIPE_PIXELS * cells_a_pixel))
    return regions.tied * _stripes(regions.shape, period)


@lru_cache(maxsize=16)
def _stripes(shape: tuple[int, int], period: int) -> Pixels:
    """1 between diagonal stripes and 2 on them. Each row is the one before, moved along by one."""
    rows, cols = shape
    line = 1 + (np.arange(rows + cols - 1) % period < period / 3).astype(np.uint8)
    return np.lib.stride_tricks.sliding_window_view(line, cols)[::-1]
