"""The parts of the exported script for a positive class, a threshold and other models."""

from knn_core.rivals.tree import DEPTH

from ..tables.filling import DONORS
from ..training.rivals import TITLES, rivals_for

KEEP_SHARES = """\
        is_positive = model.classes_ == POSITIVE
        share = votes[:, is_positive].sum(axis=1) / votes.sum(axis=1)
        shares.extend(share.round(12))  # so that rounding error splits no tie
"""
APPLY_THRESHOLD = "        votes = at_threshold(votes, model.classes_)\n"
PRINT_AREA = """\
    is_positive = np.equal(truth, POSITIVE)
    if is_positive.any() and not is_positive.all():
        print(f"Area under ROC for {CLASSES[POSITIVE]}: {roc_auc_score(is_positive, shares):.4f}")
"""
AT_THRESHOLD = '''

def at_threshold(votes, classes):
    """The positive class takes every vote if its share reaches THRESHOLD, and else none."""
    is_positive = classes == POSITIVE
    share = votes[:, is_positive].sum(axis=1) / votes.sum(axis=1)
    is_called = (share * (1 + 1e-13) >= THRESHOLD) & is_positive.any()
    return np.where(is_called[:, None], is_positive, votes * ~is_positive)
'''
FILL_GAPS = f'''

def fill_gaps(X, train, test):
    """Both sets of rows, with each missing value filled from the nearest training rows."""
    X, known = X[:, :-1], X[train[np.argsort(X[train, -1])], :-1]  # in the order of the file
    scaler = StandardScaler().fit(np.where(np.isnan(known).all(axis=0), 0, known))
    scaled, donors = scaler.transform(X), scaler.transform(known)
    imputer = KNNImputer(n_neighbors={DONORS}, keep_empty_features=True).fit(donors)
    filled = np.where(np.isnan(X), scaler.inverse_transform(imputer.transform(scaled)), X)
    # Of equally near rows, KNNImputer takes any. KNN Playground takes the earlier, as here.
    for row in np.flatnonzero(np.isnan(X).any(axis=1)):
        squares = nan_euclidean_distances(scaled[[row]], donors, squared=True)[0].round(10)
        order = np.argsort(squares, kind="stable")
        for column in np.flatnonzero(np.isnan(X[row])):
            near = order[~np.isnan(squares[order] + known[order, column])]
            if len(near) > {DONORS} and squares[near[{DONORS - 1}]] == squares[near[{DONORS}]]:
                filled[row, column] = known[near[:{DONORS}], column].mean()
    return filled[train], filled[test]
'''
FILL_IMPORTS = [
    "impute.KNNImputer",
    "metrics.nan_euclidean_distances",
    "preprocessing.StandardScaler",
]
FILL_REMARK = "# A missing value is nan. The last number is the row's place in its file.\n"
CALL_COMPARE = "    compare(X, y, fold)\n"
_COMPARE = '''

def compare(X, y, fold):
    """Other models, on the same split."""
    # New axes, without the features that repeat others. They change no answer, and keep fits sound.
    axes = StandardScaler(), PCA(1 - 1e-12, whiten=True, svd_solver="full")
    rivals = {{
{rivals}\
    }}
    for name, model in rivals.items():
        truth, predicted = [], []
        try:
            for train, test in PredefinedSplit(fold).split():
                X_train, X_test = {rows}
                model.fit(X_train, y[train])
                truth.extend(y[test])
{predicting}\
        except (ValueError, np.linalg.LinAlgError) as error:
            print(f"{{name}}: scikit-learn cannot fit these rows. {{error}}")
        else:
            print(f"{{name}}: {score}")
    print("These may differ from KNN Playground's where a model has several best fits.")
'''
_MODELS = {
    "logistic": 'make_pipeline(*axes, LogisticRegression(C=1e15, solver="newton-cg", tol=1e-8))',
    "qda": "make_pipeline(*axes, QuadraticDiscriminantAnalysis(tol=1e-12))",
    "line": "make_pipeline(*axes, LinearRegression())",
    "tree": "DecisionTree{task}(max_depth={depth}, random_state=0)",
}
_PREDICT = "                predicted.extend(model.predict(X_test))\n"
_PREDICT_AT_THRESHOLD = """\
                votes = at_threshold(model.predict_proba(X_test), model.classes_)
                predicted.extend(model.classes_[votes.argmax(axis=1)])
"""
_RMSE = "RMSE {root_mean_squared_error(truth, predicted):.6g}"
_RIGHT = "{np.equal(truth, predicted).sum()} of {len(truth)}"


def compare_function(*, regression: bool, thresholded: bool, rows: str) -> str:
    task = "Regressor" if regression else "Classifier"
    rivals = (
        f"        {TITLES[name]!r}: {_MODELS[name].format(task=task, depth=DEPTH)},\n"
        for name in rivals_for(regression=regression)
    )
    return _COMPARE.format(
        rows=rows,
        rivals="".join(rivals),
        predicting=_PREDICT_AT_THRESHOLD if thresholded else _PREDICT,
        score=_RMSE if regression else _RIGHT,
    )


def compare_imports(*, regression: bool) -> list[str]:
    """Each as module.name, within sklearn."""
    shared = ["decomposition.PCA", "pipeline.make_pipeline", "preprocessing.StandardScaler"]
    if regression:
        return [*shared, "linear_model.LinearRegression", "tree.DecisionTreeRegressor"]
    qda = "discriminant_analysis.QuadraticDiscriminantAnalysis"
    return [*shared, qda, "linear_model.LogisticRegression", "tree.DecisionTreeClassifier"]
