"""The words of a question, where the teacher wrote none."""

from ..state.activity import Question
from ..state.scene import Scene
from ..state.settings import Settings
from ..training.training_set import training_set_of

SCALINGS = {"none": "", "standard": ", standardized", "minmax": ", min-max scaled"}
USUAL_WORDS = {
    "class": "{model}: which class will the grey point get?",
    "region": "{model}: find a place that will be {wanted}.",
    "prediction": "{model}: what number will the grey point get?",
    "best-k": "Which k, from 1 to 50, has the lowest cross-validation error?",
    "score": "{model}: {score}",
    "spot": "Choose a place on the stage.",
    "number": "Give a number.",
    "choice": "Choose an answer.",
    "sentence": "Answer in a sentence.",
    "map": "Which class would you give the grey point?",
    "data": "Give your own values. They become one training point.",
}


def prompt_for(question: Question, scene: Scene) -> str:
    if question.text.strip():
        return question.text
    facts = {"model": model_in_words(scene.model)}
    if question.kind in ("region", "score"):
        classes = training_set_of(scene).source.classes
        facts["wanted"] = classes[question.wanted] if question.wanted < len(classes) else "…"
        facts["score"] = (
            "what percent of the tested points will be right?"
            if classes
            else "what will the test's root mean squared error (RMSE) be?"
        )
    return USUAL_WORDS[question.kind].format_map(facts)


def model_in_words(settings: Settings) -> str:
    metric = f", {settings.metric.title()} distance" * (settings.metric != "euclidean")
    return f"k = {settings.k}{', weighted' * settings.weighted}{metric}{SCALINGS[settings.scale]}"
