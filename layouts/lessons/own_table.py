"""A learner's own table stays with them through the steps that take any data."""

from ..state.requests import SceneRequest
from ..state.scene import Scene
from . import BY_SLUG
from .kit.visit import MET


class TurnRequest(SceneRequest):
    """`scene` is that of the step that the learner has turned to."""

    before: Scene  # of the step that they left
    worked: bool = False  # whether they have changed `scene` from how its step starts


def carry_table(request: TurnRequest) -> dict[str, object]:
    """The changes that bring the table along. Going back, a step with work in it is left alone."""
    before, scene = request.before, request.scene
    left, reached = _step_for_any_data(before), _step_for_any_data(scene)
    if not (before.lesson and left and reached) or (reached < left and request.worked):
        return {"changes": {}}
    opening = BY_SLUG[before.lesson.slug].opening(left)
    if _table(before) in (_table(opening), _table(scene)):
        return {"changes": {}}
    return {"changes": {"data": before.data, "viewport": None, MET: False}}


def _step_for_any_data(scene: Scene) -> int | None:
    """The number of the scene's step, if that step takes any data."""
    place = scene.lesson
    if place is None or place.slug not in BY_SLUG:
        return None
    steps = BY_SLUG[place.slug].steps
    return place.step if place.step <= len(steps) and steps[place.step - 1].any_data else None


def _table(scene: Scene) -> object:
    return scene.data.model_dump(include={"name", "file", "features"})
