"""The whole algorithm on six points: measure, sort, keep k, vote."""

import numpy as np

from knn_core.arrays import Floats

from ..stage.explained import ExplainedAnswer
from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn
from ..ui import marks
from ..ui.marks import Mark
from ..ui.wording import counted, number
from .captions import PLAIN
from .kit import CORE_PATH, Button, Goal, Lesson, Look, Question, Shown, Step, Table
from .kit.staging import BLUE, RED, asking, neighbor_classes, points, vote_bars, winner

FIRST_QUERY, SECOND_QUERY = (2.5, 3), (4, 5)
SCENE = Scene(
    data=Drawn(classes=("Class 0", "Class 1")),
    points=points([(1, 2), (2, 3), (3, 3), (6, 7), (7, 8), (8, 7)], [RED] * 3 + [BLUE] * 3),
    model=Settings(k=3),
    regions="off",
    viewport=Box(x=(0.3, 8.7), y=(1.1, 8.8)),
    **asking(*FIRST_QUERY),
)
UNANSWERED = SCENE.model_copy(update={"concealed": True})
NAMES = "ABCDEF"


def _name(row: int) -> str:
    return NAMES[row] if row < len(NAMES) else str(row + 1)


def _coordinates(place: Floats) -> str:
    return "({}, {})".format(*map(number, place))


def _everyone(look: Look) -> ExplainedAnswer:
    return look.working_with(k=len(look.workspace))


def _lines(look: Look, kept: int, *, ranked: bool = False) -> list[Mark]:
    """A line to every point. The first `kept` are solid, and carry their distances."""
    explained = _everyone(look)
    here, drawn, labels = explained.point, [], []
    for rank, row in enumerate(explained.rows.tolist()):
        place, distance = look.workspace.coordinates[row], explained.explanation.distances[rank]
        if rank < kept:
            drawn.append(marks.path([(here, place)], look.workspace.labels[row], width=2))
            labels.append(marks.line_label(here, place, number(distance)))
        else:
            drawn.append(marks.path([(here, place)], "muted", width=1, dashed=True, opacity=0.6))
        name = f"{rank + 1}. {_name(row)}" if ranked else _name(row)
        labels.append(marks.label(place, name, "muted", rise=-18))
    return drawn + labels


def _table(look: Look, title: str, *, ranked: bool, kept: int | None = None) -> Table:
    explained = _everyone(look)
    order = np.arange(len(explained.rows)) if ranked else np.argsort(explained.rows)
    rows, classes = explained.rows[order].tolist(), np.array(neighbor_classes(explained))[order]
    cells = [
        (
            _name(row),
            _coordinates(look.workspace.coordinates[row]),
            str(label),
            f"{distance:.2f}",
        )
        for row, label, distance in zip(
            rows, classes, explained.explanation.distances[order], strict=True
        )
    ]
    return Table(
        title,
        ("Point", "(x, y)", "Class", "Distance"),
        cells,
        classes.tolist(),
        marked=range(kept or 0),
        faded=range(kept or len(rows), len(rows)),
    )


def _names(look: Look) -> Shown:
    coordinates = enumerate(look.workspace.coordinates)
    names = [marks.label(at, _name(row), "muted", rise=-18) for row, at in coordinates]
    return Shown({"k": look.k}, marks=names)


def _measure(look: Look) -> Shown:
    explained = _everyone(look)
    dx, dy = np.abs(look.workspace.coordinates[0] - explained.point)
    distance = explained.explanation.distances[explained.rows == 0][0]
    return Shown(
        {"dx": number(dx), "dy": number(dy), "distance": number(distance)},
        "Which class is the grey point?",
        _lines(look, len(look.workspace)),
        [_table(look, "Distances from the grey point", ranked=False)],
    )


def _sort(look: Look) -> Shown:
    rows = _everyone(look).rows.tolist()
    return Shown(
        {},
        f"Nearest first: {', '.join(map(_name, rows[: len(NAMES)]))}.",
        _lines(look, len(rows), ranked=True),
        [_table(look, "Sorted by distance", ranked=True)],
    )


def _keep(look: Look) -> Shown:
    rest = "The others do not vote." if look.k < len(look.workspace) else "Every point is kept."
    return Shown(
        {"k": look.k},
        f"Keep {counted(look.k, 'neighbor')}. {rest}",
        _lines(look, look.k),
        [_table(look, f"The nearest {look.k}", ranked=True, kept=look.k)],
    )


