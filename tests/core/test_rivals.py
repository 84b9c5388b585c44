"""The rivals give scikit-learn's answers, and sound ones where scikit-learn has none."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn import datasets, discriminant_analysis, linear_model, tree

from knn_core.rivals import QDA, LogisticRegression, StraightLine, TreeClassifier, TreeRegressor

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
CLASSIFIERS = [LogisticRegression, QDA, TreeClassifier]


def clouds(n_classes, n_features=3, rows=300):
    random = np.random.RandomState(n_classes)
    y = random.randint(n_classes, size=rows)
    X = random.randn(rows, n_features) * (1 + y[:, None] / 3) + random.randn(n_classes, 1)[y]
    return X, y, 2 * random.randn(200, n_features)


@pytest.mark.parametrize("n_classes", [2, 3, 6])
def test_logistic_regression_equals_scikit_learn(n_classes):
    X, y, Q = clouds(n_classes)
    theirs = linear_model.LogisticRegression(C=1e15, solver="newton-cg", tol=1e-10).fit(X, y)
    ours = LogisticRegression().fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(Q), theirs.predict_proba(Q), atol=1e-6)


def log_density(rows, Q, added=0):
    covariance = np.cov(rows.T, bias=True) + added
    return multivariate_normal(rows.mean(0), covariance).logpdf(Q) + np.log(len(rows))


def test_qda_thickens_only_a_flat_class():
    X, _, Q = clouds(2, rows=30)
    y = np.arange(30) < 2
    logs = [log_density(X[~y], Q), log_density(X[y], Q, 0.01 * np.cov(X.T, bias=True))]
    np.testing.assert_allclose(QDA().fit(X, y).predict_proba(Q), softmax(logs, 0).T, atol=1e-10)


@pytest.mark.parametrize("n_classes", [2, 4])
def test_qda_equals_bayes_rule_and_scikit_learn(n_classes):
    X, y, Q = clouds(n_classes, rows=2000)
    classes = [X[y == code] for code in range(n_classes)]
    logs = [log_density(rows, Q) for rows in classes]
    ours = QDA().fit(X, y).predict_proba(Q)
    np.testing.assert_allclose(ours, softmax(logs, axis=0).T, atol=1e-10)
    # Some versions of scikit-learn divide the covariance by n, and others by n - 1.
    theirs = discriminant_analysis.QuadraticDiscriminantAnalysis().fit(X, y)
    np.testing.assert_allclose(ours, theirs.predict_proba(Q), atol=2e-3)


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_trees_equal_scikit_learn(depth):
    X, y, Q = clouds(3, rows=3000)
    theirs = tree.DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
    ours = TreeClassifier(depth).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))
    targets = np.sin(X[:, 0]) + y
    theirs = tree.DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, targets)
    np.testing.assert_allclose(TreeRegressor(depth).fit(X, targets).predict(Q), theirs.predict(Q))


def test_a_tree_cuts_only_between_different_values_and_solves_xor():
    X = [[0, 0], [0, 1], [1, 0], [1, 1]] * 2
    assert TreeClassifier().fit(X, list("abba") * 2).predict(X).tolist() == list("abba") * 2
    adjacent = [[1 + 2**-52], [1 + 2**-51]]
    assert TreeRegressor().fit(adjacent, [3, 5]).predict(adjacent).tolist() == [3, 5]


def test_the_line_equals_scikit_learn():
    X, y = datasets.load_diabetes(return_X_y=True, scaled=False)
    ours, theirs = StraightLine().fit(X, y), linear_model.LinearRegression().fit(X, y)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))
    np.testing.assert_allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, theirs.intercept_])


@pytest.mark.parametrize("model", [LogisticRegression, QDA, StraightLine])
def test_units_and_repeated_or_constant_features_change_nothing(model):
    def awkward(X):
        return np.c_[X * [1e-9, 1, 1e12] + [0, 1e6, 0], X[:, 0] - 2 * X[:, 2], 0.1 + 0 * X[:, 0]]

    X, y, Q = clouds(3)
    expected = model().fit(X, y).predict(Q)
    np.testing.assert_allclose(model().fit(awkward(X), y).predict(awkward(Q)), expected, atol=1e-7)


@pytest.mark.parametrize("load", [datasets.load_wine, datasets.load_breast_cancer])
def test_logistic_regression_separates_what_a_plane_can(load):
    X, y = load(return_X_y=True)
    assert (LogisticRegression().fit(X, y).predict(X) == y).all()


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_tiny_and_flat_classes_keep_their_own_ground(model):
    X = np.array([[0, 0], [1, 0.2], [0.3, 1], [1, 1], [5, 5], [6, 6], [7, 7], [9, 0]])
    fitted = model().fit(X, list("aaaabbbc"))
    assert "".join(fitted.predict(X + np.array([0.05, -0.05]))) == "aaaabbbc"
    np.testing.assert_allclose(fitted.predict_proba([[1e150, -1e150]]).sum(), 1)


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_with_nothing_to_learn_the_class_sizes_answer(model):
    same = model().fit([[2, 2]] * 4, list("abbb"))
    np.testing.assert_allclose(same.predict_proba([[0, 7]]), [[0.25, 0.75]], atol=1e-6)
    assert model().fit([[1, 2]], ["only"]).predict([[5, 5]]).tolist() == ["only"]


@pytest.mark.parametrize("model", [*CLASSIFIERS, StraightLine, TreeRegressor])
def test_input_is_checked_and_columns_are_matched_by_name(model):
    X, y, _ = clouds(2)
    frame = pd.DataFrame(X, columns=list("abc"))
    with pytest.raises(ValueError, match="not fitted"):
        model().predict(X)
    with pytest.raises(ValueError, match="no rows"):
        model().fit(X[:0], y[:0])
    fitted = model().fit(frame, y)
    np.testing.assert_allclose(fitted.predict(frame[list("cab")]), fitted.predict(X))
    with pytest.raises(ValueError, match="3 features"):
        fitted.predict(X[:, :2])
