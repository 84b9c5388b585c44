"""Dash callbacks for panels. assets/modules/core/panels.mjs keeps one request in flight for each.

Dash drops a reply that a newer request has overtaken, so an ungated panel would stay frozen for
as long as a slider moves.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, no_update

from ..analysis.marks import Mark
from ..panels.controls import reply_id, request_id
from ..state.errors import InputError
from ..state.requests import PanelRequest
from .routes import read_request, refusal


@dataclass(frozen=True)
class Reply:
    props: Mapping[str, Any] = field(default_factory=dict)  # by id; outputs left out stay as is
    marks: Sequence[Mark] | None = None  # laid over the stage while the panel shows; None keeps
    memo: Any = None  # handed back with the next request
    more: bool = False  # ask again at once: long work comes in slices


def add_panel(
    app: Dash, name: str, outputs: Mapping[str, str], answer: Callable[[PanelRequest], Reply]
) -> None:
    """Fill the `panel` of this name. `outputs` gives, for each id, the property to set."""

    def callback(envelope: Any) -> list[Any]:
        fields = envelope if isinstance(envelope, dict) else {}
        try:
            reply = answer(read_request(PanelRequest, str(fields.get("text"))))
            message = {key: value for key, value in vars(reply).items() if key != "props"}
        except InputError as error:
            reply, message = Reply(), refusal(error)
        values = [reply.props.get(output, no_update) for output in outputs]
        return [{"ticket": fields.get("ticket"), **message}, *values]

    targets = [Output(reply_id(name), "data"), *(Output(*pair) for pair in outputs.items())]
    app.callback(targets, Input(request_id(name), "data"), prevent_initial_call=True)(callback)
    app.clientside_callback(
        ClientsideFunction("panels", "deliver"),
        Input(reply_id(name), "data"),
        prevent_initial_call=True,
    )
