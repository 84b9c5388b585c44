"""Data is read only by the lesson that needs it, and a class shares each experiment."""

import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from knn_playground.lessons.support import digit_views, noise_scores, search_costs, word_spaces
from knn_playground.runtime.cache import entries

LOADED = """
from knn_core.digits import load_digits
from knn_core.words import load_words
from knn_playground.lessons import BY_SLUG
from knn_playground.lessons.kit.look import ExperimentProgress
from knn_playground.lessons.kit.visit import visit
from knn_playground.runtime.cache import entries
from knn_playground.server import create_app

client = create_app().server.test_client()
for path in ("/", "/lessons", "/_dash-layout"):
    assert client.get(path).status_code == 200
print("experiments", sum(isinstance(key, tuple) and key[0] != "page" for key in entries))
for slug in ("the-vote", "dimensions", "digits", "embeddings"):
    assert client.get(f"/lessons/{slug}").status_code == 200
    visit(BY_SLUG[slug], BY_SLUG[slug].opening(1), ExperimentProgress())
    print(slug, load_digits.cache_info().currsize, load_words.cache_info().currsize)
"""


def test_no_experiment_runs_and_no_data_is_read_before_its_lesson_opens():
    lines = subprocess.check_output([sys.executable, "-c", LOADED], text=True).splitlines()
    assert lines[0] == "experiments 0"
    assert lines[1:] == ["the-vote 0 0", "dimensions 0 0", "digits 1 0", "embeddings 1 1"]


@pytest.mark.parametrize(
    ("slug", "number", "module", "costly"),
    [
        ("dimensions", 5, noise_scores, "error_by_k"),
        ("digits", 4, digit_views, "held_out_predictions"),
        ("embeddings", 4, word_spaces, "error_by_components"),
        ("fast-search", 6, search_costs, "build_hnsw"),
    ],
)
def test_a_class_does_the_work_of_one_student(opened, monkeypatch, slug, number, module, costly):
    real, runs = getattr(module, costly), Counter()

    def watched(*arguments, **named):
        runs[students] += 1
        time.sleep(0.01)  # so that the others ask meanwhile
        return real(*arguments, **named)

    monkeypatch.setattr(module, costly, watched)
    for students in (1, 12):
        entries.clear()
        with ThreadPoolExecutor(students) as room:
            list(room.map(lambda _: opened(slug, number), range(students)))
    assert runs[12] == runs[1] > 0
