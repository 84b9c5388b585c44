"""KNN beside the models that it is compared with, and beside k-means, which only sounds like it."""

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn
from .captions import PLAIN
from .kit import Goal, Lesson, Look, Menu, Question, Slider, Step, Stops, Toggle, knob
from .kit.staging import BLUE, RED, blank_stage, points
from .support import cluster_views as clusters
from .support import rival_views as rivals

NEAR_THE_BEST = 0.005  # of test error
CLEARLY, WELL_AHEAD = 0.05, 0.15  # of accuracy
MOONS = f"{rivals.SHAPED.size} points of generated moons"
K_MEANS = f"k-means: k = {len(clusters.STARTS)}, {PLAIN}."


def _only_knn_copes(look: Look) -> bool:
    knn, *others = rivals.scores(look).values()
    return knn - max(others) >= WELL_AHEAD


def _shape_hint(look: Look) -> str | None:
    knn, line, *others = rivals.scores(look).values()
    if knn - line < CLEARLY:
        return None
    if knn - max(others) < CLEARLY:
        return "The line fails here, but another model does not."
    return "KNN is best here, but its lead is larger on other data."


LESSON = Lesson(
    slug="other-models",
    title="Other models",
    summary="When a straight line is better than KNN, when it is worse, and how k-means differs.",
    part="Judging a model",
    steps=(
        Step(
            "Parametric and non-parametric",
            "The dashed line is the boundary of [[logistic regression]]. This model is "
            "[[parametric|parametric model]]: it assumes a shape, and learns a fixed set of "
            "numbers. Here it needs three.\n\n"
            "The colors show KNN with *k* = 3. KNN is [[non-parametric|non-parametric model]]: it "
            "assumes no shape, and keeps all {count} points.",
            Scene(data=rivals.CLOUDS, model=Settings(k=3), viewport=rivals.BOX),
            rivals.two_borders,
            tool="add",
            brush=BLUE,
            goal=Goal(
                "Click in the circle to add blue points, until only KNN predicts Blue there.",
                lambda look: rivals.at_the_spot(look) == (BLUE, RED),
                rivals.island,
                "KNN can make a small separate region, but the line can only move or turn. KNN is "
                "more **flexible**. That helps if the region is real, and harms if it is noise.",
            ),
            question=Question(
                "**Logistic regression** divides the classes with one straight line.\n\n"
                "We add three blue points in the circle. What will the line do, and what will KNN "
                "do?",
                rivals.spot,
            ),
        ),
        Step(
            "When a line is better",
            "Here the best boundary is straight, and there are only 30 training points. The line "
            "assumes the correct shape, so it needs little data.\n\n"
            "KNN must learn the shape from the data. A small *k* follows the noise, and a large "
            "*k* loses the shape: see [bias and variance](lessons/bias-variance).",
            Scene(data=Drawn(), model=Settings(k=15), viewport=rivals.BOX),
            rivals.few_points,
            controls=(Stops("k", "model.k", rivals.KS),),
            reshape=lambda _: {"points": points(*rivals.long_clouds(rivals.FEW, seed=1))},
            layout="charts",
            goal=Goal(
                "Make KNN's error as low as you can.",
                lambda look: rivals.excess(look) <= NEAR_THE_BEST,
                lambda _: {"model.k": rivals.best_k()},
                "KNN gets {knn} wrong, and the line gets {line} wrong. Here, no *k* is better "
                "than the model that assumes the correct shape.",
            ),
            question=Question(
                "These 30 points come from two long groups.\n\n"
                "Which is better on new points: one straight line, or KNN with its best *k*?",
                rivals.only_points,
            ),
            data=f"two long generated clouds, with {rivals.FEW} points in a sample.",
        ),
        Step(
            "When a line is worse",
            "A wrong assumption causes [[bias]], and more data does not remove it.\n\n"
            "[[QDA]] fits one oval to each class, so its boundary can curve. This [[decision "
            "tree]] asks up to four questions such as “is *x* above 2?”, so it makes boxes.\n\n"
            "Each score is the accuracy on 1,000 new points.",
            Scene(data=rivals.SHAPED),
            rivals.four_models,
            controls=(Menu("Data", "data.name", rivals.SHAPES),),
            layout="charts",
            goal=Goal(
                "Find data where KNN is 15 percentage points better than all three other models.",
                _only_knn_copes,
                {"data.name": "spirals"},
                "KNN gets {knn} right. With enough points and few features, it can follow any "
                "shape.",
                _shape_hint,
            ),
            question=Question(
                "Look at each data set.\n\n"
                "Which can a straight line divide? Which needs a curve, and which needs a more "
                "complex shape?",
                rivals.only_points,
            ),
        ),
        Step(
            "Useless features",
            "On the moons data, the boundary is curved. Now we add features that are random "
            "numbers. They say nothing about the class.\n\n"
            "The line can learn to give them small weights. KNN cannot: every feature counts in "
            "the distance.\n\n"
            "KNN now gets **{knn}** right, and the line gets **{line}**.",
            Scene(data=rivals.SHAPED.model_copy(update={"name": "moons"})),
            rivals.useless_columns,
            controls=(Stops("Useless features", knob("columns"), rivals.COLUMNS, play=True),),
            knobs={"columns": 0},
            layout="charts",
            goal=Goal(
                "Add features until the line is better than KNN.",
                rivals.line_is_ahead,
                {knob("columns"): 20},
                "The line has the wrong shape, but it is better. This is the [curse of "
                "dimensionality](lessons/dimensions). No model is always best, so test several.",
            ),
            question=Question(
                "KNN is better than a line on these moons. Now we add features that are random "
                "numbers.\n\n"
                "Which model loses more accuracy?",
                rivals.only_points,
            ),
            data=f"{MOONS}, with random features added.",
            method=f"KNN: k = {rivals.K}, Euclidean distance, standard scaling.",
        ),
        Step(
            "k-means is not KNN",
            "These are the points of step 1, without their labels. [[k-means]] looks for *k* "
            "groups, called **clusters**. Here *k* = 2.\n\n"
            "It repeats two moves. First, each point joins the nearest center. Then each center "
            "moves to the mean of its points, their [[centroid]].",
            blank_stage(Box(x=(-5.8, 4.8), y=(-4.2, 4.2))),
            clusters.stepping,
            controls=(Slider("Move", knob("move"), 0, 20, play=True),),
            knobs={"move": 0},
            tool="look",
            playground={"data": rivals.CLOUDS},
            goal=Goal(
                "Make moves until nothing changes.",
                lambda look: bool(look.knob("move") >= len(clusters.moves())),
                lambda _: {knob("move"): len(clusters.moves())},
                "No point changes its cluster: k-means has **converged**. The inertia fell from "
                "{first} to {last}. There was no vote.",
            ),
            question=Question(
                "Each point joins the nearest center. Then each center moves to the mean of its "
                "points, and we repeat.\n\nWhere will the two centers stop?",
                clusters.unlabelled,
            ),
            data="generated blobs, without their classes.",
            method=K_MEANS,
        ),
        Step(
            "Clusters are not classes",
            "Both maps use the same points. KNN is [[supervised|supervised learning]]: it learns "
            "from labels. k-means is [[unsupervised|unsupervised learning]]: it uses only the "
            "positions of the points.\n\n"
            "So k-means divides both moons with a straight line. It finds groups of close points, "
            "and these may not be your classes.",
            Scene(data=Drawn(), viewport=rivals.BOX),
            clusters.side_by_side,
            controls=(Toggle("Shuffle the labels at random", knob("shuffled")),),
            knobs={"shuffled": False},
            reshape=clusters.labelled_moons,
            layout="charts",
            goal=Goal(
                "Make the labels random. Which map changes?",
                lambda look: bool(look.knob("shuffled")),
                {knob("shuffled"): True},
                "Only KNN's map changes. k-means never uses the labels.",
            ),
            question=Question(
                "k-means looks for two groups in these moons.\n\n"
                "Will it find the two moons? What changes if we shuffle the labels?",
                rivals.only_points,
            ),
            data=lambda look: f"{MOONS}{', with shuffled labels' * look.knob('shuffled')}.",
            method=K_MEANS,
        ),
    ),
)
