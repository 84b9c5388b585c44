"""Opening a link or a file. A scene that was set up for a class opens as an activity."""

from typing import Any

from ..runtime import uploads
from ..runtime.cache import fingerprint
from ..state.activity import Activity, Step
from ..state.documents import ActivityDocument, read_file, read_link, short_fields
from ..state.fields import JsonModel, Name, validated
from ..state.scene import Scene
from ..state.teaching import Offers, QuizPlace, Teaching
from .built_in import built_in
from .playing import playable


class OpenRequest(JsonModel):
    link: str | None = None
    text: str = ""  # a file's
    visitor: Name = ""
    files: dict[Name, str] = {}  # noqa: RUF012 - tables that a worker has asked for


def open_document(body: bytes) -> dict[str, Any]:
    """Check a link or a file, and keep the tables that are in it."""
    request = validated(OpenRequest, body, "This request")
    document = read_file(request.text) if request.link is None else read_link(request.link)
    held = uploads.keep_encoded(request.files | document.files, request.visitor)
    reply: dict[str, Any] = {"files": document.files}
    if isinstance(document, ActivityDocument):
        activity = uploads.lock_unsent_files(document.activity, request.visitor, held)
        return reply | {"activity": playable(activity)}
    scene = reply["scene"] = document.scene
    if scene.teaching.quiz:
        return reply | _quiz_at(scene.teaching.quiz)
    task = task_as_activity(scene)
    return reply | {"activity": task and playable(task)}


def task_as_activity(scene: Scene) -> Activity | None:
    task = scene.teaching
    if scene.lesson or (task == Teaching() and scene.controls is None):
        return None
    controls = scene.controls
    if task.offers != Offers():
        offers = dict(task.offers)
        controls = tuple(filter(offers.get, offers if controls is None else controls))  # type: ignore[arg-type]
    plain = scene.model_copy(
        update={"controls": controls, "teaching": Teaching(guess_first=task.guess_first)}
    )
    step = Step(id="task", scene=plain, words=task.question)
    name = fingerprint(short_fields(scene))
    return Activity(id=name, title=task.title, steps=(step,), for_students=True)


def _quiz_at(place: QuizPlace) -> dict[str, Any]:
    quiz = built_in(f"quiz/{place.seed}")
    assert quiz
    guessed = {step["stamp"]: g for step, g in zip(quiz["steps"], place.guesses, strict=False)}
    progress = {
        "at": place.question,
        "answers": {stamp: guess for stamp, guess in guessed.items() if guess is not None},
        "shown": dict.fromkeys(guessed, True),
    }
    return {"activity": quiz, "progress": progress}
