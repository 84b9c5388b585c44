"""A lesson, its steps and their goals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ...runtime.cache import fingerprint
from ...state.lesson_place import LessonPlace, Stroke
from ...state.scene import Scene
from ...ui.marks import Mark
from .charts import Chart, Facts
from .controls import Changes, Control
from .look import Look, changed

CORE_PATH = "The main lessons"  # the `part` of the lessons that everyone should take
MINUTES_A_STEP = 2  # an estimate: read about 60 words, and meet a goal

CaptionWords = str | Callable[[Look], str]


@dataclass(frozen=True)
class Shown:
    """What a step has worked out from the learner's scene."""

    facts: Facts = field(default_factory=dict)  # fill the {names} in the step's and goal's words
    headline: str | None = None  # above the stage, in place of the verdict
    marks: Sequence[Mark] = ()  # over the stage
    charts: Sequence[Chart] = ()
    ends: Mapping[str, float] = field(default_factory=dict)  # by path: where a Slider stops now


@dataclass(frozen=True)
class Goal:
    text: str
    met: Callable[[Look], bool]
    solution: Changes | Callable[[Look], Changes]  # what "Show me" does
    done: str  # what the learner has just seen: said only while `met` is true
    hint: Callable[[Look], str | None] = lambda _: None  # words for a try that just missed


@dataclass(frozen=True)
class Question:
    """All that a step says and shows while the answer is hidden for a room to guess."""

    text: str = "Look at the scene and make a guess. Then reveal the answer."
    show: Callable[[Look], Shown] = lambda _: Shown()  # must not give the answer


@dataclass(frozen=True)
class Step:
    title: str
    text: str  # paragraphs, with the markup that panels/markup.py reads
    scene: Scene  # its `controls` keep the page's own: "k", "weighted", "evidence"
    show: Callable[[Look], Shown] = lambda _: Shown()
    controls: Sequence[Control] = ()
    knobs: Mapping[str, Any] = field(default_factory=dict)  # where each starts, by name
    goal: Goal | None = None
    question: Question = Question()
    code: str = ""
    # What gets the room. "stage": small charts go under the words. "both": tall ones go beside it.
    # "chart": the stage goes under the words. "charts": there is no stage.
    layout: Literal["stage", "both", "chart", "charts"] = "stage"
    tool: str = "classify"
    brush: int = 0
    faint: bool = False  # the training points, so that what lies under them shows
    # Changes to the scene that follow from the knobs, such as new "points". It must settle.
    reshape: Callable[[Look], Changes] | None = None
    any_data: bool = False  # `show` copes with whatever data the scene names
    strokes: tuple[Stroke, ...] = ()  # what the pen has drawn when the step opens
    axes: bool = True  # False where the stage is a picture or a pad
    playground: Changes = field(default_factory=dict)  # made when the step opens there
    # For the captions of figures that are not about the scene's own data or model.
    data: CaptionWords | None = None  # follows "Data: "
    method: CaptionWords | None = None  # a sentence with k, the metric and the scaling

    def as_question(self) -> "Step":
        """The step with its question in place of everything that could give the answer."""
        text, show = self.question.text, self.question.show
        return replace(self, title="Guess first", text=text, show=show, goal=None, code="")


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str  # one sentence, for the index
    part: str  # the heading that it stands under there
    steps: Sequence[Step]
    data: CaptionWords | None = None  # these two are for the steps that have none of their own
    method: CaptionWords | None = None

    @property
    def is_core(self) -> bool:
        return self.part == CORE_PATH

    @property
    def minutes(self) -> int:
        return MINUTES_A_STEP * len(self.steps)

    def opening(self, number: int) -> Scene:
        """The complete scene with which a step starts. Steps count from 1."""
        step = self.steps[number - 1]
        place = LessonPlace(
            slug=self.slug, step=number, knobs=dict(step.knobs), strokes=step.strokes
        )
        kept = step.scene.controls or ()
        scene = step.scene.model_copy(update={"lesson": place, "controls": kept})
        return changed(scene, step.reshape(Look(scene))) if step.reshape else scene

    def page_data(self, number: int) -> dict[str, Any]:
        """What the page must know to open a step with no request."""
        step, scene = self.steps[number - 1], self.opening(number)
        return {
            "scene": scene,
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
