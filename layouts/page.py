"""The features put together: the whole page, and all that it can ask for.

Every address draws this one tree, and `ui.page` decides which parts show.
"""

from collections.abc import Callable
from typing import Any

from dash import html
from dash.development.base_component import Component

from .activities import routes as activities_routes
from .activities.panels.editor import add_step, editor
from .activities.panels.gradebook import gradebook_dialog
from .activities.panels.player import activity_bar, activity_card, activity_words
from .activities.panels.shelf import shelf
from .compare import routes as compare_routes
from .compare.panels.grid import comparison
from .evaluation import routes as evaluation_routes
from .evaluation.panels.drawer import evaluate_drawer
from .lessons import routes as lessons_routes
from .lessons.panels.frame import course_page, lesson_card, lesson_charts
from .lessons.panels.glossary import glossary_page
from .new_rows import routes as new_rows_routes
from .new_rows.panels.drawer import predict_drawer
from .room import routes as room_routes
from .room.panels.parts import join_page, room_bar, room_card, room_map
from .runtime.routes import Route
from .sharing import routes as sharing_routes
from .sharing.panels.downloads import exports
from .sharing.panels.presenting import teaching_card, teaching_nav, teaching_overlays
from .sharing.panels.share import share_drawer
from .stage import routes as stage_routes
from .stage.panels import table as table_panel
from .stage.panels.data import data_drawer
from .stage.panels.explainer import explainer
from .stage.panels.model import model_drawer, regions_control
from .stage.panels.stage import stage
from .stage.panels.tools import tools_drawer
from .stage.panels.vote import evidence, main_controls
from .tables import routes as tables_routes
from .tables.panels.opening import table_dialogs
from .ui.controls import aria, bind, button, group
from .ui.translation import verbatim

DRAWERS: dict[str, Callable[[], list[Component]]] = {
    "data": data_drawer,
    "tools": tools_drawer,
    "model": model_drawer,
    "evaluate": lambda: [*evaluate_drawer(), comparison()],
    "predict": predict_drawer,
    "share": lambda: [*share_drawer(add_step()), *exports()],
}
# Predict shows only beside a table, and a teacher offers it together with Evaluate.
CONDITIONS = {"predict": "data.kind=table"}
GROUPS = {"predict": "evaluate"}

ROUTES: list[Route[Any]] = [
    *stage_routes.ROUTES,
    *compare_routes.ROUTES,
    *tables_routes.ROUTES,
    *new_rows_routes.ROUTES,
    *lessons_routes.ROUTES,
    *sharing_routes.ROUTES,
    *activities_routes.ROUTES,
    *room_routes.ROUTES,
]
PANELS = [
    *table_panel.PANELS,
    *evaluation_routes.PANELS,
    *new_rows_routes.PANELS,
    *lessons_routes.PANELS,
]


def page() -> Component:
    regions = regions_control("card regions-card")  # shows only where Model is withheld
    cards = [activity_words(), *lesson_card(), activity_card(*room_card()), *teaching_card()]
    side = html.Aside(
        [*cards, main_controls(), _drawers(), regions, evidence()],
        className="side",
    )
    bench = html.Div(
        [stage(room_map()), side, *lesson_charts()], className="bench", **bind(when="!ui.stageless")
    )
    return html.Div(
        [
            _header(),
            html.Main(
                [
                    activity_bar(*room_bar()),
                    bench,
                    *course_page(),
                    glossary_page(),
                    shelf(),
                    join_page(),
                    explainer(),
                ]
            ),
            *table_dialogs(),
            editor(),
            gradebook_dialog(),
            *teaching_overlays(add_step()),
        ]
    )


def _header() -> Component:
    return html.Header(
        [
            html.H1(verbatim(html.A("KNN Playground", href="./"))),
            html.Nav([html.A("Lessons", href="lessons"), *teaching_nav()], **aria(label="Site")),
        ],
        className="masthead",
    )


def _drawers() -> Component:
    tabs = [
        button(
            name.title(),
            set={"ui.drawer": name, "ui.touched": True},
            unset={"ui.drawer": None},
            pressed=f"ui.drawer={name}",
            control=GROUPS.get(name, name),
            when=CONDITIONS.get(name),
        )
        for name in DRAWERS
    ]
    contents = [
        group(
            *build(),
            className="drawer stack",
            when=f"ui.drawer={name}",
            control=GROUPS.get(name, name),
        )
        for name, build in DRAWERS.items()
    ]
    strip = html.Div(tabs, className="tabs", role="group", **aria(label="More controls"))
    return html.Div([strip, *contents], className="card drawers")
