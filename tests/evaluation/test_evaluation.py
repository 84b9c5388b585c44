"""Splits, slices and reports, against scikit-learn."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_playground.evaluation.plan import plan_split
from knn_playground.evaluation.scoring import Totals, add_rows, checked, nothing_yet, prepare, run
from knn_playground.state.errors import InputError
from knn_playground.state.settings import Settings
from knn_playground.state.split import Split
from knn_playground.training.models import make_model
from tests.support.evaluations import SETTINGS, SPLITS, evaluated, small_dataset


def reference(plan, k):
    """Each curve's truth and predictions."""
    train = plan.training
    estimator = KNeighborsRegressor if train.is_regression else KNeighborsClassifier
    model = make_pipeline(StandardScaler(), estimator(k)).fit(train.X, train.y)
    held_out = cross_val_predict(model, train.X, train.y, cv=PredefinedSplit(plan.folds))
    found = {"training": (train.y, model.predict(train.X)), "validation": (train.y, held_out)}
    return found | ({"test": (plan.test.y, model.predict(plan.test.X))} if plan.test else {})


def error(truth, predicted):
    if truth.dtype.kind == "f":
        return np.sqrt(np.mean((truth - predicted) ** 2))
    return np.mean(truth != predicted)


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
def test_the_report_agrees_with_scikit_learn(split, regression):
    plan = plan_split(
        small_dataset(regression), split, second=small_dataset(regression, 20, seed=1)
    )
    result = evaluated(plan, ks=[1])
    expected = {k: reference(plan, k) for k in (1, 4)}
    assert result.curves.keys() == expected[1].keys()
    for name, curve in result.curves.items():
        assert curve == pytest.approx({k: error(*expected[k][name]) for k in expected})
    assert result.best_k == min(expected, key=lambda k: error(*expected[k]["validation"]))
    truth, held_out = expected[4]["validation"]
    by_fold = [error(truth[plan.folds == f], held_out[plan.folds == f]) for f in set(plan.folds)]
    assert result.spread.get(4) == (None if split.kind == "loo" else pytest.approx(np.std(by_fold)))

    truth, predicted = expected[4]["test" if plan.test else "validation"]
    guess = plan.training.y.mean() if regression else np.bincount(plan.training.y).argmax()
    assert result.baseline == pytest.approx(error(truth, guess))
    if regression:
        assert result.residuals.residuals == pytest.approx(truth - predicted)
        return
    assert np.array_equal(result.confusion.counts, confusion_matrix(truth, predicted))
    assert result.confusion.recall == pytest.approx(recall_score(truth, predicted, average=None))
    precision = precision_score(truth, predicted, average=None)
    assert result.confusion.precision == pytest.approx(precision)
    for actual, answer in np.ndindex(3, 3):
        rows = plan.tested.rows[(truth == actual) & (predicted == answer)]
        assert result.confusion.rows.get((actual, answer), []) == rows.tolist()


def test_the_right_rows_are_held_apart():
    data = small_dataset()
    share, rows, where = (plan_split(data, split) for split in SPLITS[2:5])
    assert sorted(np.bincount(share.test.y)) == [4, 5, 5]
    assert not np.array_equal(
        share.test.rows, plan_split(data, replace(share.split, seed=1)).test.rows
    )
    assert rows.test.rows.tolist() == list(range(11, 31, 2))
    assert where.test.rows.tolist() == data.rows[data.X[:, 2] == 1].tolist()
    for plan in (share, rows, where):
        assert sorted([*plan.training.rows, *plan.test.rows]) == data.rows.tolist()


@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
def test_a_rows_training_rows_give_its_prediction(split):
    plan = plan_split(small_dataset(), split, second=small_dataset(count=20, seed=1))
    for (_, answer), rows in evaluated(plan).confusion.rows.items():
        for row in rows:
            voters = plan.voters_for(row, plan.order(SETTINGS))
            model = make_model(SETTINGS, regression=False)
            model.fit(plan.training.X[voters], plan.training.y[voters])
            assert model.predict(plan.tested.X[[plan.position_of(row)]]) == [answer]


def test_a_class_with_no_training_rows_is_never_predicted():
    result = evaluated(plan_split(small_dataset(), Split("where", column="kind", value="A")))
    assert result.confusion.counts[0].sum() == result.tested == 15
    assert (result.error, result.confusion.precision[0]) == (1, None)


@pytest.mark.parametrize("regression", [False, True])
def test_runs_carried_as_json_add_up_to_the_whole(regression):
    evaluation = prepare(
        plan_split(small_dataset(regression, 2500), Split(folds=3)), SETTINGS, [1, 9]
    )
    whole, totals = run(evaluation), nothing_yet(evaluation)
    for curve, rows in evaluation.rows_left(0).items():
        for start in rows[::600]:
            sent = json.dumps(asdict(add_rows(evaluation, totals, curve, rows[start:][:600])))
            totals = Totals(**json.loads(sent))
            assert len(sent) < 20_000
    assert (totals.done, totals.confusion) == (5000, whole.confusion)
    for part in ("fold_losses", "examples"):
        assert np.allclose(getattr(totals, part), getattr(whole, part))
    assert np.allclose(totals.losses["training"], whole.losses["training"])


@pytest.mark.parametrize(
    "change",
    [
        {"done": -1},
        {"done": "1"},
        {"losses": {}},
        {"losses": {"validation": ["x"]}},
        {"confusion": [[1]]},
        {"examples": [[2, 0]]},
        {"examples": [[1, 7]]},
    ],
)
def test_totals_of_another_evaluation_are_refused(change):
    evaluation = prepare(plan_split(small_dataset(), Split()), SETTINGS, None)
    with pytest.raises(InputError, match="run it again"):
        checked(evaluation, replace(run(evaluation), **change))


@pytest.mark.parametrize(
    ("split", "k", "cause"),
    [
        (Split("loo"), 45, "from 1 to 44"),
        (Split(folds=1), 1, "at least 2 folds"),
        (Split(seed=-1), 1, "seed"),
        (Split("share", share=0.001), 1, "no rows to test"),
        (Split("rows", first=1, last=89), 1, "no rows to train"),
        (Split("rows", first=5, last=90), 1, "within 1 to 89"),
        (Split("where", column="group", value="7"), 1, 'include "0", "1"'),
        (Split("file"), 1, "second file"),
    ],
)
def test_an_impossible_evaluation(split, k, cause):
    with pytest.raises(InputError, match=cause):
        prepare(plan_split(small_dataset(), split), Settings(k=k))
