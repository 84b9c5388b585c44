"""What the teacher's page and a student's phone send."""

from typing import Annotated

from pydantic import Field

from ..activities.routes import PlainRequest, StepRequest
from ..sharing.routes import PageAddress
from ..state.activity import STEPS, Answer, Identifier, Step
from ..state.fields import JsonModel, Name
from ..state.sources import File
from . import limits

Secret = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
# A page's clock in milliseconds. Of two steps, or two answers, the later one counts.
Turn = Annotated[int, Field(ge=0, lt=2**53)]
Count = Annotated[int, Field(ge=0, le=STEPS)]


class Showing(JsonModel):
    step: Step
    title: Name
    at: Count
    count: Count
    shown: bool
    address: PageAddress  # of the app's root


class HostRequest(PlainRequest):
    key: Secret
    turn: Turn
    log: Name = ""  # the log of answers that the page has read, and how far
    read: Turn = 0
    showing: Showing | None = None  # sent after a change, and when the server asks for it
    end: bool = False

    @property
    def files_read(self) -> list[File | None]:
        return [*self.showing.step.scene.named_files] if self.showing else []


class SentAnswer(JsonModel):
    stamp: Identifier
    value: Answer
    turn: Turn


class GuestRequest(JsonModel):
    code: Annotated[str, Field(max_length=40)]
    student: Secret
    room: Secret | None = None  # once it has joined
    seat: Name = ""
    turn: Turn = 0  # of the step that the phone shows
    answer: SentAnswer | None = None


class TallyRequest(StepRequest):
    answers: dict[Name, Answer] = Field(max_length=2 * limits.STUDENTS)  # by student
