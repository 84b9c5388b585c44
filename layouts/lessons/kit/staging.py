"""Short ways to set the stage, which several lessons share."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core import VoteExplanation, cell_centers
from knn_core.arrays import Floats, Ints

from ...stage.explained import ExplainedAnswer
from ...state.scene import Box, Points, Query, Scene
from ...state.selected import Selected
from ...state.sources import Drawn
from ...ui.wording import number
from .charts import Bars, Plot
from .look import Look

RED, BLUE, GOLD = 0, 1, 2
MAP_SHAPE = (200, 280)  # the rows and columns of a `Map`'s own answers


def points(coordinates: ArrayLike, labels: ArrayLike) -> Points:
    """From (rows, 2) places and a class or target for each."""
    x, y = np.asarray(coordinates, dtype=float).T.tolist()
    return Points(x=x, y=y, label=np.asarray(labels, dtype=float).tolist())


def asking(x: float, y: float) -> dict[str, Any]:
    """One selected query: both fields for a `Scene` and changes for a button or a solution."""
    return {"queries": (Query(x=x, y=y),), "selected": Selected(query=0)}


def winner(explained: ExplainedAnswer) -> str:
    return explained.training_set.source.classes[int(explained.label)]


def neighbor_classes(explained: ExplainedAnswer) -> Sequence[int]:
    """Nearest first."""
    return [int(label) for label in explained.training_set.labels[explained.rows]]


def vote_bars(explained: ExplainedAnswer) -> Plot:
    """Each class's total, in the order of their colors."""
    vote, names = explained.explanation, explained.training_set.source.classes
    assert isinstance(vote, VoteExplanation)
    class_ids, totals = zip(
        *sorted(zip(explained.fitted.class_ids.tolist(), vote.tally, strict=True)), strict=True
    )
    bars = Bars(
        [names[class_id] for class_id in class_ids],
        totals,
        list(map(number, totals)),
        color=class_ids,
    )
    return Plot("Votes", [bars], x_range=(0, 1.2 * sum(totals)))


def percent(share: float, decimals: int = 0) -> str:
    """Never 0% or 100% for a share that is only close to it."""
    text, least = f"{share:.{decimals}%}", 10 ** -(decimals + 2)
    if 0 < share < 1 and float(text[:-1]) in (0, 100):
        return f"< {least:.{decimals}%}" if share < 0.5 else f"> {1 - least:.{decimals}%}"
    return text


def blank_stage(viewport: Box) -> Scene:
    """For a step whose picture is all marks."""
    return Scene(data=Drawn(), viewport=viewport, concealed=True)


def answers_across(box: Box, predict: Callable[[Floats], ArrayLike]) -> Ints:
    """Any model's class for each cell of a map, with row 0 at the lowest y."""
    grid = np.meshgrid(cell_centers(box.x, MAP_SHAPE[1]), cell_centers(box.y, MAP_SHAPE[0]))
    return np.asarray(predict(np.stack(grid, axis=-1).reshape(-1, 2)), np.intp).reshape(MAP_SHAPE)


def picked_row(look: Look) -> int:
    """The training point that the "pick" tool chose."""
    selected = look.scene.selected
    return (selected.row or 0) % len(look.workspace) if selected else 0


def circle(center: ArrayLike, radius: float) -> Floats:
    """Corners for `marks.path`."""
    turn = np.linspace(0, 2 * np.pi, 73)
    return np.asarray(center + radius * np.column_stack([np.cos(turn), np.sin(turn)])).round(4)
