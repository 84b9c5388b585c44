"""What a class sees: guessing first, and the presenter's keys."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import aria, bind, button, group
from ...ui.translation import verbatim
from .share import code_dialog

# As assets/modules/presenting/presenter.mjs binds them: keys, what they do, and when.
PRESENTER_KEYS: list[tuple[str, str, dict[str, str]]] = [
    ("← →", "back, next", {}),
    ("↑ ↓", "k", {"control": "k"}),
    ("W", "weighted", {"control": "weighted"}),
    ("R", "hide, reveal", {}),
    ("1 2 3", "the students' guess", {"when": "ui.card.canChoose"}),
    ("Q", "QR code", {}),
]


def teaching_card() -> list[Component]:
    reveal = html.Button(
        id="reveal", type="button", className="primary", **bind(command="reveal", text="ui.reveal")
    )
    stop = button("Stop hiding", "quiet", command="stopHiding", when="lesson")
    return [group(reveal, stop, className="inline", when="ui.reveal", swaps=True)]


def teaching_nav() -> list[Component]:
    return [
        html.A("Quiz", href="quiz"),
        button("My activity", "quiet", command="openEditor", when="ui.hasDraft&!ui.play"),
        button("Share", "quiet", command="showCode", when="ui.sharesWhole"),
        button("Present", "quiet", command="present", when="ui.presentable"),
    ]


def teaching_overlays(add_step: Component) -> list[Component]:
    keys = [
        html.Span([verbatim(html.Kbd(key)), f" {does}"], **bind(**bindings))
        for key, does, bindings in PRESENTER_KEYS
    ]
    keys.insert(1, html.Span([verbatim(html.Kbd("↑ ↓")), " slider"], id="slider-keys"))
    keys.insert(-1, html.Span([verbatim(html.Kbd("S")), " show me"], id="solve-key"))
    leave = button("Stop presenting", command="present")
    corner = [
        html.Span(**bind(text="ui.ideaDots"), **aria(hidden="true")),
        button("‹", "quiet", "Previous slide", command="previousSlide"),
        button("›", "quiet", "Next slide", command="nextSlide"),
        button("?", "quiet", "Keys and buttons", command="togglePresenterHelp"),
    ]
    full_page = html.A(
        "Open in KNN Playground", id="full-page", href="./", target="_blank", rel="noopener"
    )
    footer = html.Footer(
        [
            group(*corner, className="slide-buttons", when="ui.presenting"),
            group(*keys, leave, className="card presenter-help", when="ui.presenterHelp"),
            group(full_page, className="strip", when="ui.embedded"),
        ]
    )
    # For screen readers: where the arrow keys have taken the stage's cursor.
    cursor = html.P(className="spoken", role="status", **bind(text="ui.cursorPlace"))
    return [footer, cursor, code_dialog(add_step)]
