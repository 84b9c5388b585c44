"""The 8x8 handwritten digits, and pen strokes prepared to match them.

Each image was a 32x32 bitmap, cut into 4x4 blocks whose inked pixels were counted. In those
bitmaps every digit is full height, about 20 pixels wide, centered, and has about the
same amount of ink, so that a thin 1 has become a fat bar. A drawing is given the same form.
People also lean and widen their digits differently, so a drawing is tried in several such poses.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, blocks
from knn_core.checks import as_rows
from knn_core.datasets import DATA_FOLDER, BundledTable, DataCredit

DIGITS_SOURCE = DataCredit(
    title="Handwritten digits",
    credit="E. Alpaydin and C. Kaynak; UCI Machine Learning Repository",
    licence="CC BY 4.0",
    url="https://archive.ics.uci.edu/dataset/80/optical+recognition+of+handwritten+digits",
)

SIDE = 8
BLOCK = 4
BITMAP = SIDE * BLOCK
FULL = BLOCK * BLOCK  # the count of a block that is all ink
INK = 320  # inked pixels in a bitmap
SPREAD = 4.2  # the standard deviation of the pen's path from left to right, in pixels
MOST_STRETCH = 1.3  # much more would turn the wobble of a 1 into a zigzag
UPRIGHT = 0.65  # the share of a drawing's slant that is taken out
SLANTS = (0, -0.15, 0.15, -0.3, 0.3)  # of the poses: pixels sideways for each pixel down
WIDTHS = (1, 0.8, 1.2)
TINY = 1e-12
PEN = 2.5  # a first guess at the pen's radius, in pixels


@cache
def load_digits() -> BundledTable:
    """1,797 images as rows of 64 counts from 0 to 16, top row first. y is the digit."""
    with np.load(DATA_FOLDER / "digits.npz") as file:
        X, y = file["pixels"].astype(float), file["labels"].astype(np.intp)
    features = tuple(f"Row {i // SIDE + 1}, column {i % SIDE + 1}" for i in range(SIDE * SIDE))
    return BundledTable(X, y, features, ("",) * len(features), tuple("0123456789"), "Digit")


def strokes_to_image(strokes: Iterable[ArrayLike]) -> Floats:
    """An (8, 8) image like the data's; blank if nothing is drawn.

    Each stroke is a list of (x, y) in any unit, with y growing downward as on a screen.
    The pose that comes nearest to any image of the data is kept. No label is looked at.
    """
    segments = _segments(strokes)
    if not len(segments):
        return np.zeros((SIDE, SIDE))
    segments -= segments[0, 0].copy()
    segments = _straighten(segments / (np.abs(segments).max() or 1))
    pen = PEN
    for _ in range(2):  # the pen's width and the space left for the strokes depend on each other
        distances = _distances_to_pixels(_fit(segments, pen))
        pen = float(np.partition(distances, INK)[INK])
    poses = np.array([_pose(distances, slant, width) for slant, width in product(SLANTS, WIDTHS)])
    return _most_familiar(poses)


def strokes_as_drawn(strokes: Iterable[ArrayLike]) -> Floats:
    """The image with no preparation at all, from strokes on a square from 0 to 8, y downward."""
    return _count_blocks(_distances_to_pixels(_segments(strokes) * BLOCK) <= PEN)


def _pose(distances: Floats, slant: float, width: float) -> Floats:
    """The image of a drawing that is leaned and widened about its middle, with the usual ink."""
    rows, columns = np.divmod(np.arange(len(distances)), BITMAP)
    middle = (BITMAP - 1) / 2
    sources = middle + (columns - middle + slant * (rows - middle)) / width
    moved = np.interp(
        rows * BITMAP + sources.clip(0, BITMAP - 1), np.arange(len(distances)), distances
    )
    return _count_blocks(moved <= np.partition(moved, INK)[INK] + TINY)


def _most_familiar(images: Floats) -> Floats:
    """The one that is nearest to some image of the data."""
    squares = [((load_digits().X - image.ravel()) ** 2).sum(axis=1).min() for image in images]
    return np.asarray(images[np.argmin(squares)])


def _segments(strokes: Iterable[ArrayLike]) -> Floats:
    """(segments, 2 ends, xy). A stroke's last point is joined to itself, so a dot is drawn too."""
    lines = [as_rows(stroke, "A stroke", 2) for stroke in strokes if np.size(stroke)]
    pairs = [np.stack([line, np.vstack([line[1:], line[-1:]])], axis=1) for line in lines]
    return np.concatenate([np.empty((0, 2, 2)), *pairs])


def _count_blocks(inked: ArrayLike) -> Floats:
    return np.asarray(np.reshape(inked, (SIDE, BLOCK, SIDE, BLOCK)).sum(axis=(1, 3)), dtype=float)


def _moments(segments: Floats) -> Floats:
    """The ink's 2x2 covariance, from (segments, 2 ends, xy)."""
    lengths = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1) + TINY  # dots count too
    # Simpson's rule makes it exact, however finely the pointer was sampled.
    points = np.concatenate([segments[:, 0], segments.mean(axis=1), segments[:, 1]])
    return np.cov(points.T, aweights=np.concatenate([lengths, 4 * lengths, lengths]), ddof=0)


def _straighten(segments: Floats) -> Floats:
    """Shear the strokes so that they lean less."""
    moments = _moments(segments)
    slant = np.clip(moments[0, 1] / (moments[1, 1] + TINY), -1, 1)
    shear: Floats = np.array([[1, 0], [-UPRIGHT * slant, 1]])
    return segments @ shear


def _fit(segments: Floats, pen: float) -> Floats:
    """Center and scale to the bitmap, leaving space for the pen."""
    low, high = segments.min(axis=(0, 1)), segments.max(axis=(0, 1))
    widest, down = (BITMAP - 2 * min(pen, BLOCK)) / (high - low + TINY)
    # Width goes by the ink's spread, so that one long tail does not squeeze all the rest.
    across = min(SPREAD / np.sqrt(_moments(segments)[0, 0] + TINY), widest)
    scale = [min(across, down * MOST_STRETCH), min(down, across * 4)]  # a dash stays a dash
    return np.asarray((segments - (low + high) / 2) * scale + BITMAP / 2)


def _distances_to_pixels(segments: Floats) -> Floats:
    """Each pixel's distance to the nearest segment, row by row. Points are complex, x + iy."""
    centers = np.arange(BITMAP) + 0.5
    pixels = (centers + 1j * centers[:, None]).ravel()
    ends = segments[..., 0] + 1j * segments[..., 1]
    distances = np.full(len(pixels), np.inf)
    for block in blocks(len(ends), len(pixels), size=1 << 13):
        starts, spans = ends[block, :1], np.diff(ends[block])
        offsets = pixels - starts
        along = (offsets * spans.conj()).real / np.maximum(np.abs(spans) ** 2, TINY)
        distances = np.minimum(distances, np.abs(offsets - along.clip(0, 1) * spans).min(axis=0))
    return distances
