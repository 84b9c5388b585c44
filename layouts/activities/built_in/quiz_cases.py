"""The quiz's ten cases, from one seed. Each is drawn until it makes its point.

A quiz link holds only the seed, so the cases and their draws must never change. That is why they
use RandomState, whose stream NumPy has frozen.
"""

from dataclasses import dataclass, replace

import numpy as np

from knn_core import KNNClassifier, VoteExplanation
from knn_core.arrays import Floats, Ints

from ...state.scene import Box, Points, Query, Scene
from ...state.selected import Selected
from ...state.settings import Settings
from ...state.sources import Drawn
from ...training.models import make_model

WIDTH, HEIGHT = 12, 8
# Points sit on whole numbers, so that a student can count a distance off the grid.
GRID = np.array([(x, y) for x in range(1, WIDTH) for y in range(1, HEIGHT)], dtype=float)
# Whatever decides a question differs by at least this factor, which the eye can tell.
CLEARLY = 1.22


@dataclass(frozen=True)
class Idea:
    """Class A lies to the right of `border` and B to the left, apart from the `nearest` points."""

    settings: Settings
    nearest: str  # the classes of the nearest points, in order
    foil: Settings  # the model that a student might be thinking of instead
    flips: bool  # whether the foil answers differently
    moral: str
    lesson: str
    query_x: int = 6
    border: float = 6.5
    size: int = 14
    clearing: float = 0  # no point is this close to the query


ONE, THREE, FIVE = Settings(k=1), Settings(k=3), Settings(k=5)
CASES = (
    Idea(ONE, "ABB", THREE, True, "Only the nearest point votes.", "the-vote"),
    Idea(THREE, "ABB", ONE, True, "The nearest point has one vote, like the others.", "the-vote"),
    Idea(
        ONE, "ABBBB", FIVE, True,
        "One outlier creates a small region of its own class around itself.", "boundaries",
        query_x=3, border=7.5, size=20,
    ),
    Idea(
        FIVE, "BAAAA", ONE, True,
        "The nearest point is an outlier, but the other neighbors have more votes.", "boundaries",
        query_x=9, border=4.5, size=20,
    ),
    Idea(
        Settings(k=4), "ABBA", THREE, True,
        "An even k can give a tie. Then the closest neighbor decides.", "ties-and-weights",
    ),
    Idea(
        Settings(k=3, weighted=True), "ABB", THREE, True,
        "One near neighbor has more weight than two far ones.", "ties-and-weights",
        size=8,
    ),
    Idea(
        Settings(k=1, metric="manhattan"), "ABB", ONE, True,
        "Manhattan distance follows the grid, so diagonal points are farther away.", "metrics",
        size=7, clearing=2.5,
    ),
    Idea(
        Settings(k=3, weighted=True), "ABB", THREE, False,
        "The nearest point has the most weight, but not enough to win.", "ties-and-weights",
        size=8,
    ),
    Idea(
        FIVE, "CABBA", ONE, True,
        "With three classes an odd k can also give a tie. Only the tied classes can then win.",
        "ties-and-weights",
        size=11,
    ),
    Idea(
        Settings(k=11), "AAA", THREE, True,
        "When every point votes, the larger class wins everywhere.", "choosing-k",
        query_x=10, border=7.5, size=11,
    ),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class QuizQuestion:
    case: Idea
    X: Floats  # (points, 2)
    y: Ints
    query: Floats  # (2,)

    def vote(self, settings: Settings) -> VoteExplanation:
        model = make_model(settings, regression=False)
        assert isinstance(model, KNNClassifier)
        return model.fit(self.X, self.y).explain(self.query)

    @property
    def scene(self) -> Scene:
        x, y = self.X.T.tolist()
        return Scene(
            data=Drawn(),
            points=Points(x=x, y=y, label=self.y.tolist()),
            queries=(Query(x=self.query[0], y=self.query[1]),),
            selected=Selected(query=0),
            model=self.case.settings,
            distances=True,
            viewport=Box(x=(0, WIDTH), y=(0, HEIGHT)),
        )


def draw_quiz(seed: int) -> list[QuizQuestion]:
    return [_draw(case, np.random.RandomState([seed, i])) for i, case in enumerate(CASES)]


def _draw(case: Idea, stream: np.random.RandomState) -> QuizQuestion:
    colors = stream.permutation(max(2, len(set(case.nearest))))
    mirrored = stream.randint(2)
    while True:
        query = np.array([case.query_x, stream.randint(3, HEIGHT - 2)], dtype=float)
        free = GRID[np.linalg.norm(GRID - query, axis=1) > case.clearing]
        X = free[stream.permutation(len(free))[: case.size]]
        y = (X[:, 0] < case.border).astype(np.intp)
        ranking = QuizQuestion(case, X, y, query).vote(replace(case.settings, k=len(case.nearest)))
        y[ranking.indices] = ["ABC".index(letter) for letter in case.nearest]
        if mirrored:
            X[:, 0], query[0] = WIDTH - X[:, 0], WIDTH - query[0]
        question = QuizQuestion(case, X, colors[y], query)
        if _makes_its_point(question):
            return question


def _makes_its_point(question: QuizQuestion) -> bool:
    case = question.case
    vote = question.vote(case.settings)
    if np.sort(np.bincount(question.y, minlength=2))[-2] < 3 or not _is_clear(vote):
        return False
    foil = question.vote(case.foil)
    return not foil.equal_at_cutoff and (foil.prediction != vote.prediction) == case.flips


def _is_clear(vote: VoteExplanation) -> bool:
    """Whether a student can tell who votes, and who wins, without a ruler."""
    pairs = [(vote.distances[-1], vote.left_out_distance or np.inf)]
    if vote.tie_rule:
        pairs += zip(vote.distances[:2], vote.distances[1:3], strict=True)
    else:
        pairs.append(tuple(np.sort(np.append(vote.tally, 0))[-2:]))
    return all(larger >= CLEARLY * smaller for smaller, larger in pairs)
