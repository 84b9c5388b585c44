"""The quiz: ten questions on the class of a point."""

from ...state.activity import Activity, Aid, Key, Question, Step
from ...state.scene import Control
from ...state.settings import Settings
from ...training.source import COLOR_NAMES
from .quiz_cases import QuizQuestion, draw_quiz

AFTER_GUESSING: tuple[Control, ...] = ("k", "weighted", "evidence")


def quiz(seed: int) -> Activity:
    steps = (_step(f"quiz-{i}", question) for i, question in enumerate(draw_quiz(seed), 1))
    return Activity(id=f"quiz-{seed}", title="Quiz", steps=tuple(steps))


def _step(name: str, question: QuizQuestion) -> Step:
    case, settings = question.case, question.case.settings
    foil = COLOR_NAMES[question.vote(case.foil).prediction]
    instead = f"it would be {foil}" if case.flips else f"it would be {foil} too"
    aid: Aid = (
        "grid" if settings.metric == "manhattan" else "distances" if settings.weighted else ""
    )
    return Step(
        id=name,
        scene=question.scene.model_copy(update={"controls": AFTER_GUESSING}),
        words=_rule(settings),
        question=Question(kind="class", aid=aid),
        key=Key(why=f"{case.moral} {_foil(settings, case.foil)} {instead}."),
        see=case.lesson,
    )


def _rule(settings: Settings) -> str:
    if settings.weighted:
        return f"The {settings.k} nearest points vote. A point at distance d gets 1/d votes."
    if settings.metric == "manhattan":
        return (
            "The nearest point decides. Use the Manhattan distance: horizontal steps plus "
            "vertical steps."
        )
    if settings.k == 1:
        return "The nearest point decides."
    return (
        f"The {settings.k} nearest points get one vote each. In a tie, the tied class with the "
        "closest neighbor wins."
    )


def _foil(settings: Settings, foil: Settings) -> str:
    if settings.metric != foil.metric:
        return "With Euclidean distance"
    return "Without weights" if settings.weighted else f"With k = {foil.k}"
