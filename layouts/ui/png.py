"""Small palette images. Pillow has no build for the browser, and this is all that is needed."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Palette = Sequence[tuple[str, int]]  # each color, as "#rrggbb", with its opacity from 0 to 255


def palette_png(pixels: NDArray[Any], palette: Palette) -> bytes:
    """`pixels` holds a position in the palette for each (row, column), top row first."""
    height, width = pixels.shape
    lines = np.zeros((height, 1 + width), np.uint8)  # each starts with 0, for "not filtered"
    lines[:, 1:] = pixels
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),  # 8 bits, with a palette
        b"PLTE": b"".join(bytes.fromhex(color[1:]) for color, _ in palette),
        b"tRNS": bytes(alpha for _, alpha in palette),
        b"IDAT": zlib.compress(lines.data, 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
