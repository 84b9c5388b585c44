"""The Evaluate drawer: the split, the score, error against k, and the mistakes."""

import json

from dash import html
from dash.development.base_component import Component

from knn_core.arrays import Ints

from ...state.settings import Settings
from ...state.split import COPIES, Split
from ...tables.columns import Column
from ...tables.reader.table import Table
from ...ui.controls import (
    Input,
    aria,
    bind,
    button,
    group,
    hint,
    name_option,
    number_box,
    option,
    panel,
    select,
)
from ...ui.figure_frame import drawing, figure_frame
from ...ui.graph import Graph
from ...ui.theme import GRAPH_CONFIG, figure
from ...ui.tree import HtmlTree
from ..figures import running_sentence, score_sentence
from ..leaks import Leak
from ..plan import Plan
from ..progress import Progress
from ..report import order_notes
from . import threshold
from .confusion import ROWS

PANEL, SPLIT_PANEL = "evaluation", "split"
SPLIT_CHOICES, SCORE, MATRIX = "split-choices", "score", "matrix"
ERROR_CHART, RESIDUAL_CHART, RESULTS = "error-chart", "residual-chart", "results"
RANGE_OPTION = "range-option"

SPLIT = "evaluation.split"
SPLITS = {
    "folds": "Cross-validation",
    "loo": "Leave-one-out",
    "share": "Random split",
    "rows": "A range of rows",
    "where": "A column's value",
    "file": "A second file",
}
LISTED_VALUES = 50
OPEN = "ui.drawer=evaluate"
VIEW = "evaluation.view"
HAS_CLASSES = "view.data.classes.length"
AT_THRESHOLD = f"{HAS_CLASSES}&{VIEW}=threshold"


def evaluate_drawer() -> list[Component]:
    charts = html.Div(
        [
            _chart(ERROR_CHART, "Error against k", "error"),
            _chart(RESIDUAL_CHART, "Residuals against predictions", "score"),
            group(
                _chart(threshold.ROC_CHART, "ROC curve", "threshold"),
                _chart(threshold.PRECISION_CHART, "Precision-recall", "threshold"),
                className="threshold-curves",
                when="!concealed",
            ),
            figure_frame(
                html.Figcaption("Confusion matrix"),
                HtmlTree(MATRIX),
                className="matrix",
                **bind(caption="score"),
            ),
            group(
                HtmlTree(threshold.WORDS),
                className="threshold-words",
                when=f"!concealed&{AT_THRESHOLD}",
            ),
        ],
        id=RESULTS,
        className="results",
    )
    watched = ["data", "points", "join", "queries", "model", "evaluation", "ui.cell", "ui.paused"]
    controls = group(HtmlTree(threshold.CONTROLS), className="fields", when=AT_THRESHOLD)
    results = HtmlTree(SCORE), charts, HtmlTree(ROWS)
    return [
        _views(),
        _split(),
        controls,
        panel(PANEL, watched, f"{OPEN}&!{VIEW}=compare", *results),
    ]


def _views() -> Component:
    def view(name: str, text: str, also: str = "", **bindings: str) -> Component:
        return button(text, "", "", set={VIEW: name}, pressed=f"{VIEW}={name}{also}", **bindings)

    views = [
        view("k", "Errors", when=HAS_CLASSES),
        # Numbers have no threshold, so that view shows their errors.
        view("k", "Errors", "|threshold", when=f"!{HAS_CLASSES}"),
        view("threshold", "Threshold", when=HAS_CLASSES),
        view("compare", "Compare", control="regions"),  # its maps would show withheld regions
    ]
    return html.Div(views, className="segments", role="group", **aria(label="What to evaluate"))


