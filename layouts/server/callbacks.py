"""The features' panels, as Dash callbacks.

Dash drops a reply that a newer request has overtaken, so a panel would stay frozen for as long as
a slider moves. So assets/modules/core/panels.mjs keeps one request in flight for each.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, no_update, set_props

from ..evaluation.panels.drawer import RESIDUAL_CHART
from ..runtime.queue import BusyError
from ..runtime.routes import Panel, PanelReply
from ..runtime.serving import answer_panel, error_reply
from ..state.errors import InputError
from ..ui.controls import reply_id, request_id


def register(app: Dash, panels: Iterable[Panel]) -> None:
    for panel in panels:
        request, reply = request_id(panel.name), reply_id(panel.name)
        outputs = [Output(reply, "data"), *(Output(*pair) for pair in panel.outputs.items())]
        app.callback(outputs, Input(request, "data"))(partial(_callback, panel))
        app.clientside_callback(ClientsideFunction("panels", "deliver"), Input(reply, "data"))
    app.clientside_callback(
        ClientsideFunction("charts", "pickRow"),
        Output(RESIDUAL_CHART, "clickData"),
        Input(RESIDUAL_CHART, "clickData"),
    )


def _callback(panel: Panel, envelope: Any) -> list[Any]:
    fields = envelope if isinstance(envelope, dict) else {}
    try:
        reply = answer_panel(panel, str(fields.get("text")))
        message = {key: value for key, value in vars(reply).items() if not key.endswith("props")}
    except InputError as error:
        reply, message = PanelReply(), error_reply(error)
    except BusyError:  # as an answer, since Dash would log a status of 429 as a fault
        reply, message = PanelReply(), {"busy": True}
    for component, properties in reply.other_props.items():
        set_props(component, properties)
    values = [reply.props.get(output, no_update) for output in panel.outputs]
    return [{"ticket": fields.get("ticket"), **message}, *values]
