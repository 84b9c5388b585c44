"""Dash's own routes: the unused ones closed, and callbacks checked before Dash trusts them."""

from collections.abc import Iterable
from typing import Annotated, Any

import flask
from dash import Dash
from pydantic import ConfigDict, Field

from ..runtime.serving import error_reply
from ..state.errors import InputError
from ..state.fields import JsonModel, Name, validated
from .api import json_response

UNUSED = ("_reload-hash", "_favicon.ico", "_dash-component-suites/")
MOST_PROPERTIES = 100


class Property(JsonModel):
    id: Name
    property: Name
    value: Any = None


Properties = Annotated[tuple[Property, ...], Field(max_length=MOST_PROPERTIES, fail_fast=True)]


class Call(JsonModel):
    """What Dash's renderer posts for a callback with a list of outputs, as every panel has."""

    model_config = ConfigDict(extra="ignore")

    output: str
    outputs: Properties
    inputs: Properties
    state: Properties = ()
    streamDownlink: None = None
    streamCancel: None = None
    changedPropIds: tuple[Name, ...] = Field(default=(), max_length=MOST_PROPERTIES, fail_fast=True)


def register(app: Dash) -> None:
    prefix, views = app.config.routes_pathname_prefix, app.server.view_functions
    for endpoint in views:
        if endpoint.removeprefix(prefix).startswith(UNUSED):
            views[endpoint] = lambda **_: flask.abort(404)
    dispatch = views[f"{prefix}_dash-update-component"]

    def checked_dispatch() -> Any:
        try:
            _check(app, validated(Call, flask.request.get_data(), "This request"))
        except InputError as error:
            return json_response(error_reply(error), 400)
        return dispatch()

    views[f"{prefix}_dash-update-component"] = checked_dispatch


def _check(app: Dash, call: Call) -> None:
    known = app.callback_map.get(call.output, {})
    if (
        "callback" not in known
        or _names(call.outputs) != [str(output) for output in known["output"]]
        or _names(call.inputs) != _names(map(Property.model_validate, known["inputs"]))
        or _names(call.state) != _names(map(Property.model_validate, known["state"]))
    ):
        raise InputError("This page is from another version of KNN Playground: reload it.")


def _names(properties: Iterable[Property]) -> list[str]:
    return [f"{each.id}.{each.property}" for each in properties]
