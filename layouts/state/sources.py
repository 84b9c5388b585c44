"""Where a scene's training points come from."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from knn_core.bundled import TABLES
from knn_core.checks import check_choice
from knn_core.datasets import DATASETS, load
from knn_core.generators import GENERATORS, MAX_SEED

from . import limits
from .fields import JsonModel, Name, Position
from .table_limits import MAX_COLUMNS

DecimalMark = Literal[".", ","]


class Generated(JsonModel):
    kind: Literal["generated"] = "generated"
    name: str = "blobs"
    size: int = Field(default=200, ge=1, le=limits.GENERATED_POINTS)
    noise: float = Field(default=0.3, ge=0, le=1)
    classes: int = Field(default=2, ge=2, le=limits.DRAWN_CLASSES)
    seed: int = Field(default=1, ge=0, le=MAX_SEED)

    @model_validator(mode="after")
    def _known(self) -> Self:
        check_choice("the generator", self.name, GENERATORS)
        return self


class BuiltIn(JsonModel):
    """Two columns of a bundled table."""

    kind: Literal["built-in"] = "built-in"
    name: str
    x: Position
    y: Position

    @model_validator(mode="after")
    def _known(self) -> Self:
        check_choice("the data set", self.name, DATASETS)
        if max(self.x, self.y) >= len(load(self.name).features):
            raise ValueError(f"{self.name} has no such column")
        return self


class Drawn(JsonModel):
    """A blank stage. The scene's `points` are all there is."""

    kind: Literal["drawn"] = "drawn"
    # Classes, a number from one feature (a curve), or a number from two (a surface).
    name: Literal["classes", "curve", "surface"] = "classes"
    axes: tuple[Name, Name] = ("x", "y")
    same_unit: bool = True
    target: Name = ""
    classes: tuple[Name, ...] = Field(default=(), max_length=limits.DRAWN_CLASSES)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if len(set(self.classes)) < len(self.classes):
            raise ValueError("two classes have the same name")
        return self


class File(JsonModel):
    """A visitor's file, by the hash of its bytes, and what they said about how to read it."""

    hash: Name
    name: Name
    sheet: Name | None = None
    header: bool | None = None
    decimal: DecimalMark | None = None
    notes: Literal["keep"] | None = None
    totals: Literal["keep", "skip"] | None = None
    na: Literal["gap", "label"] | None = None
    spellings: Literal["keep", "merge"] | None = None


# A repeated column name gains a suffix, so it can be longer than any other name.
ColumnName = Annotated[str, Field(max_length=2 * limits.NAME_CHARACTERS)]


class Tabular(JsonModel):
    """A file, or the bundled table of this name, with any number of features in the model."""

    kind: Literal["table"] = "table"
    name: Name = ""
    file: File | None = None
    # None asks for the safe default.
    target: ColumnName | None = None
    features: tuple[ColumnName, ...] | None = Field(default=None, max_length=MAX_COLUMNS)
    task: Literal["classify", "regress"] | None = None
    true_is_one: bool = False  # whether TRUE and FALSE are one feature, or two categories
    fill_gaps: bool = False  # whether a row with a gap in a feature is filled, or skipped
    show: Literal["columns", "components"] = "columns"
    # Of more than two features, with one for each category of a text, the two to show.
    x: Position = 0
    y: Position = 1

    @model_validator(mode="after")
    def _known(self) -> Self:
        if self.file is None:
            check_choice("the data set", self.name, TABLES)
        return self


Data = Annotated[Generated | BuiltIn | Drawn | Tabular, Field(discriminator="kind")]
