"""Each model's regions, from all the training points and on the stage's own plane."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ..runtime.cache import get_or_compute
from ..stage.regions import Budget, Regions, Shape, answer_cells, find_regions, finest, halvings
from ..stage.view import map_view
from ..state.errors import InputError
from ..state.requests import Frame, ViewRequest
from ..state.settings import Settings
from ..training.rivals import KNN, TITLES, Rival, rival_answers, rivals_for
from ..training.training_set import TrainingSet
from ..ui.theme import ramp_for
from .comparable import training_set_to_compare

AT_REST = Budget(cells=250_000, smooth_cells=250_000, first_work=20_000_000, seconds=0.15)
MOVING = Budget(cells=7_000, smooth_cells=7_000, first_work=3_000_000, seconds=0.01)


def compared_maps(request: ViewRequest) -> dict[str, Any]:
    """`request.frame` is that of one small map."""
    scene, frame, moving = request.scene, request.frame, request.moving
    training_set = training_set_to_compare(scene)
    if frame is None:
        raise InputError("The maps have no size yet.")
    if moving:  # all four maps are drawn for each frame, so each gets few cells
        density = math.sqrt(0.95 * MOVING.cells / (frame.width * frame.height))
        frame = frame.model_copy(update={"density": min(density, frame.density)})
    fitted, regression = training_set.fit(scene.model), training_set.dataset.is_regression
    found = {KNN: find_regions(training_set, fitted, frame, shaded=False, moving=moving)[0]}
    for name, make in rivals_for(regression=regression).items():
        model = _fitted(training_set, name, make)
        found[name] = _regions(training_set, model, scene.model, frame, moving)
    ramp = ramp_for(training_set.labels) if regression else None
    view = partial(map_view, training_set, frame=frame, ramp=ramp, coarse=False)
    return {
        "maps": [{"name": name, "title": TITLES[name], **view(found[name])} for name in found],
    }


def _fitted(training_set: TrainingSet, name: str, make: Callable[[], Rival]) -> Rival:
    dataset = training_set.dataset

    def fit() -> Rival:
        return make().fit(dataset.X, dataset.y)

    if training_set.edited:
        return fit()
    # The whitening, and for QDA the directions of each class.
    rows, features = dataset.X.shape
    size = 8 * features * (features + min(rows, features * len(dataset.classes)))
    return get_or_compute(("rival", training_set.key, name), fit, lambda _: size)


def _regions(
    training_set: TrainingSet, model: Rival, settings: Settings, frame: Frame, moving: bool
) -> Regions:
    plane, classes = training_set.source.plane, training_set.dataset.classes
    ask = partial(rival_answers, model, settings=settings, classes=classes)

    def draw(shape: Shape) -> Regions:
        answers = answer_cells(plane, frame, shape, ask)
        if not classes:
            return Regions(shape, values=answers)
        return Regions(shape, class_ids=training_set.class_ids[answers])

    budget, features = MOVING if moving else AT_REST, len(plane.origin)
    work = (features**2 + 10) * max(len(classes), 1)
    return finest(draw, halvings(frame, budget.cells, features == 1), work, budget)
