"""The captions of a step's figures.

A figure is about the scene's data and model, unless its step is listed here.
"""

from collections.abc import Container, Mapping

from knn_core.datasets import DATASETS

from ..stage.captions import data_sentence, model_sentence, sentences
from . import bias_variance, choosing_k, cover_hart
from .kit import Chart, Map, Plot
from .kit.look import Look, changed
from .support import (
    category_views,
    condensing_views,
    digit_views,
    noise_scores,
    rating_views,
    rival_views,
    search_costs,
    search_traces,
    word_spaces,
    word_views,
)

ALL = range(1, 100)
PLAIN = "Euclidean distance, no scaling"
MOONS = "generated moons"
SAMPLES = f"{len(bias_variance.SEEDS)} generated samples"

BySteps = Mapping[str, Mapping[Container[int], str]]  # by lesson, and then by step numbers

DATA: BySteps = {
    "choosing-k": {(2,): f"{choosing_k.DATA.size} points of {MOONS}, in {choosing_k.FOLDS} folds."},
    "scaling": {(1, 2, 3): "made-up people."},
    "when-not-to": {(1, 2, 3): "made-up patients.", (5,): "made-up loans."},
    "bias-variance": {
        (2, 3): f"{SAMPLES} of moons, with {bias_variance.MOONS.size} points each.",
        (4, 5): f"{SAMPLES} of a wave, with {bias_variance.WAVE.size} points each.",
    },
    "cover-hart": {(3, 4): f"generated samples of a mixture, with noise {cover_hart.NOISE:g}."},
    "other-models": {
        (2,): f"two long generated clouds, with {rival_views.FEW} points in a sample.",
        (4,): f"{rival_views.SHAPED.size} points of {MOONS}, with random features added.",
        (5,): "generated blobs, without their classes.",
        (6,): f"{rival_views.SHAPED.size} points of {MOONS}.",
    },
    "thresholds": {ALL: "made-up patients."},
    "gaps-and-categories": {
        (1, 2, 3): f"penguins, with some values hidden: {DATASETS['penguins'].credit}.",
        (4, 5): "made-up trips to work.",
    },
    "beyond-voting": {
        (1, 2): "made-up readings of a machine.",
        (3, 4): "made-up film ratings.",
        (5, 6): f"{condensing_views.SIZE} points of {MOONS}, before any are removed.",
    },
    "dimensions": {(1, 2, 3): "random points in a cube."},
    "digits": {ALL: f"handwritten digits of 8 × 8 pixels. {digit_views.CREDIT}"},
    "embeddings": {ALL: f"English words. {word_views.CREDIT}"},
    "fast-search": {
        (1, 2, 3, 5): "random points in a square.",
        (4,): "random points in a cube.",
        (6,): f"handwritten digits. {digit_views.CREDIT}",
    },
}
# These can hold {k}, the scene's, and {model}, the usual sentence.
MODEL: BySteps = {
    "the-vote": {(1, 2): f"{PLAIN}."},
    "metrics": {(3, 4): "KNN: k = 1, each metric as named, no scaling."},
    "cover-hart": {(1,): "", (3, 4): f"KNN: k as shown, {PLAIN}."},
    "other-models": {
        (4,): "KNN: k = {k}, Euclidean distance, standard scaling.",
        (5,): f"{PLAIN}.",
    },
    "thresholds": {ALL: "{model}"},
    "gaps-and-categories": {
        (1,): "",
        (3,): "Filled by the mean, or by KNN with Euclidean distance, scaled or not as named.",
        (5,): f"KNN: k = {category_views.K}, {PLAIN}.",
    },
    "beyond-voting": {
        (1, 2): f"The score is the distance to neighbor number k = {{k}}: {PLAIN}.",
        (3, 4): f"KNN: k = {rating_views.K}, {PLAIN}, on the films that both users rated.",
    },
    "dimensions": {
        (1, 2): f"{PLAIN}.",
        (3,): "",
        (4, 6): f"KNN: k = {noise_scores.K}, Euclidean distance, standard scaling.",
        (5,): f"KNN: k = {noise_scores.K}, standard scaling, Euclidean distance or as named.",
    },
    "digits": {(2,): f"{PLAIN}.", (1, 3, 4, 5): f"KNN: k = {digit_views.K}, {PLAIN}."},
    "embeddings": {
        (1, 2): f"KNN: k = {word_spaces.K}, cosine distance, no scaling.",
        (3,): "KNN: k as shown, cosine distance, no scaling.",
        (4,): f"KNN: k = {word_spaces.K}, Euclidean distance on principal components.",
        (5,): f"KNN: k = {word_spaces.K}, each metric as named.",
    },
    "fast-search": {
        (1, 2, 3, 5): f"Search: k = {search_traces.K}, {PLAIN}.",
        (4,): f"Search: {PLAIN}.",
        (6,): f"Search: k = {search_costs.RECALL_K}, {PLAIN}.",
    },
}
# Whole captions, by the lesson, the step, and the place among its charts.
OWN = {
    ("scaling", 3, 0): "Data: made-up people.",
    ("cover-hart", 2, 0): "From the formulas, for k = 1 and unlimited data.",
    ("other-models", 6, 2): "",
    ("fast-search", 1, 1): "",
    ("fast-search", 6, 1): "",
}


def stage_caption(look: Look) -> str:
    scene = look.scene
    shows_model = not scene.concealed and (scene.regions != "off" or scene.selected)
    own = model_sentence(scene.model, look.workspace)
    return sentences(_data(look), own if shows_model and own else _model(look))


def chart_caption(look: Look, chart: Chart, position: int) -> str:
    assert look.scene.lesson
    if (place := (look.scene.lesson.slug, look.scene.lesson.step, position)) in OWN:
        return OWN[place]
    if isinstance(chart, Plot):  # a lesson's curves run over all thresholds
        look = Look(changed(look.scene, {"model.threshold": None}))
    if not isinstance(chart, Map):
        is_over_k = isinstance(chart, Plot) and chart.x == "k"
        model = _model(look, with_k=not is_over_k)
    elif chart.settings:
        model = model_sentence(chart.settings, chart.training_set)
    else:  # the points alone, or the regions of another rule
        model = _model(look) if chart.answers is not None and _listed(MODEL, look) else ""
    return sentences(_data(look), model)


def _listed(table: BySteps, look: Look) -> str | None:
    assert look.scene.lesson
    texts = table.get(look.scene.lesson.slug, {}).items()
    return next((text for steps, text in texts if look.scene.lesson.step in steps), None)


def _data(look: Look) -> str:
    named = _listed(DATA, look)
    return f"Data: {named}" if named else data_sentence(look.scene, look.workspace)


def _model(look: Look, *, with_k: bool = True) -> str:
    usual = model_sentence(look.scene.model, look.workspace, with_k=with_k)
    listed = _listed(MODEL, look)
    return usual if listed is None else listed.format(model=usual, k=look.scene.model.k)
