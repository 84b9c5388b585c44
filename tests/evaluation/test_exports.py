"""The CSV files, and the script, which is tested by running it."""

import csv
import io
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from knn_playground.evaluation.plan import plan_split
from knn_playground.evaluation.predictions_csv import predictions_csv
from knn_playground.evaluation.scoring import prepare
from knn_playground.evaluation.script import sklearn_script
from knn_playground.state.settings import Settings
from knn_playground.state.split import Split
from knn_playground.tables.writing import csv_line, data_lines, text_cell
from tests.support.evaluations import SPLITS, evaluated, printed, small_dataset

METRICS = ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine"]
GRID = list(product(METRICS, ["none", "standard", "minmax"], [False, True], [False, True]))
# Regression has no vote to tie.
CASES = [(i, "nearest") for i in range(len(GRID))] + [
    (i, "lowest") for i, (*_, regression) in enumerate(GRID) if not regression
]


@pytest.mark.parametrize(("case", "ties"), CASES)
def test_the_script_prints_the_same_numbers(case, ties, capsys):
    metric, scale, weighted, regression = GRID[case]
    settings = Settings(4, weighted, metric, 2.5, ties, scale, balanced=case % 7 < 3)
    data, second = small_dataset(regression, 30), small_dataset(regression, 20, seed=1)
    if metric == "chebyshev":  # its distances tie whenever a 0-or-1 column is the largest
        data.X[:, 2] = second.X[:, 2] = 1
    plan = plan_split(
        data, SPLITS[case % 4 if metric == "chebyshev" else case // 2 % 6], None, second
    )
    result, output = evaluated(plan, settings), printed(sklearn_script(plan, settings), capsys)
    if regression:
        assert output == f"RMSE: {result.error:.6g}\n"
    else:
        assert f"Correct: {result.confusion.correct} of {result.tested} " in output
        assert str(result.confusion.counts) in output


def test_the_script_says_when_ties_can_make_it_differ(capsys):
    plan = plan_split(small_dataset(), Split())
    assert "tied vote" in printed(sklearn_script(plan, Settings(k=2)), capsys)
    assert "differ" not in printed(sklearn_script(plan, Settings(k=1)), capsys)
    on_a_grid = plan_split(replace(small_dataset(), X=small_dataset().X.round(-2)), Split())
    assert "tie for the last neighbor" in printed(sklearn_script(on_a_grid, Settings()), capsys)


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_the_script_copes_with_a_fold_in_which_no_feature_changes(scale, capsys):
    data = small_dataset()
    data.X[1:] = 0.1
    output = printed(sklearn_script(plan_split(data, Split()), Settings(scale=scale)), capsys)
    assert f" of {len(data.y)} (" in output
    assert f"tie for the last neighbor: {len(data.y)}." in output


def test_names_stay_text_in_the_script(capsys):
    names = ('"""\nraise SystemExit #', "'] + [1 / 0] + ['", "{k}\\")
    data = replace(small_dataset(), features=names, classes=names, target=names[0])
    output = printed(sklearn_script(plan_split(data, Split()), Settings()), capsys)
    assert all(name in output for name in names)


def test_the_script_prints_any_name_on_a_western_console(monkeypatch):
    data = replace(small_dataset(), classes=("猫", "кот", "é"))
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    exec(sklearn_script(plan_split(data, Split()), Settings()), {"__name__": "__main__"})
    console.seek(0)
    assert {"\\u732b", "é"} <= set(console.read().split())


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(separator):
    parts = product(["", "x", '"'], ["", *",;\t\r\n"], ["", " ", '"'], "=+-@＝", ["A1", "1+1"])
    for text in map("".join, parts):
        for line in (csv_line([text, "1"]), csv_line(["1", text, text])):
            rows = csv.reader(io.StringIO(line, newline=""), delimiter=separator)
            cells = [cell.strip() for row in rows for cell in row]
            assert not any(cell.startswith(tuple("=+-@＝")) for cell in cells), text


@pytest.mark.parametrize("text", ["-1.5", "-1,5", "-1e3", "-12%", "+.5", "-1 234,5 €", "(-5, -2]"])
def test_numbers_and_harmless_text_keep_their_spelling(text):
    assert next(csv.reader([text_cell(text)])) == [text]


def test_a_call_cannot_join_the_negative_number_before_it():
    assert csv_line(["-1", "5+SUM(A1)"]) == '-1,"5+SUM(A1)"\r\n'


def test_data_reads_back_exactly_and_formulas_stay_text():
    data = replace(
        small_dataset(), features=("@x", 'a;"b"', " +1+1"), classes=("-1", "=A1", "\tb,c")
    )
    header, *rows = csv.reader(io.StringIO(data_lines(data, range(len(data.y)))))
    assert header == ["'@x", 'a;"b"', "' +1+1", "kind"]
    assert [row[-1] for row in rows[:3]] == ["-1", "'=A1", "'\tb,c"]
    assert np.array_equal(np.array([row[:-1] for row in rows], float), data.X)


@pytest.mark.parametrize("regression", [False, True])
def test_predictions_of_all_folds_make_one_file(regression):
    plan = plan_split(small_dataset(regression), Split())
    evaluation = prepare(plan, Settings(), None)
    rows = list(csv.DictReader(io.StringIO(predictions_csv(evaluation))))
    assert [int(row["row"]) for row in rows] == plan.tested.rows.tolist()
    if regression:
        found = np.sqrt(np.mean([float(row["residual"]) ** 2 for row in rows]))
    else:
        found = np.mean([row["kind"] != row["predicted"] for row in rows])
        assert found == np.mean([row["correct"] == "no" for row in rows])
    assert found == pytest.approx(evaluated(plan, Settings()).error)
