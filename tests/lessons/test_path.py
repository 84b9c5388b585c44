"""The core path, and the way from each lesson to the next."""

from itertools import groupby

from knn_playground.lessons import COURSE
from knn_playground.lessons.panels.step import steps

CORE = [lesson for lesson in COURSE if lesson.is_core]


def test_the_core_path_comes_first_and_takes_about_an_hour():
    assert list(COURSE[: len(CORE)]) == CORE
    assert 50 <= sum(lesson.minutes for lesson in CORE) <= 70
    shelves = [part for part, _ in groupby(lesson.part for lesson in COURSE)]
    assert len(shelves) == len(set(shelves))


def test_next_lesson_follows_the_path_and_then_returns_to_the_index(opened):
    links = [steps(opened(lesson.slug, 1).visit)[-1].href for lesson in CORE]
    assert links == [*(f"lessons/{lesson.slug}" for lesson in CORE[1:]), "lessons"]
