"""What changes in the page when other data is chosen."""

from ..state.scene import EMPTY_VIEW, Scene
from ..state.sources import Data, Drawn, Generated, Tabular
from ..state.split import Split
from .controls import Changes

NEW_SPACE: Changes = {"points": None, "queries": [], "selected": None, "viewport": None}
# Rows come or go, so a selected one would become another.
FILLING: dict[bool, Changes] = {
    on: {"data.fill_gaps": on, "selected": None, "ui.cell": None} for on in (False, True)
}


def switch_to(data: Data) -> Changes:
    """Real data starts standardized; a blank stage starts with the tool that fills it."""
    scale = "none" if isinstance(data, Generated | Drawn) else "standard"
    tool = "add" if isinstance(data, Drawn) else "classify"
    model = {"model.scale": scale, "model.components": 0}
    # The drawer keeps its view, so that models can be compared on one data set after another.
    split = {"evaluation.split": Split(), "evaluation.file": None}
    evaluation = {**split, "ui.cell": None, "ui.paused": False}
    # A blank stage's units are known in advance, so drawing on it need not wait for the server.
    space = {**NEW_SPACE, "viewport": EMPTY_VIEW if isinstance(data, Drawn) else None}
    return {"data": data, **space, **model, **evaluation, "new_rows": None, "ui.tool": tool}


def open_table(data: Tabular, scene: Scene) -> Changes:
    """Other columns of the open table keep its model and its split."""
    before = scene.data
    if not isinstance(before, Tabular) or (before.name, before.file) != (data.name, data.file):
        if scene.lesson:  # whose step has chosen the tool
            return {path: value for path, value in switch_to(data).items() if path != "ui.tool"}
        return {**switch_to(data), "ui.drawer": "data"}
    if (before.target, before.features, before.task) == (data.target, data.features, data.task):
        return {} if before.fill_gaps == data.fill_gaps else FILLING[data.fill_gaps]
    return {"data": data, **NEW_SPACE, "ui.cell": None}
