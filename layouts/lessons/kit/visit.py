"""One showing of a step: check what the scene claims, then work out what the step says."""

from dataclasses import dataclass, replace

from pydantic_core import to_jsonable_python

from ...state.errors import InputError
from ...state.scene import Scene
from .controls import Button, Changes, knob
from .lesson import Lesson, Shown, Step
from .look import ExperimentProgress, Look, changed, value_at

ADDED_POINTS = 200  # how many a learner may add to a step's own
MISFIT = "This scene no longer fits the step: press Undo or Start over."
ASKING = "What do you expect?"
MET = "lesson.met"


@dataclass(frozen=True)
class Visit:
    lesson: Lesson
    number: int
    step: Step  # only its question, while the answer is hidden
    hidden: bool
    shown: Shown
    met: bool  # now or earlier
    met_now: bool
    hint: str | None
    solution: Changes
    changes: Changes  # that the page should make to its scene


def visit(lesson: Lesson, scene: Scene, progress: ExperimentProgress) -> Visit:
    number = scene.lesson.step if scene.lesson else 1
    if number > len(lesson.steps):
        raise InputError(f"This lesson has only {len(lesson.steps)} steps.")
    step, opening = lesson.steps[number - 1], lesson.opening(number)
    if not step.any_data and _source(scene, step) != _source(opening, step):
        raise InputError(MISFIT)
    changes = _corrections(step, scene, opening)
    look = Look(changed(scene, changes), progress)
    if step.reshape:
        changes |= step.reshape(look)
        look = Look(changed(scene, changes), progress)
    if not step.any_data and "points" not in changes:
        _check_points(look, opening)
    # `concealed` alone is not enough: some steps conceal the stage's own answer all the time.
    hidden = scene.concealed and scene.teaching.guess_first
    if hidden:
        step = step.as_question()
    try:
        shown, goal = step.show(look), step.goal
        met_now = bool(goal and goal.met(look)) and not progress.unfinished
        met = met_now or bool(goal and scene.lesson and scene.lesson.met)
        hint = goal.hint(look) if goal and not met and not progress.unfinished else None
        solution = goal.solution if goal else {}
        solution = solution(look) if callable(solution) else solution
    except InputError:
        raise  # a missing file must still say which
    except ValueError as error:
        raise InputError(str(error)) from None
    if hidden:
        shown = replace(shown, headline=shown.headline or ASKING)
    news = dict(_news(scene, look.scene, changes))
    if met and not value_at(scene, MET):
        news[MET] = True
    return Visit(lesson, number, step, hidden, shown, met, met_now, hint, solution, news)


def _paths(step: Step) -> list[str]:
    return [control.path for control in step.controls if not isinstance(control, Button)]


def _source(scene: Scene, step: Step) -> object:
    """The scene's data, less what this step lets the learner choose."""
    free = {path.removeprefix("data.") for path in _paths(step)}
    return scene.data.model_dump(exclude=free | {"seed"})


def _corrections(step: Step, scene: Scene, opening: Scene) -> dict[str, object]:
    """Bring every value to one that its control offers, and keep a query where there was one."""
    claimed = scene.lesson.knobs if scene.lesson else {}
    # Later paths lead into this one, so they can still put a knob right.
    wanted: dict[str, object] = {
        "lesson.knobs": {n: claimed[n] for n in step.knobs if n in claimed}
    }
    for control in step.controls:
        if not isinstance(control, Button):
            allowed = control.allowed(value_at(scene, control.path))
            wanted[control.path] = value_at(opening, control.path) if allowed is None else allowed
    for name, first in step.knobs.items():
        # A knob that only buttons set: any value of the same type.
        path = knob(name)
        if path not in wanted and type(value_at(scene, path)) is not type(first):
            wanted[path] = first
    if not step.any_data:
        wanted |= _fixed_settings(step, opening)
    if opening.queries and not scene.queries:
        wanted |= {"queries": opening.queries, "selected": opening.selected}
    return wanted


def _fixed_settings(step: Step, opening: Scene) -> Changes:
    """The model's settings that no control offers: the step's words rely on them."""
    pressed = [path for each in step.controls if isinstance(each, Button) for path in each.changes]
    offered = {*_paths(step), *pressed, *(f"model.{name}" for name in opening.controls or ())}
    settings = {f"model.{name}": value for name, value in vars(opening.model).items()}
    return {path: value for path, value in settings.items() if path not in offered}


def _news(before: Scene, after: Scene, changes: Changes) -> Changes:
    """Only the changes that gave a new value."""
    paths = [path for path in changes if value_at(before, path) != value_at(after, path)]
    return {path: to_jsonable_python(value_at(after, path)) for path in paths}


def _check_points(look: Look, opening: Scene) -> None:
    """Steps count on their own points: a learner may move them and add a few, and no more."""
    if look.scene.points is None and opening.points is None:
        return
    own, first = look.workspace, Look(opening).workspace
    same_classes = set(own.class_ids.tolist()) == set(first.class_ids.tolist())
    if not (same_classes and len(first) <= len(own) <= len(first) + ADDED_POINTS):
        raise InputError(MISFIT)
