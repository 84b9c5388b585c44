"""Other uses of neighbors: finding anomalies, recommending, and thinning out the training set."""

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn
from .captions import PLAIN
from .kit import Choice, Goal, Lesson, Look, Question, Slider, Step, knob
from .kit.staging import asking, blank_stage
from .support import anomaly_views as anomalies
from .support import condensing_views as condensing
from .support import rating_views as ratings

MACHINE = Scene(
    data=Drawn(axes=("Sensor 1", "Sensor 2")),
    viewport=Box(x=(-4.5, 5.7), y=(-4.5, 5.7)),
    concealed=True,
)
MOONS = Scene(data=Drawn(), model=Settings(k=1), viewport=Box(x=(-7, 7), y=(-4.5, 4.5)))
BLANK = blank_stage(Box(x=(0, 1), y=(0, 1)))
BY_SHARED_FILMS = f"KNN: k = {ratings.K}, {PLAIN}, on the films that both users rated."
ALL_MOONS = f"{condensing.SIZE} points of generated moons, before any are removed."


def _anomaly_method(look: Look) -> str:
    return f"The score is the distance to neighbor number k = {look.scene.model.k}: {PLAIN}."


def _anomaly_hint(look: Look) -> str | None:
    return (
        "That is an anomaly, but outside the ring. Try inside." if anomalies.is_odd(look) else None
    )


