"""Two lecture plans: a first guess, whole lessons, and the quiz."""

from ...state.activity import Activity, Question, Step
from ...state.scene import Query, Scene
from ...state.selected import Selected
from ..steps import lesson_scene
from .quiz import AFTER_GUESSING, quiz

OPENING_MINUTES, QUIZ_MINUTES = 5, 10
FIRST_POINTS = (Query(x=-2, y=1), Query(x=0, y=-0.75))
# For each lesson: its minutes, and what the class does.
FIRST_HALF = {
    "the-vote": (8, "follow the four steps: measure, sort, keep k, vote"),
    "ties-and-weights": (7, "calculate each vote on paper first"),
    "boundaries": (7, "predict what an outlier does at a small k and at a large k"),
    "choosing-k": (8, "choose k from the curve, and guess the test score before you see it"),
}
SECOND_HALF = {
    "bias-variance": (8, "explain the k that you chose"),
    "scaling": (8, "find the feature that decides the distance"),
    "metrics": (7, "find a point on which the metrics disagree"),
    "dimensions": (8, "guess how many noise columns make KNN fail on the penguins"),
    "digits": (7, "draw digits, and try to get a wrong answer"),
    "when-not-to": (7, "name a problem on which you would not use KNN"),
}
PLANS = {"45-minutes": FIRST_HALF, "90-minutes": FIRST_HALF | SECOND_HALF}


def plan_title(name: str) -> str:
    return f"KNN in {name.replace('-', ' ')}"


def plan(name: str) -> Activity:
    from ...lessons import BY_SLUG

    steps = _opening()
    for slug, (minutes, task) in PLANS[name].items():
        for number in range(1, len(BY_SLUG[slug].steps) + 1):
            words = f"The next {minutes} minutes: {task}." if number == 1 else ""
            steps.append(Step(id=f"{slug}-{number}", scene=lesson_scene(slug, number), words=words))
    first, *others = quiz(1).steps
    words = f"The next {QUIZ_MINUTES} minutes: ten questions.\n{first.words}"
    steps += [first.model_copy(update={"words": words}), *others]
    return Activity(id=name, title=plan_title(name), steps=tuple(steps))


def _opening() -> list[Step]:
    plain = Scene(controls=AFTER_GUESSING)
    guesses = [
        Step(
            id=f"guess-{i}",
            scene=plain.model_copy(update={"queries": (point,), "selected": Selected(query=0)}),
            words=f"The next {OPENING_MINUTES} minutes: guess, with no rule yet." * (i == 1),
            question=Question(kind="class", text="Which class would you give the grey point?"),
        )
        for i, point in enumerate(FIRST_POINTS, 1)
    ]
    rule = Question(kind="sentence", text="What rule did you use?")
    return [
        *guesses,
        Step(id="map", scene=plain, question=Question(kind="map")),
        Step(id="rule", scene=plain.model_copy(update={"controls": ()}), question=rule),
    ]
