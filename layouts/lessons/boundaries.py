"""The shapes that a vote draws, from one neighbor to all of them."""

from dataclasses import replace

import numpy as np

from knn_core.arrays import Ints
from knn_core.generators import two_clouds
from knn_core.voronoi import voronoi_walls

from ..state.scene import Box, Control, Points, Scene
from ..state.settings import Settings
from ..state.sources import Drawn, Generated
from ..ui import marks
from ..ui.wording import counted
from .kit import CORE_PATH, Goal, Lesson, Look, Map, Question, Shown, Step, Stops, Toggle, knob
from .kit.staging import BLUE, RED, percent, points
from .kit.tracing import HOME, field_map, map_of

FEW = (
    [(-5, 2.5), (-4, -2), (-1.8, 0.8), (-0.6, -3), (0.6, 3.2), (1.6, -0.4), (4.4, 2), (4.8, -2.4)],
    [RED, RED, RED, RED, BLUE, BLUE, BLUE, BLUE],
)
MIXED = (
    [(-4.5, 1.5), (-2.5, -2.5), (2.6, -0.8), (0, 3), (-0.8, -0.2), (4.5, 2.2), (3.5, -3.2)],
    [RED, RED, RED, BLUE, BLUE, BLUE, BLUE],
)
CLEAN_SIZE = 54
OUTLIER = (-3.7, 0)
SURROUNDING = 5  # points of the other class around an outlier
PAIR = Box(x=(-6.5, 7.5), y=(-7, 7))  # what the two maps show
KS = (1, 3, 5, 9, 15, 25, 45, 69)


def _clean() -> Points:
    """A shaken 9 by 6 grid, parted by a slanting line."""
    grid = np.stack(np.meshgrid(np.linspace(-6, 6, 9), np.linspace(-3.6, 3.6, 6)), -1).reshape(
        -1, 2
    )
    coordinates = (grid + np.random.RandomState(1).uniform(-0.4, 0.4, grid.shape)).round(2)
    return points(coordinates, coordinates @ (1, 0.5) > 0.8)


def _with_outlier() -> Points:
    clean, (x, y) = _clean(), OUTLIER
    return Points(x=(*clean.x, x), y=(*clean.y, y), label=(*clean.label, BLUE))


def _cells(look: Look) -> Shown:
    walls, pairs = voronoi_walls(look.workspace.coordinates, reach=100)
    within_a_class = np.equal(*look.workspace.labels[pairs].T)
    return Shown(
        headline="Each cell holds the places that are nearest to one point.",
        # The stage draws the other walls, as its boundary.
        marks=[marks.path(walls[within_a_class], "muted", width=1)],
    )


def _curved(look: Look) -> bool:
    """Weights draw no curve where they change no answer, as between two distant groups."""
    plain = look.workspace.fit(Settings(look.k))
    return bool((field_map(look.fitted.model, 300) != field_map(plain.model, 300)).any())


def _curves_hint(look: Look) -> str | None:
    if look.scene.model.weighted:
        return "Here the weights change no answer. Drag a red point between the blue points."
    return None


def _bending(look: Look) -> Shown:
    return Shown(
        headline="Weighted votes make the boundary curve."
        if _curved(look)
        else "The boundary has only straight parts.",
    )


def _outliers(look: Look) -> Ints:
    """The added rows whose nearest original points are all of the other class."""
    training_set, added = look.workspace, np.arange(CLEAN_SIZE, len(look.workspace))
    clean = training_set.fit(Settings(k=SURROUNDING), np.arange(CLEAN_SIZE))
    around = training_set.labels[
        clean.rows[clean.model.kneighbors(training_set.coordinates[added])[1]]
    ]
    return np.extract((around != training_set.labels[added, None]).all(axis=1), added)


def _island_shown(look: Look) -> bool:
    rows = _outliers(look)
    own = look.fitted.predict(look.workspace.coordinates[rows]) == look.workspace.labels[rows]
    return bool(own.any())


