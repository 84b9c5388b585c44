"""The Share drawer, and the QR code that fills the screen."""

from dash import html
from dash.development.base_component import Component

from ...state import limits
from ...state.scene import Control
from ...state.teaching import QUESTION_CHARACTERS
from ...ui.controls import Input, aria, bind, button, checkbox, group, hint

OFFERS: dict[Control, str] = {
    "k": "k",
    "weighted": "Weighted",
    "evidence": "Votes",
    "data": "Data",
    "tools": "Tools",
    "model": "Model",
    "regions": "Regions",
    "evaluate": "Evaluate",
    "share": "Share",
}
READY = "ui.shareCurrent"
PENDING = "Making the link…"


def share_drawer() -> list[Component]:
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
        html.Details([html.Summary("Set it up for a class"), _setup()]),
        html.Details([html.Summary("Embed it in a course page"), _embed()]),
    ]


def code_dialog() -> Component:
    """Also the way to share a lesson or the quiz, which have no drawers."""
    heading = [
        html.Span("Join in", **bind(when="!ui.share.onlyHere")),
        html.Span("Share", **bind(when="ui.share.onlyHere")),
    ]
    words = group(
        html.Header([html.H2(heading, id="code-heading"), button("Close", command="hideCode")]),
        html.P(**bind(text="teaching.title", when="teaching.title")),
        _link("Link to this scene"),
        _note(),
        *_warning(),
        _embed(),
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
            "Save the file for students",
            command="saveHandout",
            when="ui.share.offerFile",
            enabled=READY,
        ),
    ]


def _setup() -> Component:
    def text_box(text: str, path: str, most: int) -> Component:
        box = Input(type="text", maxLength=most, autoComplete="off", **bind(field=path))
        return html.Label([html.Span(text), box], className="row")

    offers = [checkbox(text, f"teaching.offers.{name}") for name, text in OFFERS.items()]
    return group(
        text_box("Title", "teaching.title", limits.NAME_CHARACTERS),
        text_box("Question", "teaching.question", QUESTION_CHARACTERS),
        checkbox("Guess first: hide regions and answers", "teaching.guess_first", command="guess"),
        html.Fieldset([html.Legend("Controls that students get"), *offers], className="offers"),
        html.A(
            "See it as a student",
            target="_blank",
            rel="noopener",
            className="button",
            **bind(share="link", when="ui.share.link"),
        ),
        hint("Only the link loses controls. This page keeps them all: bookmark it to edit later."),
    )


def _embed() -> Component:
    return _copyable("HTML for a course page", "snippet", "Copy HTML")
