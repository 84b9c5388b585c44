"""The Share drawer, and the QR code that fills the screen."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import Input, aria, bind, button, checkbox, group
from ...ui.translation import verbatim

WITH_KEYS = "ui.sharing.request.with_keys"
READY = "ui.shareCurrent"
PENDING = "Making the link…"


def share_drawer(add_step: Component) -> list[Component]:
    code = html.Button(
        html.Img(alt="", className="qr", **bind(share="code")),
        type="button",
        title="Show the QR code large",
        className="qr-button",
        **aria(label="Show the QR code large"),
        **bind(command="showCode", when="ui.share.code"),
    )
    return [
        html.Div([group(_link("Link"), _note()), code], id="share", className="share"),
        *_warning(),
        add_step,
        html.Details([html.Summary("Embed it in a course page"), _embed()]),
    ]


def code_dialog(add_step: Component) -> Component:
    """Also the way to share a lesson, an activity or a room."""
    heading = [
        html.Span("Your own copy", **bind(when=WITH_KEYS)),
        html.Span("Join in", **bind(when=f"!{WITH_KEYS}&ui.share.code")),
        html.Span("Share", **bind(when=f"!{WITH_KEYS}&!ui.share.code")),
    ]
    words = group(
        html.Header([html.H2(heading, id="code-heading"), button("Close", command="hideCode")]),
        html.P(**bind(text="ui.sharing.title", when="ui.sharing.title")),
        verbatim(html.P(id="large-code", **bind(text="ui.sharing.code"))),
        _link("Link to share"),
        _note(),
        *_warning(),
        _embed(),
        group(add_step, when="ui.page=lesson"),
    )
    code = html.Img(
        alt="QR code of the link", className="qr", **bind(share="code", when="ui.share.code")
    )
    return html.Dialog([code, words], id="code", **aria(labelledby="code-heading"))


def _copyable(name: str, part: str, action: str) -> Component:
    field = Input(
        type="text", readOnly=True, placeholder=PENDING, **aria(label=name), **bind(share=part)
    )
    copy = html.Button(
        action, type="button", className="copy", **bind(command="copy", enabled=READY)
    )
    said = html.Span(className="hint", role="status")
    return group(field, copy, said, className="copyable", when=f"ui.share.{part}")


def _link(name: str) -> Component:
    return _copyable(name, "link", "Copy link")


def _note() -> Component:
    return group(
        html.P(PENDING, **bind(when="!ui.share")),
        html.P(className="hint", **bind(text="ui.share.note")),
        group(checkbox("Put my table in the link", "ui.linkWithTables"), when="ui.share.tables"),
    )


def _warning() -> list[Component]:
    warning = "ui.share.warning"
    return [
        html.P(className="problem", role="status", **bind(text=warning, when=warning)),
        button(
            "Save it as a file",
            command="saveShared",
            when="ui.share.offerFile",
            enabled=READY,
        ),
    ]


def _embed() -> Component:
    return _copyable("HTML for a course page", "snippet", "Copy HTML")
