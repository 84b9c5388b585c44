"""The replies for each page as it opens, made at export, to show while Python is starting."""

from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from ..activities.start import activity_start
from ..lessons import COURSE
from ..lessons.panels.frame import INDEX, PANEL
from ..lessons.panels.glossary import GLOSSARY
from ..server.dash_adapter import PlaygroundDash
from ..stage.view import stage_view
from ..state.requests import Frame, ViewRequest
from ..state.scene import Scene

TICKET = "<ticket>"  # the page puts its own in this place
# With equal axes, the screen's shape decides what is in view. So the map covers more than enough.
SPARE = 2.2
CELLS = (900, 600)


def first_replies(app: PlaygroundDash) -> dict[str, dict[str, Any]]:
    """By the names that assets/site/first-replies.mjs gives to scenes."""
    quiz: Any = activity_start("quiz")
    replies = {
        "playground": _stage(Scene()),
        "lessons": _stage(Scene()) | {"panels": {INDEX: _panel(app, INDEX, Scene())}},
        "glossary": _stage(Scene()) | {"panels": {GLOSSARY: _panel(app, GLOSSARY, Scene())}},
        "quiz": _stage(quiz["scene"]),
    }
    for lesson in COURSE:
        for number in range(1, len(lesson.steps) + 1):
            scene = lesson.opening(number)
            panels = {PANEL: _panel(app, PANEL, scene)}
            replies[f"{lesson.slug}-{number}"] = _stage(scene) | {"panels": panels}
    return replies


def _stage(scene: Scene) -> dict[str, Any]:
    view = stage_view(ViewRequest(scene=scene))
    box = view.get("fit") or scene.model_dump()["viewport"]
    ends, spare = np.array([box["x"], box["y"]]), SPARE if view["data"]["equalAxes"] else 1
    x, y = (
        ends.mean(axis=1, keepdims=True) + np.outer(np.ptp(ends, 1), [-0.5, 0.5]) * spare
    ).tolist()
    width, height = (np.array(CELLS) * spare**0.5).round().tolist()
    frame = Frame(x=x, y=y, width=width, height=height)
    return {"scene": scene, "view": stage_view(ViewRequest(scene=scene, frame=frame))}


def _panel(app: PlaygroundDash, name: str, scene: Scene) -> Any:
    """Dash's whole response, once the panel has no more work to do."""
    request = {"scene": to_jsonable_python(scene), "memo": None}
    while True:
        response, reply = app.call_panel(name, request, TICKET)
        if not reply["more"]:
            return response
        request["memo"] = reply["memo"] | {"sent": {}}  # the page has been sent nothing yet
