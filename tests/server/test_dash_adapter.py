"""What layouts/server/dash_adapter.py relies on in Dash. A failure says what an upgrade changed."""

import json
import platform
import re
from importlib import resources

import dash
import pytest
from dash import Dash, Input, Output, html

from knn_playground.server import create_app
from knn_playground.server.dash_adapter import PLOTLY, CallbackRequest


def require(holds, change):
    if not holds:
        message = f"Dash {dash.__version__} {change}: update layouts/server/dash_adapter.py."
        pytest.fail(message, pytrace=False)


def source(path):
    return (resources.files("dash") / path).read_text(encoding="utf-8")


def config_in(page):
    return json.loads(re.search(r'<script id="_dash-config"[^>]*>(.*?)</script>', page)[1])


@pytest.fixture
def plain():
    """Dash without the adapter."""
    app = Dash(__name__, health_endpoint="healthz", shared_storage=None, enable_mcp=False)
    app.layout = html.Div(id="a")
    return app


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("index", "/"),
        ("index", "/lessons/one"),
        ("serve_layout", "/_dash-layout"),
        ("dependencies", "/_dash-dependencies"),
        ("_config", "/"),
        ("_collect_and_register_resources", "/"),
    ],
)
def test_dash_calls_the_methods_that_are_overridden(method, path):
    calls = []

    def spy(self, *args, **kwargs):
        calls.append(kwargs)
        return getattr(Dash, method)(self, *args, **kwargs)

    app = type("Subclass", (Dash,), {method: spy})(__name__)
    app.layout = html.Div()
    app.server.test_client().get(path)
    require(calls, f"no longer calls `{method}` to answer {path}")
    if path == "/lessons/one":
        require(calls == [{"path": "lessons/one"}], "no longer gives `index` the path")


def test_dash_has_only_the_routes_that_are_used_or_closed(plain):
    found = {rule.rule.split("/")[1] for rule in plain.server.url_map.iter_rules()} - {"static"}
    used = {"", "<path:path>", "assets", "healthz"}
    used |= {"_dash-layout", "_dash-dependencies", "_dash-update-component"}
    changed = found ^ (used | {"_reload-hash", "_favicon.ico", "_dash-component-suites"})
    require(not changed, f"has added or removed the routes {sorted(changed)}")


def test_dash_lists_its_scripts_as_expected(plain):
    page = plain.index()
    scripts = re.findall(r'<script src="([^"]+)"', page)
    pattern = r"/_dash-component-suites/dash/.+\.v\w+m\d+\..*js"
    require(scripts and all(re.fullmatch(pattern, s) for s in scripts), "has moved its scripts")
    require("stylesheet" not in page, "needs a style sheet, which the page leaves out")
    require('class="_dash-loading"' in page, "has renamed the box that old-browser.js writes in")
    package, _, path = PLOTLY.partition("/")
    require(path in plain.registered_paths[package], "no longer registers plotly.js")


def test_the_renderer_reads_the_settings_that_are_replaced():
    renderer = source("dash-renderer/build/dash_renderer.min.js")
    for key in ("url_base_pathname", "requests_pathname_prefix", "serve_locally", "plotlyjs_url"):
        require(f".{key}" in renderer, f"no longer reads the setting `{key}`")


def test_the_page_is_the_same_from_every_worker_and_hides_the_python_version(client):
    ours, other = (config_in(c.get("/").text) for c in (client, create_app().server.test_client()))
    differing = [key for key in ours if ours[key] != other[key]]
    require(not differing, f"writes settings that differ between workers, {differing}")
    require(platform.python_version() not in str(ours), "shows the version of Python in the page")


def test_a_callback_is_described_as_expected(plain):
    plain.callback([Output("a", "title")], Input("a", "id"))(lambda value: [value])
    (known,) = plain.callback_map.values()
    found = "callback" in known, [str(each) for each in known.get("output", [])]
    found += known.get("inputs"), known.get("state")
    expected = True, ["a.title"], [{"id": "a", "property": "id"}], []
    require(found == expected, "has changed the entries of `callback_map`")


def test_each_field_that_dash_reads_first_in_a_callback_request_is_checked():
    read = set(re.findall(r'\bbody\.get\("(\w+)"', source("backends/_flask.py")))
    # `streamConnection` is read only after a streaming callback, and the app has none.
    unchecked = read - set(CallbackRequest.model_fields) - {"streamConnection"}
    require(read and not unchecked, f"reads other fields of a callback request, {unchecked}")