LESSON = Lesson(
    slug="beyond-voting",
    title="Other uses of neighbors",
    summary="Find anomalies, recommend a film, and remove the points that are not needed.",
    part="More kinds of data",
    steps=(
        Step(
            "Far from its neighbors",
            "These made-up sensor readings come from a machine that works normally. They have no "
            "labels, so there is no vote. But we can still measure distances.\n\n"
            "An [[anomaly]] is a point that is very different from the others.\n\n"
            "Here the **anomaly score** is the distance to the *k*-th nearest neighbor, with *k* "
            "= 5. The new reading scores **{score}**.",
            MACHINE.model_copy(update=asking(3.3, 0.8)),
            anomalies.scored_query,
            tool="ask",
            playground={"data": anomalies.RINGS},
            goal=Goal(
                "Click inside the ring, and get a higher score than every old reading.",
                lambda look: anomalies.is_odd(look) and anomalies.is_inside(look),
                asking(0, 0),
                "Old readings score {highest} at most. Here each sensor's value is normal, but "
                "the two values together are unusual. The distance shows this.",
                _anomaly_hint,
            ),
            question=Question(
                "These made-up sensor readings come from a machine that works normally.\n\n"
                "A new reading is in the middle, at the mean of both sensors. Is it normal?",
                anomalies.normal_readings,
            ),
            data="made-up readings of a machine.",
            method=_anomaly_method,
        ),
        Step(
            "Anomalies hide each other",
            "The machine had three similar faults. Each reading's score is the distance to its "
            "*k*-th nearest *other* reading. The three highest scores are circled.\n\n"
            "With a small *k*, the faults are each other's neighbors, so they look normal. This "
            "is called **masking**.",
            MACHINE.model_copy(update={"model": Settings(k=1)}),
            anomalies.flagging,
            controls=(Slider("k", "model.k", 1, 10),),
            tool="look",
            playground={"data": anomalies.RINGS},
            goal=Goal(
                "Give the three faults the three highest scores.",
                lambda look: anomalies.faults_found(look) == len(anomalies.FAULTS),
                {"model.k": 3},
                "A fault has only two close neighbors, so its third neighbor is far away. To find "
                "a group of anomalies, *k* must be at least the size of the group.",
            ),
            question=Question(
                "Three faults lie close together. Each reading's score is the distance to its "
                "*k*-th nearest other reading.\n\nWhat is the smallest *k* that finds them?",
                anomalies.with_faults,
            ),
            data="made-up readings of a machine.",
            method=_anomaly_method,
        ),
        Step(
            "Recommend a film",
            "These users and their ratings are made up. Your neighbors are the users whose "
            "ratings are most like yours.\n\n"
            "For a film that you have not seen, their mean rating predicts your rating. This is "
            "[[collaborative filtering]]. It recommends **{best}**.",
            BLANK,
            ratings.recommending,
            controls=[
                Slider(f"Your rating for {film}", knob(film), 1, 5) for film in ratings.RATED
            ],
            knobs=ratings.ACTION_FAN,
            layout="charts",
            playground=ratings.as_regression(),
            goal=Goal(
                "Change your ratings until it recommends only the film Love.",
                lambda look: ratings.best_films(look) == ["Love"],
                {knob("Action"): 1, knob("Drama"): 5},
                "Different ratings give different neighbors. The method knows nothing about the "
                "films. It only [fills missing values](lessons/gaps-and-categories).",
            ),
            question=Question(
                "These users and their ratings are made up. You have rated three films.\n\n"
                "Who is most like you, and which film should you see next?",
                ratings.ratings_only,
            ),
            data="made-up film ratings.",
            method=BY_SHARED_FILMS,
        ),
        Step(
            "Too few shared ratings",
            "Users 8 and 9 are new. Each has rated only one of your films, with the same rating "
            "as you. So their distance from you is 0.\n\n"
            "A new user or film has too few ratings. This is the [[cold start]] problem. The "
            "recommendation is now **{best}**.",
            BLANK,
            ratings.recommending,
            controls=(Slider("Minimum number of shared films", knob("common"), 1, 3),),
            knobs={"common": 1},
            layout="charts",
            playground=ratings.as_regression(),
            goal=Goal(
                "Ignore users who share only one film with you.",
                lambda look: bool(look.knob("common") > 1),
                {knob("common"): 2},
                "It recommends Space again. One equal rating can be luck, so check how many "
                "values a distance is based on.",
            ),
            question=Question(
                "Users 8 and 9 are new. Each has rated only one of your films.\n\n"
                "How far are they from you? Should we use their ratings?",
                ratings.ratings_only,
            ),
            data="made-up film ratings.",
            method=BY_SHARED_FILMS,
        ),
        Step(
            "Keep only what is needed",
            "KNN stores every point, which needs memory and time. But points far from the "
            "boundary do not change it.\n\n"
            "[[Condensed nearest neighbor]] starts with one point. It checks the others with *k* "
            "= 1, and adds each point that it gets wrong.\n\n"
            "The small points are not kept. Mistakes are circled.",
            MOONS,
            condensing.growing,
            controls=(Slider("Points kept", knob("kept"), 2, 30, play=True),),
            knobs={"kept": 2},
            reshape=condensing.on_stage,
            tool="look",
            goal=Goal(
                "Keep more points, until there are no mistakes.",
                lambda look: len(condensing.wrong_points(look)) == 0,
                lambda _: {knob("kept"): len(condensing.kept_by("condensed", condensing.CLEAN))},
                "These {count} points, called **prototypes**, get {now} of new points right. All "
                "{size} points together get {all}.",
            ),
            question=Question(
                "There are 200 points, and the nearest kept point gives the answer.\n\n"
                "How many must we keep to classify all 200 correctly?",
                condensing.dropped,
            ),
            data=ALL_MOONS,
        ),
        Step(
            "Remove the noise first",
            "These moons overlap. Condensing keeps the points that it gets wrong, so it keeps the "
            "noise.\n\n"
            "[[Edited nearest neighbor]] does the opposite. It removes each point that its three "
            "nearest neighbors get wrong. **Edit first** does this, and then condenses the "
            "remaining points.",
            MOONS,
            condensing.thinning,
            controls=(Choice("Keep", knob("method"), condensing.METHODS),),
            knobs={"method": "all"},
            reshape=condensing.on_stage,
            tool="look",
            goal=Goal(
                "Keep fewer points, and get a higher accuracy.",
                lambda look: (
                    condensing.accuracy(look.knob("method"), condensing.NOISY)
                    > condensing.accuracy("all", condensing.NOISY)
                ),
                {knob("method"): "edited"},
                "With {count} points, accuracy rises from {all} to **{now}**. The small regions "
                "were noise.",
                lambda look: (
                    "There are fewer points, but the small regions remain. Remove the noise first."
                    if look.knob("method") == "condensed"
                    else None
                ),
            ),
            question=Question(
                "These moons overlap, and the nearest point gives the answer.\n\n"
                "Which points would you remove to do better on new data?",
                condensing.dropped,
            ),
            data=ALL_MOONS,
        ),
    ),
)
