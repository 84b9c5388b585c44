"""Each model's score, advanced a little with each request. The browser holds it in between."""

from typing import Annotated, Any

from pydantic import Field

from ..evaluation.comparison import Comparison, score_text
from ..evaluation.figures import threshold_text
from ..evaluation.split_data import leak_in, split_data_of
from ..runtime.cache import fingerprint
from ..runtime.slices import TimeSlice
from ..state.errors import InputError
from ..state.fields import JsonModel, Name
from ..state.requests import SceneRequest
from ..state.sources import File
from ..training.rivals import KNN
from .comparable import training_set_to_compare

MANY_FEATURES = "They use every feature, and the maps show only the plane on the stage."
SECONDS = 0.15  # enough for a small table to finish in one request


class LossSoFar(JsonModel):
    done: Annotated[int, Field(ge=0)] = 0
    loss: Annotated[float, Field(ge=0)] = 0


class ScoresRequest(SceneRequest):
    memo: dict[Name, LossSoFar] = Field(default={}, max_length=4)  # from the last reply

    @property
    def files_read(self) -> list[File | None]:
        return [*self.scene.named_files]


def compared_scores(request: ScoresRequest) -> dict[str, Any]:
    scene = request.scene
    training_set = training_set_to_compare(scene)
    split_data = split_data_of(scene, training_set)
    plan, settings = split_data.plan, split_data.settings(scene)
    comparison, time = Comparison(plan, settings), TimeSlice(SECONDS)
    rule = threshold_text(settings, plan.training.classes)
    scores, memo, more = {}, {}, False
    if settings.k > plan.largest_k:
        scores[KNN] = f"Needs k ≤ {plan.largest_k:,}"
    for name in comparison.rivals if scores else (KNN, *comparison.rivals):
        # Only the threshold concerns a rival, so its work outlasts a change of k.
        key = fingerprint(name, split_data.key, settings if name == KNN else rule)
        so_far, steps = request.memo.get(key, LossSoFar()), comparison.steps(name)
        done, loss = so_far.done, so_far.loss
        for run in time.runs(key, range(done, steps)):
            done, loss = run.stop, loss + comparison.loss(name, run)
        if loss == float("inf"):
            raise InputError("A model's errors are too large to calculate: use a larger unit.")
        memo[key] = LossSoFar(done=done, loss=loss)
        if done < steps:
            scores[name], more = f"Testing… {done / steps:.0%}", True
        else:
            scores[name] = score_text(plan, comparison.score(loss))
    leak = leak_in(scene, training_set)
    notes = [
        f"Scores are by {plan.describe()}{f', with {rule}' * bool(rule)}.",
        "The maps use every point." if len(plan.training.features) <= 2 else MANY_FEATURES,
        *split_data.notes,
        *([leak.sentence] if leak else []),
    ]
    return {"scores": scores, "note": " ".join(notes), "memo": memo, "more": more}
