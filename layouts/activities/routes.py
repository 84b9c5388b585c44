"""What the player, the editor and the gradebook ask for. None of it needs Dash."""

from typing import Any

from pydantic import Field

from ..runtime import uploads
from ..runtime.routes import Route
from ..state.activity import Activity, Answer, Step
from ..state.errors import InputError
from ..state.requests import SceneRequest
from ..state.scene import Scene
from ..state.sources import File
from .gradebook import gradebook
from .marking import outcome, places_to_ask
from .playing import playable
from .receipts import Receipt, write_receipt
from .steps import student_copy
from .writing import first_fault, review


class PlainRequest(SceneRequest):
    scene: Scene = Scene()  # these routes read the scenes of their steps


class StepRequest(PlainRequest):
    step: Step

    @property
    def files_read(self) -> list[File | None]:
        return [*self.step.scene.named_files]


class ActivityRequest(PlainRequest):
    activity: Activity

    @property
    def files_read(self) -> list[File | None]:
        return [*{file.hash: file for file in self.activity.named_files}.values()]


class MarkRequest(StepRequest):
    answer: Answer | None = None


class PlacesRequest(StepRequest):
    seed: int = Field(ge=0, lt=2**31)


class ReceiptRequest(PlainRequest):
    receipt: Receipt


class GradebookRequest(ActivityRequest):
    text: str


class ExportRequest(PlainRequest):
    file: File

    @property
    def files_read(self) -> list[File | None]:
        return [self.file]


def ready(activity: Activity) -> Activity:
    if fault := first_fault(activity.steps):
        raise InputError(fault)
    return activity


def _receipts_in_export(request: ExportRequest) -> object:
    from .course_exports import receipts_in  # the readers of files are slow to load in a browser

    return receipts_in(uploads.recall(request.file), request.file.name)


def _lesson_steps(_request: PlainRequest) -> object:
    from ..lessons import COURSE

    lessons = [(x.slug, x.title, [step.title for step in x.steps]) for x in COURSE]
    return {"lessons": lessons}


ROUTES: list[Route[Any]] = [
    Route("mark", MarkRequest, lambda r: outcome(r.step, r.answer)),
    Route("places", PlacesRequest, lambda r: {"places": places_to_ask(r.step, r.seed)}),
    Route("receipt", ReceiptRequest, lambda r: {"text": write_receipt(r.receipt)}),
    Route("gradebook", GradebookRequest, lambda r: gradebook(r.activity, r.text)),
    Route("receipts-in-export", ExportRequest, _receipts_in_export),
    Route("review", StepRequest, lambda r: review(r.step)),
    Route("lesson-steps", PlainRequest, _lesson_steps),
    Route("playable", ActivityRequest, lambda r: {"activity": playable(ready(r.activity))}),
    Route("student-copy", ActivityRequest, lambda r: {"activity": student_copy(ready(r.activity))}),
]
