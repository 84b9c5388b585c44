"""An activity as the player needs it. assets/modules/activities/play.mjs receives it."""

from typing import Any

import numpy as np

from ..stage.explained import explain_selection
from ..state.activity import Activity, Question, Step
from ..state.scene import Scene
from ..training.training_set import training_set_of
from ..ui import marks
from ..ui.marks import Mark
from ..ui.wording import listed, number
from .prompts import prompt_for
from .steps import STILL, opening_scene, question_of, stamp

MOST_POINTS_IN_WORDS = 30
MOST_GRID_LINES = 40


def playable(activity: Activity, address: str | None = None) -> dict[str, Any]:
    """`address` is that of a built-in activity."""
    about = activity.model_dump(exclude={"steps"})
    return {"about": about, "address": address, "steps": [*map(playable_step, activity.steps)]}


def playable_step(step: Step) -> dict[str, Any]:
    scene, question = opening_scene(step), question_of(step)
    still = step.question is not None and step.question.kind in STILL
    played: dict[str, Any] = {
        "written": step,
        "stamp": stamp(step),
        "opening": None if scene is step.scene else scene,
        "question": question,
        "prompt": question and prompt_for(question, scene),
        "still": still,
        "hidden": still or scene.teaching.guess_first or (scene.concealed and not scene.lesson),
    }
    if scene.lesson:
        from ..lessons import BY_SLUG

        played["lessonStep"] = BY_SLUG[scene.lesson.slug].page_data(scene.lesson.step)
    elif question and scene.points and len(scene.points.x) <= MOST_POINTS_IN_WORDS:
        played |= {"described": _in_words(scene), "aids": _aids(question, scene)}
    return played


def _in_words(scene: Scene) -> str:
    """The picture, for those who cannot see it."""

    def places(rows: Any) -> str:
        return listed([f"({number(x, 4)}, {number(y, 4)})" for x, y in sorted(rows.tolist())])

    points = training_set_of(scene)
    sentences = [
        f"{points.source.classes[i]} at {places(points.coordinates[points.labels == i])}."
        for i in sorted(points.class_ids.tolist())
    ] or [f"Points at {places(points.coordinates)}."]
    for query in scene.queries[-1:]:
        at = (
            f"x = {query.x:g}" if points.source.is_curve else places(np.array([[query.x, query.y]]))
        )
        sentences.insert(0, f"The grey point is at {at}.")
    return " ".join(sentences)


def _aids(question: Question, scene: Scene) -> list[Mark]:
    """What it takes to work the answer out: a grid to count on, or the distances to weigh."""
    if question.aid == "grid" and (box := scene.viewport):
        if box.size.max() > MOST_GRID_LINES:
            return []
        across, up = (np.arange(np.ceil(low), high + 0.5) for low, high in (box.x, box.y))
        rules = [((x, box.y[0]), (x, box.y[1])) for x in across]
        rules += [((box.x[0], y), (box.x[1], y)) for y in up]
        return [marks.path(rules, "muted", width=1, opacity=0.45)]
    points = training_set_of(scene)
    explained = explain_selection(scene, points) if question.aid == "distances" else None
    if explained is None:
        return []
    neighbors, start = points.coordinates[explained.rows], explained.place
    lines = marks.path([(start, place) for place in neighbors], "muted", dashed=True)
    labels = (
        marks.line_label(start, place, number(distance))
        for place, distance in zip(neighbors, explained.explanation.distances, strict=True)
    )
    return [lines, *labels]
