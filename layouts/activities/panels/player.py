"""The player's bar and cards. assets/modules/activities/ fills them from `ui.card`."""

from dash import html
from dash.development.base_component import Component

from ...state import limits
from ...state.activity import SENTENCE_CHARACTERS
from ...ui.controls import Input, aria, bind, button, group, hint
from ...ui.translation import verbatim
from ...ui.tree import fixed_tree

ALONE, TEACHER = "ui.play.role=alone", "!ui.play.role=guest"
NO_EXAM = (
    "This is practice, not an exam. Nothing is stored on a server, and anyone can start again, "
    "or type any name."
)


def activity_bar(*room_parts: Component) -> Component:
    menu = html.Details(
        [
            html.Summary("For teachers"),
            group(
                button("Edit", command="editActivity"),
                button("Mark homework", command="markHomework"),
                button("Print", command="printHandout"),
                html.A("All activities", href="activities", className="button"),
                className="card stack",
            ),
        ],
        id="teacher-menu",
        **bind(when=ALONE),
    )
    return fixed_tree(
        "activity-bar",
        html.H2(id="activity-title", **bind(text="ui.card.title")),
        html.Nav(id="activity-steps", **aria(label="Steps"), **bind(when=TEACHER)),
        html.Div([*room_parts, menu], className="activity-actions"),
    )


def activity_words() -> Component:
    return fixed_tree(
        "activity-words",
        html.H3(id="activity-heading", tabIndex=-1, **bind(text="ui.card.heading")),
        html.Span(id="activity-score", className="hint", **bind(text="ui.card.score")),
        html.P(id="activity-text", **bind(text="ui.card.words", when="ui.card.words")),
    )


def activity_card(*room_parts: Component) -> Component:
    turning = group(
        button(
            "Back",
            command="previousActivityStep",
            enabled="ui.card.hasBack",
            when="ui.card.hasOthers",
        ),
        html.Button(
            "Reveal",
            id="reveal-answer",
            type="button",
            className="primary",
            **bind(command="revealAnswer", when="ui.card.canReveal"),
        ),
        html.Button(
            id="activity-next",
            type="button",
            **bind(command="nextActivityStep", text="ui.card.next", when="ui.card.next"),
        ),
        className="inline",
        when=f"{TEACHER}&ui.card.canTurn",
    )
    return fixed_tree(
        "activity-card",
        group(
            _asking(),
            _outcome(),
            *room_parts,
            _ending(),
            turning,
            button("Reset the stage", "quiet", command="resetStep", when="ui.card.canReset"),
            swaps=True,
        ),
    )


def _asking() -> Component:
    def number(name: str, label: str) -> Component:
        box = Input(type="text", name=name, autoComplete="off", maxLength=40)
        return html.Label([html.Span(**bind(text=label)), box], **bind(when=label))

    sentence = html.Textarea(
        name="sentence",
        rows=3,
        maxLength=SENTENCE_CHARACTERS,
        **aria(label="Your answer"),
        **bind(when="ui.card.form=sentence"),
    )
    fields = [number("x", "ui.card.xLabel"), number("y", "ui.card.yLabel"), sentence]
    send = html.Button(
        type="submit",
        className="primary",
        **bind(text="ui.card.send", when="ui.card.send", enabled="ui.card.canSend"),
    )
    form = html.Form(
        [
            html.Div(fields, className="answer-fields"),
            html.P(className="hint", **bind(text="ui.card.help", when="ui.card.help")),
            html.Div(id="activity-choices", role="group", **aria(label="Your answer")),
            send,
            html.P(id="answer-fault", className="problem", role="alert"),
        ],
        id="answer-form",
        className="stack",
        **bind(command="sendAnswer"),
    )
    described = html.Details(
        [
            html.Summary("The points as text"),
            html.P(className="hint", **bind(text="ui.card.described")),
        ],
        **bind(when="ui.card.described"),
    )
    return group(
        html.P(id="activity-prompt", **bind(text="ui.card.prompt", when="ui.card.prompt")),
        form,
        html.P(id="answer-status", role="status", **bind(text="ui.card.status")),
        described,
        when="ui.card.isAsking",
    )


def _outcome() -> Component:
    words: list[Component | str] = [
        html.B(**bind(text="ui.card.outcome")),
        " ",
        html.Span(**bind(text="ui.card.reason")),
    ]
    return group(
        html.P(id="activity-asked", className="hint", **bind(text="ui.card.asked")),
        html.P(words, id="activity-feedback", tabIndex=-1, role="status"),
        html.A(
            "The lesson on this topic (new tab)",
            target="_blank",
            className="hint",
            **bind(href="ui.card.see", when="ui.card.see"),
        ),
        when="ui.card.isShown",
    )


def _ending() -> Component:
    name = Input("student-name", type="text", maxLength=limits.NAME_CHARACTERS, autoComplete="name")
    ask = html.Form(
        [
            html.Label(
                [html.Span("To submit your answers, type your name"), name], className="stack"
            ),
            html.Button("Get my receipt", type="submit"),
        ],
        className="stack",
        **bind(command="makeReceipt"),
    )
    text = html.Textarea(id="receipt", rows=4, readOnly="readOnly", **aria(label="Your receipt"))
    receipt = group(
        group(
            verbatim(text),
            button("Copy the receipt", "primary", command="copy"),
            html.Span(className="hint", role="status"),
            className="copyable",
        ),
        button("Save it as a file", command="saveReceipt"),
        hint("Submit all of this text through your course system. It holds your name and answers."),
        when="ui.receipt",
    )
    return group(
        html.P(id="activity-result", **bind(text="ui.card.result")),
        html.P(**bind(text="ui.card.unmarked")),
        html.P(className="problem", **bind(text="ui.card.missing", when="ui.card.missing")),
        ask,
        receipt,
        hint(NO_EXAM),
        html.Div(id="activity-onward", className="inline wraps"),
        button("Start again", "quiet", command="restartActivity"),
        when="ui.card.isEnd",
    )
