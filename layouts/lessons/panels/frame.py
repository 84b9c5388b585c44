"""The course's place in the page: the index, and the frame that each step fills."""

from itertools import groupby

from dash import html
from dash.development.base_component import Component

from ...ui.controls import aria, bind, button, group, panel
from .. import COURSE
from ..kit import CORE_PATH, Lesson

PANEL, INDEX = "lesson", "course"
HEADING, PROSE, CONTROLS = "lesson-heading", "lesson-prose", "lesson-controls"
GOAL, GOAL_ACTION, CHARTS, STEPS = "lesson-goal", "lesson-solve", "lesson-charts", "lesson-steps"
WATCHED = (
    "ui.gesture",
    "lesson",
    "data",
    "points",
    "queries",
    "selected",
    "model",
    "regions",
    "concealed",
    "teaching",
)
OPEN = "ui.page=lesson"


def lesson_card() -> list[Component]:
    words = panel(PANEL, WATCHED, OPEN, html.Div(id=PROSE, className="stack"))
    heading = html.Div(id=HEADING, **aria(live="polite"))
    coming = html.H2(id="lesson-coming", **bind(text="ui.comingStep"))
    title = html.Div([heading, coming], className="lesson-title")
    earlier = group(
        html.Span("You have earlier work on this step."),
        button("Open it", command="openEarlierWork"),
        button("Replace it with this", command="replaceEarlierWork"),
        className="earlier-work",
        when="ui.earlierWork",
        swaps=True,
    )
    return [
        group(title, earlier, words, className="lesson-words stack", when=OPEN),
        group(html.Div(id=CONTROLS, className="stack"), className="lesson-controls", when=OPEN),
    ]


def lesson_charts() -> list[Component]:
    goal = html.Div(id=GOAL, role="status")
    extras = [
        button("Start over", "quiet", command="restartStep"),
        button("Undo", "quiet", command="undo", when="ui.canUndo"),
        button("Print", "quiet", command="printHandout", when="!ui.play&!ui.presenting"),
        button("Open in the playground", "quiet", command="leaveLesson"),
    ]
    steps = html.Nav(id=STEPS, **aria(label="Steps"), **bind(swaps=True))
    return [
        group(goal, html.Div(id=GOAL_ACTION), className="lesson-goal", when=OPEN, swaps=True),
        group(html.Div(id=CHARTS), className="lesson-charts", when=OPEN),
        group(steps, html.Div(extras, className="inline"), className="lesson-foot", when=OPEN),
    ]


def course_page() -> list[Component]:
    """Filled when it is opened, so that no other page pays for drawing it."""
    index = panel(INDEX, ["ui.page"], "ui.page=lessons", html.Div(id=INDEX))
    return [group(index, className="course", when="ui.page=lessons")]


def course_index() -> list[Component]:
    """assets/modules/lessons/progress.mjs adds what this browser has kept."""
    begin = html.A(
        "Start with the vote",
        href=address(COURSE[0]),
        className="button primary",
        **bind(when="!ui.onward"),
    )
    onward = html.A(
        className="button primary",
        **bind(when="ui.onward", text="ui.onward.text", href="ui.onward.href"),
    )
    forget = button("Forget my progress", "quiet", command="forgetProgress", when="ui.begun")
    welcome = html.Header(
        [
            html.H2("Learn k-nearest neighbors by doing it"),
            html.P(
                f"{len(COURSE)} short, interactive lessons. Move the points, reach a small goal, "
                "and open any step in the playground."
            ),
            html.P(["The ", html.A("glossary", href="glossary"), " explains the terms for exams."]),
            html.Div([begin, onward, forget], className="inline"),
        ]
    )
    core = [lesson for lesson in COURSE if lesson.is_core]
    minutes = sum(lesson.minutes for lesson in core)
    path = html.Section(
        [
            html.H3(CORE_PATH),
            html.P(f"Take these {len(core)} in order. They need about {minutes} minutes."),
            html.Ol([_entry(lesson) for lesson in core]),
        ]
    )
    others = (lesson for lesson in COURSE if not lesson.is_core)
    shelves = [
        html.Div([html.H4(part), html.Ul([_entry(lesson) for lesson in lessons])])
        for part, lessons in groupby(others, lambda lesson: lesson.part)
    ]
    further = [html.H3("Going further"), html.P("Choose what you need, in any order."), *shelves]
    return [welcome, path, html.Section(further)]


def address(lesson: Lesson) -> str:
    return f"lessons/{lesson.slug}"


def _entry(lesson: Lesson) -> Component:
    progress = f"ui.course.{lesson.slug}"
    ticks = [
        html.I(group("✓", className="", when=f"{progress}.done.{number}"))
        for number in range(1, len(lesson.steps) + 1)
    ]
    place = f"{COURSE.index(lesson) + 1}. " if lesson.is_core else ""
    words = [
        html.B(place + lesson.title),
        html.Span(lesson.summary),
        html.Div(
            [html.Div(ticks, className="ticks", **aria(hidden="true")), f"{lesson.minutes} min"],
            className="length",
        ),
        html.Small(**bind(text=f"{progress}.note")),
    ]
    return html.Li(
        html.A(words, href=address(lesson), className="card", **bind(lesson=lesson.slug))
    )
