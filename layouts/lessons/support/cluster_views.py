"""k-means on the points that KNN was given, without their labels."""

from dataclasses import replace

import numpy as np

from knn_core import KNNClassifier
from knn_core.arrays import Floats
from knn_core.generators import generate
from knn_core.k_means import Clustering, k_means

from ...state.settings import Settings
from ...ui import marks
from ...ui.theme import class_look
from ...ui.wording import number
from ..kit import Dots, Line, Look, Map, Plot, Shown, Table, experiment, knob
from ..kit.controls import Changes
from ..kit.staging import GOLD, answers_across, blank_stage, points
from .rival_views import BOX, CLOUDS, SHAPED

# Both start in one cloud, so that there is something to watch.
STARTS = np.array([(-5.0, 3.0), (-3.0, -3.5)])
COLORS = (GOLD, GOLD + 1)  # not red and blue: a cluster is not a class


def cloud_points() -> Floats:
    return generate(CLOUDS.name, CLOUDS.size, CLOUDS.noise, seed=CLOUDS.seed)[0]


@experiment
def moves() -> list[Clustering]:
    return k_means(cloud_points(), STARTS)


def _center_marks(centers: Floats) -> list[marks.Mark]:
    rings = [
        marks.dots([at], color, radius=13, width=4, fill=0.3)
        for at, color in zip(centers, COLORS, strict=True)
    ]
    return [*rings, *(marks.label(at, "Center", rise=26) for at in centers)]


def unlabelled(_: Look) -> Shown:
    return Shown(
        marks=[marks.dots(cloud_points(), "muted", radius=5, fill=1), *_center_marks(STARTS)]
    )


def stepping(look: Look) -> Shown:
    X, last = cloud_points(), len(moves())
    done = moves()[: int(look.knob("move"))]
    inertias = [state.inertia for state in done]
    chart = Plot(
        "Inertia",
        [Line(range(1, len(done) + 1), inertias, markers=True)],
        "Move",
        x_range=(0.5, last + 0.5),
        y_range=(0, 1.1 * moves()[0].inertia),
        note="The sum of the squared distances from the points to their centers.",
    )
    shown = Shown(
        {}, "Two centers, and no labels.", unlabelled(look).marks, [chart], {knob("move"): last}
    )
    if not done:
        return shown
    drawn = []
    for cluster, color in enumerate(COLORS):
        members, center = X[done[-1].clusters == cluster], done[-1].centers[cluster]
        drawn += [
            marks.path([[center, each] for each in members], color, width=1, opacity=0.5),
            marks.dots(members, color, radius=5, fill=1, shape=class_look(color, "")["shape"]),
        ]
    move = "Points join the nearest center." if len(done) % 2 else "Centers move to the means."
    return replace(
        shown,
        facts={"first": number(inertias[0]), "last": number(inertias[-1])},
        headline=move,
        marks=[*drawn, *_center_marks(done[-1].centers)],
    )


def labelled_moons(look: Look) -> Changes:
    X, y = generate("moons", SHAPED.size, SHAPED.noise, seed=SHAPED.seed)
    return {
        "points": points(X, np.random.RandomState(1).permutation(y) if look.knob("shuffled") else y)
    }


def side_by_side(look: Look) -> Shown:
    X = look.workspace.coordinates
    result = k_means(X, STARTS)[-1]
    nearest_center = KNNClassifier(1).fit(result.centers, COLORS).predict
    (x, y), members = X.T, [result.clusters == cluster for cluster in range(len(COLORS))]
    dots = [
        Dots(x[rows], y[rows], color=color, size=5)
        for rows, color in zip(members, COLORS, strict=True)
    ]
    dots.append(
        Dots(result.centers[:, 0], result.centers[:, 1], texts=["Center"] * len(COLORS), size=14)
    )
    blank = Look(blank_stage(BOX)).workspace
    rows = (
        ("Learning", "Supervised: uses labels", "Unsupervised: no labels"),
        ("Task", "Classification or regression", "Clustering"),
        ("k is the number of", "Neighbors that vote", "Clusters"),
        ("It keeps", "Every point", "k centers"),
    )
    return Shown(
        charts=(
            Map("KNN, k = 5", look.workspace, Settings(k=5), BOX),
            Map(
                "k-means, k = 2",
                blank,
                None,
                BOX,
                dots,
                answers=answers_across(BOX, nearest_center),
            ),
            Table("Two different methods", ("", "KNN", "k-means"), rows, caption=""),
        )
    )
