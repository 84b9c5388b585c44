"""A model's answer at the center of every cell of a grid. Row 0 is the lowest y.

The answers are exactly those of `predict` and `predict_proba` at those centers, except that
tied shares stay equal here: see `voting.with_winner_first`.

With a `cut` of (origin, steps), the model can have any number of features: the cell at (x, y) is
the row `origin + x * steps[0] + y * steps[1]`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core._maps import Cut, MapGrid
from knn_core.arrays import Bools, Floats
from knn_core.checks import as_numbers, check_count, check_k
from knn_core.decimals import in_steps, steps_per_unit
from knn_core.model import KNNClassifier, KNNRegressor, Model

Range = tuple[float, float]
Shape = tuple[int, int]


def decision_map(
    model: Model, x_range: Range, y_range: Range, shape: Shape, cut: Cut | None = None
) -> NDArray[Any]:
    """(rows, cols) indices into `classes_`, or a regressor's predictions."""
    grid = _grid(model, x_range, y_range, shape, cut)
    return grid.means() if isinstance(model, KNNRegressor) else grid.winners()[0].astype(np.intp)


def decision_regions(
    model: KNNClassifier, x_range: Range, y_range: Range, shape: Shape, cut: Cut | None = None
) -> tuple[NDArray[np.integer], Bools]:
    """The decision map in a small integer type, and the cells that only the tie rule decides."""
    _check_classifier(model)
    return _grid(model, x_range, y_range, shape, cut).winners()


def share_map(
    model: KNNClassifier, x_range: Range, y_range: Range, shape: Shape, cut: Cut | None = None
) -> Floats:
    """(rows, cols, classes): each class's share of the vote."""
    _check_classifier(model)
    return _grid(model, x_range, y_range, shape, cut).shares()


def cell_centers(span: Range, count: int) -> Floats:
    """The middles of `count` equal cells that cover the span."""
    # In whole steps, so that a center such as 1000.3 is the very float that a person would type.
    ends = np.array(span, dtype=np.float64)[:, None]
    per_unit = steps_per_unit(ends)
    low, high = in_steps(ends, per_unit)
    return np.asarray((low + (np.arange(count) + 0.5) * ((high - low) / count)) / per_unit)


def _grid(model: Model, x_range: Range, y_range: Range, shape: Shape, cut: Cut | None) -> MapGrid:
    n_points = model.search_.n_points
    width = model.n_features_in_
    if cut is None and width != 2:
        raise ValueError(f"A map needs a model fitted on 2 features, not {width}, or else a cut.")
    origin, steps = (as_numbers(part, "cut") for part in cut or (np.zeros(2), np.eye(2)))
    if origin.shape != (width,) or steps.shape != (2, width):
        raise ValueError(f"cut must be a row of {width} numbers, and two such rows for the steps.")
    if np.shape(shape) != (2,):
        raise ValueError(f"shape must be (rows, cols), not {shape!r}.")
    n_rows, n_cols = (check_count("Each side of shape", side) for side in shape)
    xs, ys = _axis("x_range", x_range, n_cols), _axis("y_range", y_range, n_rows)
    check_k(model.n_neighbors, n_points)
    return MapGrid(model, xs, ys, (origin, steps))


def _check_classifier(model: object) -> None:
    if not isinstance(model, KNNClassifier):
        raise ValueError("Only a classifier has votes: use decision_map for a regressor.")


def _axis(name: str, span: Range, count: int) -> Floats:
    ends = as_numbers(span, name)
    if ends.shape != (2,) or not ends[0] < ends[1]:
        raise ValueError(f"{name} must be (low, high) with low below high, not {span!r}.")
    return cell_centers((ends[0], ends[1]), count)
