"""A scikit-learn script, with its data inside, that prints an evaluation's score."""

from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Ints

from ..state.settings import Settings
from ..tables.dataset import Dataset
from ..tables.writing import row_text
from . import script_extras as extras
from .plan import Plan

# The user's names enter the script only through `!r` and `repr`, and never in a comment.
_SCRIPT = '''\
"""k-nearest neighbors with scikit-learn, from KNN Playground. Needs: pip install scikit-learn"""

import sys

import numpy as np
{imports}

K = {k}
FEATURES = {features!r}
TARGET = {target!r}
{classes}{functions}

def main():
    if hasattr(sys.stdout, "reconfigure"):  # some consoles cannot show every letter of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    table = np.loadtxt(DATA.splitlines(), delimiter=",", ndmin=2)
    fold, y, X = table[:, 0], table[:, 1]{as_labels}, table[:, 2:]
    {lists}
    {counters} = 0
    for train, test in PredefinedSplit(fold).split():
        X_train, X_test = {rows}
{scaling}{components}\
        model = {model}
        model.fit(X_train, y[train])
        truth.extend(y[test])
{predicting}\
        if len(train) > K:
            distances, _ = model.kneighbors(X_test, K + 1)
            equally_far += np.isclose(distances[:, -1], distances[:, -2], 1e-9, 1e-12).sum()

{printing}\
    if equally_far:
        print(f"Rows with a tie for the last neighbor: {{equally_far}}. These may differ:")
        print("KNN Playground takes the earlier row, and scikit-learn takes either.")
{comparing}

# One line for each row: the fold that tests it (-1: it only trains), {answer}, FEATURES.
{remarks}DATA = """\\
'''
_ENDING = '''"""

if __name__ == "__main__":
    main()
'''
_SCALING = """\
        # Learn the scale from the training rows only, and set columns that never change to 0.
        scaler, varies = {scaler}().fit(X_train), np.ptp(X_train, axis=0) > 0
        X_train, X_test = scaler.transform(X_train) * varies, scaler.transform(X_test) * varies
"""
_COMPONENTS = """\
        # Learn the principal components from the training rows only.
        pca = PCA(min({count}, *X_train.shape), svd_solver="full").fit(X_train)
        X_train, X_test = pca.transform(X_train), pca.transform(X_test)
"""
_LISTS = "truth, predicted = [], []"
_MEAN = "        predicted.extend(model.predict(X_test))\n"
_VOTES = "        votes = model.predict_proba(X_test)\n"
_BALANCE = "        votes /= np.bincount(y[train])[model.classes_]  # balance by class size\n"
_LEADERS = "        leaders = np.isclose(votes, votes.max(axis=1, keepdims=True), 1e-12, 0)\n"
_WINNERS = {
    "lowest": "        predicted.extend(model.classes_[leaders.argmax(axis=1)])\n",
    "nearest": """\
        tied_votes += (leaders.sum(axis=1) > 1).sum()
        # Of the leading classes, the one with the closest neighbor wins.
        for leading, neighbors in zip(leaders, y[train][model.kneighbors(X_test)[1]]):
            predicted.append(next(c for c in neighbors if c in model.classes_[leading]))
""",
}
_PRINT_RMSE = '    print(f"RMSE: {root_mean_squared_error(truth, predicted):.6g}")\n'
_PRINT_CLASSES = """\
    labels = np.arange(len(CLASSES))
    confusion = confusion_matrix(truth, predicted, labels=labels)
    print(f"Correct: {confusion.trace()} of {len(truth)} ({confusion.trace() / len(truth):.1%})")
    print("Confusion matrix (rows are the true classes):", confusion, sep="\\n")
    options = {"labels": labels, "target_names": CLASSES, "digits": 3, "zero_division": np.nan}
    print(classification_report(truth, predicted, **options))
"""
_PRINT_TIES = """\
    if tied_votes:
        print(f"Rows with a tied vote: {tied_votes}. As in KNN Playground, the closest neighbor")
        print("decided. model.predict would take the first tied class, so its score may differ.")
"""
_GROUPED = "# The rows of one group are in one fold.\n"
_SHUFFLED = (
    "# The training rows are shuffled, or their order in the file would decide many answers.\n"
)
_SCALERS = {"standard": "StandardScaler", "minmax": "MinMaxScaler"}


def sklearn_script(plan: Plan, settings: Settings, *, compare: bool = False) -> str:
    return script_lines(plan, settings, range(script_rows(plan)), compare=compare)


def script_rows(plan: Plan) -> int:
    """How many rows of data the script holds."""
    return len(plan.training.y) + (len(plan.test.y) if plan.test else 0)


def script_lines(plan: Plan, settings: Settings, run: range, *, compare: bool) -> str:
    """These rows of the script's data. The code comes with the first, and the end with the last."""
    code = "" if run.start else _code(plan, settings, compare)
    return code + _data_lines(plan, settings, run) + _ENDING * (run.stop == script_rows(plan))


