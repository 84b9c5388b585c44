"""The sentences under a saved or printed figure: its data, k, metric and scaling."""

from knn_core.bundled import TABLES
from knn_core.generators import GENERATORS

from ..evaluation.figures import threshold_text
from ..state.scene import Scene
from ..state.settings import Settings
from ..state.sources import BuiltIn, Drawn, Generated
from ..training.training_set import TrainingSet, components_in_use
from ..ui.wording import counted

SCALINGS = {"none": "no scaling", "standard": "standard scaling", "minmax": "min-max scaling"}


def data_sentence(scene: Scene, training_set: TrainingSet) -> str:
    data, source = scene.data, training_set.source
    points = counted(len(training_set), "point") + ", edited" * training_set.edited
    if isinstance(data, Generated):
        title = GENERATORS[data.name].title
        return f"Data: {title}, generated with noise {data.noise:g} and seed {data.seed}; {points}."
    if isinstance(data, BuiltIn):
        return f"Data: {source.caption}; {points}."
    if isinstance(data, Drawn):
        return f"Data: {counted(len(training_set), 'example point')}."
    about = None if data.file else TABLES[data.name]
    name = data.file.name if data.file else TABLES[data.name].title
    credit = f": {about.credit} ({about.licence})" if about else ""
    features = counted(len(training_set.dataset.features), "feature")
    return f"Data: {name}{credit}; {counted(len(training_set), 'row')}, {features}."


def model_sentence(settings: Settings, training_set: TrainingSet, *, with_k: bool = True) -> str:
    """Without k for a figure that shows many."""
    if not len(training_set):
        return ""
    power = f" with p = {settings.p:g}" * (settings.metric == "minkowski")
    components = components_in_use(settings, training_set.source.table)
    classes = training_set.dataset.classes
    parts = [
        f"k = {min(settings.k, len(training_set)):,}" if with_k else "each k",
        "weighted by 1/distance" * settings.weighted,
        "votes balanced by class size" * bool(settings.balanced and classes),
        f"{settings.metric.title()} distance{power}",
        SCALINGS[settings.scale],
        counted(components, "principal component") * bool(components),
        threshold_text(settings, classes),
    ]
    return f"KNN: {', '.join(filter(None, parts))}."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
