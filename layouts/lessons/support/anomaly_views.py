"""The distance to the k-th neighbor as an anomaly score, on made-up readings of a machine.

The readings have no class, so they are marks on a blank stage.
"""

import numpy as np

from knn_core import KNNRegressor
from knn_core.arrays import Floats, Ints
from knn_core.generators import generate

from ...state.sources import Generated
from ...ui import marks
from ...ui.wording import number
from ..kit import Histogram, Look, Plot, Rule, Shown, experiment
from ..kit.staging import circle

FAULTS = np.array([(4.6, 4.5), (5.0, 4.15), (4.45, 3.95)])
NORMAL_COUNT = 80
RINGS = Generated(name="circles", size=2 * NORMAL_COUNT, noise=0.15, seed=3)
EDGES = np.arange(0, 4.25, 0.25)


@experiment
def readings(with_faults: bool) -> Floats:
    """A ring of normal readings, so that their mean is itself unusual. Any faults come last."""
    X, y = generate(RINGS.name, RINGS.size, RINGS.noise, seed=RINGS.seed)
    return np.vstack([X[y == 1], FAULTS]) if with_faults else np.asarray(X[y == 1])


def _neighbors(X: Floats, Q: Floats, k: int) -> tuple[Floats, Ints]:
    return KNNRegressor().fit(X, np.zeros(len(X))).kneighbors(Q, k)


@experiment
def own_scores(with_faults: bool, k: int) -> Floats:
    """Each reading is its own nearest point, so it needs one neighbor more."""
    return _neighbors(readings(with_faults), readings(with_faults), k + 1)[0][:, -1]


def _query_neighbors(look: Look) -> tuple[float, Floats]:
    """The new reading's score, and where its neighbors are."""
    at = np.array([(look.query.x, look.query.y)])
    (distances,), (rows,) = _neighbors(readings(False), at, look.scene.model.k)
    return float(distances[-1]), readings(False)[rows]


def is_odd(look: Look) -> bool:
    return bool(_query_neighbors(look)[0] > own_scores(False, look.scene.model.k).max())


def is_inside(look: Look) -> bool:
    radius = np.linalg.norm(readings(False), axis=1).mean()
    return bool(np.hypot(look.query.x, look.query.y) < radius)


def _histogram(scores: Floats, name: str, score: float) -> Plot:
    counts = np.histogram(np.minimum(scores, EDGES[-1]), EDGES)[0]
    layers = Histogram(EDGES, counts), Rule(name, x=min(score, EDGES[-1]))
    return Plot("Scores of the readings", layers, "Anomaly score", "Readings", (0, 5))


def normal_readings(_: Look) -> Shown:
    return Shown(marks=[marks.dots(readings(False), "muted", radius=4, fill=1)])


def scored_query(look: Look) -> Shown:
    at, scores = (look.query.x, look.query.y), own_scores(False, look.scene.model.k)
    score, nearest = _query_neighbors(look)
    drawn = [
        *normal_readings(look).marks,
        marks.path([circle(at, score)], "muted", fill=0.1),
        marks.path([[at, each] for each in nearest[:-1]], "muted"),
        marks.path([[at, nearest[-1]]], width=3),
    ]
    return Shown(
        {"score": number(score), "highest": number(scores.max())},
        f"The new reading scores higher than {(scores < score).sum()} of the {len(scores)}.",
        drawn,
        [_histogram(scores, "New", score)],
    )


def _flagged(look: Look) -> Ints:
    return np.argsort(-own_scores(True, look.scene.model.k), kind="stable")[: len(FAULTS)]


def faults_found(look: Look) -> int:
    return int((_flagged(look) >= NORMAL_COUNT).sum())


def with_faults(look: Look) -> Shown:
    faults = marks.dots(FAULTS, radius=4, fill=1), marks.label(FAULTS[0], "Faults", rise=28)
    return Shown(marks=[*normal_readings(look).marks, *faults])


def flagging(look: Look) -> Shown:
    scores, rings = own_scores(True, look.scene.model.k), readings(True)[_flagged(look)]
    return Shown(
        {},
        f"{faults_found(look)} of the {len(FAULTS)} faults found.",
        [*with_faults(look).marks, marks.dots(rings, radius=11, width=2.5)],
        [_histogram(scores, "Faults", float(scores[NORMAL_COUNT:].min()))],
    )
