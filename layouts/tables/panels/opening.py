"""The ways in for a file, and the dialog that holds its preview."""

from dash import html
from dash.development.base_component import Component

from ...state import limits
from ...state.table_limits import LIMITS_SENTENCE, MAX_BYTES
from ...ui.controls import Input, aria, bind, button, group, hint
from ...ui.tree import HtmlTree

PREVIEW = "table-preview"
DROPS = {
    "table": "Drop a table or a scene to open it",
    "test": "Drop a table to test on",
    "new": "Drop the rows to label",
}
PRIVACY = "The server holds a file in memory only, and shows it to nobody else."
SITE_PRIVACY = "Your file never leaves this device."


def opener(role: str, text: str, *more: Component) -> Component:
    """`role` is one of DROPS. Cells that are typed, not pasted, need a button to read them."""
    paste = html.Textarea(
        className="paste", rows=1, placeholder="or paste cells", **aria(label="Paste cells")
    )
    return group(
        button(text, command="chooseFile", role=role),
        paste,
        button("Read these cells", "read-typed", command="openTyped"),
        *more,
        className="inline opener",
    )


def table_dialogs() -> list[Component]:
    sizes = {"table-bytes": MAX_BYTES, "scene-bytes": limits.SCENE_FILE_BYTES}
    drops = [html.Span(words, **bind(role=role)) for role, words in DROPS.items()]
    body = [
        html.P("Reading…", className="hint", **bind(when="!ui.previewed")),
        html.P(className="problem", role="alert", **bind(text="ui.failure", when="ui.failure")),
        group(HtmlTree(PREVIEW), when="ui.previewed"),
        group(hint(f"{LIMITS_SENTENCE} {PRIVACY}"), when="!ui.site"),
        group(hint(f"{LIMITS_SENTENCE} {SITE_PRIVACY}"), when="ui.site"),
    ]
    footer = [
        button("Cancel", command="dropDraft"),
        button("Open", "primary", command="openDraft", enabled="ui.canOpen"),
    ]
    return [
        Input("file", type="file", hidden=True, **bind(**sizes)),
        html.Div(drops, id="drop", hidden=True),
        html.Dialog(
            [
                html.H2(id="table-name", **bind(text="ui.opening")),
                group(*body, className="stack preview-body"),
                html.Footer(footer),
            ],
            id="table-dialog",
            **aria(labelledby="table-name"),
        ),
    ]
