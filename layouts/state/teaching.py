"""Whether a room is guessing first, and the task or quiz that a link of scene version 1 can hold.

activities/opening.py turns such a task or quiz into an activity.
"""

from typing import Annotated

from pydantic import Field

from .fields import JsonModel, Name

QUESTION_CHARACTERS = 400
QUIZ_QUESTIONS = 10
LAST_QUIZ = 999_999

Guess = Annotated[int, Field(ge=0, le=2)] | None  # a class; None if the presenter just revealed it


class Offers(JsonModel):
    """Which groups of controls the teacher chose for students."""

    k: bool = True
    weighted: bool = True
    evidence: bool = True
    data: bool = True
    tools: bool = True
    model: bool = True
    regions: bool = True
    evaluate: bool = True
    share: bool = True


class QuizPlace(JsonModel):
    seed: int = Field(ge=0, le=LAST_QUIZ)
    question: int = Field(default=0, ge=0, lt=QUIZ_QUESTIONS)
    guesses: tuple[Guess, ...] = Field(default=(), max_length=QUIZ_QUESTIONS, fail_fast=True)


class Teaching(JsonModel):
    guess_first: bool = False  # each new point conceals the answers again
    title: Name = ""
    question: str = Field(default="", max_length=QUESTION_CHARACTERS)
    offers: Offers = Offers()
    quiz: QuizPlace | None = None
