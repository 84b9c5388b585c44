"""The shared cache, slices of work, markup, and the manual."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from knn_playground.lessons import COURSE
from knn_playground.lessons.kit import Look, Shown, Slider, changed, experiment
from knn_playground.lessons.kit.look import ExperimentProgress
from knn_playground.lessons.kit.visit import visit
from knn_playground.lessons.panels.step import prose
from knn_playground.runtime.cache import BUDGET_BYTES, entries
from knn_playground.runtime.slices import TimeSlice
from knn_playground.state.scene import Scene

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")


def test_the_cache_forgets_rather_than_grows():
    runs = []

    @experiment
    def large(seed):
        runs.append(seed)
        return np.zeros(BUDGET_BYTES // 3, dtype=np.uint8)

    for seed in (0, 1, 2, 3, 3, 0):
        large(seed)
    assert runs == [0, 1, 2, 3, 0]
    assert entries.currsize <= BUDGET_BYTES


def test_slices_grow_until_all_is_in_even_with_no_time():
    gathered, counts, unfinished = {}, [], True
    while unfinished:
        progress = ExperimentProgress(gathered, time=TimeSlice(-1))
        counts.append(len(Look(Scene(), progress).gather(str, range(4))))
        gathered, unfinished = progress.now, progress.unfinished
    assert counts == [1, 2, 3, 4]


def test_a_slider_allows_only_its_own_steps():
    slider = Slider("k", "model.k", 1, 9, 2)
    assert [slider.allowed(claim) for claim in (-5, 3, 5.2, 1e9, "3")] == [1, 3, 5, 9, None]


def test_a_fact_is_never_read_as_markup(opened):
    name = "**[x](javascript:alert(1))** {k}"
    shown = replace(opened("the-vote", 3).visit, shown=Shown({"k": name}))
    assert prose(shown)[1].children[-2].endswith(f"Here it is {name}.")


def test_the_manuals_example_is_a_working_lesson():
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    lesson = names["LESSON"]
    first = visit(lesson, lesson.opening(1), ExperimentProgress())
    assert not first.met
    assert visit(lesson, changed(lesson.opening(1), first.solution), ExperimentProgress()).met


def test_the_manual_lists_the_course():
    course = MANUAL.partition("## The course")[2].partition("\n## ")[0]
    assert re.findall(r"^\| ([^|]+) \| `([a-z-]+)` \|", course, re.MULTILINE) == [
        (lesson.title, lesson.slug) for lesson in COURSE
    ]
