"""What a step is shown from: the learner's scene, its model, and time for experiments."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, TypeVar

from pydantic_core import to_json, to_jsonable_python

from ...runtime.cache import fingerprint
from ...runtime.slices import TimeSlice
from ...stage.explained import ExplainedAnswer, explain_query
from ...state.errors import InputError
from ...state.fields import validated
from ...state.scene import Query, Scene
from ...training.training_set import Fitted, TrainingSet, training_set_of
from .controls import Changes, knob

SLICE_SECONDS = 0.06

A = TypeVar("A")
T = TypeVar("T")


@dataclass
class ExperimentProgress:
    """How far each series of experiments has come. The page hands it back with each request."""

    before: Mapping[str, int] = field(default_factory=dict)
    time: TimeSlice = field(default_factory=lambda: TimeSlice(SLICE_SECONDS))
    now: dict[str, int] = field(default_factory=dict)
    unfinished: bool = False


@dataclass(frozen=True, eq=False)
class Look:
    scene: Scene  # every control's value is one that the control offers
    progress: ExperimentProgress = field(default_factory=ExperimentProgress)

    def knob(self, name: str) -> Any:
        return value_at(self.scene, knob(name))

    @property
    def strokes(self) -> tuple[tuple[tuple[float, float], ...], ...]:
        """What the "pen" tool drew, in the stage's units: y runs upward."""
        return self.scene.lesson.strokes if self.scene.lesson else ()

    @cached_property
    def workspace(self) -> TrainingSet:
        return training_set_of(self.scene)

    @cached_property
    def fitted(self) -> Fitted:
        return self.workspace.fit(self.scene.model)

    @property
    def k(self) -> int:
        return min(self.scene.model.k, len(self.workspace))

    @property
    def query(self) -> Query:
        """The selected clicked point, or else the last."""
        queries, selected = self.scene.queries, self.scene.selected
        chosen = selected.query if selected else None
        return queries[chosen if chosen is not None and chosen < len(queries) else -1]

    @cached_property
    def working(self) -> ExplainedAnswer:
        """The vote behind `query`."""
        return self.working_with()

    def working_with(self, **settings: Any) -> ExplainedAnswer:
        """The same under other settings, such as `metric="cosine"`."""
        model = replace(self.scene.model, **settings)
        scene = self.scene.model_copy(update={"model": model})
        explained = explain_query(scene, self.workspace, self.query)
        if explained is None:
            raise InputError("This step needs training points: press Start over.")
        return explained

    def gather(self, run: Callable[[A], T], arguments: Iterable[A]) -> list[T]:
        """`run` on each argument while time lasts; the page asks again until all are in.

        `run` should call an `experiment`, so that earlier ones cost nothing. There is at least one
        result, and always more than last time, even if another worker answered then.
        """
        wanted, progress = list(arguments), self.progress
        name = fingerprint(wanted)
        least = max(progress.before.get(name, 0) + 1, progress.now.get(name, 0))
        found: list[T] = []
        for argument in wanted:
            if len(found) >= least and progress.time.is_over:
                progress.unfinished = True
                break
            found.append(run(argument))
        progress.now[name] = len(found)
        return found


def value_at(scene: Scene, path: str) -> Any:
    def inside(holder: Any, key: str) -> Any:
        return holder.get(key) if isinstance(holder, dict) else getattr(holder, key, None)

    return reduce(inside, path.split("."), scene)


def changed(scene: Scene, changes: Changes) -> Scene:
    """The scene with new values by path, as the page would make it."""
    if not changes:
        return scene
    fields = scene.model_dump(mode="json")
    for path, value in changes.items():
        *outer, last = path.split(".")
        reduce(_opened, outer, fields)[last] = to_jsonable_python(value)
    return validated(Scene, to_json(fields), "This step")


def _opened(holder: dict[str, Any], key: str) -> Any:
    """A part that is absent, such as "selected", starts empty."""
    holder[key] = holder[key] or {}
    return holder[key]
