"""The scene: every input to what the stage shows, as one versioned JSON document.

Links and files that a release saved must open in every later one. So add only fields with a
default, never change a default, and for anything else raise `v` and migrate in documents.py.
"""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from knn_core import METRICS
from knn_core.arrays import Floats
from knn_core.checks import check_choice

from . import limits
from .evaluation_setup import EvaluationSetup
from .fields import Coordinate, JsonModel, Name
from .lesson_place import LessonPlace
from .selected import Selected
from .settings import Settings
from .sources import Data, File, Generated
from .teaching import Teaching

Column = Annotated[tuple[Coordinate, ...], Field(max_length=limits.POINTS, fail_fast=True)]
# The groups of controls that a lesson or a teacher can withhold.
Control = Literal[
    "k", "weighted", "evidence", "data", "tools", "model", "regions", "evaluate", "share"
]


class Points(JsonModel):
    x: Column = ()
    y: Column = ()
    label: Column = ()  # a class counted from 0, or a surface's target; a curve's target is y

    @model_validator(mode="after")
    def _aligned(self) -> Self:
        if not len(self.x) == len(self.y) == len(self.label):
            raise ValueError("x, y and label must be equally long")
        return self


class Query(JsonModel):
    """A clicked point, or one typed with a value for each of a table's features."""

    x: Coordinate = 0
    y: Coordinate = 0
    values: tuple[Coordinate | Name, ...] | None = Field(default=None, max_length=1000)
    label: Coordinate | None = None  # with which it joined the training set


class Box(JsonModel):
    x: tuple[float, float]
    y: tuple[float, float]

    @field_validator("x", "y")
    @classmethod
    def _ascending(cls, ends: tuple[float, float]) -> tuple[float, float]:
        # Wider than any coordinate, to leave room for a margin and for equal axes.
        furthest = limits.COORDINATE * 1e10
        if not (-furthest < ends[0] and ends[0] + 1e-100 < ends[1] < furthest):
            raise ValueError("a range must go from a lower number to a higher one")
        return ends

    @property
    def size(self) -> Floats:
        return np.array([np.ptp(self.x), np.ptp(self.y)])


class Scene(JsonModel):
    v: Literal[1] = 1
    data: Data = Generated(size=60)
    points: Points | None = None  # once edited; until then, `data` says where to find them
    queries: tuple[Query, ...] = Field(default=(), max_length=limits.QUERIES, fail_fast=True)
    selected: Selected | None = None
    model: Settings = Settings()
    join: bool = False
    regions: Literal["off", "class", "share"] = "class"
    distances: bool = False  # written on the lines
    viewport: Box | None = None  # None asks for one that fits the points
    controls: tuple[Control, ...] | None = Field(default=None, max_length=20)  # None is all
    concealed: bool = False  # no regions, answers or evidence: for guessing first
    evaluation: EvaluationSetup = EvaluationSetup()
    new_rows: File | None = None  # rows to label; without it, the table's own that lack a target
    teaching: Teaching = Teaching()
    lesson: LessonPlace | None = None

    @property
    def named_files(self) -> list[File]:
        files = getattr(self.data, "file", None), self.evaluation.file, self.new_rows
        return [file for file in files if file]

    @field_validator("model")
    @classmethod
    def _usable(cls, model: Settings) -> Settings:
        check_choice("the metric", model.metric, METRICS)
        if model.k < 1 or not 1 <= model.p <= 1000:
            raise ValueError("k must be at least 1, and p from 1 to 1,000")
        if not 0 <= (model.threshold or 0) <= 1:
            raise ValueError("the threshold must be from 0 to 1")
        return model


EMPTY_VIEW = Box(x=(-7, 7), y=(-4.5, 4.5))
