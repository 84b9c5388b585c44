"""Other models to compare KNN with. Each is one short file, with `fit` and `predict`."""

from knn_core.rivals.line import StraightLine
from knn_core.rivals.logistic import LogisticRegression
from knn_core.rivals.qda import QDA
from knn_core.rivals.tree import TreeClassifier, TreeRegressor

__all__ = ["QDA", "LogisticRegression", "StraightLine", "TreeClassifier", "TreeRegressor"]
