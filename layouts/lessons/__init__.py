"""The course: every lesson, with the core path first."""

from . import (
    beyond_voting,
    bias_variance,
    boundaries,
    choosing_k,
    cover_hart,
    digits,
    dimensions,
    embeddings,
    fast_search,
    gaps_and_categories,
    metrics,
    other_models,
    regression,
    scaling,
    the_vote,
    thresholds,
    ties_and_weights,
    when_not_to,
)
from .kit import Lesson

COURSE: tuple[Lesson, ...] = (
    the_vote.LESSON,
    ties_and_weights.LESSON,
    boundaries.LESSON,
    choosing_k.LESSON,
    scaling.LESSON,
    when_not_to.LESSON,
    bias_variance.LESSON,
    cover_hart.LESSON,
    other_models.LESSON,
    thresholds.LESSON,
    regression.LESSON,
    metrics.LESSON,
    gaps_and_categories.LESSON,
    beyond_voting.LESSON,
    dimensions.LESSON,
    digits.LESSON,
    embeddings.LESSON,
    fast_search.LESSON,
)

BY_SLUG = {lesson.slug: lesson for lesson in COURSE}
