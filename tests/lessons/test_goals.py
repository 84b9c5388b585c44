"""A goal is met once and for all, only by a finished scene in view, and a near miss gets a hint."""

from dataclasses import replace

from knn_playground.lessons import BY_SLUG
from knn_playground.lessons.kit import Goal, Shown, changed
from knn_playground.lessons.kit.look import ExperimentProgress
from knn_playground.lessons.kit.visit import visit
from knn_playground.runtime.slices import TimeSlice


def test_a_met_goal_stays_met_but_its_words_go_when_they_stop_being_true(opened):
    solved = opened("boundaries", 2).solved()
    assert solved.visit.changes == {"lesson.met": True}
    assert solved.goal.endswith("That makes curves.")
    later = opened("boundaries", 2, {"lesson.met": True})
    assert later.visit.met and not later.visit.met_now
    assert later.visit.changes == {}
    assert later.goal == "✓ Goal met earlier: Make the boundary curve."


def test_a_goal_is_not_met_while_the_answer_is_hidden(opened):
    hidden = {"concealed": True, "teaching.guess_first": True}
    step = opened("boundaries", 2, {"model.weighted": True, **hidden})
    assert not step.visit.met
    assert step.visit.changes == {}


def test_unfinished_experiments_neither_meet_nor_miss_a_goal():
    def slow(look):
        return Shown({"found": len(look.gather(str, range(3)))})

    lesson = BY_SLUG["the-vote"]
    goal = Goal("Keep one.", lambda look: look.k == 1, {}, "Kept.", lambda _: "Fewer.")
    lesson = replace(lesson, steps=[replace(lesson.steps[2], show=slow, goal=goal)])
    for k, finished in ((1, (True, None)), (2, (False, "Fewer."))):
        scene = changed(lesson.opening(1), {"model.k": k})
        early, late = (
            visit(lesson, scene, ExperimentProgress(time=TimeSlice(time))) for time in (-1, 60)
        )
        assert (early.met, early.hint, early.changes) == (False, None, {})
        assert (late.met, late.hint) == finished
