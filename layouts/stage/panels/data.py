"""The Data drawer: generators, real data, a blank stage and your own table."""

from dash import html
from dash.development.base_component import Component

from knn_core.bundled import TABLES
from knn_core.datasets import DATASETS, load
from knn_core.generators import GENERATORS

from ...state import limits
from ...state.sources import BuiltIn, Data, Drawn, Generated, Tabular
from ...state.table_limits import LIMITS_SENTENCE
from ...tables.panels.opening import opener
from ...ui.controls import button, group, hint, number_box, option, select, slider
from ...ui.switching import NEW_SPACE, switch_to
from .table import table_panel

BLANKS = {
    "Empty: classification": Drawn(name="classes"),
    "Empty: regression, 1 feature": Drawn(name="curve"),
    "Empty: regression, 2 features": Drawn(name="surface"),
}
FORMATS = "CSV, text, xlsx, JSON or a saved scene; you can also drop it anywhere."
NEW_POINTS = {"points": None}


def data_drawer() -> list[Component]:
    return [_picker(), _generator(), *map(_columns, DATASETS), table_panel(), *_own_file()]


def _own_file() -> list[Component]:
    return [
        opener("table", "Open a file…"),
        group(hint(f"{FORMATS} {LIMITS_SENTENCE}"), when="!data.kind=table"),
    ]


def _picker() -> Component:
    def offer(title: str, data: Data) -> Component:
        return option(data.name, title, switch_to(data))

    def generated(regression: bool) -> list[Component]:
        return [
            offer(generator.title, Generated(name=name))
            for name, generator in GENERATORS.items()
            if generator.regression == regression
        ]

    real = [
        offer(about.title, BuiltIn(name=name, x=about.columns[0], y=about.columns[1]))
        for name, about in DATASETS.items()
    ]
    groups = {
        "Classes": generated(regression=False),
        "Real data": real,
        "Regression": generated(regression=True),
        "Draw your own": [offer(*blank) for blank in BLANKS.items()],
    }
    options = [html.Optgroup(members, label=title) for title, members in groups.items()]
    # Not on offer here, but the menu must be able to name them.
    others = {"": "Your file"} | {name: TABLES[name].title for name in TABLES.keys() - DATASETS}
    unlisted = [option(*other, disabled=True, hidden=True) for other in others.items()]
    return select("Data set", "data.name", [*options, *unlisted])


def _generator() -> Component:
    with_classes = "|".join(name for name, g in GENERATORS.items() if not g.regression)
    sizes = [10, 20, 40, 60, 100, 200, 500, 1000, 2000, limits.GENERATED_POINTS]
    return group(
        select(
            "Points", "data.size", [option(size, f"{size:,}") for size in sizes], set=NEW_POINTS
        ),
        slider("Noise", "data.noise", 0, 1, 0.05, set=NEW_POINTS),
        group(
            slider("Classes", "data.classes", 2, limits.DRAWN_CLASSES, set=NEW_POINTS),
            when=f"data.name={with_classes}",
        ),
        group(
            number_box("Seed", "data.seed", 0, 999_999, set=NEW_POINTS),
            button("New sample", command="resample"),
            className="inline",
        ),
        when="data.kind=generated",
    )


def _columns(name: str) -> Component:
    features = list(enumerate(load(name).features))
    x, y = DATASETS[name].columns
    whole = Tabular(name=name, x=x, y=y)
    return group(
        select("x axis", "data.x", [option(*feature) for feature in features], set=NEW_SPACE),
        select("y axis", "data.y", [option(*feature) for feature in features], set=NEW_SPACE),
        button(f"Use all {len(features)} features", set={"data": whole, **NEW_SPACE}),
        when=f"data.kind=built-in&data.name={name}",
    )
