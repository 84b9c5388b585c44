"""Filling gaps from neighbors, against scikit-learn and by hand."""

import numpy as np
import pandas as pd
import pytest
from sklearn import impute, preprocessing
from sklearn.metrics.pairwise import nan_euclidean_distances

from knn_core.imputing import KNNImputer
from tests.core.memory import peak_bytes

NAN = np.nan


def table(rows, share, seed):
    dice = np.random.RandomState(seed)
    X = dice.normal(size=(rows, 5)) * [1, 10, 0.1, 3, 1]
    return np.where(dice.rand(rows, 5) < share, NAN, X)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize(
    ("rows", "share", "k"), [(600, 0.2, 5), (40, 0.7, 3), (6, 0.5, 9), (30, 0.3, 1), (1, 0.2, 2)]
)
def test_the_filled_table_is_scikit_learns(weights, keep, rows, share, k):
    X, Q = table(rows, share, 1), table(300, share, 2)
    X[:, 4], X[1:2], Q[0] = NAN, NAN, NAN
    settings = {"n_neighbors": k, "weights": weights, "keep_empty_features": keep}
    ours, theirs = KNNImputer(**settings).fit(X), impute.KNNImputer(**settings).fit(X)
    for asked in (X, Q):
        before = asked.copy()
        # scikit-learn's shortcut for distances loses digits between very near rows.
        np.testing.assert_allclose(ours.transform(asked), theirs.transform(asked), atol=1e-4)
        np.testing.assert_array_equal(asked, before)


@pytest.mark.parametrize(
    ("scale", "scaler"),
    [("standard", preprocessing.StandardScaler()), ("minmax", preprocessing.MinMaxScaler())],
)
def test_scaling_is_that_of_a_pipeline_but_keeps_the_units(scale, scaler):
    X, Q = table(80, 0.2, 3), table(40, 0.3, 4)
    theirs = impute.KNNImputer().fit(scaler.fit_transform(X)).transform(scaler.transform(Q))
    ours = KNNImputer(scale=scale).fit(X).transform(Q)
    np.testing.assert_allclose(ours, scaler.inverse_transform(theirs))


def test_the_donors_account_for_each_filled_value():
    X, Q = table(50, 0.3, 5), table(20, 0.4, 6)
    imputer = KNNImputer(3, "distance").fit(X)
    for query, filled in zip(Q, imputer.transform(Q), strict=True):
        fillings, distances = imputer.explain(query), nan_euclidean_distances([query], X)[0]
        assert [each.column for each in fillings] == np.flatnonzero(np.isnan(query)).tolist()
        for each in fillings:
            usable = np.where(np.isnan(X[:, each.column]), NAN, distances)
            assert each.rows.tolist() == np.argsort(usable)[:3].tolist()
            assert each.distances == pytest.approx(distances[each.rows], abs=1e-9)
            assert each.value == filled[each.column]
            assert each.value == pytest.approx(each.shares @ X[each.rows, each.column])


def test_equal_donors_come_in_order_and_no_donor_gives_the_mean():
    imputer = KNNImputer(1).fit([[0.1, 10], [0.5, 20], [NAN, 60]])
    assert imputer.transform([[0.3, NAN], [NAN, NAN]]).tolist() == [[0.3, 10], [0.3, 30]]
    assert [len(each.rows) for each in imputer.explain([NAN, NAN])] == [0, 0]
    twins = KNNImputer(3, "distance").fit([[1, 10], [1, 20], [2, 90]])
    assert twins.transform([[1, NAN]]).tolist() == [[1, 15]]


@pytest.mark.parametrize("kind", ["grid", "far from zero", "outlier", "tight clusters"])
def test_the_quick_search_finds_the_donors_of_exact_arithmetic(kind):
    dice = np.random.RandomState(9)
    whole = dice.randint(0, 4 if kind == "grid" else 30, (700, 4)).astype(float)
    whole += 10**9 * (kind == "far from zero")
    whole[0] += 10**7 * (kind == "outlier")
    whole[::2] += 10**6 * (kind == "tight clusters")
    whole[:, 1:][dice.rand(700, 3) < 0.15] = NAN
    filled = KNNImputer().fit_transform(whole / 10)
    for row, column in np.argwhere(np.isnan(whole)):
        squares = np.ma.masked_invalid(np.square(whole - whole[row])).mean(axis=1).filled(NAN)
        nearest = np.argsort(squares + 0 * whole[:, column], kind="stable")[:5]
        assert filled[row, column] == pytest.approx(whole[nearest, column].mean() / 10, 1e-13)


def test_a_constant_column_stays_constant():
    """Scaling would blow a rounding error in it up to a whole feature."""
    for value in np.arange(1, 40) / 10:
        imputer = KNNImputer().fit([[i, value] for i in range(7)])
        assert imputer.transform([[1, NAN], [NAN, NAN]])[:, 1].tolist() == [value, value]


def test_columns_are_matched_by_name():
    imputer = KNNImputer(1).fit(pd.DataFrame({"a": [0, 9], "b": [1, 2]}))
    assert imputer.transform(pd.DataFrame({"b": [NAN], "a": [8]})).tolist() == [[8, 2]]
    assert imputer.explain(pd.Series({"b": NAN, "a": 8}))[0].value == 2


def test_memory_is_bounded():
    imputer, Q = KNNImputer().fit(table(4000, 0.2, 7)), table(1000, 0.2, 8)
    assert peak_bytes(lambda: imputer.transform(Q)) < 10e6  # all distances would take 32 MB


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: KNNImputer(0).fit([[1]]), "at least 1"),
        (lambda: KNNImputer().fit([["red"]]), "numbers or NaN"),
        (lambda: KNNImputer().fit([[np.inf]]), "infinity"),
        (lambda: KNNImputer().fit(np.empty((0, 2))), "no rows"),
        (lambda: KNNImputer().transform([[1]]), "call fit"),
        (lambda: KNNImputer().fit([[1, 2]]).transform([[1]]), "2 features"),
    ],
)
def test_bad_input_gets_one_sentence(job, words):
    with pytest.raises(ValueError, match=words):
        job()
