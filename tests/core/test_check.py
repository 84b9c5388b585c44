"""What the report of `check` says, and how it treats the code that it runs."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from knn_core import check


def right(X, y, queries, k):
    X = X.astype(float)
    return [np.bincount(y[((X - q) ** 2).sum(1).argsort()[:k]]).argmax() for q in queries]


def test_the_manual_shows_real_output(capsys):
    page = Path(__file__).parents[2] / "docs" / "checking.md"
    code, output = re.findall(r"```\w+\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == output


def test_a_limit_is_only_a_remark():
    report = check(right)
    assert report
    assert len(report.remarks) == 1
    assert "text labels" in report.remarks[0]


@pytest.mark.parametrize(
    ("student", "rows"),
    [
        (lambda X, y, Q, k: right(X, y, Q, k + 1), 2),
        (lambda X, y, Q, k: right(X[:, :2], y, Q[:, :2], k), 2),
        (lambda X, y, Q, k: [y[abs(X - q).sum(1).argmin()] for q in Q], 2),
    ],
)
def test_the_case_shown_is_small_and_can_be_run_again(student, rows):
    text = str(check(student))
    case = {"np": np}
    exec(
        "\n".join(
            line.strip() for line in text.splitlines() if line[:4].isspace() and " = " in line
        ),
        case,
    )
    X, y, queries, k = (case[name] for name in ("X_train", "y_train", "X_query", "k"))
    assert (len(X), len(queries)) == (rows, 1)
    (given,), (expected,) = (
        student(X, y, queries, k),
        KNeighborsClassifier(k).fit(X, y).predict(queries),
    )
    assert given != expected
    assert f"your answer is {given}. The right answer is {expected}." in text


def test_a_crash_shows_the_students_line_and_the_input_as_text():
    def student(X, y, queries, k):
        return np.array(["<b>"]).astype(int)

    report = check(student)
    assert 'in student: return np.array(["<b>"]).astype(int)' in str(report)
    assert "ValueError" in str(report)
    assert "X_train = np.array(" in str(report)
    assert "<b>" not in report._repr_html_()
    assert "&lt;b&gt;" in report._repr_html_()


class NoK:
    def fit(self, X, y): ...
    def predict(self, X): ...


@pytest.mark.parametrize(
    ("student", "words"),
    [
        (lambda X, y, q, k: right(X, y, [q], k)[0], "one query at a time"),
        (lambda X, y, Q, k: None, "returned None"),
        (lambda X, y, Q, k: right(X, y, Q[:1], k), "returned 1:"),
        (lambda X, y, Q, k: right(X, y, X, k), "returned 23:"),
        (lambda X, y, Q, k: np.zeros((len(Q), k)), "(16, 3)"),
        (lambda X, y, Q, k: (right(X, y, Q, k), k), "different lengths"),
        (lambda X, y, Q, k: {0: 1}, "dict"),
        (lambda X, y, Q: 0, "but it takes (X, y, Q)"),
        (lambda k, X, y, Q: 0, "in this order"),
        (lambda X_train, X_test, y_train, k: 0, "in this order"),
        ([0, 1], "function itself"),
        (NoK, "k or n_neighbors"),
        (make_pipeline(KNeighborsClassifier()), "k or n_neighbors"),
    ],
)
def test_code_of_the_wrong_form_gets_one_sentence(student, words):
    report = check(student)
    assert not report
    assert words in str(report)
    assert "\n" not in str(report)


def test_an_interrupt_stops_the_check_and_names_the_line(capsys):
    def endless(X, y, queries, k):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        check(endless)
    assert "in endless" in stopped.value.__notes__[0]
    print("heard")
    assert capsys.readouterr().out == "heard\n"


def test_it_is_quiet_repeatable_and_leaves_random_numbers_alone(capsys):
    def noisy(X, y, queries, k):
        print(np.float64(1) / 0)
        return [random.choice(np.random.permutation(y)) for _ in queries]

    reports = set()
    for seed in (1, 2):
        random.seed(seed)
        np.random.seed(seed)
        reports.add(str(check(noisy)))
        assert random.random() == random.Random(seed).random()
        assert np.random.rand() == np.random.RandomState(seed).rand()
    assert len(reports) == 1
    assert capsys.readouterr() == ("", "")


def test_a_given_model_is_left_alone():
    model = KNeighborsClassifier(9, algorithm="kd_tree")
    before = dict(vars(model))
    assert check(model)
    assert vars(model) == before


def test_an_unknown_task_is_refused():
    with pytest.raises(ValueError, match="regression"):
        check(right, task="regress")
