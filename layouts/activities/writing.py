"""What the editor says about the step that is being written."""

from typing import Any

from knn_core.datasets import DATASETS
from knn_core.generators import GENERATORS

from ..runtime.uploads import MissingFile
from ..state.activity import Question, Step
from ..state.errors import InputError
from ..state.scene import Scene
from ..state.sources import BuiltIn, Generated, Tabular
from ..ui.wording import as_sentence, counted
from .marking import Marker
from .prompts import model_in_words, prompt_for
from .steps import grey_point, opening_scene

NO_EVALUATE = "Students must estimate it, unless you give them Evaluate under Controls."
NOT_MARKED = {
    "spot": "Not marked. To mark it, click the right place on the stage, and use that stage.",
    "number": "Not marked, until you give the right number.",
    "choice": "Not marked, until you choose the right answer.",
    "sentence": "Not marked. You read the sentences in the room, or in the gradebook.",
    "map": "Not marked. In a live room, the answers make a map of the students' predictions.",
    "data": "Not marked. In a live room, the answers become the training points.",
}


def review(step: Step) -> dict[str, Any]:
    """The step's scene in words, the usual words of its question, and its answer or its fault."""
    marker, shown = Marker(step), opening_scene(step.model_copy(update={"question": None}))
    said: dict[str, Any] = {"scene": scene_in_words(shown), "opening": shown}
    if step.question is None:
        return said
    try:
        said["prompt"] = prompt_for(step.question.model_copy(update={"text": ""}), marker.scene)
        if step.question.kind == "region":
            said["classes"] = [*marker.options.items()]
        _check_choices(step.question)
        solution = marker.solution
    except MissingFile:
        raise
    except InputError as error:
        return said | {"fault": str(error)}
    if solution.accepts is None:
        return said | {"answer": NOT_MARKED[step.question.kind]}
    reason = solution.reason.removesuffix(step.key.why.strip())
    told = [reason.strip()] if solution.is_in_reason else [solution.text, reason.strip()]
    words = [as_sentence(f"The right answer: {told[0]}"), *told[1:]]
    offered = marker.scene.controls
    if (
        step.question.kind in ("best-k", "score")
        and offered is not None
        and "evaluate" not in offered
    ):
        words.append(NO_EVALUATE)
    return said | {"answer": " ".join(filter(None, words))}


def first_fault(steps: tuple[Step, ...]) -> str | None:
    """Why students could not answer these steps, if so."""
    faults = ((i, review(step).get("fault")) for i, step in enumerate(steps, 1) if step.question)
    return next((f"Step {i} is not ready. {fault}" for i, fault in faults if fault), None)


def scene_in_words(scene: Scene) -> str:
    data = scene.data
    if scene.lesson:
        from ..lessons import BY_SLUG

        lesson = BY_SLUG[scene.lesson.slug]
        return f"The lesson “{lesson.title}”: {lesson.steps[scene.lesson.step - 1].title}"
    if isinstance(data, Tabular):
        name = data.file.name if data.file else data.name.title()
    elif isinstance(data, BuiltIn):
        name = DATASETS[data.name].title
    else:
        name = GENERATORS[data.name].title if isinstance(data, Generated) else "Drawn points"
    clicked = counted(len(scene.queries), "clicked point") if grey_point(scene) else None
    return "; ".join(filter(None, [name, model_in_words(scene.model), clicked]))


def _check_choices(question: Question) -> None:
    if question.kind == "data" and not all(name.strip() for name in question.axes):
        raise InputError("Name the two numbers that students will give.")
    what = {"choice": "choices", "data": "categories"}.get(question.kind)
    if what and len(question.choices) < 2:
        raise InputError(f"Write at least two {what}, one on each line.")
    if what and len(set(question.choices)) < len(question.choices):
        raise InputError(f"Two {what} are the same: change one.")
