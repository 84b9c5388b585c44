"""Charts of the searches' counted work: against rows, against dimensions, and against recall."""

from collections.abc import Sequence

import numpy as np

from knn_core.digits import load_digits
from knn_core.hnsw import HNSW, build_hnsw
from knn_core.search_cost import Recall, TreeWork, hnsw_recall, tree_work

from ...ui.wording import counted
from ..kit import Bars, Dots, Line, Look, Plot, Rule, Shown, Table, experiment
from ..kit.charts import Layer
from ..kit.staging import percent

SIZES = (125, 250, 500, 1000, 2000, 4000)
DIMENSIONS = (2, 4, 6, 8, 10, 12, 14, 16, 20, 24)
WIDTHS = (10, 12, 16, 20, 24, 32, 48, 64, 96, 128)
TREE_K = 5
RECALL_K, WANTED_RECALL = 10, 0.95
ASKED_EVERY = 18  # of the digits, these are the queries and the rest are the graph
ADVICE = (
    ("Up to about 100,000 rows", "Brute force, as one matrix product"),
    ("More rows, few dimensions", "A KD-tree or ball tree, as in scikit-learn"),
    ("More rows, many dimensions", "HNSW, from hnswlib or FAISS"),
    ("Too much data for memory, or a GPU", "FAISS, which can compress the vectors"),
)


@experiment
def work(case: tuple[int, int]) -> TreeWork:
    """For this many rows and dimensions."""
    return tree_work(*case, TREE_K)


@experiment
def digit_graph() -> HNSW:
    """With few links, so that a narrow search has something to miss."""
    X = load_digits().X
    return build_hnsw(np.delete(X, np.s_[::ASKED_EVERY], axis=0), links=4, build_width=16)


@experiment
def recall_at(width: int) -> Recall:
    return hnsw_recall(digit_graph(), load_digits().X[::ASKED_EVERY], RECALL_K, width)


def kd_share(d: int) -> float:
    """The KD-tree's work, as a share of brute force's."""
    found = work((SIZES[-1], d))
    return found.kd_tree / found.brute_force


def show_work_to_beat(_: Look) -> Shown:
    return _against_brute_force("KD-tree", SIZES[-1])


def show_digits_to_beat(_: Look) -> Shown:
    return _against_brute_force("HNSW", digit_graph().size)


def show_growth(look: Look) -> Shown:
    d, most = look.knob("d"), SIZES[-1]
    now = work((most, d))
    by_size = look.gather(work, [(size, d) for size in SIZES])
    by_d = look.gather(work, [(most, count) for count in DIMENSIONS])
    top, y = (0, 1.3 * most), "Distances for one query"
    dot = Dots([d], [now.kd_tree], [f"{now.kd_tree:,.0f}"], size=12)
    shares = {"share": percent(kd_share(d)), "measured": percent(now.kd_tree_rows / most)}
    return Shown(
        {"in_d": counted(d, "dimension"), "size": f"{most:,}", **shares},
        charts=[
            Plot(
                f"More dimensions, with {most:,} points",
                [*_lines(DIMENSIONS, by_d), dot],
                "Dimensions, d",
                y,
                (0, DIMENSIONS[-1] + 2),
                top,
            ),
            Plot(
                f"More points, in {counted(d, 'dimension')}",
                _lines(SIZES, by_size),
                "Points, n",
                y,
                (0, 1.03 * most),
                top,
            ),
        ],
    )


def show_recall(look: Look) -> Shown:
    now, found = recall_at(look.knob("width")), look.gather(recall_at, WIDTHS)
    shares, recalls = [r.share_measured for r in found], [r.recall for r in found]
    facts = {"recall": percent(now.recall, 1), "share": percent(now.share_measured, 1)}
    chart = Plot(
        f"HNSW on {digit_graph().size:,} digits: recall and work for each search width",
        [
            Line(shares, recalls, markers=True),
            Dots([now.share_measured], [now.recall], [facts["recall"]], size=13),
            Rule(percent(WANTED_RECALL), y=WANTED_RECALL, below=True),
        ],
        x="Share of the digits measured",
        y="Recall",
        x_range=(0, 0.2),
        y_range=(0.79, 1.02),
        percent="xy",
        note="Brute force measures 100% of them.",
        wide=True,
    )
    advice = Table(
        "Which method to use: a rough guide", ("When you have", "Use"), ADVICE, caption=""
    )
    return Shown(facts | {"k": RECALL_K}, charts=[chart, advice])


def _against_brute_force(name: str, size: int) -> Shown:
    """Brute force's work, with the other search's left to guess."""
    bars = Bars(["Brute force", name], [size, 0], [f"{size:,}", "?"])
    chart = Plot("Distances for one query", [bars], x_range=(0, 1.2 * size), wide=True)
    return Shown({"size": f"{size:,}"}, charts=[chart])


def _lines(x: Sequence[int], found: Sequence[TreeWork]) -> list[Layer]:
    done = x[: len(found)]
    return [
        Line(done, [each.brute_force for each in found], "Brute force", "muted", width=6),
        Line(done, [each.kd_tree for each in found], "KD-tree", markers=True),
        Line(done, [each.ball_tree for each in found], "Ball tree", "contrast", "dot"),
    ]
