"""A lesson's small images."""

import base64
import io

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image


def picture_url(ink: ArrayLike) -> str:
    """Black on white; lessons/charts.css inverts it on a dark page."""
    grey = np.rint(255 * (1 - np.clip(np.asarray(ink, dtype=float), 0, 1))).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(grey).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