def _ringed(look: Look) -> Shown:
    coordinates = look.workspace.coordinates[_outliers(look)]
    return Shown({"k": look.k}, marks=[marks.dots(coordinates, radius=12, width=2)])


def _dropping(look: Look) -> Shown:
    found = "k = 1. The outlier's whole cell is blue."
    headline = found if _island_shown(look) else "Click to add a blue outlier."
    return replace(_ringed(look), headline=headline)


def _deeper_hint(look: Look) -> str | None:
    if len(look.workspace) > CLEAN_SIZE:
        return (
            "That is too close to other blue points. Click further left, with red points on all "
            "sides."
        )
    return None


def _island(look: Look) -> Shown:
    result = "has its own blue region" if _island_shown(look) else "loses the vote"
    return replace(_ringed(look), headline=f"k = {look.k}. The outlier {result}.")


def _outvoting_hint(look: Look) -> str | None:
    if look.scene.model.weighted:
        return "With weights, the outlier wins very near itself at any *k*. Turn Weighted off."
    return "The vote is 1–1, so the closest point decides. Increase *k*." if look.k == 2 else None


def _sides(look: Look) -> list[Settings]:
    return [Settings(look.knob(f"{side} k"), look.knob(f"{side} weighted")) for side in "AB"]


def _disagreement(look: Look) -> float:
    maps = [map_of(look.workspace.fit(settings).model, PAIR) for settings in _sides(look)]
    return float(np.not_equal(*maps).mean())


def _disagreement_hint(look: Look) -> str | None:
    close = _disagreement(look) > 0.13
    return f"You are close. Try *k* = {KS[-1]} without weights in one map." if close else None


def _points_only(look: Look) -> Shown:
    return Shown(charts=[Map("The points", look.workspace, None, PAIR)])


def _compare(look: Look) -> Shown:
    maps = [
        Map(f"{side}: k = {each.k}{', weighted' * each.weighted}", look.workspace, each, PAIR)
        for side, each in zip("AB", _sides(look), strict=True)
    ]
    return Shown({"differ": percent(_disagreement(look))}, charts=maps)


def _blue_share(look: Look) -> float:
    return float((map_of(look.fitted.model, HOME) == 0).mean())  # "Blue" sorts first


def _counts(look: Look) -> Shown:
    red, blue = np.bincount(look.workspace.labels.astype(int)).tolist()
    return Shown({"red": red, "blue": blue, "n": red + blue})


def _everyone_hint(look: Look) -> str | None:
    if _blue_share(look) == 0:
        return "The whole map is red, but some of the {n} points do not vote yet."
    return None


def _everyone(look: Look) -> Shown:
    return Shown(
        _counts(look).facts,
        f"With {counted(look.k, 'neighbor')}, Blue has {percent(_blue_share(look))} of the map.",
    )


def _drawn(coordinates: Points, k: int, *controls: Control) -> Scene:
    return Scene(
        data=Drawn(), points=coordinates, model=Settings(k), viewport=HOME, controls=controls
    )


