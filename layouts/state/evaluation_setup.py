"""How a scene is evaluated."""

from typing import Literal

from .fields import JsonModel
from .sources import File
from .split import Split


class EvaluationSetup(JsonModel):
    split: Split = Split()
    file: File | None = None  # the test rows of a "file" split
    view: Literal["k", "threshold", "compare"] = "k"  # what the drawer shows
