"""The activities that come with KNN Playground, by their addresses."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...runtime.cache import get_or_compute
from ...state.activity import Activity
from ...state.teaching import LAST_QUIZ
from ..playing import playable
from .labs import LABS
from .more_questions import more_questions
from .plans import PLANS, plan
from .quiz import quiz

FIRST_SEED = 1
# Each seed gives other questions: "quiz/7", or "quiz?seed=7", which a file server can also answer.
SEEDED: dict[str, Callable[[int], Activity]] = {"quiz": quiz, "quiz-2": more_questions}
FIXED: dict[str, Callable[[], Activity]] = {
    **{f"activities/{name}": partial(plan, name) for name in PLANS},
    **{f"activities/{lab.id}": lab.model_copy for lab in LABS},
}


def built_in(path: str) -> dict[str, Any] | None:
    """The activity at this path, ready to play; None if there is none."""
    match = re.fullmatch(r"([^/]+)(?:/([0-9]{1,9}))?", path)
    if match and match[1] in SEEDED and (seed := int(match[2] or FIRST_SEED)) <= LAST_QUIZ:
        make = partial(_seeded, match[1], seed)
    elif path in FIXED:
        make = partial(_fixed, path)
    else:
        return None
    return get_or_compute(("activity", make.args), make, lambda made: 20_000 * len(made["steps"]))


def _fixed(path: str) -> dict[str, Any]:
    return playable(FIXED[path](), path)


def _seeded(name: str, seed: int) -> dict[str, Any]:
    onward = [("New questions", f"{name}?seed={seed % LAST_QUIZ + 1}")]
    onward += [("Part 2: scaling, k and more", f"quiz-2?seed={seed}")] * (name == "quiz")
    return playable(SEEDED[name](seed), f"{name}?seed={seed}") | {"onward": onward}
