"""Maps of the plane around the generated data, and their borders as lines for the stage."""

from numpy.typing import ArrayLike

from knn_core import Model, decision_map
from knn_core.arrays import Floats, Ints
from knn_core.bayes import bayes_map
from knn_core.boundary_lines import boundary_lines
from knn_core.generators import class_clouds

from ...state.scene import Box
from ...ui import marks
from ...ui.marks import Mark
from .experiments import experiment

HOME = Box(x=(-7, 7), y=(-4.5, 4.5))  # holds what the generators draw
FIELD = (-8.0, 8.0), (-8.0, 8.0)  # holds HOME on a stage of any usual shape


def field_map(model: Model, cells: int) -> Ints:
    return decision_map(model, *FIELD, (cells, cells))


def map_of(model: Model, box: Box) -> Ints:
    """The model's map, fine enough to measure shares of its area."""
    return decision_map(model, box.x, box.y, (200, 200))


def borders(labels: ArrayLike) -> list[Floats]:
    """The lines between the classes on a map of FIELD."""
    return [line.round(2) for line in boundary_lines(labels, *FIELD)]


@experiment
def _bayes_borders(name: str, noise: float) -> list[Floats]:
    return borders(bayes_map(class_clouds(name, noise), *FIELD, (220, 220)))


def bayes_boundary(name: str, noise: float) -> list[Mark]:
    """A thick purple line, which stays legible over the model's own boundary."""
    lines = _bayes_borders(name, noise)
    return [marks.path(lines, "paper", width=7), marks.path(lines, "accent", width=4)]
