"""The captions of the playground's figures. A lesson's are in lessons/captions.py."""

from dataclasses import replace
from typing import Literal

from ..evaluation.split_data import split_data_of
from ..stage.captions import data_sentence, model_sentence, sentences
from ..state.scene import Scene
from ..training.training_set import training_set_of

# "error" is a curve over k, "threshold" one over thresholds, and "score" is of the one model.
FigureKind = Literal["stage", "question", "error", "threshold", "score"]


def caption_of(kind: FigureKind, scene: Scene) -> str:
    training_set = training_set_of(scene)
    data = data_sentence(scene, training_set)
    plane = training_set.source.caption if training_set.source.table else ""
    if kind == "question":  # the settings could be its answer
        return sentences(data, plane)
    if kind == "stage":
        return sentences(data, model_sentence(scene.model, training_set), plane)
    split_data = split_data_of(scene, training_set)
    settings, test = split_data.settings(scene), f"Tested by {split_data.plan.describe()}."
    if kind == "error":
        test += " The dot marks the chosen k, and the ring marks the best k."
    if kind == "threshold":
        test = f"The positive class is {settings.positive}. {test}"
        if settings.threshold is not None:
            test += f" The dot marks a threshold of {settings.threshold:g}."
        settings = replace(settings, threshold=None)
    return sentences(data, model_sentence(settings, training_set, with_k=kind != "error"), test)
