"""A small data set, every kind of split, and an evaluation run to its end."""

import numpy as np

from knn_playground.evaluation.report import report
from knn_playground.evaluation.scoring import prepare, run
from knn_playground.state.settings import Settings
from knn_playground.state.split import Split
from knn_playground.tables.dataset import Dataset

SETTINGS = Settings(k=4, ties="lowest", scale="standard")
SPLITS = [
    Split("folds", folds=4, seed=3),
    Split("loo"),
    Split("share", folds=3, share=0.3),
    Split("rows", folds=3, first=11, last=30),
    Split("where", folds=3, column="group", value="1"),
    Split("file", folds=3),
]


def small_dataset(regression=False, count=45, seed=0):
    rng = np.random.default_rng(seed)
    y = np.arange(count) % 3
    X = np.column_stack([rng.normal(y, 1), rng.normal(0, 50, count), rng.integers(0, 2, count)])
    classes = () if regression else ("a", "b", "c")
    y = y + rng.normal(size=count) if regression else y
    return Dataset(X, y, ("u", "v", "group"), "kind", classes, 2 * np.arange(count) + 1)


def evaluated(plan, settings=SETTINGS, ks=None):
    evaluation = prepare(plan, settings, ks)
    return report(evaluation, run(evaluation))


def printed(script, capsys):
    exec(script, {"__name__": "__main__"})
    return capsys.readouterr().out
