"""A step as it is written, and what follows from it: its scene, its question and its stamp."""

import hashlib
import json

from ..state.activity import Activity, Key, Question, Step
from ..state.documents import short_fields
from ..state.errors import InputError
from ..state.lesson_place import LessonPlace
from ..state.scene import Control, Query, Scene
from ..state.settings import Settings
from ..state.sources import Drawn
from ..training.training_set import training_set_of

# The student places the grey points, so the teacher's own are taken off the stage.
PLACING = ("region", "spot", "map")
# The stage would give these answers away, so it is hidden and still until the answer is shown.
STILL = ("class", "prediction", "data", *PLACING)
HASH_LETTERS = 5
STAMPED = ("data", "points", "queries", "model", "evaluation")


def lesson_scene(slug: str, number: int) -> Scene:
    """Stands for a lesson's step as it opens, in whichever release opens it."""
    return Scene(lesson=LessonPlace(slug=slug, step=number))


def opening_scene(step: Step) -> Scene:
    scene, place = step.scene, step.scene.lesson
    if step.question and step.question.kind == "data":
        return _empty_stage(step.question)
    if place:
        from ..lessons import BY_SLUG  # slow to load in a browser, and most activities need none

        if place.slug not in BY_SLUG or place.step > len(BY_SLUG[place.slug].steps):
            raise InputError("This activity has a lesson's step that is not in this course.")
        if scene.controls is None:
            opened = BY_SLUG[place.slug].opening(place.step)
            scene = opened.model_copy(update={"teaching": scene.teaching})
    return _for_students(step, scene)


def question_of(step: Step) -> Question | None:
    """The written question. Under "Guess first", a grey point is a question by itself."""
    scene = step.scene
    is_guess = scene.teaching.guess_first and scene.queries and not scene.lesson
    if step.question or not is_guess or scene.named_files:
        return step.question
    return Question(kind="class") if training_set_of(scene).source.classes else None


def grey_point(scene: Scene) -> Query | None:
    """The selected clicked point, or else the last."""
    chosen = scene.selected.query if scene.selected else None
    if chosen is not None and chosen < len(scene.queries):
        return scene.queries[chosen]
    return scene.queries[-1] if scene.queries else None


def key_of(step: Step) -> Key:
    point = grey_point(step.scene)
    if step.question and step.question.kind == "spot" and point and point.values is None:
        return step.key.model_copy(update={"place": (point.x, point.y)})
    return step.key


def stamp(step: Step) -> str:
    """Names the step, and then the question that an answer was given to.

    New words or a new key do not change it, and nor does correcting a choice, if the choices still
    sort in the same order. Receipts hold stamps, so this must give the same in every release.
    """
    scene = short_fields(_for_students(step, step.scene))
    parts: list[object] = [scene.get(name) for name in STAMPED]
    if question := step.question:
        names = [choice.casefold() for choice in question.choices]
        parts += [question.kind, question.wanted, sorted(range(len(names)), key=names.__getitem__)]
    return _short_hash(step.id) + _short_hash(parts)


def is_same_step(first: str, second: str) -> bool:
    """Whether two stamps are of one step, even if its question has changed."""
    return first[:HASH_LETTERS] == second[:HASH_LETTERS]


def _short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:HASH_LETTERS]


def student_step(step: Step, *, with_key: bool = False) -> Step:
    scene = _for_students(step, step.scene)
    return step.model_copy(update={"scene": scene, "key": key_of(step) if with_key else Key()})


def student_copy(activity: Activity) -> Activity:
    steps = tuple(map(student_step, activity.steps))
    return activity.model_copy(update={"steps": steps, "for_students": True})


def _empty_stage(question: Question) -> Scene:
    """For the room's own numbers, which have different units."""
    classes = tuple(dict.fromkeys(question.choices))
    data = Drawn(axes=question.axes, classes=classes, same_unit=False, target="category")
    controls: tuple[Control, ...] = ("k", "weighted", "evidence", "model", "regions")
    return Scene(data=data, model=Settings(scale="standard"), controls=controls)


def _for_students(step: Step, scene: Scene) -> Scene:
    if step.question and step.question.kind in PLACING:
        return scene.model_copy(update={"queries": (), "selected": None})
    return scene