LESSON = Lesson(
    slug="boundaries",
    title="Decision boundaries",
    summary="See how k changes the map, from one cell for each point to a single color.",
    part=CORE_PATH,
    steps=(
        Step(
            "One neighbor: cells",
            "The map shows the predicted class at every place. With *k* = 1, each point gives its "
            "class to its own [[Voronoi cell]].\n\n"
            "Each edge is halfway between two points. The thick edges, between different classes, "
            "form the [[decision boundary]].\n\n"
            "Drag a point and watch the edges move.",
            _drawn(points(*FEW), k=1),
            _cells,
            tool="move",
            question=Question(
                "Every place gets the color of its nearest point.\n\n"
                "Where is the boundary between red and blue?"
            ),
        ),
        Step(
            "Straight or curved",
            "Now three neighbors vote. Without weights, the vote changes only where one neighbor "
            "replaces another.\n\n"
            "Those places are equally far from both points. With Euclidean distance, they form a "
            "**straight line**.\n\n"
            "You can drag the points here too.",
            _drawn(points(*MIXED), 3, "weighted"),
            _bending,
            tool="move",
            goal=Goal(
                "Make the boundary curve.",
                _curved,
                {"model.weighted": True, "points": points(*MIXED)},
                "Weights change whenever the query moves. So the winner can change while the "
                "neighbors stay the same. That makes **curves**.",
                _curves_hint,
            ),
            question=Question(
                "Three neighbors vote at every place, with or without weights.\n\n"
                "Which kind of vote can give a curved boundary?"
            ),
        ),
        Step(
            "Add an outlier",
            "Real data has mistakes, such as a wrong label. A point that does not fit the others "
            "is an [[outlier]].\n\n"
            "With *k* = 1, the model follows every point, even a wrong one. This is "
            "[[overfitting]].",
            _drawn(_clean(), k=1),
            _dropping,
            tool="add",
            brush=BLUE,
            goal=Goal(
                "Click in the middle of the red points to add a blue point.",
                _island_shown,
                {"points": _with_outlier()},
                "One wrong label makes a whole cell blue. New points in that cell get the wrong "
                "class.",
                _deeper_hint,
            ),
            question=Question(
                "Real data has mistakes. Put one blue point in the middle of the red points.\n\n"
                "With *k* = 1, what happens to the map?"
            ),
        ),
        Step(
            "Use more neighbors",
            "The circled point is an outlier. With a larger *k*, the points around it also vote.",
            _drawn(_with_outlier(), 1, "k", "weighted"),
            _island,
            goal=Goal(
                "Find a *k* where the outlier loses the vote even at its own position.",
                lambda look: not _island_shown(look),
                {"model.k": 3, "model.weighted": False},
                "The red points around it win the vote. This works only without weights. With "
                "weights, the outlier still wins very near itself.",
                _outvoting_hint,
            ),
            question=Question(
                "The circled point is an outlier, and *k* = {k}.\n\nWhich class wins very near it?",
                _ringed,
            ),
        ),
        Step(
            "Compare two settings",
            "Both maps use the same points. A small *k* follows single points. A larger *k* gives "
            "a smoother boundary. A very large *k* loses the real shape.\n\n"
            "These maps differ on **{differ}** of their area.",
            Scene(data=Generated(name="moons", size=80, noise=0.65, seed=3), viewport=HOME),
            _compare,
            controls=(
                Stops("k in A", knob("A k"), KS),
                Toggle("Weighted in A", knob("A weighted")),
                Stops("k in B", knob("B k"), KS),
                Toggle("Weighted in B", knob("B weighted")),
            ),
            knobs={"A k": 1, "A weighted": False, "B k": 9, "B weighted": False},
            # So that the playground opens on B.
            reshape=lambda look: {"model": _sides(look)[1]},
            layout="charts",
            goal=Goal(
                "Find two settings that disagree on more than 20% of the map.",
                lambda look: round(_disagreement(look), 2) > 0.2,  # as it is printed
                {knob("A k"): 1, knob("B k"): KS[-1], knob("B weighted"): False},
                "No point moved. The map depends on your choice of *k*, not only on the data.",
                _disagreement_hint,
            ),
            question=Question(
                "We will make two maps from these points: one with setting A, and one with "
                "setting B.\n\n"
                "On how much of the area will they differ?",
                _points_only,
            ),
        ),
        Step(
            "Increase k to n",
            "There are *n* = {n} points: {red} red and {blue} blue. As *k* grows, points that are "
            "far away also vote.\n\n"
            "The position of the query then matters less, and the model becomes too simple. This "
            "is [[underfitting]].",
            _drawn(points(*two_clouds(40, 0.35, 4.5)), 5, "k"),
            _everyone,
            goal=Goal(
                "Let every point vote.",
                lambda look: look.k == len(look.workspace),
                {"model.k": 40},
                "Every query has the same neighbors, so Red wins everywhere, with {red} of the "
                "{n} votes. The model ignores its input.",
                _everyone_hint,
            ),
            question=Question(
                "There are {n} points: {red} red and {blue} blue.\n\n"
                "What does the map look like when all {n} vote?",
                _counts,
            ),
        ),
    ),
)
