"""A room's parts of the page. assets/modules/room/ fills them."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import Input, aria, bind, button, group, hint
from ...ui.translation import verbatim
from ...ui.tree import fixed_tree

HOST = "ui.play.role=host"
NEEDS_SERVER = (
    "A live room needs a server, and this copy of KNN Playground has none. "
    "Homework and presenting work here."
)
READ_FIRST = (
    "Students can write anything. To read it first, freeze the projector, "
    "or open this address in a second window."
)


def room_bar() -> list[Component]:
    start = html.Button(
        "Start a room",
        id="start-room",
        type="button",
        **bind(
            command="startRoom",
            when="ui.play.role=alone&ui.card.mayTeach",
            enabled="!ui.room",
            site=NEEDS_SERVER,
        ),
    )
    code = html.Button(
        [
            verbatim(html.Span(className="hint", **bind(text="ui.room.share.typed"))),
            verbatim(html.B(id="room-code", **bind(text="ui.room.code"))),
        ],
        type="button",
        title="Show the code large",
        className="room-code",
        **bind(command="showCode", when=HOST),
    )
    return [start, code, button("End the room", "quiet", command="endRoom", when=HOST)]


def room_card() -> list[Component]:
    invitation = html.Button(
        html.Img(alt="", id="room-qr", className="qr"),
        type="button",
        className="qr-button",
        title="Show the code large",
        **aria(label="Show the code large"),
        **bind(command="showCode"),
    )
    count = html.P(id="room-answers", role="status", **bind(text="ui.room.count"))
    results = group(
        html.P(
            [
                html.B(**bind(text="ui.tally.summary")),
                " ",
                html.Span(**bind(text="ui.tally.remark")),
            ]
        ),
        html.Ul(id="room-bars", **aria(label="The students' answers")),
        _own_values(),
        html.Ul(id="room-items", tabIndex=0, **aria(label="The students' answers")),
        group(
            hint(READ_FIRST),
            button("Show the sentences", command="showSentences"),
            when="ui.tally.hasUnread",
        ),
        button(
            "Restore the removed answers",
            "quiet",
            command="restoreAnswers",
            when="ui.room.hasRemoved",
        ),
        when="ui.tally",
    )
    warning = "ui.room.share.warning"
    joining = group(
        invitation,
        group(count, html.P(className="hint", **bind(text=warning, when=warning))),
        className="room-joining",
    )
    status = html.P(
        className="problem", role="status", **bind(text="ui.room.status", when="ui.room.status")
    )
    return [group(joining, results, when=HOST), status]


def _own_values() -> Component:
    def box(axis: int) -> Component:
        name = html.Span(**bind(text=f"data.axes.{axis}"))
        return html.Label([name, Input(type="text", autoComplete="off")], className="field")

    fault = html.P(id="own-fault", className="problem", role="alert")
    parts = [box(0), box(1), html.Button("Classify me", type="submit"), fault]
    return html.Form(
        parts, id="own-values", **bind(command="classifyMe", when="ui.tally.changes.points")
    )


def room_map() -> Component:
    return fixed_tree(
        "room-map",
        html.H3("The students' map"),
        html.Canvas(role="img", **aria(label="The students' map")),
    )


def join_page() -> Component:
    box = Input(
        "join-code",
        type="text",
        maxLength=20,
        autoComplete="off",
        autoCapitalize="characters",
        autoCorrect="off",
        spellCheck="false",
    )
    form = html.Form(
        [
            html.H2("Join a room"),
            html.Label([html.Span("The code on the teacher's screen"), box], className="field"),
            html.Button("Join", type="submit", className="primary"),
            html.P(
                className="problem",
                role="alert",
                **bind(text="ui.room.status", when="ui.room.status"),
            ),
            hint("You need no account and no name. Only the teacher's page gets your answers."),
        ],
        className="card stack",
        **bind(command="joinRoom"),
    )
    return group(fixed_tree("join", form), when="ui.page=join")
