"""What the stage asks for: its view, and who is near the pointer. Neither needs Dash."""

from typing import Any

from ..runtime.routes import Route
from ..state.requests import PreviewRequest, ViewRequest
from .view import draws_map, stage_preview, stage_view

ROUTES: list[Route[Any]] = [
    Route("view", ViewRequest, stage_view, draws_map),
    Route("preview", PreviewRequest, stage_preview),
]
