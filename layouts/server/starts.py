"""What each address starts with: the page's name and its first scene."""

from ..lessons import BY_SLUG, COURSE
from ..lessons.kit import Lesson
from ..quiz.start import quiz_start
from ..runtime.cache import fingerprint
from ..state.lesson_place import STROKE_POINTS, STROKES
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
    folder, _, slug = path.partition("/")
    if folder == "lessons" and slug in BY_SLUG:
        return _lesson_start(BY_SLUG[slug])
    return quiz_start(f"quiz/{seed}" if seed and path == "quiz" else path)


def _lesson_start(lesson: Lesson) -> dict[str, object]:
    """The page gets every step's scene, so that changing step needs no request."""
    steps = {
        number: {
            "scene": (scene := lesson.opening(number)),
            # Work that a browser has kept is used only while the step starts the same way.
            "edition": fingerprint(scene.model_dump_json(exclude_defaults=True)),
            "hasGoal": step.goal is not None,
            "title": step.title,
            "layout": step.layout,
            "tool": step.tool,
            "brush": step.brush,
            "axes": step.axes,
            "anyData": step.any_data,
            "playground": step.playground,
            "faint": step.faint,
        }
        for number, step in enumerate(lesson.steps, 1)
    }
    about = {"slug": lesson.slug, "title": lesson.title, "steps": steps}
    pen = {"strokes": STROKES, "points": STROKE_POINTS}
    return {"page": "lesson", "scene": steps[1]["scene"], "lesson": about, "pen": pen}
