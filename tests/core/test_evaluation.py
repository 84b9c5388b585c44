"""Cross-validation against a model refitted for every fold, scikit-learn, and known answers."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import (
    KNNClassifier,
    KNNRegressor,
    error_by_k,
    fit_scaler,
    held_out_predictions,
    predictions_by_k,
    shuffled_folds,
    stratified_folds,
)
from knn_core._search.leave_one_out import scalers_without_each_row
from knn_core.pca_models import PCAClassifier, PCARegressor
from tests.core.plain_answers import Dice, plain_neighbors
from tests.core.samples import sample


def shared(name, **options):
    if "KNN_SHARED_DATA" not in os.environ:
        pytest.skip("KNN_SHARED_DATA does not name the folder of public data files")
    return pd.read_csv(Path(os.environ["KNN_SHARED_DATA"], name), **options)


def refitted(model, X, y, ks, folds, row):
    training = folds != folds[row]
    fitted = replace(model, n_neighbors=max(ks)).fit(X[training], y[training])
    distances, indices = plain_neighbors(fitted, X[[row]])
    if isinstance(model, KNNRegressor):
        return [fitted.mean(distances[:, :k], indices[:, :k])[0] for k in ks]
    return [fitted.classes_[fitted.vote(distances[:, :k], indices[:, :k])[0][0]] for k in ks]


@pytest.mark.parametrize("seed", range(160))
@pytest.mark.filterwarnings("error")
def test_equals_a_model_refitted_for_every_fold(seed):
    dice = Dice(seed)
    n = dice.pick(4, 12, 50, 300)
    X, y = dice.rows(n, dice.pick(1, 2, 3, 10))
    y[0] = 20  # a class that its own fold takes away
    folds = dice.pick(np.arange(n), np.arange(n), np.arange(n) % 3, np.minimum(np.arange(n), n - 2))
    settings = dice.settings(n // 2)
    ks = [settings["n_neighbors"], 1, 2]
    if dice.pick(True, True, False):
        model, names = KNNClassifier(**settings, **dice.vote_settings()), np.unique(y)
    else:
        model, names, y = KNNRegressor(**settings), None, dice.random.normal(size=n)
    rows = np.r_[0, n // 2, X[:, 0].argmax(), dice.random.randint(n, size=20)]
    found = held_out_predictions(model, X, y, ks, folds, rows)
    expected = [refitted(model, X, y, ks, folds, row) for row in rows]
    assert np.array_equal(found.T if names is None else names[found.T], expected)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", ["standard", "minmax"])
def test_scalers_without_each_row_are_exact(kind, seed):
    X, _ = Dice(seed).rows(25, 3)
    for row, scaler in enumerate(scalers_without_each_row(kind, X, np.arange(25))):
        refit = fit_scaler(kind, np.delete(X, row, axis=0))
        assert np.array_equal([scaler.center, scaler.spread], [refit.center, refit.spread])


def test_regression_error_agrees_with_scikit_learn():
    X, y = sample("clusters", 103, 3)[0] * [1, 50, 1], np.random.RandomState(0).normal(size=103)
    folds = shuffled_folds(103, 5, seed=1)
    errors = error_by_k(KNNRegressor(weights="distance", scale="standard"), X, y, [1, 8], folds)
    for k, error in zip([1, 8], errors, strict=True):
        rival = make_pipeline(StandardScaler(), KNeighborsRegressor(k, weights="distance"))
        predicted = cross_val_predict(rival, X, y, cv=PredefinedSplit(folds))
        assert error == pytest.approx(np.mean((predicted - y) ** 2))


@pytest.mark.parametrize("scale", [None, "standard"])
@pytest.mark.parametrize("n_folds", [4, 20, 30])  # 20 folds leave some rows alone, and 30 all
@pytest.mark.parametrize(
    ("ours", "theirs"), [(PCAClassifier, KNeighborsClassifier), (PCARegressor, KNeighborsRegressor)]
)
def test_components_never_learn_from_the_tested_row(ours, theirs, n_folds, scale):
    X, y = sample("random labels", 30, 6, 3)
    folds, model = np.arange(30) % n_folds, ours(weights="distance", scale=scale, components=2)
    scaler = StandardScaler() if scale else "passthrough"
    rival = make_pipeline(scaler, PCA(2), theirs(4, weights="distance"))
    expected = cross_val_predict(rival, X, y, cv=PredefinedSplit(folds))
    assert held_out_predictions(model, X, y, [4], folds)[0] == pytest.approx(expected)


def test_folds_are_even_and_frozen():
    y = np.repeat(["a", "b", "c"], [23, 8, 2])
    folds = stratified_folds(y, 5, seed=3)
    for rows in (y == "a", y == "b", y == "c", y != ""):
        assert np.ptp(np.bincount(folds[rows], minlength=5)) <= 1
    assert not np.array_equal(folds, stratified_folds(y, 5, seed=4))
    # RandomState(0) shuffles ten rows to 2 8 4 9 1 6 7 3 0 5, and they are dealt in that order.
    assert shuffled_folds(10, 3, seed=0).tolist() == [2, 1, 0, 1, 2, 0, 2, 0, 1, 0]


@pytest.mark.parametrize(
    ("ks", "folds", "words"),
    [
        ([6], np.arange(6), "leaves 5 training rows"),
        ([1], np.zeros(6), "leaves 0 training rows"),
        ([0], np.arange(6), "at least 1"),
        ([], np.arange(6), "at least one k"),
        ([1], np.arange(5), "each of 6 rows"),
    ],
)
def test_bad_input_says_what_to_change(ks, folds, words):
    with pytest.raises(ValueError, match=words):
        error_by_k(KNNClassifier(), *sample("clusters", 6), ks, folds)


@pytest.mark.parametrize(("n_folds", "words"), [(1, "at least 2"), (7, "fewer folds")])
def test_impossible_folds_are_refused(n_folds, words):
    with pytest.raises(ValueError, match=words):
        shuffled_folds(6, n_folds, seed=0)


@pytest.mark.parametrize(
    ("ties", "correct"),
    [
        ("lowest", [1761, 1750, 1758, 1754, 1759, 1757, 1755, 1755, 1756, 1753, 1759]),
        ("nearest", [1761, 1761, 1759, 1765, 1758, 1764, 1757, 1760, 1757, 1759, 1759]),
    ],
)
def test_optdigits(ties, correct):
    train, test = (shared(f"optdigits.{end}").to_numpy() for end in ("tra", "tes"))
    model = KNNClassifier(ties=ties).fit(train[:, :-1], train[:, -1])
    predicted = model.classes_[predictions_by_k(model, test[:, :-1], range(1, 12))]
    assert (predicted == test[:, -1]).sum(axis=1).tolist() == correct


def test_stock_market():
    table = shared("Smarket.csv")
    X, y, is_test = table[["Lag1", "Lag2"]], table["Direction"], table["Year"] == 2005
    models = (KNNClassifier(k).fit(X[~is_test], y[~is_test]) for k in (1, 3))
    assert [model.score(X[is_test], y[is_test]) for model in models] == [126 / 252, 134 / 252]


@pytest.mark.parametrize(
    ("name", "features", "target", "scale", "correct"),
    [
        ("wine.csv", slice(0, 13), 13, None, {1: 137}),
        ("wine.csv", slice(0, 13), 13, "standard", {1: 170}),
        ("iris.data", slice(0, 4), 4, None, {1: 144, 15: 146, 149: 0}),
        ("glass.data", slice(1, 10), 10, None, {1: 157}),
        ("penguins.csv", slice(2, 6), 0, None, {1: 298}),
        ("penguins.csv", slice(2, 6), 0, "standard", {1: 336, 5: 337}),
    ],
)
def test_leave_one_out_on_public_tables(name, features, target, scale, correct):
    table = shared(name, header=0 if name == "penguins.csv" else None)
    X = table.iloc[:, features].dropna()
    y = table.iloc[X.index, target]
    errors = error_by_k(KNNClassifier(scale=scale), X, y, correct, np.arange(len(X)))
    assert np.round((1 - errors) * len(X)).tolist() == list(correct.values())
