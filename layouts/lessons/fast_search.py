"""Finding neighbors without measuring everything: two trees, a graph, and where each fails."""

from collections.abc import Callable
from functools import partial

from ..state.scene import Box
from ..state.settings import Settings
from .kit import Button, Goal, Lesson, Look, Question, Slider, Step, Stops, knob
from .kit.staging import asking, blank_stage, percent, points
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
    summary="Training is free and every answer is dear. Four ways to find the neighbors.",
    part="Beyond two dimensions",
    steps=(
        Step(
            "Brute force",
            "Training costs nothing: KNN only keeps the points. The bill comes with **every "
            "query**, which is measured against all *n* points in all *d* features: *n* × *d* "
            "subtractions.\n\n"
            "Click anywhere to ask for {k} neighbors, and press Play.",
            SCENE,
            views.show_brute_force,
            controls=(MOVES[0], Stops("Points, n", knob("n"), SIZES)),
            knobs={"move": END, "n": SIZE},
            goal=Goal(
                "Double the points, and let the search finish.",
                lambda look: len(moves_made(look, BRUTE_FORCE)) == 2 * SIZE,
                {knob("n"): 2 * SIZE, MOVE: END},
                "Twice the points, twice the work, and nearly all of it on points that were "
                "plainly too far away.",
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
            "Do some work in advance: cut the points in half, then cut each half, and so on.\n\n"
            "A search goes to the query's own box first, and draws a circle through its {k} best "
            "so far. A box that misses the circle cannot hold a better point, so it is "
            "**pruned**: skipped whole. Step through it, or click elsewhere.",
            SCENE,
            partial(views.show_tree, name=KD_TREE),
            controls=MOVES,
            knobs={"move": END},
            goal=Goal(
                "Move the query to where 4 boxes or more must be measured.",
                lambda look: leaves_measured(look, KD_TREE) >= 4,
                {**asking(-1, -1), MOVE: END},
                "Near a cut, the circle spills into other boxes, and each must be checked. "
                "That is how the answer stays **exact**.",
                _for_another_query("Here it measures {leaves}. Try a place where cuts meet."),
            ),
            question=Question(
                "The {size} points are cut into boxes. A search skips each box that cannot hold "
                "one of the {k} nearest.\n\nHow many boxes must it measure for this query?",
                views.show_boxes,
            ),
            layout="both",
            tool="ask",
            axes=False,
            playground=COLORED,
        ),
        Step(
            "Ball tree",
            "The same idea with balls inside balls. No point in a ball can be nearer than the "
            "distance to its center, less its radius. If that is outside the circle, the ball is "
            "pruned.\n\n"
            "Balls may overlap, but they hug the points and need no axes.",
            SCENE.model_copy(update={"viewport": Box(x=(-7, 7), y=(-7, 7))}),
            partial(views.show_tree, name=BALL_TREE),
            controls=MOVES,
            knobs={"move": END},
            goal=Goal(
                "Find a query where the ball tree does less work than the KD-tree.",
                lambda look: trace(look, BALL_TREE).evaluations < trace(look, KD_TREE).evaluations,
                {**asking(0, 3), MOVE: END},
                "Neither tree always wins, and both give brute force's answer exactly.",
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
            "Where trees give out",
            "Count the distances for one query among random points. In {in_d}, with {size} "
            "points, the KD-tree does **{share}** of brute force's work.\n\n"
            "But in [many dimensions](lessons/dimensions) even the nearest points are far away, "
            "so the circle cuts through more and more boxes.",
            SCENE,
            costs.show_growth,
            controls=(Stops("Dimensions, d", knob("d"), costs.DIMENSIONS, play=True),),
            knobs={"d": 2},
            goal=Goal(
                "Add dimensions until the KD-tree saves nothing.",
                lambda look: costs.kd_share(look.knob("d")) >= 1,
                {knob("d"): 20},
                "The tree measures {measured} of the points, and the distances to its own boxes "
                "too. Embeddings have hundreds of dimensions, so they need another idea.",
                _still_saving,
            ),
            question=Question(
                "Brute force measures all {size} points, in any number of dimensions.\n\n"
                "In how many dimensions does a KD-tree stop saving work?",
                costs.show_work_to_beat,
            ),
            layout="charts",
            playground=COLORED,
        ),
        Step(
            "HNSW: ask the way",
            "Link each point to a few near ones. Above that graph, stack ever sparser ones, like "
            "highways over streets: {layers} layers here.\n\n"
            "Start at the top and **hop to whichever link is nearest** the query. When none is "
            "nearer, drop a layer. In the lowest, follow a few leads. The name stands for "
            "*hierarchical navigable small world*.",
            SCENE.model_copy(update=asking(3.5, 3.5)),
            views.show_hnsw,
            controls=MOVES,
            knobs={"move": 1},
            goal=Goal(
                "Press Next move, and follow the walk to its end.",
                lambda look: look.knob("move") >= len(trace(look, GRAPH).steps),
                {MOVE: END},
                "The upper layers are for long hops, and the lowest is for short ones. The answer "
                "is **approximate**. {outcome}",
            ),
            question=Question(
                "This search walks from point to point toward the query, and measures only a few "
                "of the {size}.\n\nHow many of the true {k} neighbors will it find?",
                views.show_points,
            ),
            layout="both",
            tool="ask",
            axes=False,
            playground=COLORED,
        ),
        Step(
            "Trade a little truth for speed",
            "Now the digits, in 64 dimensions. **Search width** is how many leads the walk keeps "
            "open. **Recall** is the share of the true {k} nearest that it finds.\n\n"
            "At this width it finds **{recall}** of them, and measures **{share}** of the digits.",
            SCENE,
            costs.show_recall,
            controls=(Stops("Search width", knob("width"), costs.WIDTHS, play=True),),
            knobs={"width": costs.WIDTHS[0]},
            goal=Goal(
                "Reach 95% recall.",
                lambda look: costs.recall_at(look.knob("width")).recall >= costs.WANTED_RECALL,
                {knob("width"): 48},
                "Nearly the right answer, for a small part of the work. When brute force gets "
                "too slow, reach for **hnswlib** or **FAISS**, and measure your recall.",
                _too_narrow,
            ),
            question=Question(
                "Brute force measures all {size} digits, and finds every true neighbor.\n\n"
                "How many must HNSW measure to find 95% of the true neighbors?",
                costs.show_digits_to_beat,
            ),
            layout="charts",
            playground=COLORED,
        ),
    ),
)
