"""Sorting a table must not move its score, and an ordinary table keeps the order of its file."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from knn_core.bundled import load_table
from knn_playground.cli import main
from knn_playground.evaluation.plan import plan_split
from knn_playground.evaluation.script import sklearn_script
from knn_playground.state.settings import Settings
from knn_playground.state.split import Split
from knn_playground.tables.dataset import Dataset
from knn_playground.training.row_order import fit_in_order, shuffled_order
from tests.support.evaluations import evaluated
from tests.support.table_calls import table_scene, view

SPLITS = [Split(), Split("loo"), Split("share"), Split("file")]
METRICS = ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine"]


def as_dataset(X, y, classes=("no", "yes")):
    names = tuple(f"f{i}" for i in range(X.shape[1]))
    return Dataset(X.astype(float), y, names, "answer", classes, np.arange(len(y)) + 1)


def coarse(regression=False, count=400, seed=0):
    """Twelve kinds of row. One class in ten is wrong, and a number is off by about 1."""
    random = np.random.RandomState(seed)
    X = np.column_stack([random.randint(0, 4, count), random.randint(0, 3, count)])
    if regression:
        return as_dataset(X, X.sum(axis=1) + random.normal(size=count), ())
    return as_dataset(X, ((X.sum(axis=1) > 2) ^ (random.rand(count) < 0.1)).astype(np.intp))


def gridded(seed, count=300):
    """Measurements to one decimal, in no order, with many equal distances."""
    random = np.random.RandomState(seed)
    X = random.randint(0, 12, (count, 2)) / 10
    return as_dataset(X, (X.sum(axis=1) + random.normal(0, 0.4, count) > 1.1).astype(np.intp))


def sortings(data):
    keys = [(data.y,), (-data.y,), (data.y, data.X[:, 0]), (-data.y, *data.X.T)]
    return [replace(data, X=data.X[order], y=data.y[order]) for order in map(np.lexsort, keys)]


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
@pytest.mark.parametrize("metric", METRICS)
def test_sorting_does_not_move_the_score(metric, split, regression):
    data, second = coarse(regression), coarse(regression, seed=1)
    # Unscaled, cosine merges kinds of row of both classes, and any order's score is luck.
    unscaled = split.kind == "loo" and metric != "cosine"
    settings = Settings(9, metric=metric, scale="none" if unscaled else "standard")
    expected, *errors = (
        evaluated(plan_split(rows, split, second=second), settings).error
        for rows in (data, *sortings(data))
    )
    noise = (0.15 if regression else 0.04) * (2 if split.kind == "share" else 1)
    assert errors == pytest.approx([expected] * len(errors), abs=noise)


def test_every_sorting_gets_the_same_model():
    queries = coarse(seed=1).X
    models = [fit_in_order(rows, Settings(k=1))[0] for rows in sortings(coarse())]
    assert len({model.predict(queries).tobytes() for model in models}) == 1


def test_a_few_unlucky_first_rows_do_not_decide_the_score():
    data = coarse(count=1000)
    first = np.unique(data.X, axis=0, return_index=True)[1]
    data.y[first] = data.X[first].sum(axis=1) <= 2  # each kind of row starts with a wrong class
    unlucky, by_class = (
        evaluated(plan_split(rows, Split("loo")), Settings(k=1)).error
        for rows in (data, sortings(data)[0])
    )
    assert unlucky == by_class < 0.4


def test_sorting_by_a_feature_does_not_favor_its_low_side():
    X = np.repeat(np.arange(0, 40, 2), 20)[:, None]
    model, order = fit_in_order(
        as_dataset(X, (X[:, 0] // 2 + (np.arange(400) % 20 > 12)) % 2), Settings()
    )
    between = np.arange(1, 38, 2)[:, None]
    lower = X[order, 0][model.kneighbors(between)[1]] < between
    assert 0.35 < lower.mean() < 0.65


def test_ordinary_tables_keep_the_order_of_their_file():
    iris = load_table("iris")
    line = np.arange(30)[:, None]
    tables = [
        *(gridded(seed) for seed in range(10)),
        *(as_dataset(X, iris.y, iris.classes) for X in (iris.X, iris.X[:, 2:])),
        as_dataset(line, (line[:, 0] > 11).astype(np.intp)),
        as_dataset(line, line[:, 0] + np.random.RandomState(0).normal(size=30), ()),
        sortings(coarse(count=12))[0],
    ]
    for table in tables:
        assert shuffled_order(table, Settings()) is None
        assert shuffled_order(table, Settings(scale="standard")) is None


@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
@pytest.mark.parametrize("ks", [None, [1, 2, 30]])
def test_equally_distant_last_neighbors_are_counted(split, ks):
    random = np.random.RandomState(0)
    data, second = (as_dataset(random.randint(0, 25, (80, 2)), np.arange(80) % 2) for _ in "ab")
    plan, expected = plan_split(data, split, second=second), 0
    for row, point in zip(plan.tested.rows, plan.tested.X, strict=True):
        voters = plan.training.X[plan.voters_for(row, np.arange(len(plan.folds)))]
        squares = np.sort(np.square(voters - point).sum(axis=1))
        expected += squares[3] == squares[4]
    assert 0 < expected == evaluated(plan, Settings(k=4), ks).equally_far


def test_with_no_next_neighbor_nothing_is_counted():
    assert evaluated(plan_split(coarse(count=20), Split("loo")), Settings(k=19)).equally_far == 0


def test_the_script_holds_the_rows_in_the_models_order():
    data = sortings(coarse())[0]
    script = {"__name__": "script"}
    exec(sklearn_script(plan_split(data, Split()), Settings()), script)
    held = np.loadtxt(script["DATA"].splitlines(), delimiter=",")
    assert np.array_equal(held[:, 1], data.y[fit_in_order(data, Settings())[1]])


def test_the_stage_the_evaluation_and_the_command_agree(client, tmp_path, capsys):
    data = sortings(coarse(count=120))[0]
    table = pd.DataFrame({"a": data.X[:, 0], "b": data.X[:, 1], "class": data.y})
    table.to_csv(tmp_path / "sorted.csv", index=False)
    options = f"--cv loo -k 3 --json --predictions {tmp_path / 'out.csv'}"
    main(["evaluate", str(tmp_path / "sorted.csv"), *options.split()])
    facts = json.loads(capsys.readouterr().out)
    assert facts["shuffled"] and facts["equally_distant"] > 100
    assert "fixed random order" in facts["notes"][-1]
    predicted = pd.read_csv(tmp_path / "out.csv").predicted
    chosen = table_scene(client, table, {"features": ["a", "b"]}, {"k": 3})
    chosen["evaluation"] = {"split": {"kind": "loo"}}
    for row in range(0, 120, 15):
        on_stage, tested = (
            view(client, chosen | {"selected": selected})
            for selected in ({"row": row}, {"tested": row + 1})
        )
        assert on_stage["evidence"] | {"footnote": ""} == tested["evidence"] | {"footnote": ""}
        assert f"Its neighbors predict: Class {predicted[row]}" in tested["verdict"]
    assert "a fixed random order decides" in str(tested)
