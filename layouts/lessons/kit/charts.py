"""What a step shows beside the stage, as plain data. lessons/panels/plots.py draws it.

A color is a class's number, or "accent" for the subject, "contrast" for what it is compared with,
"muted" for a reference, and "ink" for where the learner is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from knn_core.arrays import Ints

from ...state.scene import Box
from ...state.settings import Settings
from ...training.training_set import TrainingSet
from ...ui.marks import Color
from .controls import Changes


@dataclass(frozen=True)
class Line:
    x: ArrayLike
    y: ArrayLike
    name: str = ""  # written beside it
    color: Color = "accent"
    dash: str = "solid"  # or "dash", "dot", "dashdot"
    width: float = 3
    markers: bool = False
    remarks: Mapping[str, float] = field(default_factory=dict)  # see ui/curve_labels.py


@dataclass(frozen=True)
class Band:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    color: Color = "muted"
    opacity: float = 0.25


@dataclass(frozen=True)
class Bars:
    """Horizontal bars, one for each label from the top down, on the plot's x axis."""

    labels: Sequence[str]
    values: ArrayLike
    texts: Sequence[str] = ()  # written at the bars
    color: Color | Sequence[Color] = "accent"


@dataclass(frozen=True)
class Histogram:
    edges: ArrayLike  # one more than the heights
    heights: ArrayLike
    color: Color = "accent"


@dataclass(frozen=True)
class Dots:
    x: ArrayLike
    y: ArrayLike
    texts: Sequence[str] = ()  # written beside the dots
    name: str = ""
    color: Color = "ink"
    size: float = 10  # 0 leaves only the texts


@dataclass(frozen=True)
class Rule:
    """A reference line: vertical at `x`, or horizontal at `y`."""

    text: str = ""
    x: float | None = None
    y: float | None = None
    below: bool = False  # where the text goes


Layer = Line | Band | Bars | Histogram | Dots | Rule


@dataclass(frozen=True, kw_only=True)
class Captioned:
    caption: str | None = None  # on paper, in place of the step's data and method


@dataclass(frozen=True)
class Plot(Captioned):
    title: str
    layers: Sequence[Layer]
    x: str = ""  # the axes' titles
    y: str = ""
    x_range: tuple[float, float] | None = None  # fix them, so that a slider moves only the data
    y_range: tuple[float, float] | None = None
    log: str = ""  # "x", "y" or "xy"
    percent: str = ""  # the axes that hold shares of 1
    note: str = ""
    x_ticks: Mapping[float, str] = field(default_factory=dict)  # in place of the usual ones
    wide: bool = False  # in the "charts" layout, gives every chart a row of its own


@dataclass(frozen=True)
class Map(Captioned):
    """Some points and their regions under one setting, as the stage would draw them."""

    title: str
    training_set: TrainingSet
    settings: Settings | None  # None draws no regions
    box: Box
    dots: Sequence[Dots] = ()
    note: str = ""
    answers: Ints | None = None  # regions from another rule: see `staging.answers_across`


@dataclass(frozen=True)
class Table(Captioned):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    classes: Sequence[int | None] = ()  # for each row, the class whose color it wears
    marked: Sequence[int] = ()  # the rows that stand out
    faded: Sequence[int] = ()
    note: str = ""


@dataclass(frozen=True)
class Picture:
    ink: ArrayLike  # (rows, cols) from 0 to 1, the top row first
    caption: str = ""
    alt: str = ""
    marked: bool = False
    changes: Changes = field(default_factory=dict)  # makes it a button


@dataclass(frozen=True)
class Gallery(Captioned):
    title: str
    pictures: Sequence[Picture]
    columns: int = 5
    note: str = ""
    wide: bool = False


Chart = Plot | Map | Table | Gallery
Facts = Mapping[str, object]