def _code(plan: Plan, settings: Settings, compare: bool) -> str:
    dataset, regression = plan.tested, plan.tested.is_regression
    positive = settings.positive_in(plan.training.classes)
    thresholded = positive is not None and settings.threshold is not None
    rows = "fill_gaps(X, train, test)" if plan.has_gaps else "X[train], X[test]"
    rivals = extras.compare_function(regression=regression, thresholded=thresholded, rows=rows)
    imports = extras.compare_imports(regression=regression) * compare
    imports += ["metrics.roc_auc_score"] * (positive is not None)
    imports += extras.FILL_IMPORTS * plan.has_gaps
    scaler = _SCALERS.get(settings.scale)
    is_shuffled = plan.shuffle(settings) is not None
    estimator = "KNeighborsRegressor" if dataset.is_regression else "KNeighborsClassifier"
    return _SCRIPT.format(
        imports=_imports(dataset, estimator, scaler, settings.components, imports),
        rows=rows,
        functions=extras.FILL_GAPS * plan.has_gaps
        + extras.AT_THRESHOLD * thresholded
        + rivals * compare,
        comparing=extras.CALL_COMPARE * compare,
        k=int(settings.k),
        features=[str(name) for name in dataset.features],
        target=str(dataset.target),
        scaling=_SCALING.format(scaler=scaler) if scaler else "",
        components=_COMPONENTS.format(count=settings.components) if settings.components else "",
        model=f"{estimator}({_arguments(settings)})",
        remarks=_GROUPED * bool(plan.split.grouping)
        + _SHUFFLED * is_shuffled
        + extras.FILL_REMARK * plan.has_gaps,
        **_task_parts(dataset, settings, positive),
    )


def _imports(
    dataset: Dataset, estimator: str, scaler: str | None, components: int, more: list[str]
) -> str:
    names = {*more, "model_selection.PredefinedSplit", f"neighbors.{estimator}"}
    if dataset.is_regression:
        names.add("metrics.root_mean_squared_error")
    else:
        names |= {"metrics.classification_report", "metrics.confusion_matrix"}
    if components:
        names.add("decomposition.PCA")
    if scaler:
        names.add(f"preprocessing.{scaler}")
    modules = groupby((name.split(".") for name in sorted(names)), key=lambda parts: parts[0])
    return "\n".join(
        f"from sklearn.{module} import {', '.join(name for _, name in found)}"
        for module, found in modules
    )


def _arguments(settings: Settings) -> str:
    weights = "distance" if settings.weighted else "uniform"
    power = f", p={float(settings.p)!r}" if settings.metric == "minkowski" else ""
    return f"K, weights={weights!r}, metric={settings.metric!r}{power}"


def _task_parts(dataset: Dataset, settings: Settings, positive: int | None) -> dict[str, str]:
    if dataset.is_regression:
        return {
            "classes": "",
            "as_labels": "",
            "lists": _LISTS,
            "counters": "equally_far",
            "predicting": _MEAN,
            "printing": _PRINT_RMSE,
            "answer": "TARGET",
        }
    ties_differ = settings.ties == "nearest"
    names = f"CLASSES = {[str(name) for name in dataset.classes]!r}\n"
    lists, votes, printing = _LISTS, _VOTES + _BALANCE * settings.balanced, _PRINT_CLASSES
    if positive is not None:
        names += f"POSITIVE = {positive}  # the place in CLASSES of the positive class\n"
        lists = "truth, predicted, shares = [], [], []"
        votes, printing = votes + extras.KEEP_SHARES, printing + extras.PRINT_AREA
        if settings.threshold is not None:
            names += f"THRESHOLD = {float(settings.threshold)!r}\n"
            votes += extras.APPLY_THRESHOLD
    return {
        "classes": names,
        "lists": lists,
        "as_labels": ".astype(int)",
        "counters": "equally_far" + " = tied_votes" * ties_differ,
        "predicting": votes + _LEADERS + _WINNERS[settings.ties],
        "printing": printing + _PRINT_TIES * ties_differ,
        "answer": "its place in CLASSES",
    }


def _data_lines(plan: Plan, settings: Settings, run: range) -> str:
    """The training rows come first, and then any test rows."""
    training, test = plan.training, plan.test
    chosen = plan.order(settings)[run.start : run.stop]
    folds = np.full(len(chosen), -1) if test else plan.folds[chosen]

    def columns(rows: Dataset, which: Ints | slice) -> list[NDArray[Any]]:
        return [rows.y[which], rows.unfilled[which], *[rows.rows[which]] * plan.has_gaps]

    numbers = np.column_stack([folds, *columns(training, chosen)])
    if test:
        rest = slice(max(run.start - len(training.y), 0), max(run.stop - len(training.y), 0))
        tested = np.column_stack([np.zeros(len(test.y[rest])), *columns(test, rest)])
        numbers = np.vstack([numbers, tested])
    return "".join(f"{row_text(row)}\n" for row in numbers)
