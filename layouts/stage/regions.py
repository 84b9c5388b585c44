"""The model's answer across the whole frame, as finely as a request's time allows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import KNNClassifier, cell_centers, decision_map, decision_regions, share_map
from knn_core._maps import paints_by_tiles
from knn_core.arrays import Bools, Floats, blocks
from knn_core.threshold_models import ThresholdClassifier

from ..runtime.slices import TimeSlice
from ..state.requests import Frame
from ..training.plane import Plane
from ..training.training_set import Fitted, TrainingSet

Shape = tuple[int, int]


@dataclass(frozen=True)
class Budget:
    cells: int  # the most that are worth drawing
    smooth_cells: int  # the same for shading, which has no sharp edges
    first_work: int  # cells times training numbers that can be risked before any timing
    seconds: float


AT_REST = Budget(cells=2_400_000, smooth_cells=160_000, first_work=250_000_000, seconds=0.8)
# A map that no tiles speed up would use the whole budget on every change.
UNTILED = Budget(cells=160_000, smooth_cells=40_000, first_work=30_000_000, seconds=0.15)
MOVING = Budget(cells=160_000, smooth_cells=10_000, first_work=70_000_000, seconds=0.03)
TILES_FIXED = 0.98  # with many rows, nearly all the time goes to the first, largest tiles
FUNCTION_COST = 20_000  # a metric that is a Python function is called once for every pair of rows


@dataclass(frozen=True, eq=False)
class Regions:
    """Arrays of (rows, cols), with row 0 at the lowest y. Each kind of map fills only its own."""

    shape: Shape
    class_ids: NDArray[np.integer] | None = None  # the winning class
    tied: Bools | None = None  # where only the tie rule decides
    lead: Floats | None = None  # the winner's share of the vote, less the runner-up's
    values: Floats | None = None  # regression; one row for a curve


def find_regions(
    training_set: TrainingSet, fitted: Fitted, frame: Frame, *, shaded: bool, moving: bool
) -> tuple[Regions, bool]:
    """The map, and whether time ran out before it was as fine as it should be."""
    plane = training_set.source.plane
    one_row = len(plane.origin) == 1
    is_tiled = paints_by_tiles(fitted.model, (plane.origin, plane.basis))
    budget = MOVING if moving else AT_REST if is_tiled or plane.is_whole or one_row else UNTILED
    sharp = one_row or (bool(training_set.source.classes) and not shaded)
    shapes = halvings(frame, budget.cells if sharp else budget.smooth_cells, one_row)
    work = (
        2 * len(training_set) if is_tiled else training_set.dataset.X.size
    ) + 20 * fitted.model.n_neighbors
    work *= FUNCTION_COST if callable(fitted.model.metric) else 1
    draw = partial(_draw, training_set, fitted, frame, shaded)
    regions = finest(draw, shapes, work, budget, TILES_FIXED if is_tiled else 0)
    return regions, regions.shape != shapes[0] or budget is UNTILED


def finest(
    draw: Callable[[Shape], Regions],
    shapes: list[Shape],
    work: int,
    budget: Budget,
    most_fixed: float = 0,
) -> Regions:
    """The map in the finest of `shapes` that there is time for. `work` is a guess, for a cell."""
    by_cells = {math.prod(shape): shape for shape in shapes}
    # A map's cost depends on the data far more than on its size, so a safe size is timed first.
    safe = next((cells for cells in by_cells if cells * work <= budget.first_work), min(by_cells))
    time = TimeSlice(budget.seconds)
    return time.largest(lambda cells: draw(by_cells[cells]), [*by_cells], safe, most_fixed)


def halvings(frame: Frame, most_cells: int, one_row: bool) -> list[Shape]:
    """The screen's resolution, then half of it, and so on down to a single cell."""
    width = frame.width * frame.density
    height = 1 if one_row else frame.height * frame.density
    shapes = [(math.ceil(height / 2**i), math.ceil(width / 2**i)) for i in range(20)]
    return [shape for shape in shapes if math.prod(shape) <= most_cells]


def _draw(
    training_set: TrainingSet, fitted: Fitted, frame: Frame, shaded: bool, shape: Shape
) -> Regions:
    model, plane = fitted.model, training_set.source.plane
    view = frame.x, frame.y, shape, (plane.origin, plane.basis)
    if not isinstance(model, KNNClassifier):
        return Regions(shape, values=decision_map(model, *view))
    if shaded:
        return _by_share(fitted, share_map(model, *view))
    winners, tied = decision_regions(model, *view)
    return Regions(shape, class_ids=fitted.class_ids.astype(np.uint8)[winners], tied=tied)


def answer_cells(
    plane: Plane, frame: Frame, shape: Shape, ask: Callable[[Floats], NDArray[Any]]
) -> NDArray[Any]:
    """(rows, cols, ...). In blocks, because each cell is lifted to all the table's features."""
    grid = np.meshgrid(cell_centers(frame.x, shape[1]), cell_centers(frame.y, shape[0]))
    coordinates = np.stack(grid, axis=-1).reshape(-1, 2)
    runs = blocks(len(coordinates), len(plane.origin), 1 << 18)
    answers = np.concatenate([ask(plane.lift(coordinates[run])) for run in runs])
    return answers.reshape(*shape, *answers.shape[1:])


def _by_share(fitted: Fitted, shares: Floats) -> Regions:
    model = fitted.model
    if isinstance(model, ThresholdClassifier):
        # The shading is palest at the threshold, and strongest with all of the vote or none.
        winners = model.leaders(shares).argmax(axis=-1)
        above = shares[..., model.classes_ == model.positive].sum(axis=-1) - model.threshold
        room = np.where(above > 0, 1 - model.threshold, model.threshold)
        lead = np.minimum(np.abs(above) / np.maximum(room, 1e-9), 1)
    else:
        winners, ranked = shares.argmax(axis=-1), np.sort(shares, axis=-1)
        lead = ranked[..., -1] - (ranked[..., -2] if shares.shape[-1] > 1 else 0)
    return Regions(lead.shape, class_ids=fitted.class_ids[winners], lead=lead)
