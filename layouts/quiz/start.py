"""The quiz in words and marks. assets/modules/quiz/quiz.mjs walks through it."""

import re
from typing import Any

import numpy as np

from ..runtime.cache import fingerprint, get_or_compute
from ..stage.explained import explain_selection
from ..stage.verdict import verdict
from ..state.settings import Settings
from ..state.teaching import LAST_QUIZ, QUIZ_QUESTIONS, QuizPlace, Teaching
from ..training.source import COLOR_NAMES
from ..training.training_set import training_set_of
from ..ui import marks
from ..ui.marks import Mark
from ..ui.theme import class_look
from ..ui.wording import listed, number
from .questions import HEIGHT, WIDTH, QuizQuestion, draw_quiz

FIRST_QUIZ = 1


def quiz_start(path: str) -> dict[str, object] | None:
    """What "quiz" and "quiz/SEED" start with; None for any other path.

    All ten questions come with the page, so that a guess needs no network.
    """
    match = re.fullmatch(r"quiz(?:/([0-9]{1,9}))?", path)
    seed = int(match[1] or FIRST_QUIZ) if match else None
    if seed is None or seed > LAST_QUIZ:
        return None
    return get_or_compute(("quiz", seed), lambda: _start(seed), lambda _: 100_000)


def _start(seed: int) -> dict[str, object]:
    questions = [
        _question(question, QuizPlace(seed=seed, question=i))
        for i, question in enumerate(draw_quiz(seed))
    ]
    quiz = {
        "seed": seed,
        "questions": questions,
        "scores": _scores(),
        "another": f"quiz/{seed % LAST_QUIZ + 1}",
        # Guesses that a browser has kept count only for the same questions.
        "edition": fingerprint(*((asked["points"], asked["prompt"]) for asked in questions)),
    }
    return {"page": "quiz", "title": "Quiz", "scene": questions[0]["scene"], "quiz": quiz}


def _question(question: QuizQuestion, place: QuizPlace) -> dict[str, Any]:
    case, scene = question.case, question.scene
    training_set = training_set_of(scene)
    reason = verdict(scene, training_set, explain_selection(scene, training_set))
    foil = COLOR_NAMES[question.vote(case.foil).prediction]
    instead = f"it would be {foil}" if case.flips else f"it would be {foil} too"
    asking = {"concealed": True, "controls": (), "teaching": Teaching(quiz=place)}
    choices, answer = np.unique(question.y).tolist(), question.vote(case.settings).prediction
    return {
        "scene": scene.model_copy(update=asking),
        "heading": f"Question {place.question + 1} of {QUIZ_QUESTIONS}",
        "prompt": f"{_model(case.settings)}: what will the grey point be?",
        "rule": _rule(case.settings),
        "points": _points(question),
        "marks": _aids(question),
        "choices": [class_look(choice, COLOR_NAMES[choice]) for choice in choices],
        "answer": answer,
        "outcomes": [_outcome(guess, answer) for guess in (*choices, None)],
        "explanation": f"{reason} {case.moral} {_foil(case.settings, case.foil)} {instead}.",
        "lesson": f"lessons/{case.lesson}",
    }


def _outcome(guess: int | None, answer: int) -> dict[str, object]:
    wrong = "No guess." if guess is None else f"Not {COLOR_NAMES[guess]}."
    return {"right": bool(guess == answer), "words": "Right." if guess == answer else wrong}


def _scores() -> list[list[dict[str, str | None]]]:
    """The words for every score: by the number of guesses, then by the number of right ones."""
    return [
        [
            {
                "score": f"Score: {right} of {made}" if made else "",
                "result": f"You got {right} of {made}." if made == QUIZ_QUESTIONS else None,
            }
            for right in range(made + 1)
        ]
        for made in range(QUIZ_QUESTIONS + 1)
    ]


def _model(settings: Settings) -> str:
    metric = f", {settings.metric.title()} distance" * (settings.metric != "euclidean")
    return f"k = {settings.k}{', weighted' * settings.weighted}{metric}"


def _rule(settings: Settings) -> str:
    if settings.weighted:
        return f"The {settings.k} nearest points vote, and one at distance d gets 1/d votes."
    if settings.metric == "manhattan":
        return "The nearest point decides. Distance is steps across plus steps up or down."
    if settings.k == 1:
        return "The nearest point decides."
    return f"The {settings.k} nearest points get a vote each. A tie goes to the closest neighbor."


def _foil(settings: Settings, foil: Settings) -> str:
    if settings.metric != foil.metric:
        return "By straight-line distance"
    return "Without weights" if settings.weighted else f"With k = {foil.k}"


def _points(question: QuizQuestion) -> str:
    """The picture, for those who cannot see it."""

    def coordinates(rows: Any) -> str:
        return listed([f"({x:g}, {y:g})" for x, y in sorted(rows.tolist())])

    classes = (
        f"{COLOR_NAMES[class_id]} at {coordinates(question.X[question.y == class_id])}."
        for class_id in np.unique(question.y)
    )
    return " ".join([f"The grey point is at {coordinates(question.query[None])}.", *classes])


def _aids(question: QuizQuestion) -> list[Mark]:
    """What it takes to work the answer out: a grid to count on, or the distances to weigh."""
    settings = question.case.settings
    if settings.metric == "manhattan":
        rules = [((x, 0), (x, HEIGHT)) for x in range(WIDTH + 1)]
        rules += [((0, y), (WIDTH, y)) for y in range(HEIGHT + 1)]
        return [marks.path(rules, "muted", width=1, opacity=0.45)]
    if not settings.weighted:
        return []
    vote = question.vote(settings)
    neighbors = question.X[vote.indices]
    lines = marks.path([(question.query, place) for place in neighbors], "muted", dashed=True)
    labels = (
        marks.label((question.query + place) / 2, number(distance))
        for place, distance in zip(neighbors, vote.distances, strict=True)
    )
    return [lines, *labels]
