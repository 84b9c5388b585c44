"""What the KD-tree and the ball tree share: nested cells, searched by skipping the hopeless."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints
from knn_core.search_trace import Ruler, Shortlist, Trace, make_trace

ROUNDING = 1e-12  # bounds are loosened by this share, so that rounding never prunes a neighbor


@dataclass(frozen=True)
class Cell(ABC):
    """A part of space and the rows in it. Cell i's halves are cells 2i + 1 and 2i + 2."""

    rows: Ints
    depth: int

    @abstractmethod
    def least_distance(self, query: Floats) -> float:
        """A distance from the query that no row of the cell can beat."""


Shape = TypeVar("Shape", bound=Cell)


@dataclass(frozen=True)
class CellTree(Generic[Shape]):
    X: Floats
    cells: dict[int, Shape]  # by number; the root is 0

    @cached_property
    def ruler(self) -> Ruler:
        return Ruler(self.X)

    def halves(self, number: int) -> Sequence[int]:
        """A cell's two children; a leaf has none."""
        first = 2 * number + 1
        return (first, first + 1) if first in self.cells else ()

    def search(self, query: ArrayLike, k: int) -> Trace:
        """The plain search's answer. Each step opens, measures or prunes one cell."""
        shortlist = Shortlist(self.ruler, query, k)
        # Cells are measured in plain floats, each up to half a last digit off the typed decimal.
        blur = 2 * float(np.spacing(np.abs(shortlist.query)).sum())
        waiting = [(0.0, 0)]
        while waiting:
            least, number = waiting.pop()
            # A cell at exactly the radius is kept: it may hold an earlier row at that distance.
            if least > shortlist.reach + blur:
                shortlist.record("prune", number)
            elif halves := self.halves(number):
                bounds = [
                    (self.cells[half].least_distance(shortlist.query), half) for half in halves
                ]
                waiting += sorted(bounds, reverse=True)  # the nearer half is searched first
                shortlist.evaluations += len(bounds)
                shortlist.record("open", number)
            else:
                shortlist.measure(number, self.cells[number].rows.tolist())
        return make_trace(shortlist.nearest, shortlist.steps)


def halve(rows: Ints, positions: Floats) -> tuple[Ints, Ints]:
    """The rows below and above the median position. Equal rows split too, so building ends."""
    ordered = rows[np.argsort(positions, kind="stable")]
    return ordered[: len(rows) // 2], ordered[len(rows) // 2 :]
