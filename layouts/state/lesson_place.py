"""Where in the course a scene is, and what the learner has set there."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from .fields import Coordinate, JsonModel, Name

STROKES = 20
STROKE_POINTS = 400

Stroke = Annotated[
    tuple[tuple[Coordinate, Coordinate], ...],
    Field(min_length=1, max_length=STROKE_POINTS, fail_fast=True),
]


class LessonPlace(JsonModel):
    slug: Name
    step: int = Field(default=1, ge=1, le=100)
    # Only a claim: lessons/kit/visit.py holds each knob to what its control offers.
    knobs: dict[Name, StrictBool | StrictInt | Coordinate | Name] = Field(default={}, max_length=12)
    strokes: tuple[Stroke, ...] = Field(default=(), max_length=STROKES, fail_fast=True)
    met: bool = False  # the step's goal has been met, now or earlier
