"""The models are at home in scikit-learn, and do not need it."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import canberra
from sklearn import config_context
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import BaggingClassifier, BaggingRegressor, VotingClassifier, VotingRegressor
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics import RocCurveDisplay
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator

from knn_core import KNNClassifier, KNNRegressor, decision_map, error_by_k
from knn_core.neighborhood import neighborhood
from knn_core.pca_models import PCAClassifier, PCARegressor

pytestmark = pytest.mark.filterwarnings("ignore:.*does not inherit from")

X = np.random.RandomState(0).normal(size=(60, 2)) * [1, 3]
y = (X[:, 0] + np.random.RandomState(1).normal(size=60) > 0).astype(int)
FRAME = pd.DataFrame(X, columns=["width", "height"])
CLASSIFIERS, REGRESSORS = [KNNClassifier, PCAClassifier], [KNNRegressor, PCARegressor]
MODELS = CLASSIFIERS + REGRESSORS


def theirs(kind):
    """Two components of two features only turn the plane, so they keep every neighbor."""
    return KNeighborsClassifier(3) if kind in CLASSIFIERS else KNeighborsRegressor(3)


@pytest.mark.parametrize("kind", MODELS)
def test_every_check_of_scikit_learn_passes(kind, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or scikit-learn skips one check
    results = check_estimator(kind())
    assert len(results) > 50
    assert {result["status"] for result in results} == {"passed"}


def test_the_one_tag_that_lowers_a_bar_is_true(monkeypatch):
    assert not get_tags(KNNRegressor()).regressor_tags.poor_score
    monkeypatch.setattr(PCARegressor, "_scores_poorly", False)
    results = check_estimator(PCARegressor(), on_fail=None, on_skip=None)
    assert {r["check_name"] for r in results if r["status"] == "failed"} == {
        "check_regressors_train"
    }


@pytest.mark.parametrize("kind", MODELS)
def test_pipelines_and_searches_score_as_with_their_model(kind):
    def scores(model, n_jobs):
        steps = make_pipeline(StandardScaler().set_output(transform="pandas"), model)
        grid = {f"{steps.steps[1][0]}__n_neighbors": [1, 5, 9]}
        search = GridSearchCV(steps, grid, cv=3, n_jobs=n_jobs).fit(FRAME, y)
        assert search.best_estimator_[1].feature_names_in_.tolist() == ["width", "height"]
        return [*search.cv_results_["mean_test_score"], *cross_val_score(steps, FRAME, y, cv=3)]

    assert scores(kind(), n_jobs=2) == pytest.approx(scores(theirs(kind), n_jobs=1))


def test_a_pipeline_scores_with_metadata_routing_turned_on():
    steps = make_pipeline(KNNClassifier(1)).fit(X, y)
    with config_context(enable_metadata_routing=True):
        assert steps.score(X, y) == 1
        with pytest.raises(ValueError, match="sample_weight"):
            steps.score(X, y, sample_weight=y)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_classifiers_can_be_wrapped_and_drawn(kind):
    from matplotlib.figure import Figure

    def answers(model):
        wrapped = [
            CalibratedClassifierCV(model, cv=3),
            BaggingClassifier(model, 3, random_state=0),
            VotingClassifier([("a", model), ("b", KNeighborsClassifier(7))], voting="soft"),
        ]
        found = [wrapper.fit(FRAME, y).predict_proba(FRAME + 0.1) for wrapper in wrapped]
        ax, model = Figure().subplots(), model.fit(FRAME, y)
        picture = DecisionBoundaryDisplay.from_estimator(model, FRAME, grid_resolution=9, ax=ax)
        roc = RocCurveDisplay.from_estimator(model, FRAME, y, ax=ax)
        return np.concatenate([*found, picture.response, roc.roc_auc], axis=None)

    assert answers(kind()) == pytest.approx(answers(theirs(kind)))


@pytest.mark.parametrize("kind", REGRESSORS)
def test_regressors_can_be_wrapped(kind):
    def answers(model):
        wrapped = [BaggingRegressor(model, 3, random_state=0), VotingRegressor([("a", model)])]
        return np.array([wrapper.fit(X, X[:, 0]).predict(X + 0.1) for wrapper in wrapped])

    assert answers(kind()) == pytest.approx(answers(theirs(kind)))


@pytest.mark.parametrize("n_features", [2, 12])
def test_a_model_is_pickled_with_the_index_it_has_built(n_features):
    rows = np.random.RandomState(0).normal(size=(3000, n_features))
    model = KNNRegressor().fit(rows, rows[:, 0])
    expected = model.predict(rows)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(rows), expected)


def test_settings_are_copied_and_a_wrong_name_changes_nothing():
    model = PCAClassifier(5, scale="minmax", components=1)
    with pytest.raises(ValueError, match=r"'n_neighbors'.* not 'k'"):
        model.set_params(p=1, k=2)
    assert repr(clone(model)) == "PCAClassifier(n_neighbors=5, scale='minmax', components=1)"


def test_polars_gives_names():
    import polars as pl

    table = pl.DataFrame({"width": X[:, 0], "height": X[:, 1], "kind": np.array(["a", "b"])[y]})
    model = KNNClassifier(1).fit(table.drop("kind"), table["kind"])
    assert (model.feature_names_in_.tolist(), model.target_name_) == (["width", "height"], "kind")
    assert model.score(table.select("height", "width"), table.select("kind")) == 1


@pytest.mark.parametrize("kind", MODELS)
def test_without_queries_each_row_is_left_out(kind):
    model = kind(4, scale="standard").fit(X, y)
    expected = theirs(kind).fit(StandardScaler().fit_transform(X), y).kneighbors(n_neighbors=4)
    assert np.allclose(model.kneighbors(), expected)
    assert np.array_equal(model.kneighbors(return_distance=False), expected[1])
    with pytest.raises(ValueError, match="59 others"):
        model.kneighbors(n_neighbors=60)


def test_copies_of_a_row_are_its_neighbors_but_it_is_not():
    distances, indices = KNNClassifier(2).fit([[0]] * 4 + [[1]], [0] * 5).kneighbors()
    assert indices.tolist() == [[1, 2], [0, 2], [0, 1], [0, 1], [0, 1]]
    assert distances.tolist() == [[0, 0]] * 4 + [[1, 1]]


@pytest.mark.parametrize("kind", MODELS)
def test_y_may_be_one_column(kind):
    with pytest.warns(UserWarning, match="its one column is used"):
        model = kind().fit(X, pd.DataFrame({"kind": y}))
    assert model.target_name_ == "kind"
    assert model.score(X, y[:, None]) == kind().fit(X, y).score(X, y)


@pytest.mark.parametrize("make", [sparse.csr_matrix, sparse.dok_array])
def test_a_sparse_matrix_is_named(make):
    for attempt in (lambda Q: KNNClassifier().fit(Q, y), KNNClassifier().fit(FRAME, y).predict):
        with pytest.raises(ValueError, match=r"is a sparse matrix: pass .\.toarray\(\)"):
            attempt(make(X))


def test_decimal_labels_are_classes_unless_nearly_all_differ():
    assert KNNClassifier(1).fit(X, y + 0.5).classes_.tolist() == [0.5, 1.5]
    assert len(KNNClassifier(1).fit(X, np.arange(60.0)).classes_) == 60
    with pytest.raises(ValueError, match="use a regressor"):
        KNNClassifier().fit(X, X[:, 0])


@pytest.mark.parametrize("scale", [None, "standard"])
def test_the_metric_may_be_a_function(scale):
    rows, labels = X[:20], y[:20]
    model = KNNClassifier(metric=canberra, scale=scale).fit(rows, labels)
    scaler = StandardScaler(with_mean=bool(scale), with_std=bool(scale))
    rival = make_pipeline(scaler, KNeighborsClassifier(3, metric="canberra", algorithm="brute"))
    rival.fit(rows, labels)
    cells = [[across + 0.5, up + 0.5] for up in range(-2, 2) for across in range(-2, 2)]
    distances, indices = rival[1].kneighbors(scaler.transform(cells))
    assert np.allclose(model.kneighbors(cells), (distances, indices))
    assert np.allclose(model.explain(cells[5]).distances, distances[5])
    assert np.array_equal(decision_map(model, (-2, 2), (-2, 2), (4, 4)).flat, rival.predict(cells))
    each_alone = [(np.delete(np.arange(20), row), [row]) for row in range(20)]
    right = cross_val_score(rival, rows, labels, cv=each_alone).mean()
    assert error_by_k(model, rows, labels, [3], np.arange(20)) == pytest.approx([1 - right])
    assert repr(clone(model)).startswith("KNNClassifier(metric=canberra")
    with pytest.raises(ValueError, match="use a named metric"):
        model.feature_shares([0, 0], [1])
    with pytest.raises(ValueError, match="use a named metric"):
        neighborhood(model, [0, 0], 1, 10)


@pytest.mark.parametrize("result", [-1, np.nan, np.inf, None, np.ones(2)])
def test_a_function_that_gives_no_distance_is_refused(result):
    with pytest.raises(ValueError, match="one finite number"):
        KNNClassifier(metric=lambda a, b: result).fit(X, y).predict(X)


def test_a_function_cannot_spoil_the_rows():
    def in_place(a, b):
        a -= b
        b[:] = 0
        return np.abs(a).sum()

    found = KNNClassifier(metric=in_place).fit(X, y).kneighbors(X[:3])
    assert np.allclose(found, KNNClassifier(p=1).fit(X, y).kneighbors(X[:3]))


def test_the_library_loads_numpy_alone():
    program = """
import sys
before = set(sys.modules)
import knn_core
model = knn_core.KNNClassifier(1)
assert not hasattr(model, "training_rows_")
str(model.set_params(p=1).fit([[0]], [[1]]).explain([0]))
loaded = {name.split(".")[0] for name in sys.modules.keys() - before}
print(*sorted(loaded - sys.stdlib_module_names))
"""
    loaded = subprocess.check_output([sys.executable, "-W", "error", "-c", program], text=True)
    assert [name for name in loaded.split() if "cython" not in name] == ["knn_core", "numpy"]
