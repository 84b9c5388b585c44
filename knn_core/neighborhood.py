"""The outline of everything within some distance of a point, for a model of two features."""

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats
from knn_core.distances import Cosine, FunctionMetric
from knn_core.model import Model
from knn_core.scaling import Scaler

# A multiple of 8, so that the corners of a diamond and of a square are among them.
CORNERS = 96


def neighborhood(model: Model, point: ArrayLike, radius: float, reach: float) -> Floats:
    """A closed polygon, (corners, 2), in data units: a circle, diamond, square or wedge.

    A neighborhood with no end (cosine's, or along a constant feature) is cut off `reach` away.
    It is empty where there is none to draw: under cosine, the origin has no direction.
    """
    center = np.asarray(point, dtype=float)
    metric = model.search_.metric
    if isinstance(metric, FunctionMetric):
        raise ValueError("A metric function has no known shape to draw: use a named metric.")
    if isinstance(metric, Cosine):
        return _wedge(metric.scaler, center, radius, reach)
    spread = metric.scaler.spread
    directions = _circle(np.linspace(0, 2 * np.pi, CORNERS + 1))
    steps = directions * np.where(spread > 0, spread, reach * CORNERS)
    # Distance grows in proportion along any direction, so one measurement finds the edge.
    origin = np.zeros((1, 2))
    lengths = metric.distances(metric.place(steps), metric.place(origin))
    offsets = steps * (radius / np.maximum(lengths, 1e-30))[:, None]
    return np.asarray(center + np.where(spread > 0, offsets, np.sign(directions) * reach))


def _wedge(scaler: Scaler, center: Floats, radius: float, reach: float) -> Floats:
    across, up = scaler.transform(center)
    if not (across or up) or not scaler.spread.all():
        return np.empty((0, 2))
    half_angle = 2 * np.arcsin(np.sqrt(min(radius / 2, 1)))
    angles = np.arctan2(up, across) + np.linspace(-half_angle, half_angle, CORNERS)
    rays = _circle(angles) * scaler.spread
    far = reach + np.hypot(*(center - scaler.center))
    edge = scaler.center + rays * (far / np.hypot(*rays.T))[:, None]
    return np.vstack([scaler.center, edge, scaler.center])


def _circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])
