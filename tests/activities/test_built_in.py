"""The plans, the labs and the quiz's second part, with every key worked out by scikit-learn."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core.evaluation import stratified_folds
from knn_playground.activities.built_in import FIXED, SEEDED
from knn_playground.activities.built_in.more_questions import more_questions
from knn_playground.activities.built_in.plans import PLANS, plan
from knn_playground.activities.solutions import solve
from knn_playground.activities.writing import first_fault
from knn_playground.lessons import BY_SLUG
from knn_playground.training.training_set import training_set_of

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")


def reference(scene, **changes):
    """scikit-learn's model of the scene, and its rows."""
    settings, data = replace(scene.model, **changes), training_set_of(scene).dataset
    kind = KNeighborsRegressor if data.is_regression else KNeighborsClassifier
    model = kind(
        settings.k, weights="distance" if settings.weighted else "uniform", metric=settings.metric
    )
    y = data.y if data.is_regression else np.array(data.classes)[data.y]
    scaled = make_pipeline(StandardScaler(), model) if settings.scale == "standard" else model
    return scaled.fit(data.X, y), data.X, y


def predicted(scene, **changes):
    model, X, _ = reference(scene, **changes)
    return model.predict([[scene.queries[0].x, scene.queries[0].y][: X.shape[1]]])[0]


def lab(name):
    return FIXED[f"activities/lab-{name}"]().steps


@pytest.mark.parametrize("path", [*FIXED, *SEEDED])
def test_it_opens_is_ready_and_is_in_the_guide(client, path):
    activity = FIXED[path]() if path in FIXED else SEEDED[path](1)
    assert client.get(f"/{path}").status_code == 200
    assert first_fault(activity.steps) is None
    assert {step.see for step in activity.steps} <= {None, *BY_SLUG}
    assert f"8050/{path})" in GUIDE


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_fills_its_time(name):
    words = " ".join(step.words for step in plan(name).steps)
    assert sum(map(int, re.findall(r"next (\d+) minutes", words))) == int(name[:2])


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("weights", ["Red", "Blue"]),
        ("metrics", ["Blue", "Red", "Gold"]),
        ("scaling", ["Adelie", "Chinstrap"]),
    ],
)
def test_labs_on_a_class(name, answers):
    assert (
        [solve(step).text for step in lab(name)]
        == [predicted(s.scene) for s in lab(name)]
        == answers
    )


def test_labs_with_a_written_key():
    first, smallest = lab("outlier")
    assert [predicted(first.scene, k=k) for k in (1, int(smallest.key.number))] == ["Blue", "Red"]
    assert (
        solve(
            first.model_copy(
                update={
                    "scene": first.scene.model_copy(
                        update={"model": replace(first.scene.model, k=2)}
                    )
                }
            )
        ).text
        == "Blue"
    )
    near, far = lab("regression")
    assert [solve(near).value, far.key.number] == reference(near.scene)[0].predict(
        [[8], [100]]
    ).tolist()
    for step, scale in zip(lab("wine"), ("none", "standard"), strict=True):
        model, X, y = reference(step.scene, scale=scale)
        assert step.key.number == np.sum(cross_val_predict(model, X, y, cv=LeaveOneOut()) == y)


@pytest.mark.parametrize("seed", [*range(12), 999_999])
def test_the_second_part_of_the_quiz(seed):
    raw, scaled, which, best, mean, beyond, box, far = more_questions(seed).steps
    for step, other in ((raw, "standard"), (scaled, "none")):
        assert solve(step).text == predicted(step.scene) != predicted(step.scene, scale=other)
    assert solve(which).text == f"k = {which.scene.model.k}"
    errors = {}
    for choice in best.question.choices:
        model, X, y = reference(best.scene, k=int(choice[4:]))
        folds = stratified_folds(y, 10, 0)
        splits = [(np.flatnonzero(folds != i), np.flatnonzero(folds == i)) for i in range(10)]
        errors[choice] = np.mean(cross_val_predict(model, X, y, cv=splits) != y)
    assert solve(best).text == min(errors, key=errors.get)
    for step in (mean, beyond):
        assert solve(step).value == pytest.approx(predicted(step.scene))
    features = int(re.search(r"With (\d+)", box.question.text)[1])
    points = np.random.default_rng(seed).uniform(size=(200_000, features))
    assert box.key.number == pytest.approx(1024 * np.all(points < 0.5, axis=1).mean(), rel=0.2)
    assert solve(far).text == "About 80% as far"
    assert 70 < int(re.search(r"(\d+)%", far.key.why)[1]) < 90
