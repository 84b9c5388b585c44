"""A lesson's small images."""

import base64

import numpy as np
from numpy.typing import ArrayLike

from ...ui.png import palette_png

GREYS = [("#" + f"{round(255 * (1 - ink / 32)):02x}" * 3, 255) for ink in range(33)]


def picture_url(ink: ArrayLike) -> str:
    """Black on white; lessons/charts.css inverts it on a dark page."""
    pixels = np.rint(32 * np.clip(np.asarray(ink, dtype=float), 0, 1))
    return f"data:image/png;base64,{base64.b64encode(palette_png(pixels, GREYS)).decode()}"
