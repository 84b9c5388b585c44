from dataclasses import replace

import pytest

from knn_playground.lessons import BY_SLUG, COURSE
from knn_playground.lessons.captions import chart_caption, stage_caption
from knn_playground.lessons.kit.look import ExperimentProgress, Look, changed
from knn_playground.lessons.kit.visit import visit
from knn_playground.sharing.captions import caption_of
from knn_playground.state.scene import Scene
from knn_playground.state.settings import Settings
from knn_playground.state.sources import Tabular


def test_a_caption_states_only_what_holds_for_its_figure():
    model = Settings(k=7, metric="minkowski", scale="minmax", positive="Gentoo", threshold=0.3)
    scene = Scene(data=Tabular(name="penguins"), model=model)
    stage, error, roc = (caption_of(kind, scene) for kind in ("stage", "error", "threshold"))
    for caption in (stage, error, roc):
        assert "342 rows" in caption and "Minkowski distance with p = 3, min-max scaling" in caption
    assert "k = 7" in stage and "A slice" in stage and "threshold of 0.3" in stage
    assert "k = 7" not in error and "slice" not in error and "10-fold" in error
    assert "ring marks the best k" in error
    assert "k = 7" in roc and roc.count("0.3") == 1 and "dot marks a threshold of 0.3" in roc
    assert "k = 60," in caption_of("stage", Scene(model=Settings(k=99)))


def captions_of(lesson, number, changes=None):
    """The stage's, and then each chart's."""
    scene = changed(lesson.opening(number), changes)
    seen = visit(lesson, scene, ExperimentProgress())
    look = Look(changed(scene, seen.changes))
    charts = [chart_caption(seen, look, chart) for chart in seen.shown.charts]
    return [stage_caption(seen, look), *charts]


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.slug)
def test_a_step_with_a_blank_stage_names_the_data_that_it_does_use(lesson):
    for number in range(1, len(lesson.steps) + 1):
        caption = captions_of(lesson, number)[0]
        assert caption.startswith("Data: ") and not caption.startswith("Data: 0 ")


def test_captions_move_with_their_steps():
    lesson = BY_SLUG["fast-search"]
    backwards = replace(lesson, steps=lesson.steps[::-1])
    for number in range(1, 7):
        assert captions_of(lesson, number) == captions_of(backwards, 7 - number)


@pytest.mark.parametrize(
    ("slug", "number", "changes", "figure", "words"),
    [
        ("fast-search", 1, {}, 0, "in a square. Search: k = 3,"),
        ("fast-search", 4, {}, 1, "in a cube. Search: k = 5,"),
        ("bias-variance", 4, {}, 1, "40 for the errors"),
        ("dimensions", 2, {}, 1, "From the formula"),
        ("embeddings", 1, {}, 0, "counts of their letters"),
        ("embeddings", 5, {"lesson.knobs.unit": True}, 1, "length 1"),
        ("other-models", 6, {"lesson.knobs.shuffled": True}, 1, "shuffled labels. KNN: k = 5"),
        ("other-models", 6, {}, 2, "moons. k-means: k = 2"),
        ("thresholds", 5, {}, 2, "a threshold of 0.1"),
    ],
)
def test_a_caption_states_what_its_step_computes(slug, number, changes, figure, words):
    assert words in captions_of(BY_SLUG[slug], number, changes)[figure]
