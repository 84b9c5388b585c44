"""The Dash app. This is the only module that relies on how Dash works inside.

tests/server/test_dash_adapter.py checks each thing that it relies on. Run that file before you
raise the bound on Dash in pyproject.toml.
"""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import flask
from dash import Dash
from dash.fingerprint import check_fingerprint
from pydantic import ConfigDict, Field

from ..runtime.serving import error_reply
from ..state.errors import InputError
from ..state.fields import JsonModel, Name, validated
from ..ui.controls import reply_id, request_id
from . import pages, static_files
from .api import json_response
from .assets import ASSETS
from .compression import FixedContent

PLOTLY = "plotly/package_data/plotly.min.js"
SCRIPTS_ROUTE = "_dash-component-suites/"
CALLBACK_ROUTE = "_dash-update-component"
UNUSED_ROUTES = ("_reload-hash", "_favicon.ico", SCRIPTS_ROUTE)
MOST_PROPERTIES = 100


class Property(JsonModel):
    id: Name
    property: Name
    value: Any = None


Properties = Annotated[tuple[Property, ...], Field(max_length=MOST_PROPERTIES, fail_fast=True)]


class CallbackRequest(JsonModel):
    """What Dash's renderer posts for a callback with a list of outputs, as every panel has."""

    model_config = ConfigDict(extra="ignore")

    output: str
    outputs: Properties
    inputs: Properties
    state: Properties = ()
    streamDownlink: None = None
    streamCancel: None = None
    changedPropIds: tuple[Name, ...] = Field(default=(), max_length=MOST_PROPERTIES, fail_fast=True)


class PlaygroundDash(Dash):
    """Dash with relative addresses, a page for each lesson, a 404 page and checked callbacks."""

    def __init__(self, start_file: Path | None) -> None:
        self.static_files = static_files.StaticFiles()
        super().__init__(
            __name__,
            server=flask.Flask(__name__, static_folder=None),  # type: ignore[arg-type]
            index_string=pages.index_string(self.static_files),
            assets_folder=str(ASSETS),
            include_assets_files=False,  # the index string lists them, with fingerprints
            include_pages_meta=False,
            update_title=None,
            health_endpoint="healthz",
            compress=False,
            prevent_initial_callbacks=True,
            shared_storage=None,
            enable_mcp=False,
            hooks={"callback_resolved": "window.knn_playground.onResolved"},
        )
        dash_index = super().index()  # type: ignore[no-untyped-call]
        self._pages = pages.Pages(dash_index, self.static_files, start_file)
        self.static_files.add_scripts(self.registered_paths)  # which `index` has just filled
        self._layout_json = _fixed_json(super().serve_layout)
        self._dependencies_json = _fixed_json(super().dependencies)
        self.server.before_request(self._check_request)

    def index(self, path: str = "") -> flask.Response:
        """Dash calls this for every address that has no other route."""
        return self._pages.response(path)

    def serve_layout(self) -> flask.Response:
        return self._layout_json.response()

    def dependencies(self) -> flask.Response:
        return self._dependencies_json.response()

    def call_panel(self, name: str, request: object, ticket: object) -> tuple[Any, Any]:
        """Ask as Dash's renderer would. Gives Dash's whole response, and the panel's reply."""
        output = next(key for key in self.callback_map if key.startswith(f"..{reply_id(name)}."))
        call = panel_call(name, output, request, ticket)
        response: Any = self.server.test_client().post(f"/{CALLBACK_ROUTE}", json=call).json
        return response, response["response"][reply_id(name)]["data"]

    def _config(self) -> dict[str, Any]:
        """The settings that Dash writes into the page."""
        # `end_id` is random, so each worker would send a different page. Only background and
        # streaming callbacks need it. `python_version` tells strangers what the server runs.
        config = super()._config()  # type: ignore[no-untyped-call]
        return {key: config[key] for key in config if key not in ("end_id", "python_version")} | {
            "url_base_pathname": None,
            "requests_pathname_prefix": "./",  # Dash's constructor accepts only an absolute one
            # Otherwise Dash asks for plotly.js at an address with no fingerprint.
            "serve_locally": False,
            "plotlyjs_url": self.static_files.address(PLOTLY),
        }

    def _collect_and_register_resources(self, *args: Any, **kwargs: Any) -> list[str]:
        """The addresses for Dash's script tags, without the libraries that the page never uses.

        Dash's own addresses are absolute, and contain a file date that differs between servers.
        """
        urls = super()._collect_and_register_resources(*args, **kwargs)  # type: ignore[no-untyped-call]
        names = (check_fingerprint(str(url).partition(SCRIPTS_ROUTE)[2])[0] for url in urls)
        used = (name for name in names if name.startswith("dash/") and "/dash_table/" not in name)
        return [self.static_files.address(name) for name in used]

    def _check_request(self) -> flask.Response | None:
        """Close Dash's unused routes, and refuse a callback request that would make Dash raise."""
        route = str(flask.request.url_rule).removeprefix(self.config.routes_pathname_prefix)
        if route.startswith(UNUSED_ROUTES):
            flask.abort(404)
        if route == CALLBACK_ROUTE and flask.request.method == "POST":
            try:
                self._check_callback(flask.request.get_data())
            except InputError as error:
                return json_response(error_reply(error), 400)
        return None

    def _check_callback(self, body: bytes) -> None:
        call = validated(CallbackRequest, body, "This request")
        known = self.callback_map.get(call.output, {})
        if (
            "callback" not in known
            or _names(call.outputs) != [str(output) for output in known["output"]]
            or _names(call.inputs) != _names(map(Property.model_validate, known["inputs"]))
            or _names(call.state) != _names(map(Property.model_validate, known["state"]))
        ):
            raise InputError("This page is from another version of KNN Playground: reload it.")


def panel_call(name: str, output: str, request: object, ticket: object = 1) -> dict[str, object]:
    """What Dash's renderer posts for a panel. `output` is Dash's name for its callback."""
    pairs = (part.split(".") for part in output.strip(".").split("..."))
    envelope = {"ticket": ticket, "text": json.dumps(request)}
    return {
        "output": output,
        "outputs": [{"id": target, "property": prop} for target, prop in pairs],
        "inputs": [{"id": request_id(name), "property": "data", "value": envelope}],
        "changedPropIds": [f"{request_id(name)}.data"],
    }


def _fixed_json(view: Callable[[], flask.Response]) -> FixedContent:
    return FixedContent(lambda: view().get_data(), "application/json")


def _names(properties: Iterable[Property]) -> list[str]:
    return [f"{each.id}.{each.property}" for each in properties]
