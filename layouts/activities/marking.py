"""Students' answers to one step: whether they can be answers, their words, and their marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..evaluation.scoring import CHART_KS
from ..state.activity import MAP_PLACES, Answer, Question, Step
from ..state.scene import Scene
from ..tables.numbers import number_text
from ..training.training_set import TrainingSet, fitting_view, training_set_of
from ..ui import marks
from ..ui.marks import Mark
from ..ui.wording import as_sentence
from .solutions import Solution, labels_at, solve, spot_reach
from .steps import key_of, opening_scene, question_of

NUMBERS = ("prediction", "best-k", "score", "number")
PLACES = ("region", "spot")
# Steps of these sizes spread places evenly over a square, from wherever they start.
EVEN_STEPS = np.array([0.7548776662466927, 0.5698402909980532])


@dataclass(frozen=True, eq=False)
class Marker:
    step: Step

    @cached_property
    def solution(self) -> Solution:
        return solve(self.step)

    @cached_property
    def question(self) -> Question:
        return question_of(self.step) or Question(kind="sentence")

    @cached_property
    def scene(self) -> Scene:
        return opening_scene(self.step)

    @cached_property
    def points(self) -> TrainingSet:
        return training_set_of(self.scene)

    @cached_property
    def options(self) -> dict[float, str]:
        """The classes or the choices on offer, by their numbers."""
        if self.question.kind not in ("class", "map", "region"):
            return dict(enumerate(self.question.choices))
        return {i: self.points.source.classes[i] for i in sorted(self.points.class_ids.tolist())}

    def fits(self, answer: Answer | None) -> bool:
        """Answers come from phones and receipts, so they can be of any form."""
        kind = self.question.kind
        if isinstance(answer, str):
            return kind == "sentence" and bool(answer.strip())
        if not isinstance(answer, tuple):
            is_choice = kind in ("class", "choice") and answer in self.options
            is_number = answer in CHART_KS if kind == "best-k" else kind in NUMBERS
            return answer is not None and (is_choice or is_number)
        if kind in PLACES:
            return len(answer) == 2
        sizes = {"data": [3], "map": range(3, 3 * MAP_PLACES + 1, 3)}.get(kind, [])
        return len(answer) in sizes and all(label in self.options for label in answer[2::3])

    def is_right(self, answer: Any) -> bool | None:
        """None if the question is not marked."""
        accepts = self.solution.accepts
        return accepts and self.fits(answer) and accepts(answer)

    def in_words(self, answer: Any) -> str:
        """For an answer that fits."""
        if isinstance(answer, str):
            return answer
        if not isinstance(answer, tuple):
            return number_text(answer) if self.question.kind in NUMBERS else self.options[answer]
        if self.question.kind == "map":
            rows = np.reshape(answer, (-1, 3))
            same = np.sum(labels_at(self.scene, self.points, rows[:, :2]) == rows[:, 2])
            return f"the same as KNN at {same} of {len(rows)} places"
        place = f"({number_text(answer[0])}, {number_text(answer[1])})"
        return f"{place} {self.options[answer[2]]}" if answer[2:] else place

    def mistake(self, answer: Any) -> str:
        """Wrong answers with the same words are the same mistake."""
        if self.question.kind == "region":
            [label] = labels_at(self.scene, self.points, np.array([answer]))
            return f"a place that is {self.options[label]}"
        return "another place" if self.question.kind == "spot" else self.in_words(answer)

    def key_marks(self) -> list[Mark]:
        place = key_of(self.step).place
        if self.question.kind != "spot" or place is None:
            return []
        turn = np.linspace(0, 2 * np.pi, 49)
        oval = place + spot_reach(self.scene) * np.column_stack([np.cos(turn), np.sin(turn)])
        return [marks.path([oval], width=2.5, dashed=True, fill=0.08)]


def outcome(step: Step, answer: Answer | None) -> dict[str, object]:
    """What a student is told once the answer is shown."""
    marker = Marker(step)
    solution, given = marker.solution, marker.fits(answer)
    right = marker.is_right(answer) if given else None
    # A choice can be a whole sentence.
    lead = "The answer:" if marker.question.kind == "choice" else "The answer is"
    told = "" if solution.is_in_reason else as_sentence(f"{lead} {solution.text}")
    if right:
        words = "Right."
    elif given and marker.question.kind == "map":  # a room's projector may show another k
        words = f"Your answer: {marker.in_words(answer)}, with k = {marker.scene.model.k}."
    elif right is None:
        words = as_sentence(f"Your answer: {marker.in_words(answer)}") if given else told
    elif marker.question.kind == "choice":
        words = f"Not right. {told}"
    else:
        words = (
            f"Not {'there' if marker.question.kind in PLACES else marker.mistake(answer)}. {told}"
        )
    return {
        "right": right,
        "words": words.strip(),
        "reason": solution.reason,
        "marks": marker.key_marks(),
    }


def places_to_ask(step: Step, seed: int) -> list[list[float]]:
    """One student's places for the room's map. Each seed gives others."""
    box = fitting_view(Marker(step).points.coordinates)
    start = np.random.RandomState(seed).uniform(size=2)
    shares = (start + np.arange(MAP_PLACES)[:, None] * EVEN_STEPS) % 1
    low, size = np.array([box.x[0], box.y[0]]), box.size
    # Few digits keep receipts short.
    decimals = np.maximum(0, 3 - np.floor(np.log10(size))).astype(int).tolist()
    places = (low + size * (0.05 + 0.9 * shares)).tolist()
    return [[round(x, decimals[0]), round(y, decimals[1])] for x, y in places]
