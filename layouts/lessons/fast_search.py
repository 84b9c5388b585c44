"""Finding neighbors without measuring everything: two trees, a graph, and where each fails."""

from collections.abc import Callable
from functools import partial

from ..state.scene import Box
from ..state.settings import Settings
from .captions import PLAIN
from .kit import Button, Goal, Lesson, Look, Question, Slider, Step, Stops, knob
from .kit.staging import asking, blank_stage, percent, points
from .support import digit_views
from .support import search_costs as costs
from .support import search_views as views
from .support.search_traces import (
    BALL_TREE,
    BRUTE_FORCE,
    GRAPH,
    KD_TREE,
    SIZE,
    SIZES,
    K,
    coordinates,
    leaves_measured,
    moves_made,
    trace,
)
from .support.search_views import MOVE

FIRST_QUERY = (-2, 2)
SCENE = blank_stage(Box(x=(-5.4, 5.4), y=(-5.4, 5.4))).model_copy(update=asking(*FIRST_QUERY))
# In the playground the same points need classes to vote with.
COLORED = {"points": points(coordinates(), coordinates()[:, 0] > 0), "model": Settings(k=K)}
END = SIZES[-1]  # no search has more moves
MOVES = (
    Slider("Move", MOVE, 1, END, play=True),
    Button("Previous move", command="slideBack"),
    Button("Next move", command="slideOn"),
)


def _for_another_query(hint: str) -> Callable[[Look], str | None]:
    return lambda look: None if (look.query.x, look.query.y) == FIRST_QUERY else hint


def _not_doubled(look: Look) -> str | None:
    if look.knob("n") == 2 * SIZE:
        return "Now press Play, or drag Move to its end."
    return None if look.knob("n") == SIZE else f"Twice {SIZE} is {2 * SIZE} points."


def _still_saving(look: Look) -> str | None:
    saving = 1 - costs.kd_share(look.knob("d"))
    return f"It still saves {percent(saving)}. Add more." if saving < 0.6 else None


def _too_narrow(look: Look) -> str | None:
    return "{recall} is not enough yet." if look.knob("width") > costs.WIDTHS[0] else None


