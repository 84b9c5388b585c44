"""What each address starts with: the page's name and its first scene."""

import re

from ..activities.built_in import SEEDED
from ..activities.start import activity_start
from ..lessons import BY_SLUG, COURSE
from ..lessons.kit import Lesson
from ..state.scene import Scene


def start_of(path: str, seed: str | None, scene: Scene) -> dict[str, object] | None:
    """The page's starting data, or None if there is no page. `path` has no outer slashes.

    `seed` is from the query of "quiz?seed=7", and `scene` is the playground's first.
    """
    if not path:
        return {"page": "playground", "scene": scene}
    if path == "lessons":
        course = [
            {"slug": x.slug, "title": x.title, "steps": len(x.steps), "core": x.is_core}
            for x in COURSE
        ]
        return {"page": "lessons", "scene": scene, "course": course}
    if path in ("activities", "glossary"):
        return {"page": path, "title": path.title(), "scene": scene}
    if joining := re.fullmatch(r"join(?:/([^/]{1,40}))?", path):
        return {"page": "join", "title": "Join a room", "scene": scene, "code": joining[1]}
    folder, _, slug = path.partition("/")
    if folder == "lessons" and slug in BY_SLUG:
        return _lesson_start(BY_SLUG[slug])
    return activity_start(f"{path}/{seed}" if seed and path in SEEDED else path)


def _lesson_start(lesson: Lesson) -> dict[str, object]:
    """The page gets every step's scene, so that changing step needs no request."""
    steps = {number: lesson.page_data(number) for number in range(1, len(lesson.steps) + 1)}
    about = {"slug": lesson.slug, "title": lesson.title, "steps": steps}
    return {"page": "lesson", "scene": steps[1]["scene"], "lesson": about}
