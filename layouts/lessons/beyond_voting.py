"""Other uses of neighbors: finding anomalies, recommending, and thinning out the training set."""

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn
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


def _anomaly_hint(look: Look) -> str | None:
    return (
        "That is an anomaly, but outside the ring. Try inside." if anomalies.is_odd(look) else None
    )


LESSON = Lesson(
    slug="beyond-voting",
    title="Beyond voting",
    summary="Find anomalies, recommend a film, and drop the points that are not needed.",
    part="More kinds of data",
    steps=(
        Step(
            "Far from its neighbors",
            "These made-up readings come from a healthy machine. They have no labels, so nothing "
            "can vote. But distances still tell us something.\n\n"
            "An **anomaly**, or **outlier**, is a point unlike the others. Its **anomaly score** "
            "here is the distance to its *k*-th nearest neighbor, with *k* = 5. The new reading "
            "scores **{score}**.",
            MACHINE.model_copy(update=asking(3.3, 0.8)),
            anomalies.scored_query,
            layout="both",
            tool="ask",
            playground={"data": anomalies.RINGS},
            goal=Goal(
                "Click inside the ring, and get a higher score than every old reading.",
                lambda look: anomalies.is_odd(look) and anomalies.is_inside(look),
                asking(0, 0),
                "Old readings score {highest} at most. Each sensor alone looks normal here, but "
                "the pair is unusual. Neighbors can see that.",
                _anomaly_hint,
            ),
            question=Question(
                "These made-up readings come from a healthy machine.\n\n"
                "A new reading lies in the middle, at the mean of both sensors. Is it normal?",
                anomalies.normal_readings,
            ),
        ),
        Step(
            "Anomalies hide each other",
            "The machine failed three times, in nearly the same way. Now each reading gets a "
            "score: the distance to its *k*-th nearest *other* reading. The three highest scores "
            "have rings.\n\n"
            "With a small *k*, the faults are each other's neighbors, so they look normal. This "
            "is called **masking**.",
            MACHINE.model_copy(update={"model": Settings(k=1)}),
            anomalies.flagging,
            controls=(Slider("k", "model.k", 1, 10),),
            layout="both",
            tool="look",
            playground={"data": anomalies.RINGS},
            goal=Goal(
                "Put the rings on all three faults.",
                lambda look: anomalies.faults_found(look) == len(anomalies.FAULTS),
                {"model.k": 3},
                "A fault has only two close neighbors, so its third is far away. To find a group "
                "of anomalies, *k* must be at least the size of the group.",
            ),
            question=Question(
                "Three faults lie close together. Each reading's score is the distance to its "
                "*k*-th nearest other reading.\n\nWhat is the smallest *k* that finds them?",
                anomalies.with_faults,
            ),
        ),
        Step(
            "Recommend a film",
            "These users and their stars are made up. Your neighbors are the users who rated "
            "films as you did. Their mean rating predicts yours for a film that you have not "
            "seen.\n\n"
            "This is **collaborative filtering**. It recommends **{best}**.",
            BLANK,
            ratings.recommending,
            controls=[Slider(f"Your stars for {film}", knob(film), 1, 5) for film in ratings.RATED],
            knobs=ratings.ACTION_FAN,
            layout="charts",
            playground=ratings.as_regression(),
            goal=Goal(
                "Change your stars until it recommends only Love.",
                lambda look: ratings.best_films(look) == ["Love"],
                {knob("Action"): 1, knob("Drama"): 5},
                "New taste, new neighbors. The method knows nothing about the films: it only "
                "[fills gaps](lessons/gaps-and-categories).",
            ),
            question=Question(
                "These users and their stars are made up. You have rated three films.\n\n"
                "Who is most like you, and which film should you see next?",
                ratings.ratings_only,
            ),
        ),
        Step(
            "Too little in common",
            "Users 8 and 9 are new. Each shares only one film with you, and gave it the same "
            "stars. So their distance is 0, and they look like perfect matches.\n\n"
            "Having too few ratings for a new user or film is the **cold start** problem. The "
            "recommendation is now **{best}**.",
            BLANK,
            ratings.recommending,
            controls=(Slider("Fewest films in common", knob("common"), 1, 3),),
            knobs={"common": 1},
            layout="charts",
            playground=ratings.as_regression(),
            goal=Goal(
                "Stop trusting a match on only one film.",
                lambda look: bool(look.knob("common") > 1),
                {knob("common"): 2},
                "Space is back. One equal rating can be luck, so ask how many values a distance "
                "is based on.",
            ),
            question=Question(
                "Users 8 and 9 are new. Each shares only one film with you.\n\n"
                "How far are they from you? Should we trust them?",
                ratings.ratings_only,
            ),
        ),
        Step(
            "Keep only what is needed",
            "KNN stores every point, and that costs memory and time. But a point deep inside its "
            "class does not shape the boundary.\n\n"
            "**Condensed nearest neighbor** starts with one point. It goes through the others, and "
            "keeps each one that the kept points get wrong, with *k* = 1. Small points are not "
            "kept, and rings mark the wrong ones.",
            MOONS,
            condensing.growing,
            controls=(Slider("Points kept", knob("kept"), 2, 30, play=True),),
            knobs={"kept": 2},
            reshape=condensing.on_stage,
            tool="look",
            goal=Goal(
                "Keep points until none is wrong.",
                lambda look: len(condensing.wrong_points(look)) == 0,
                lambda _: {knob("kept"): len(condensing.kept_by("condensed", condensing.CLEAN))},
                "These {count} **prototypes** get {now} of new points right. All {size} points "
                "together get {all}.",
            ),
            question=Question(
                "There are 200 points, and the nearest kept point gives the answer.\n\n"
                "How many must we keep to label all 200 rightly?",
                condensing.dropped,
            ),
        ),
        Step(
            "Remove the noise first",
            "These moons overlap. Condensing keeps the points that surprise it, so it keeps the "
            "noise.\n\n"
            "**Edited nearest neighbor** does the opposite: it removes each point that loses the "
            "vote of its three nearest neighbors. **Edit first** does that, and then condenses "
            "what is left.",
            MOONS,
            condensing.thinning,
            controls=(Choice("Keep", knob("method"), condensing.METHODS),),
            knobs={"method": "all"},
            reshape=condensing.on_stage,
            layout="both",
            tool="look",
            goal=Goal(
                "Keep fewer points, and get a higher accuracy.",
                lambda look: (
                    condensing.accuracy(look.knob("method"), condensing.NOISY)
                    > condensing.accuracy("all", condensing.NOISY)
                ),
                {knob("method"): "edited"},
                "With {count} points, accuracy rises from {all} to **{now}**. The small islands "
                "were noise.",
                lambda look: (
                    "Fewer points, but the islands stay. Remove the noise first."
                    if look.knob("method") == "condensed"
                    else None
                ),
            ),
            question=Question(
                "These moons overlap, and the nearest point gives the answer.\n\n"
                "Which points would you remove to do better on new data?",
                condensing.dropped,
            ),
        ),
    ),
)