def _split() -> Component:
    def only(kinds: str, *children: Component) -> Component:
        return group(*children, className="through", when=f"{SPLIT}.kind={kinds}")

    choices = panel(
        SPLIT_PANEL,
        # Not "points": redrawing these for each frame of a drag would slow it fourfold.
        ["data", "points.label", "ui.moving", "join", "evaluation", "model.positive"],
        OPEN,
        HtmlTree(SPLIT_CHOICES),
    )
    kinds = [
        option(kind, text, {}, id=RANGE_OPTION) if kind == "rows" else option(kind, text)
        for kind, text in SPLITS.items()
    ]
    return group(
        select("Test by", f"{SPLIT}.kind", kinds),
        only("folds", number_box("Folds", f"{SPLIT}.folds", 2, 100)),
        only("share", number_box("Test size", f"{SPLIT}.share", 0.01, 0.99, 0.01)),
        only("folds|share", number_box("Seed", f"{SPLIT}.seed", 0, 999_999)),
        only(
            "rows",
            number_box("From row", f"{SPLIT}.first", 1, 10**7),
            number_box("To row", f"{SPLIT}.last", 1, 10**7),
        ),
        only("file", button("Open the test file…", command="chooseFile", role="test")),
        choices,
        className="fields split",
    )


def _chart(id: str, name: str, caption: str) -> Component:
    """`caption` is a `FigureKind` of sharing/captions.py."""
    graph = Graph(id, GRAPH_CONFIG, figure([]))
    return figure_frame(
        html.Figcaption(name),
        drawing(graph, label=name),
        className=f"chart {id}",
        **bind(caption=caption),
    )


def starting_range(split: Split, rows: Ints) -> str:
    """What choosing "A range of rows" sets: the last quarter, unless a range was given before."""
    is_given = (split.first, split.last) != (Split.first, Split.last)
    if len(rows) < 2 or (is_given and split.last <= rows[-1]):
        return "{}"
    first = rows[-max(1, round(len(rows) * Split.share))]
    return json.dumps({f"{SPLIT}.first": int(first), f"{SPLIT}.last": int(rows[-1])})


def group_choices(table: Table, target: str) -> list[Component]:
    names = [column.name for column in table.columns if column.name != target]
    groups = [option("", "Nothing"), option(COPIES, "Duplicate rows")]
    return [select("Group rows by", f"{SPLIT}.group", groups + [name_option(n, n) for n in names])]


def column_choices(table: Table, chosen: str) -> list[Component]:
    def offer(column: Column) -> Component:
        # The last value is the likeliest wish, as in testing on the latest year.
        return name_option(column.name, column.name, {f"{SPLIT}.value": _spell(column, -1)})

    filled = [column for column in table.columns if column.gaps < table.n_rows]
    menu = select(
        "Column", f"{SPLIT}.column", [option("", "Choose…", disabled=True), *map(offer, filled)]
    )
    column = next((column for column in filled if column.name == chosen), None)
    if column is None:
        return [menu]
    if (count := len(column.distinct)) <= LISTED_VALUES:
        values = [_spell(column, i) for i in range(count)]
        return [
            menu,
            select("Value", f"{SPLIT}.value", [name_option(value, value) for value in values]),
        ]
    box = Input(type="text", maxLength=200, **bind(field=f"{SPLIT}.value"))
    return [menu, html.Label([html.Span("Value"), box], className="row")]


def _spell(column: Column, position: int) -> str:
    return column.text_of(column.distinct[position])


def score_content(
    plan: Plan,
    settings: Settings,
    progress: Progress,
    notes: tuple[str, ...],
    leak: Leak | None,
    *,
    paused: bool,
) -> list[Component]:
    sentence: list[Component | str] = [progress.problem or ("Stopped." if paused else "Testing…")]
    if progress.score:
        result, context = score_sentence(plan, progress.score, settings)
        sentence = [html.B(result), context]
        notes = (*notes, *order_notes(plan, settings, progress.score))
    elif progress.so_far:
        sentence = [running_sentence(plan, *progress.so_far), "." if paused else "…"]
    line: list[Component] = [html.P(sentence, role="status")]
    if progress.curves and (best := progress.curves.best_k):
        line.append(button(f"Best k: {best}", set={"model.k": best}, control="k"))
    content = [group(*line, className="score")]
    if leak:
        together = button("Group these rows", set={f"{SPLIT}.group": leak.group})
        content.append(group(html.P(leak.sentence), together, className="leak"))
    content.append(group(*map(hint, notes), className="stack score-notes"))
    if not progress.finished:
        done = f"{progress.share:.0%}"
        content.append(
            group(
                html.Progress(value=str(progress.share), **aria(label="Evaluation")),
                html.Span(f"Stopped at {done}" if paused else done, className="hint"),
                button("Continue" if paused else "Cancel", set={"ui.paused": not paused}),
                className="progress",
            )
        )
    return content
