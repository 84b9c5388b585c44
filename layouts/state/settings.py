"""The model's settings, as the page, links and the command line all give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    k: int = 5
    weighted: bool = False
    metric: str = "euclidean"
    p: float = 3.0  # read by minkowski only
    ties: Literal["nearest", "lowest"] = "nearest"
    scale: Literal["none", "standard", "minmax"] = "none"
    balanced: bool = False
    components: int = 0  # measure along this many principal components of a table; 0 is off
    positive: str = ""  # the positive class; without effect on data that has no such class
    threshold: float | None = None  # the share of the vote at which it wins; None is a plain vote

    def positive_in(self, classes: Sequence[str]) -> int | None:
        """The position of the positive class, if there is one."""
        return classes.index(self.positive) if self.positive in classes else None
