"""What the comparison asks for. The maps come apart from the scores, which take longer."""

from typing import Any

from ..runtime.routes import Route
from ..state.requests import ViewRequest
from .maps import compared_maps
from .scores import ScoresRequest, compared_scores

ROUTES: list[Route[Any]] = [
    Route("compared-maps", ViewRequest, compared_maps, lambda _: True),
    Route("compared-scores", ScoresRequest, compared_scores, is_long=True),
]
