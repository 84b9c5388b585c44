"""The teacher's guide: its links open, its plans add up, and its answers are right."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import error_by_k
from knn_playground.lessons import BY_SLUG
from knn_playground.stage.view import stage_view
from knn_playground.state.documents import read_link
from knn_playground.state.requests import ViewRequest
from knn_playground.state.scene import Query
from knn_playground.training.models import make_model
from knn_playground.training.training_set import training_set_of

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
GUIDE = re.sub(r"```.*?```", "", GUIDE, flags=re.DOTALL)  # the lab has a test of its own
LINKS = dict(re.findall(r"^\[(.+)\]: http://127\.0\.0\.1:8050(\S+)$", GUIDE, re.MULTILINE))


def lab(name):
    """The exercise's scene, revealed, and the answer that the guide prints."""
    scene = read_link(LINKS[f"lab-{name}"].partition("#")[2]).scene
    assert scene.concealed or not scene.queries
    printed = re.search(rf"\[lab-{name}\] \|.*\| (.+) \|", GUIDE)[1]
    return scene.model_copy(update={"concealed": False}), printed


def view(scene, **settings):
    changed = scene.model_copy(update={"model": replace(scene.model, **settings)})
    return stage_view(ViewRequest(scene=changed))


def winner(scene, **settings):
    shown = view(scene, **settings)
    return shown["data"]["classes"][int(shown["answers"][0]["label"])]["name"]


def test_every_link_opens_and_every_lesson_is_linked(client):
    not_planned = {"other-models", "thresholds", "gaps-and-categories", "beyond-voting"}
    assert set(re.findall(r"\]\[(.+?)\]", GUIDE)) == set(LINKS) >= set(BY_SLUG) - not_planned
    assert [name for name, path in LINKS.items() if client.get(path).status_code != 200] == []


@pytest.mark.parametrize("length", [45, 90])
def test_a_plan_fills_its_time(length):
    plan = GUIDE.partition(f"## {length} minutes")[2].partition("##")[0]
    assert sum(map(int, re.findall(r"^\| (\d+) \|", plan, re.MULTILINE))) == length


def test_outlier():
    scene, printed = lab("outlier")
    assert printed == str(next(k for k in range(1, 60) if winner(scene, k=k) == "Red"))


def test_the_outlier_is_not_hidden_under_the_grey_point():
    scene, _ = lab("outlier")
    coordinates, query = training_set_of(scene).coordinates, scene.queries[0]
    gaps = np.linalg.norm(coordinates - (query.x, query.y), axis=1)
    assert gaps.min() > np.ptp(coordinates[:, 0]) / 20


def test_weights():
    scene, printed = lab("weights")
    votes = view(scene)["evidence"]["votes"]
    totals = ", ".join(f"{vote['look']['name']} {vote['text']}" for vote in votes)
    assert printed == f"{totals}: {winner(scene)}"
    assert winner(scene, weighted=False) != winner(scene)


def test_metrics():
    scene, printed = lab("metrics")
    metrics = ("euclidean", "manhattan", "chebyshev")
    assert printed == ", ".join(winner(scene, metric=metric) for metric in metrics)


def test_scaling():
    scene, printed = lab("scaling")
    assert printed == f"{winner(scene, scale='none')}, {winner(scene, scale='standard')}"


def test_regression():
    scene, printed = lab("regression")
    asked = scene.model_copy(update={"queries": (*scene.queries, Query(x=100))})
    assert printed == ", ".join(f"{answer['label']:g}" for answer in view(asked)["answers"])


def test_wine():
    scene, printed = lab("wine")
    data, nearest = training_set_of(scene).dataset, KNeighborsClassifier(scene.model.k)
    references = {"none": nearest, "standard": make_pipeline(StandardScaler(), nearest)}
    for (scale, reference), right in zip(references.items(), printed.split(", "), strict=True):
        model = make_model(replace(scene.model, scale=scale), regression=False)
        [error] = error_by_k(model, data.X, data.y, ks=[scene.model.k], folds=np.arange(178))
        expected = cross_val_score(reference, data.X, data.y, cv=LeaveOneOut()).sum()
        assert int(right) == round(178 * (1 - error)) == expected
