"""What the stage asks for: its view, who is near the pointer, and the open table's controls."""

from typing import Any

from ..runtime.routes import Panel, PanelReply, Route
from ..state.requests import PanelRequest, PreviewRequest, ViewRequest
from ..state.sources import Tabular
from ..training.training_set import training_set_of
from ..ui.tree import nodes
from .panels import table
from .view import draws_map, stage_preview, stage_view


def _describe(request: PanelRequest) -> PanelReply:
    data = request.scene.data
    if not isinstance(data, Tabular):
        return PanelReply()
    content = table.table_content(data, training_set_of(request.scene).source)
    return PanelReply({table.CONTENT: nodes(content)})


ROUTES: list[Route[Any]] = [
    Route("view", ViewRequest, stage_view, draws_map),
    Route("preview", PreviewRequest, stage_preview),
]
PANELS = [Panel(table.PANEL, {table.CONTENT: "nodes"}, _describe)]