def _vote(look: Look) -> Shown:
    explained = look.working
    return Shown(
        {"winner": winner(explained), "at": _coordinates(explained.point)},
        marks=[mark for mark in _lines(look, look.k) if mark["type"] == "label"],
        charts=[
            _table(look, "The neighbors that vote", ranked=True, kept=look.k),
            vote_bars(explained),
        ],
    )


def _smaller_k_hint(look: Look) -> str | None:
    if BLUE in neighbor_classes(look.working):
        return "A Class 1 point is a neighbor now, but a smaller *k* also includes one."
    return None


def _split_vote_hint(look: Look) -> str | None:
    if RED not in neighbor_classes(look.working):
        return "Class 1 gets all 3 votes here. Move back toward Class 0."
    return None


LESSON = Lesson(
    slug="the-vote",
    title="The vote",
    summary="The whole algorithm on six points: measure, sort, keep k, vote.",
    part=CORE_PATH,
    steps=(
        Step(
            "Measure",
            "These six points are the [[training set]]. Each has two [[features|feature]], *x* "
            "and *y*, and a known class, its [[label]]. The grey point, the [[query]], has no "
            "label.\n\n"
            "Measure the [[Euclidean distance]] from the query to each point. For point A:$$d = "
            "sqrt((x_A − x)^2 + (y_A − y)^2) = sqrt({dx}^2 + {dy}^2) ≈ {distance}$$\n\n"
            "Drag the query and watch the numbers.",
            UNANSWERED,
            _measure,
            code="d = np.linalg.norm(X - query, axis=1)",
            question=Question(
                "Six points have a known class. The grey point, the **query**, has no class "
                "yet.\n\n"
                "How far is it from point A, in a straight line?",
                _names,
            ),
            method=f"{PLAIN}.",
        ),
        Step(
            "Sort",
            "Sort the points by distance, nearest first.\n\n"
            "If two distances are equal, the point that comes first in the data goes first. So "
            "the same query always gets the same answer.",
            UNANSWERED,
            _sort,
            code='order = np.argsort(d, kind="stable")',
            question=Question(
                "Sort the six points by their distance from the grey point.\n\n"
                "Which point is first, and which is last?",
                _names,
            ),
            method=f"{PLAIN}.",
        ),
        Step(
            "Keep k",
            "Keep the first *k* points and ignore the others. These are the [[k nearest "
            "neighbors|k-nearest neighbors]].\n\n"
            "You choose *k*: the algorithm does not learn it. Such a setting is a "
            "[[hyperparameter]]. Here it is {k}.",
            UNANSWERED.model_copy(update={"controls": ("k",)}),
            _keep,
            code="nearest = order[:k]",
            goal=Goal(
                "Find the smallest *k* that includes a Class 1 point.",
                lambda look: (
                    neighbor_classes(look.working).count(BLUE) == 1
                    and neighbor_classes(look.working)[-1] == BLUE
                ),
                {**asking(*FIRST_QUERY), "model.k": 4},
                "That point is now a neighbor, even if it is far away. Only its place in the "
                "order matters.",
                _smaller_k_hint,
            ),
            question=Question(
                "Only the *k* nearest points are kept. Here *k* = {k}.\n\nWhich points stay?",
                _names,
            ),
        ),
        Step(
            "Vote",
            "Each neighbor votes for its own class. The query gets the class with the most votes: "
            "**{winner}**. Predicting a class is called [[classification]].\n\n"
            "That is the whole algorithm. The model is only the six stored points, so KNN is "
            "called [[instance-based learning]].",
            SCENE,
            _vote,
            code="np.bincount(y[nearest]).argmax()",
            question=Question(
                "The {k} nearest points each vote for their own class.\n\n"
                "Which class does the grey point get?",
                _names,
            ),
        ),
        Step(
            "When neighbors disagree",
            "With the query at {at}, the same four steps give **{winner}**.\n\n"
            "Between the two groups, the neighbors disagree. This shows that the query is near "
            "the [[decision boundary]].",
            SCENE.model_copy(update=asking(*SECOND_QUERY)),
            _vote,
            controls=(
                Button("Move to (2.5, 3)", asking(*FIRST_QUERY)),
                Button("Move to (4, 5)", asking(*SECOND_QUERY)),
            ),
            goal=Goal(
                "Drag the query to a place where Class 1 gets 2 of the 3 votes.",
                lambda look: sorted(neighbor_classes(look.working)) == [RED, BLUE, BLUE],
                asking(5, 5.2),
                "You crossed the decision boundary: the line where the predicted class changes.",
                _split_vote_hint,
            ),
            question=Question(
                "Again, the {k} nearest points vote.\n\n"
                "Which class wins at the grey point, and how many votes does it get?",
                _names,
            ),
        ),
    ),
)
