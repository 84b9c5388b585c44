"""One search at a time on the stage, move by move: brute force, two trees and HNSW."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import isfinite

import numpy as np

from knn_core.arrays import Floats
from knn_core.ball_tree import Ball
from knn_core.digits import load_digits
from knn_core.kd_tree import BoxCell
from knn_core.search_trace import SearchStep

from ...ui import marks
from ...ui.marks import Mark
from ...ui.wording import counted
from ..kit import Bars, Look, Plot, Shown, Table, knob
from ..kit.staging import circle
from .search_traces import (
    BALL_TREE,
    BRUTE_FORCE,
    GRAPH,
    KD_TREE,
    SEARCHES,
    SIZE,
    SIZES,
    K,
    coordinates,
    graph,
    leaves_measured,
    moves_made,
    places_of,
    trace,
    tree,
)

MOVE = knob("move")
TEXTS = 1_000_000, 384  # the rows and features of a large job, for comparison


def show_points(look: Look) -> Shown:
    """Before any search."""
    X = places_of(look)
    return Shown({"k": K, "size": len(X)}, marks=_points(X, ()))


def show_boxes(look: Look) -> Shown:
    shown = show_points(look)
    return replace(shown, marks=[*_cells(KD_TREE, ()), *shown.marks])


def show_brute_force(look: Look) -> Shown:
    steps, X = moves_made(look, BRUTE_FORCE), places_of(look)
    done, here = len(steps), (look.query.x, look.query.y)
    spokes = marks.path([(here, place) for place in X[:done]], width=1, opacity=0.18)
    jobs = {"Here": X.shape, "Digits": load_digits().X.shape, "Texts": TEXTS}
    rows = [(name, f"{n:,} × {d}", f"{n * d:,}") for name, (n, d) in jobs.items()]
    bars = Bars(["To train", "One query"], [0, done], ["0", str(done)])
    sure = "Now the answer is certain." if done == len(X) else "Others may be nearer."
    return Shown(
        {"k": K, "n": len(X), "d": X.shape[1], "work": X.size},
        f"{done} of {len(X)} measured. {sure}",
        [spokes, *_points(X, steps), *_best(look, steps[-1])],
        [
            Plot("Distances measured", [bars], x_range=(0, 1.2 * SIZES[-1])),
            Table(
                "Subtractions for one query",
                ("Data", "n × d", "Work"),
                rows,
                marked=[0],
                caption="",
            ),
        ],
        {MOVE: len(X)},
    )


def show_tree(look: Look, name: str) -> Shown:
    cells, steps, moves = tree(name).cells, moves_made(look, name), len(trace(look, name).steps)
    last, noun = steps[-1], "box" if name == KD_TREE else "ball"
    skipped = sum(len(cells[node].rows) for node in _nodes(steps, "prune"))
    held, measured = len(cells[last.node].rows), sum(len(step.measured) for step in steps)
    headline = {
        "open": f"Open a {noun} of {held} points. Check its nearer half first.",
        "measure": f"A small {noun}: measure its {held} points.",
        "prune": f"This {noun} is outside the circle: skip its {held} points.",
    }[last.action]
    drawn = [*_cells(name, steps), *_points(coordinates(), steps), *_best(look, last)]
    if len(steps) == moves:
        headline = f"Done. {skipped} of {SIZE} points were never measured."
    else:
        drawn.append(marks.path([_outline(cells[last.node])], width=4))
    counts = {
        "Measured: filled dots": measured,
        f"Pruned: in a shaded {noun}": skipped,
        f"Waiting: in a dashed {noun}": SIZE - measured - skipped,
    }
    tally = Table("The points", ("Status", "Points"), [(a, str(b)) for a, b in counts.items()])
    leaves = leaves_measured(look, KD_TREE)
    facts = {
        "k": K,
        "leaves": f"{leaves} {'box' if leaves == 1 else 'boxes'}",
        "kd": trace(look, KD_TREE).evaluations,
        "ball": trace(look, BALL_TREE).evaluations,
    }
    return Shown(facts, headline, drawn, [_race(look, name, last), tally], {MOVE: moves})


def show_hnsw(look: Look) -> Shown:
    whole, steps, layers = trace(look, GRAPH), moves_made(look, GRAPH), graph().layers
    last, hops = steps[-1], [step for step in steps if step.came_from is not None]
    drawn = _walk(steps)
    missed = coordinates()[np.setdiff1d(trace(look, BRUTE_FORCE).indices, whole.indices)]
    if len(steps) == len(whole.steps):
        headline = f"Done: it found {K - len(missed)} of the true {K} neighbors."
        drawn += [*_best(look, last), marks.dots(missed, radius=11, width=3, shape="diamond")]
        drawn += [marks.label(place, "missed", rise=-24) for place in missed]
    else:
        headline = _hop(last)
        drawn.append(marks.dots(coordinates()[last.node], radius=13, width=3))
        drawn.append(marks.label((look.query.x, look.query.y), "query", rise=24))
    levels = range(len(layers) - 1, -1, -1)
    rows = [(str(i), str(len(layers[i])), str(sum(h.layer == i for h in hops))) for i in levels]
    columns, here = ("Layer", "Points", "Moves"), [levels.index(last.layer)]
    charts = _race(look, GRAPH, last), Table("The layers", columns, rows, marked=here)
    facts = {"layers": len(layers), "outcome": _outcome(len(missed))}
    return Shown(facts, headline, drawn, charts, {MOVE: len(whole.steps)})


def _nodes(steps: Sequence[SearchStep], action: str) -> list[int]:
    return [step.node for step in steps if step.action == action]


def _cells(name: str, steps: Sequence[SearchStep]) -> list[Mark]:
    searched = tree(name)

    def outlines(nodes: Iterable[int]) -> list[Floats]:
        return [_outline(searched.cells[node]) for node in nodes]

    halves = {half for node in _nodes(steps, "open") for half in searched.halves(node)}
    waiting = sorted(halves - {step.node for step in steps})
    pruned = outlines(_nodes(steps, "prune"))
    return [
        # Every cut of the KD-tree. All the balls at once would be a tangle.
        marks.path(outlines(searched.cells if name == KD_TREE else ()), "muted", opacity=0.3),
        *(marks.path([line], "muted", fill=0.16) for line in pruned),
        marks.path(outlines(waiting), width=1.5, dashed=True),
        marks.path(outlines(_nodes(steps, "measure")), width=1.5),
    ]


def _outline(cell: BoxCell | Ball) -> Floats:
    if isinstance(cell, Ball):
        return circle(cell.center, cell.radius)
    (left, bottom), (right, top) = cell.low, cell.high
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def _walk(steps: Sequence[SearchStep]) -> list[Mark]:
    """The layer that the walk is in, drawn over all the points, which are faint."""
    X, layer = coordinates(), steps[-1].layer
    hops = [X[[step.came_from, step.node]] for step in steps if step.came_from is not None]
    return [
        marks.dots(X, "muted", radius=2, width=0, fill=1, opacity=0.35),
        marks.path([X[[*pair]] for pair in graph().edges(layer)], "muted", opacity=0.5),
        marks.path(hops, width=4),
        *_points(X, steps, list(graph().layers[layer])),
        marks.label(X[steps[0].node], "start", rise=24),
    ]


def _hop(step: SearchStep) -> str:
    if step.action == "enter":
        verb = "Start in" if step.measured else "No point is nearer. Go down to"
        return f"{verb} layer {step.layer}: {counted(len(graph().layers[step.layer]), 'point')}."
    verb = "Check its links" if step.came_from is None else "Move to the best candidate and check"
    return f"{verb}: {counted(len(step.measured), 'new point')}."


def _outcome(missed: int) -> str:
    if missed:
        return f"Here the search stopped too early, and missed {counted(missed, 'true neighbor')}."
    return "Here it missed nothing. Move the query until it misses a neighbor."


def _race(look: Look, name: str, last: SearchStep) -> Plot:
    """This search's count so far, under the full counts of those that came before it."""
    earlier = SEARCHES[: SEARCHES.index(name)]
    counts = [*(trace(look, other).evaluations for other in earlier), last.evaluations]
    colors = ["muted"] * len(earlier) + ["accent"]
    bars = Bars([*earlier, name], counts, list(map(str, counts)), color=colors)
    note = "A tree's count includes the distances to its boxes or balls."
    return Plot("Distances measured", [bars], x_range=(0, 1.2 * SIZE), note=note)


def _points(X: Floats, steps: Sequence[SearchStep], shown: list[int] | None = None) -> list[Mark]:
    """Hollow until they are measured."""
    waiting, measured = X if shown is None else X[shown], [r for s in steps for r in s.measured]
    return [
        marks.dots(waiting, "paper", radius=4, width=0, fill=1),
        marks.dots(waiting, "muted", radius=4),
        marks.dots(X[measured], radius=4.5, fill=1),
    ]


def _best(look: Look, step: SearchStep) -> list[Mark]:
    """Lines to the nearest so far, and the circle that any better point must be inside."""
    here, X = (look.query.x, look.query.y), places_of(look)
    drawn = [marks.path([(here, X[row]) for row in step.best], width=3)]
    if isfinite(step.radius):
        drawn.append(marks.path([circle(here, step.radius)], width=3, fill=0.08))
    return drawn
