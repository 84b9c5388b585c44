"""Previews a table before it is opened."""

from ..runtime.routes import Route
from ..ui.switching import open_table
from ..ui.tree import nodes
from .draft import DraftRequest
from .panels.preview import preview_content
from .panels.second_file import offer_as_second
from .preview import preview


def _preview(request: DraftRequest) -> dict[str, object]:
    seen = preview(request.draft)
    return {
        "draft": seen.draft,
        "nodes": nodes([*offer_as_second(seen, request.scene), *preview_content(seen)]),
        "changes": seen.data and open_table(seen.data, request.scene),
    }


ROUTES = [Route("table", DraftRequest, _preview)]
