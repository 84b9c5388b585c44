"""The captions of a step's figures.

They state the scene's data and model, unless the step or its lesson has a `data` or a `method`.
"""

from ..stage.captions import data_sentence, model_sentence, sentences
from .kit import Chart, Map, Plot
from .kit.lesson import CaptionWords
from .kit.look import Look, changed
from .kit.visit import Visit

PLAIN = "Euclidean distance, no scaling"


def stage_caption(visit: Visit, look: Look) -> str:
    scene = look.scene
    usual, method = model_sentence(scene.model, look.workspace), _method(visit, look)
    shows_model = usual and not scene.concealed and (scene.regions != "off" or scene.selected)
    return sentences(_data(visit, look), usual if shows_model or method is None else method)


def chart_caption(visit: Visit, look: Look, chart: Chart) -> str:
    if chart.caption is not None:
        return chart.caption
    if isinstance(chart, Plot):  # a lesson's curves run over all thresholds
        look = Look(changed(look.scene, {"model.threshold": None}))
    method = _method(visit, look)
    if isinstance(chart, Map):
        if chart.settings:
            method = model_sentence(chart.settings, chart.training_set)
        elif chart.answers is None:  # the points alone
            method = ""
    elif method is None:
        is_over_k = isinstance(chart, Plot) and chart.x == "k"
        method = model_sentence(look.scene.model, look.workspace, with_k=not is_over_k)
    return sentences(_data(visit, look), method or "")


def _data(visit: Visit, look: Look) -> str:
    named = _words(visit.step.data, visit.lesson.data, look)
    return f"Data: {named}" if named else data_sentence(look.scene, look.workspace)


def _method(visit: Visit, look: Look) -> str | None:
    return _words(visit.step.method, visit.lesson.method, look)


def _words(of_step: CaptionWords | None, of_lesson: CaptionWords | None, look: Look) -> str | None:
    words = of_lesson if of_step is None else of_step
    return words(look) if callable(words) else words
