import pytest

from knn_playground.lessons import BY_SLUG, COURSE, captions
from knn_playground.lessons.kit.look import Look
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
    assert "k = 7" in roc and "0.3" not in roc
    assert "k = 60," in caption_of("stage", Scene(model=Settings(k=99)))


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.slug)
def test_a_step_with_a_blank_stage_names_the_data_that_it_does_use(lesson):
    for number in range(1, len(lesson.steps) + 1):
        caption = captions.stage_caption(Look(lesson.opening(number)))
        assert caption.startswith("Data: ") and not caption.startswith("Data: 0 ")


def test_the_listed_steps_exist():
    for slug, texts in [*captions.DATA.items(), *captions.MODEL.items()]:
        numbers = [number for steps in texts if steps is not captions.ALL for number in steps]
        assert max(numbers, default=1) <= len(BY_SLUG[slug].steps)
        assert len(numbers) == len(set(numbers))
