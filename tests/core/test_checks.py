"""A call that could be misread gets the right answer or a clear error."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knn_core import KNNClassifier, KNNRegressor, decision_map, fit_scaler, predictions_by_k
from knn_core.column_choice import best_column_predictions
from knn_core.pca import fit_pca
from knn_core.pca_evaluation import pca_predictions
from knn_core.pca_models import PCAClassifier, PCARegressor
from tests.core.samples import sample

X, y = sample("clusters", 60, 3, 3)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])
MODELS = [KNNClassifier, KNNRegressor, PCAClassifier, PCARegressor]


class OtherTable:
    """A table that is not from pandas."""

    def __init__(self, frame):
        self.columns, self.cells = list(frame.columns), frame.to_numpy()

    def __array__(self, dtype=None, copy=None):
        return self.cells


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize("names", [["a", "b", "c"], [0, 1, 2], [2019, 2020, "columns"]])
def test_columns_are_matched_by_name(kind, names):
    frame = pd.DataFrame(X, columns=names)
    model, plain = kind(scale="standard").fit(frame, y), kind(scale="standard").fit(X, y)
    moved = frame.iloc[:, [2, 0, 1]]
    for Q in (moved, OtherTable(moved), [row for _, row in moved.iterrows()], X, pd.DataFrame(X)):
        assert np.array_equal(model.predict(Q), plain.predict(X))
        assert np.allclose(model.kneighbors(Q), plain.kneighbors(X))
        assert np.array_equal(predictions_by_k(model, Q, [2]), predictions_by_k(plain, X, [2]))
        assert model.score(Q, y) == plain.score(X, y)
    for point in (moved.iloc[4], moved.iloc[[4]]):
        assert np.allclose(model.explain(point).distances, plain.explain(X[4]).distances)
        assert np.allclose(model.feature_shares(point, [0]), plain.feature_shares(X[4], [0]))


def test_scalers_and_reductions_match_columns_by_name():
    moved = FRAME[["c", "a", "b"]]
    for step in (
        fit_scaler("minmax", FRAME),
        KNNClassifier().fit(FRAME, y).scaler_,
        fit_pca(FRAME, 2),
    ):
        assert np.allclose(step.transform(moved), step.transform(X))
    for predict in (pca_predictions, best_column_predictions):
        expected = predict(KNNClassifier(), X, y, X, [2])
        assert np.array_equal(predict(KNNClassifier(), FRAME, y, moved, [2]), expected)


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize(
    ("Q", "words"),
    [
        (FRAME.rename(columns={"b": "B"}), "add 'b' and remove 'B'"),
        (FRAME[["a", "c"]], "add 'b'"),
        (FRAME.assign(label="text"), "remove 'label'"),
        (FRAME[["a", "b", "c", "c"]], "a different name"),
    ],
)
def test_other_names_are_refused(kind, Q, words):
    model = kind().fit(FRAME, y)
    for attempt in (lambda: model.predict(Q), lambda: model.explain(Q.iloc[0])):
        with pytest.raises(ValueError, match=words):
            attempt()


def test_feature_names_are_those_of_the_last_fit():
    model = KNNClassifier().fit(FRAME, y)
    assert (model.feature_names_in_.tolist(), model.n_features_in_) == (["a", "b", "c"], 3)
    assert not hasattr(model.fit(X, y), "feature_names_in_")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"p": 1},
        {"p": 3},
        {"p": np.inf},
        {"metric": "euclidean", "p": 1},
        {"metric": "manhattan"},
    ],
)
def test_p_means_what_it_does_in_scikit_learn(settings):
    ours, theirs = (kind(4, **settings).fit(X, y) for kind in (KNNClassifier, KNeighborsClassifier))
    assert np.allclose(ours.kneighbors(X + 0.1), theirs.kneighbors(X + 0.1))


def ways_to_ask(model):
    Q = X[:, :2] + 0.3
    return [
        lambda: model.predict(Q),
        lambda: model.predict_proba(Q),
        lambda: model.kneighbors(Q),
        lambda: model.explain(Q[0]).tally,
        lambda: predictions_by_k(model, Q, [model.n_neighbors]),
        lambda: decision_map(model, (-3, 3), (-3, 3), (9, 9)),
    ]


@pytest.mark.parametrize(
    "change", [{"n_neighbors": 7}, {"weights": "distance"}, {"ties": "lowest"}]
)
def test_these_settings_take_effect_after_fit(change):
    model = KNNClassifier(4).fit(X[:, :2], y)
    refitted = replace(model, **change).fit(X[:, :2], y)
    vars(model).update(change)
    for ask, expected in zip(ways_to_ask(model), ways_to_ask(refitted), strict=True):
        assert np.array_equal(ask(), expected())


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("weights", "unifrom", "'uniform', 'distance'"),
        ("ties", "coin", "'nearest', 'lowest'"),
        ("n_neighbors", 61, "lower k"),
        ("balanced", "no", "False, True"),
        ("balanced", True, "balanced was False at the last fit"),
        ("metric", "cosine", "call fit"),
        ("p", 1, "call fit"),
        ("scale", "minmax", "call fit"),
        ("components", 1, "call fit"),
    ],
)
def test_other_changes_after_fit_are_refused(name, value, words):
    model = (PCAClassifier if name == "components" else KNNClassifier)().fit(X[:, :2], y)
    setattr(model, name, value)
    for ask in ways_to_ask(model):
        with pytest.raises(ValueError, match=words):
            ask()


@pytest.mark.parametrize(
    ("fitted", "scored"),
    [
        (y, y.astype(str)),
        (y.astype(str), y),
        (y, pd.Series(y.astype(str))),
        (y.astype(str), y.astype(bytes)),
    ],
)
def test_score_refuses_labels_of_another_type(fitted, scored):
    with pytest.raises(ValueError, match="the kind given to fit"):
        KNNClassifier(1).fit(X, fitted).score(X, scored)


def test_score_takes_the_same_labels_in_another_container():
    assert KNNClassifier(1).fit(X, y).score(X, y.astype(float)) == 1
    assert KNNClassifier(1).fit(X, y.astype(str)).score(X, pd.Categorical(y.astype(str))) == 1
