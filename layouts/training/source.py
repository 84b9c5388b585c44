"""The form that every kind of data takes: labelled points on a plane."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from knn_core.arrays import Floats

from ..tables.choice import Selection
from ..tables.dataset import Dataset
from .plane import Plane

# The names of drawn classes, in the order of their colors in ui/theme.py.
COLOR_NAMES = ("Red", "Blue", "Gold", "Green", "Purple", "Cyan", "Brown", "Pink")


@dataclass(frozen=True, eq=False)
class Source:
    plane: Plane
    coordinates: Floats  # (rows, 2) on the stage
    labels: Floats  # positions in `classes`, or targets
    classes: tuple[str, ...]  # in the order of their colors; empty for regression
    target: str
    caption: str = ""
    link: str = ""
    # A table's rows, with all their features. Without it, the places are the features.
    table: Dataset | None = None
    encode: Callable[[Sequence[float | str]], Floats] | None = None  # for a typed query
    selection: Selection | None = None  # how the table was chosen, without its cells

    @property
    def is_curve(self) -> bool:
        """Regression on one feature: the stage's y is the target."""
        return not self.classes and len(self.plane.origin) == 1

    def place_rows(self, X: Floats, y: NDArray[Any]) -> Floats:
        """Where rows with known answers are drawn. With one feature, the answer is the height."""
        coordinates = self.plane.project(X)
        if X.shape[1] == 1:
            coordinates[:, 1] = y + bool(self.classes)
        return coordinates
