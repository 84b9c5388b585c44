"""What a web worker calls in place of a server. assets/site/worker.mjs is the other end.

The stage's routes are answered without Dash, which takes longer to load than all the rest.
"""

import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ..activities import routes as activities
from ..activities.opening import open_document
from ..activities.start import activity_start
from ..runtime import serving
from ..stage.routes import ROUTES
from ..state.documents import write_link
from ..state.scene import Scene

WITHOUT_DASH: dict[str, Callable[[bytes], object]] = {
    "api/open": open_document,
    "api/activity": lambda path: activity_start(path.decode()),
    **{
        f"api/{route.name}": partial(serving.answer_route, route)
        for route in ROUTES + activities.ROUTES
    },
}


def answer(path: str, body: Any, visitor: str) -> tuple[int, str]:
    """The status and the JSON with which the server would answer this POST.

    `body` is text, or a JavaScript array of bytes.
    """
    status, reply = _reply(
        path, body.encode() if isinstance(body, str) else body.to_bytes(), visitor
    )
    return status, reply.decode()


def _reply(path: str, body: bytes, visitor: str) -> tuple[int, bytes]:
    if path == "api/file":
        return serving.json_reply(partial(serving.keep_file, visitor=visitor), body)
    if path in WITHOUT_DASH:
        return serving.json_reply(WITHOUT_DASH[path], body)
    response = dash_client().post(f"/{path}", data=body, content_type="application/json")
    return response.status_code, response.data


@cache
def dash_client() -> Any:
    from werkzeug.test import Client  # Flask's own needs modules that are left out

    from ..server import create_app

    return Client(create_app().server, use_cookies=False)


def warm_up() -> None:
    """Ask what a visitor asks first, so that the export can see which modules that needs."""
    answer("api/open", json.dumps({"link": write_link(Scene())}), "")
    frame = {"x": [-5, 5], "y": [-4, 4], "width": 90, "height": 60}
    click = {"queries": [{}], "selected": {"query": 0}, "model": {"k": 4, "scale": "standard"}}
    for data in (
        {"kind": "generated"},
        {"kind": "built-in", "name": "iris", "x": 0, "y": 1},
        {"kind": "table", "name": "iris"},
    ):
        request = {"scene": click | {"data": data}, "frame": frame}
        if (reply := answer("api/view", json.dumps(request), ""))[0] != 200:
            raise RuntimeError(reply)
    answer("api/activity", "quiz/1", "")
