"""KNN beside logistic regression, QDA and a tree, on the same points."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from knn_core import KNNClassifier, predictions_by_k
from knn_core.arrays import Floats, Ints
from knn_core.boundary_lines import boundary_lines
from knn_core.dimensions import add_noise_columns
from knn_core.generators import generate, two_clouds
from knn_core.rivals import QDA, LogisticRegression, TreeClassifier

from ...state.scene import Box
from ...state.sources import Generated
from ...ui import marks
from ..kit import Dots, Line, Look, Map, Plot, Rule, Shown, experiment
from ..kit.controls import Changes
from ..kit.staging import BLUE, answers_across, circle, percent, points

BOX = Box(x=(-7, 7), y=(-5, 5))
SPOT = (-2.9, -0.9)
CLOUDS = Generated(name="blobs", size=40, noise=0.3, seed=1)
FEW = 30
STRETCH = np.array([(0.35, -0.5), (1.9, 1.1)])
SHAPES = {
    "blobs": "Blobs",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    "spirals": "Spirals",
}
SHAPED = Generated(name="blobs", size=200, noise=0.2, seed=1)
K = 5
KS = range(1, 30, 2)
COLUMNS = (0, 1, 2, 5, 10, 20, 50)
SAMPLES, TESTS, TEST_SEED = 20, 1000, 999
KNN, LINE = "KNN", "Logistic regression"
MODELS: dict[str, Callable[[], KNNClassifier | LogisticRegression | QDA | TreeClassifier]] = {
    KNN: lambda: KNNClassifier(K),
    LINE: LogisticRegression,
    "QDA": QDA,
    "Decision tree": TreeClassifier,
}


def _line(look: Look) -> LogisticRegression:
    return LogisticRegression().fit(look.workspace.coordinates, look.workspace.labels)


def at_the_spot(look: Look) -> tuple[int, int]:
    """What KNN and the line say there."""
    spot = np.array([SPOT])
    return int(look.fitted.predict(spot)[0]), int(_line(look).predict(spot)[0])


def island(_: Look) -> Changes:
    X, y = generate(CLOUDS.name, CLOUDS.size, CLOUDS.noise, seed=CLOUDS.seed)
    added = np.add(SPOT, [(-0.3, 0.2), (0.3, 0.2), (0, -0.3)])
    return {"points": points(np.vstack([X, added]), [*y, *[BLUE] * len(added)])}


def spot(_: Look) -> Shown:
    return Shown(marks=[marks.path([circle(SPOT, 0.55)], "muted", width=3, fill=0.2)])


def two_borders(look: Look) -> Shown:
    wide = Box(x=(-14, 14), y=(-10, 10))
    border = boundary_lines(answers_across(wide, _line(look).predict), wide.x, wide.y)
    knn, line = (look.workspace.source.classes[label] for label in at_the_spot(look))
    return Shown(
        {"count": len(look.workspace)},
        f"In the circle, KNN says {knn} and the line says {line}.",
        [
            marks.path([ends[[0, -1]] for ends in border], "accent", width=3, dashed=True),
            *spot(look).marks,
        ],
    )


def long_clouds(size: int, seed: int) -> tuple[Floats, Ints]:
    """Two clouds of the same shape, so that the best boundary is straight."""
    X, y = two_clouds(size, 0.5, 2.8, seed)
    return (X @ STRETCH).round(3), y


@experiment
def errors_on_few() -> tuple[Floats, float]:
    """The mean test error over many small samples: KNN's for each k, and the line's."""
    Q, truth = long_clouds(TESTS, TEST_SEED)
    knn, line = [], []
    for seed in range(1, SAMPLES + 1):
        X, y = long_clouds(FEW, seed)
        knn.append((predictions_by_k(KNNClassifier().fit(X, y), Q, KS) != truth).mean(axis=1))
        line.append(np.mean(LogisticRegression().fit(X, y).predict(Q) != truth))
    return np.mean(knn, axis=0), float(np.mean(line))


def best_k() -> int:
    return KS[int(errors_on_few()[0].argmin())]


def excess(look: Look) -> float:
    """How much more error this k has than the best."""
    errors = errors_on_few()[0]
    return float(errors[KS.index(look.k)] - errors.min())


def only_points(look: Look) -> Shown:
    return Shown(charts=[Map("The training points", look.workspace, None, BOX)])


def few_points(look: Look) -> Shown:
    errors, line = errors_on_few()
    now = errors[KS.index(look.k)]
    layers = (
        Line(KS, errors, KNN),
        Line((KS[0], KS[-1]), (line, line), LINE, "contrast", "dash"),
        Dots([look.k], [now], [percent(now, 1)]),
    )
    charts = (
        Map(f"KNN, k = {look.k}", look.workspace, look.scene.model, BOX),
        Map(LINE, look.workspace, None, BOX, answers=answers_across(BOX, _line(look).predict)),
        Plot(f"Test error: the mean of {SAMPLES} samples", layers, "k", percent="y"),
    )
    return Shown({"knn": percent(now, 1), "line": percent(line, 1)}, charts=charts)


@experiment
def accuracies(shape: str, seed: int) -> dict[str, float]:
    X, y = generate(shape, SHAPED.size, SHAPED.noise, seed=seed)
    Q, truth = generate(shape, TESTS, SHAPED.noise, seed=TEST_SEED)
    return {
        name: float(np.mean(make().fit(X, y).predict(Q) == truth)) for name, make in MODELS.items()
    }


def scores(look: Look) -> dict[str, float]:
    data = look.scene.data
    assert isinstance(data, Generated)
    return accuracies(data.name, data.seed)


def four_models(look: Look) -> Shown:
    X, y, found = look.workspace.coordinates, look.workspace.labels, scores(look)
    maps = []
    for name, make in MODELS.items():
        chart = Map(f"{name}: {percent(found[name])}", look.workspace, look.scene.model, BOX)
        if name != KNN:
            chart = replace(
                chart, settings=None, answers=answers_across(BOX, make().fit(X, y).predict)
            )
        maps.append(chart)
    return Shown({"knn": percent(found[KNN])}, charts=maps)


@experiment
def with_useless_columns(count: int) -> tuple[float, float]:
    """The accuracy of KNN and of the line on moons."""
    X, y = generate("moons", SHAPED.size + TESTS, SHAPED.noise, seed=SHAPED.seed)
    X, size = add_noise_columns(X, count), SHAPED.size
    models = KNNClassifier(K, scale="standard"), LogisticRegression()
    knn, line = (np.mean(m.fit(X[:size], y[:size]).predict(X[size:]) == y[size:]) for m in models)
    return float(knn), float(line)


def line_is_ahead(look: Look) -> bool:
    knn, line = with_useless_columns(look.knob("columns"))
    return line > knn


def useless_columns(look: Look) -> Shown:
    tried = COLUMNS[: COLUMNS.index(look.knob("columns")) + 1]
    knn, line = np.transpose([with_useless_columns(count) for count in tried])
    along = range(len(tried))
    layers = (
        Line(along, knn, KNN, markers=True),
        Line(along, line, LINE, "contrast", "dash", markers=True),
        Dots([along[-1]], knn[-1:], [percent(knn[-1])]),
        Dots([along[-1]], line[-1:], [percent(line[-1])], color="contrast"),
        Rule("Guessing", y=0.5),
    )
    chart = Plot(
        f"Accuracy on {TESTS:,} new points",
        layers,
        "Useless features",
        x_range=(-0.2, len(COLUMNS) - 0.8),
        y_range=(0.45, 1.15),
        percent="y",
        x_ticks=dict(enumerate(map(str, COLUMNS))),
    )
    return Shown({"knn": percent(knn[-1]), "line": percent(line[-1])}, charts=[chart])
