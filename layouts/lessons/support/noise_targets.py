"""The scores that the noise steps ask for, set so that any table can reach them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..kit import Look
from .noise_scores import KEPT, NoiseScores

CLOSE = 0.03  # a score this near the clean table's counts as no loss
HEAVY_NOISE = 200


@dataclass(frozen=True)
class Target:
    """A score in whole percent, and one way to reach it."""

    noise_scores: NoiseScores
    score: float
    remedy: str
    kept: int

    def is_met(self, noise: int, remedy: str, kept: int) -> bool:
        return self.noise_scores.score(noise, remedy, kept) >= self.score


def has_lead(noise_scores: NoiseScores) -> bool:
    """Whether KNN clearly beats guessing on the clean table."""
    return noise_scores.score(0) - noise_scores.guessing > CLOSE


def lost(look: Look) -> float:
    """How much of the clean table's lead over guessing the noise has taken."""
    noise_scores = NoiseScores(look.workspace)
    if not has_lead(noise_scores):
        return 0
    clean = noise_scores.score(0)
    return (clean - noise_scores.score(look.knob("noise"))) / (clean - noise_scores.guessing)


def rescue(look: Look) -> Target:
    return _target(NoiseScores(look.workspace), HEAVY_NOISE, ("best", "pca", "cosine"))


def compression(look: Look) -> Target:
    return _target(NoiseScores(look.workspace), 0, ("pca",))


def _target(noise_scores: NoiseScores, noise: int, remedies: Sequence[str]) -> Target:
    """Close to the clean table's score, or failing that, the best that the controls allow."""
    close = _whole_percent(max(noise_scores.score(0) - CLOSE, 0))
    ways = [(remedy, kept) for remedy in remedies for kept in KEPT]
    for way in ways:
        if noise_scores.score(noise, *way) >= close:
            return Target(noise_scores, close, *way)
    best = max(ways, key=lambda way: noise_scores.score(noise, *way))
    return Target(noise_scores, _whole_percent(noise_scores.score(noise, *best)), *best)


def _whole_percent(score: float) -> float:
    return min(math.floor(100 * score) / 100, score)
