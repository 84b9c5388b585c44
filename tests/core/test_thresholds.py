"""Curves, areas and decisions equal scikit-learn's, with tied shares too."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier

from knn_core import KNNClassifier
from knn_core.thresholds import decide, threshold_curves


@pytest.mark.parametrize(("k", "weights"), [(1, "uniform"), (4, "uniform"), (9, "distance")])
def test_curves_equal_scikit_learn(k, weights):
    random = np.random.RandomState(k)
    y = random.randint(3, size=400)
    X = random.randn(400, 2) + y[:, None]
    ours, theirs = (
        model(k, weights=weights).fit(X[:200], y[:200]).predict_proba(X[200:])[:, 0]
        for model in (KNNClassifier, KNeighborsClassifier)
    )
    truth, theirs = y[200:] == 0, theirs.round(12)
    curves = threshold_curves(truth, ours)
    roc = metrics.roc_curve(truth, theirs, drop_intermediate=False)
    np.testing.assert_allclose([curves.false_positive_rate, curves.recall, curves.thresholds], roc)
    precision, recall, _ = metrics.precision_recall_curve(truth, theirs)
    np.testing.assert_allclose([curves.precision, curves.recall], [precision[::-1], recall[::-1]])
    assert curves.auc == pytest.approx(metrics.roc_auc_score(truth, theirs))
    assert curves.average_precision == pytest.approx(metrics.average_precision_score(truth, theirs))
    for threshold in (0, 0.25, 0.3, 0.5, 1):
        found = curves.true_positives[curves.point_at(threshold)]
        assert found == (truth & (theirs >= threshold)).sum()


def test_below_the_threshold_the_best_other_class_answers():
    shares = [[0.2, 0.3, 0.5], [0.1, 0.7, 0.2], [0.6, 0.7 - 0.4, 0.1]]
    assert decide(shares, 1, 0.3).tolist() == [1, 1, 1]
    assert decide(shares, 1, 0.8).tolist() == [2, 2, 0]


def test_one_kind_of_row_has_no_area():
    assert np.isnan(threshold_curves([True, True], [0.2, 0.9]).auc)


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        decide([[0.5, 0.5]], 0, 50)
    with pytest.raises(ValueError, match="column"):
        decide([[0.5, 0.5]], 2, 0.5)
    with pytest.raises(ValueError, match="True or False"):
        threshold_curves(["spam", "ham"], [0.2, 0.9])
