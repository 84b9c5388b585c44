"""Whether the page can compare models on a scene."""

from ..state.errors import InputError
from ..state.scene import Scene
from ..training.training_set import NO_POINTS, TrainingSet, training_set_of

# Rows x (features + 10) x classes. One fit cannot be cut into slices, and this much takes seconds.
MOST_WORK = 20_000_000


def training_set_to_compare(scene: Scene) -> TrainingSet:
    if scene.concealed:
        raise InputError("The answers are hidden: reveal them to compare models.")
    training_set = training_set_of(scene)
    if not len(training_set):
        raise InputError(NO_POINTS)
    rows, features = training_set.dataset.X.shape
    if rows * (features + 10) * max(len(training_set.class_ids), 1) > MOST_WORK:
        raise InputError(
            "The other models would take too long on this table: choose fewer features under "
            "Data, or run knn-playground evaluate with --compare."
        )
    return training_set