LESSON = Lesson(
    slug="fast-search",
    title="Fast search",
    summary="Training is fast, but each prediction is slow. Compare four ways to search.",
    part="Beyond two dimensions",
    data="random points in a square.",
    method=f"Search: k = {K}, {PLAIN}.",
    steps=(
        Step(
            "Brute force",
            "KNN uses [[lazy learning]]: training only stores the points, and all the work is "
            "done for **each query**.\n\n"
            "[[Brute force]] compares the query with all *n* points in all *d* "
            "features:$$subtractions = n × d = {n} × {d} = {work}$$\n\n"
            "Click anywhere to search for {k} neighbors, and press Play.",
            SCENE,
            views.show_brute_force,
            controls=(MOVES[0], Stops("Points, n", knob("n"), SIZES)),
            knobs={"move": END, "n": SIZE},
            goal=Goal(
                "Double the points, and let the search finish.",
                lambda look: len(moves_made(look, BRUTE_FORCE)) == 2 * SIZE,
                {knob("n"): 2 * SIZE, MOVE: END},
                "Twice as many points need twice as much work. Most of that work is for points "
                "that are far away.",
                _not_doubled,
            ),
            question=Question(
                "We want the {k} nearest of these {size} points.\n\n"
                "How many distances must we measure to be sure?",
                views.show_points,
            ),
            layout="both",
            tool="ask",
            axes=False,
            playground=COLORED,
        ),
        Step(
            "KD-tree",
            "A [[KD-tree]] is built before any query. It splits the points in half, then splits "
            "each half, and so on.\n\n"
            "A search starts in the query's own box. It draws a circle around the {k} nearest "
            "points that it has found.\n\n"
            "A box outside the circle cannot hold a nearer point, so it is skipped, or **pruned**.",
            SCENE,
            partial(views.show_tree, name=KD_TREE),
            controls=MOVES,
            knobs={"move": END},
            goal=Goal(
                "Move the query to where 4 boxes or more must be measured.",
                lambda look: leaves_measured(look, KD_TREE) >= 4,
                {**asking(-1, -1), MOVE: END},
                "Near the edge of a box, the circle enters other boxes. The search checks each of "
                "them, so the answer is **exact**.",
                _for_another_query(
                    "Here it measures {leaves}. Try a place where several boxes meet."
                ),
            ),
            question=Question(
                "The {size} points are split into boxes. A search skips each box that cannot hold "
                "one of the {k} nearest.\n\n"
                "How many boxes must it measure for this query?",
                views.show_boxes,
            ),
            layout="both",
            tool="ask",
            axes=False,
            playground=COLORED,
        ),
        Step(
            "Ball tree",
            "A [[ball tree]] uses balls inside larger balls. Take a ball with center *c* and "
            "radius *r*. For the query *q* and any point *x* in the ball:$$d(q, x) ≥ d(q, c) − "
            "r$$\n\n"
            "So a ball outside the circle is pruned. Balls can overlap, but they fit the points "
            "closely and do not depend on the axes.",
            SCENE.model_copy(update={"viewport": Box(x=(-7, 7), y=(-7, 7))}),
            partial(views.show_tree, name=BALL_TREE),
            controls=MOVES,
            knobs={"move": END},
            goal=Goal(
                "Find a query where the ball tree does less work than the KD-tree.",
                lambda look: trace(look, BALL_TREE).evaluations < trace(look, KD_TREE).evaluations,
                {**asking(0, 3), MOVE: END},
                "Neither tree is always faster. Both give exactly the same answer as brute force.",
                _for_another_query(
                    "For this query the ball tree measures {ball} distances, and the KD-tree "
                    "{kd}. Try a place where the KD-tree's count is high."
                ),
            ),
            question=Question(
                "A ball tree groups the same {size} points in balls instead of boxes.\n\n"
                "For this query, will it measure more distances than the KD-tree, or fewer?",
                views.show_points,
            ),
            layout="both",
            tool="ask",
            axes=False,
            playground=COLORED,
        ),
        Step(
            "When trees stop helping",
            "We count the distances measured for one query. In {in_d}, with {size} random points, "
            "the KD-tree does **{share}** of the work of brute force.\n\n"
            "In [many dimensions](lessons/dimensions), even the nearest points are far away. So "
            "the circle is large and enters more boxes.",
            SCENE,
            costs.show_growth,
            controls=(Stops("Dimensions, d", knob("d"), costs.DIMENSIONS, play=True),),
            knobs={"d": 2},
            goal=Goal(
                "Add dimensions until the KD-tree saves no work.",
                lambda look: costs.kd_share(look.knob("d")) >= 1,
                {knob("d"): 20},
                "The tree measures {measured} of the points, and also the distances to its boxes. "
                "Embeddings have hundreds of dimensions, so they need another method.",
                _still_saving,
            ),
            question=Question(
                "Brute force measures all {size} points, in any number of dimensions.\n\n"
                "In how many dimensions does a KD-tree stop saving work?",
                costs.show_work_to_beat,
            ),
            layout="charts",
            playground=COLORED,
            data="random points in a cube.",
            method=f"Search: k = {costs.TREE_K}, {PLAIN}.",
        ),
        Step(
            "HNSW: follow the links",
            "[[HNSW]] links each point to a few near points. It has {layers} layers here, and "
            "each higher layer has fewer points.\n\n"
            "Start in the top layer, and **move to the linked point nearest to the query**. When "
            "no linked point is nearer, go down one layer.\n\n"
            "In the lowest layer, follow several good candidates.",
            SCENE.model_copy(update=asking(3.5, 3.5)),
            views.show_hnsw,
            controls=MOVES,
            knobs={"move": 1},
            goal=Goal(
                "Press Next move until the search ends.",
                lambda look: look.knob("move") >= len(trace(look, GRAPH).steps),
                {MOVE: END},
                "The upper layers make long moves, and the lowest makes short moves. The answer "
                "is **approximate**. {outcome}",
            ),
            question=Question(
                "This search moves from point to point toward the query. It measures only a few "
                "of the {size} points.\n\n"
                "How many of the true {k} neighbors will it find?",
                views.show_points,
            ),
            layout="both",
            tool="ask",
            axes=False,
            playground=COLORED,
        ),
        Step(
            "Faster, but not exact",
            "Now we use the digits, in 64 dimensions. HNSW is an [[approximate search]]. Its "
            "**search width** is the number of candidates that it keeps.\n\n"
            "[[Recall]] is the share of the true {k} nearest neighbors that it finds. At this "
            "width, recall is **{recall}**, and it measures **{share}** of the digits.",
            SCENE,
            costs.show_recall,
            controls=(Stops("Search width", knob("width"), costs.WIDTHS, play=True),),
            knobs={"width": costs.WIDTHS[0]},
            goal=Goal(
                "Reach 95% recall.",
                lambda look: costs.recall_at(look.knob("width")).recall >= costs.WANTED_RECALL,
                {knob("width"): 48},
                "The answer is almost exact, with much less work. When brute force is too slow, "
                "use **hnswlib** or **FAISS**, and measure your recall.",
                _too_narrow,
            ),
            question=Question(
                "Brute force measures all {size} digits, and finds every true neighbor.\n\n"
                "How many must HNSW measure to find 95% of the true neighbors?",
                costs.show_digits_to_beat,
            ),
            layout="charts",
            playground=COLORED,
            data=f"handwritten digits. {digit_views.CREDIT}",
            method=f"Search: k = {costs.RECALL_K}, {PLAIN}.",
        ),
    ),
)
