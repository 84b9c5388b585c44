"""Two moons, thinned out to the points that the boundary needs."""

import numpy as np

from knn_core import KNNClassifier
from knn_core.arrays import Floats, Ints
from knn_core.condensing import condense, edit
from knn_core.generators import generate

from ...ui import marks
from ...ui.theme import class_look
from ..kit import Bars, Look, Plot, Shown, experiment, knob
from ..kit.controls import Changes
from ..kit.staging import percent, points

SIZE, TESTS = 200, 2000
CLEAN, NOISY = 0.2, 0.7
METHODS = {"all": "All", "condensed": "Condense", "edited": "Edit first"}


@experiment
def moons(noise: float) -> tuple[Floats, Ints]:
    return generate("moons", SIZE, noise, seed=1)


@experiment
def kept_by(method: str, noise: float) -> Ints:
    X, y = moons(noise)
    rows = edit(X, y) if method == "edited" else np.arange(SIZE)
    return rows if method == "all" else rows[condense(X[rows], y[rows])]


@experiment
def accuracy(method: str, noise: float, count: int = SIZE) -> float:
    """Of 1-NN on new points, from the first `count` kept points."""
    (X, y), rows = moons(noise), kept_by(method, noise)[:count]
    return KNNClassifier(1).fit(X[rows], y[rows]).score(*generate("moons", TESTS, noise, seed=2))


def _kept(look: Look) -> tuple[Floats, Ints, Ints]:
    """All the points, their classes, and the rows on the stage."""
    if method := look.knob("method"):
        return *moons(NOISY), kept_by(method, NOISY)
    return *moons(CLEAN), kept_by("condensed", CLEAN)[: int(look.knob("kept"))]


def on_stage(look: Look) -> Changes:
    X, y, rows = _kept(look)
    return {"points": points(X[rows], y[rows])}


def dropped(look: Look) -> Shown:
    X, y, rows = _kept(look)
    is_out = ~np.isin(np.arange(SIZE), rows)
    shapes = {label: class_look(label, "")["shape"] for label in (0, 1)}
    return Shown(
        marks=[
            marks.dots(X[is_out & (y == label)], label, radius=3, width=1, opacity=0.6, shape=shape)
            for label, shape in shapes.items()
        ]
    )


def wrong_points(look: Look) -> Floats:
    X, y, _ = _kept(look)
    return np.asarray(X[look.fitted.predict(X) != y])


def growing(look: Look) -> Shown:
    wrong, count = wrong_points(look), len(look.workspace)
    scores = {"all": accuracy("all", CLEAN), "now": accuracy("condensed", CLEAN, count)}
    return Shown(
        {"count": count, "size": SIZE} | {name: percent(each, 1) for name, each in scores.items()},
        f"{count} points kept. They get {len(wrong)} of the {SIZE} wrong.",
        [*dropped(look).marks, marks.dots(wrong, radius=7, width=1.2)],
        ends={knob("kept"): len(kept_by("condensed", CLEAN))},
    )


def thinning(look: Look) -> Shown:
    method = look.knob("method")
    tried = [*METHODS][: [*METHODS].index(method) + 1]
    counts = [len(kept_by(each, NOISY)) for each in tried]
    scores = {METHODS[each]: accuracy(each, NOISY) for each in tried}
    facts = {"count": counts[-1], "all": percent(accuracy("all", NOISY), 1)}
    facts["now"] = percent(scores[METHODS[method]], 1)
    sizes = Bars([*scores], counts, [*map(str, counts)])
    right = Bars([*scores], [*scores.values()], [percent(each, 1) for each in scores.values()])
    return Shown(
        facts,
        "{count} points kept: {now} right.".format_map(facts),
        dropped(look).marks,
        [
            Plot("Points kept", [sizes], x_range=(0, 1.35 * SIZE)),
            Plot(f"Accuracy on {TESTS:,} new points", [right], x_range=(0, 1.35)),
        ],
    )
