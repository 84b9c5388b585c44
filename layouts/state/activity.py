"""An activity: a title and steps, as one versioned JSON document.

Activities that a release saved must open in every later one, so the rules of scene.py hold here.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from . import limits
from .fields import Coordinate, JsonModel, Name
from .scene import Scene
from .sources import File

STEPS = 100
CHOICES = 8
WORDS_CHARACTERS = 2_000
SENTENCE_CHARACTERS = 400
MAP_PLACES = 6  # that each student is asked about

Identifier = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]
Words = Annotated[str, Field(max_length=WORDS_CHARACTERS)]
Sentence = Annotated[str, Field(max_length=SENTENCE_CHARACTERS)]
ClassId = Annotated[int, Field(ge=0, le=1_000)]
Aid = Literal["", "grid", "distances"]  # drawn on the stage, to work the answer out from

# By what a student gives. From "class" to "score", the scene decides the right answer.
QuestionKind = Literal[
    "class",  # of the grey point
    "region",  # a place that KNN gives to the class `wanted`
    "prediction",  # the number at the grey point
    "best-k",
    "score",
    "spot",  # a place near the teacher's clicked point, if there is one
    "number",
    "choice",
    "sentence",
    "map",  # the classes of several places, which differ between students
    "data",  # two numbers and a category
]
# A class, a choice or a number; a sentence; or places: (x, y), or (x, y, class) once or more.
Answer = Coordinate | Sentence | Annotated[tuple[Coordinate, ...], Field(max_length=3 * MAP_PLACES)]


class Question(JsonModel):
    kind: QuestionKind
    text: Sentence = ""  # empty asks for the usual words of the kind
    choices: tuple[Name, ...] = Field(default=(), max_length=CHOICES)  # or the data's categories
    axes: tuple[Name, Name] = ("x", "y")  # the data's two numbers
    wanted: ClassId = 0
    within: Annotated[Coordinate, Field(ge=0)] | None = None  # how far off a number may be
    aid: Aid = ""


class Key(JsonModel):
    """What the teacher wrote about the answer. A copy for students has none of it."""

    choice: Annotated[int, Field(ge=0, lt=CHOICES)] | None = None
    number: Coordinate | None = None
    place: tuple[Coordinate, Coordinate] | None = None
    why: Words = ""


class Step(JsonModel):
    id: Identifier
    # Its `controls` are those on offer. With nothing but `lesson`, it is that step as it opens.
    scene: Scene = Scene()
    words: Words = ""
    question: Question | None = None
    key: Key = Key()
    see: Identifier | None = None  # the lesson that explains the answer


class Activity(JsonModel):
    knn_activity: Literal[1] = 1
    id: Identifier  # receipts name it
    title: Name = ""
    steps: tuple[Step, ...] = Field(min_length=1, max_length=STEPS, fail_fast=True)
    feedback: bool = True  # working alone, a student sees each right answer at once
    for_students: bool = False  # the keys have been taken out

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if len({step.id for step in self.steps}) < len(self.steps):
            raise ValueError("two steps have the same id")
        if len({file.hash for file in self.named_files}) > limits.FILES:
            raise ValueError(f"an activity can use {limits.FILES} files at most")
        return self

    @property
    def named_files(self) -> list[File]:
        return [file for step in self.steps for file in step.scene.named_files]
