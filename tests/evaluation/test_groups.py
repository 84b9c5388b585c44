"""Splits that keep groups together, and the warning when a split does not."""

import json
import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core.bundled import load_table
from knn_playground.cli import main
from knn_playground.evaluation.plan import plan_split
from knn_playground.state.split import COPIES, Split
from knn_playground.tables.files import as_table
from tests.support.evaluations import small_dataset
from tests.support.sample_tables import independent_rows, repeated_subjects
from tests.support.table_calls import download, table_scene


def numbered(table):
    return table.assign(who=table.who.str[1:].astype(int) + 101)


def petals():
    iris = load_table("iris")
    return pd.DataFrame(iris.X[:, 2:], columns=[*"ab"]).assign(**{"class": iris.y})


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(table, options=""):
        table.to_csv("mine.csv", index=False)
        main(["evaluate", "mine.csv", "--target", "class", *options.split()])
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in options else output

    return run


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize("kind", ["folds", "loo", "share"])
@pytest.mark.parametrize("group", ["u", COPIES])
def test_no_group_is_on_both_sides(group, kind, regression):
    data = small_dataset(regression, 60)
    data.X[:] = data.X[np.random.RandomState(0).randint(0, 20, 60)]
    plan = plan_split(data, Split(kind, folds=4, group=group))
    parts = [plan.training.X[plan.folds == fold, 0] for fold in range(plan.n_folds)]
    parts += [plan.test.X[:, 0]] if plan.test else []
    groups = len(as_table(data).column("u").distinct)
    assert sum(map(len, parts)) == 60 and all(map(len, parts))
    assert sum(len(set(part)) for part in parts) == groups
    assert len(parts) == {"folds": 4, "loo": groups, "share": 5}[kind]


def test_leaving_one_group_out_agrees_with_scikit_learn(evaluate):
    table = numbered(repeated_subjects()).drop(
        index=[0, 1, 2, 9]
    )  # so one subject has a single row
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    split = {"groups": table.who, "cv": LeaveOneGroupOut()}
    expected = cross_val_predict(model, table[["a", "b"]], table["class"], **split)
    found = evaluate(table, "--group 1 --cv loo --json")
    assert found["correct"] == (expected == table["class"]).sum()
    assert found["features"] == ["a", "b"]
    assert found["split"] == 'leave-one-group-out, with each "who" kept together'


@pytest.mark.parametrize("options", ["", "--cv loo", "--test-share 0.3"])
def test_the_script_and_the_page_reproduce_a_grouped_score(options, evaluate, client, capsys):
    table = numbered(repeated_subjects())
    found = evaluate(table, f"--group who {options} --json --script knn.py --predictions out.csv")
    assert found["accuracy"] < 0.7 and found["suggested_group"] is None
    runpy.run_path("knn.py", run_name="__main__")
    assert f"Correct: {found['correct']} of {found['tested']} " in capsys.readouterr().out
    kind = {"": "folds", "--cv loo": "loo"}.get(options, "share")
    evaluation = {"split": {"kind": kind, "share": 0.3, "group": "who"}}
    chosen = table_scene(client, table, {"features": ["who", "a", "b"]}, evaluation=evaluation)
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        assert download(client, chosen, "predictions") == file.read()


LEAKS = {
    "text": repeated_subjects(),
    "shuffled": repeated_subjects().sample(frac=1, random_state=0),
    "pairs": repeated_subjects(60, 2),
    "long series": repeated_subjects(12, 80),
    "loose": repeated_subjects(spread=0.2),
    "a number among the features": numbered(repeated_subjects()),
    "only the number leaks": numbered(repeated_subjects(each=16, spread=50)).drop(columns="b"),
    "regression": repeated_subjects().assign(
        **{"class": np.repeat(independent_rows(30).a, 4).values}
    ),
}


@pytest.mark.parametrize("case", LEAKS)
def test_repeated_subjects_are_named(case, evaluate):
    output = evaluate(LEAKS[case])
    assert '"who" repeats' in output and "--group who" in output


def test_copied_rows_are_named_and_can_be_kept_together(evaluate):
    table = pd.concat([independent_rows(), independent_rows()[:200]]).assign(id=range(500))
    assert "200 rows are duplicates" in evaluate(table) and "--group-copies" in evaluate(table)
    alone, flattered = (
        evaluate(rows, "-k 1 --json")["accuracy"] for rows in (independent_rows(), table)
    )
    together = evaluate(table, "-k 1 --json --group-copies")["accuracy"]
    assert flattered > alone + 0.15 and together == pytest.approx(alone, abs=0.06)


HARMLESS = {
    "measurements": independent_rows(),
    "coarse values that coincide": independent_rows().round(),
    "many coarse values": independent_rows(3000).round(1),
    "iris petals": petals(),
    "subjects that tell nothing": independent_rows().assign(who=[f"S{i // 5}" for i in range(300)]),
    "a whole number that decides": independent_rows().assign(
        hours=np.arange(300) % 20, **{"class": np.where(np.arange(300) % 20 > 8, "x", "y")}
    ),
    "bands of a feature": independent_rows().assign(
        band=lambda t: (3 * t.a).round(), b=0, c=0, **{"class": lambda t: t.a**2}
    ),
    "subjects of well parted classes": repeated_subjects().assign(
        a=lambda t: t.a + 50 * (t["class"] == "x")
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_no_false_alarm(case, evaluate):
    assert evaluate(HARMLESS[case], "--json")["suggested_group"] is None


@pytest.mark.usefixtures("public_files")
def test_of_the_public_files_only_the_red_wines_leak(capsys):
    names = "Auto.csv Smarket.csv glass.data iris.data optdigits.tes penguins.csv wine.csv"
    for name, expected in (dict.fromkeys(names.split()) | {"winequality-red.csv": COPIES}).items():
        main(["evaluate", name, "--json", "--cv", "2"])
        assert json.loads(capsys.readouterr().out)["suggested_group"] == expected, name


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--group class", "is the target"),
        ("--group site", "only one value"),
        ("--group nobody", "no column"),
        ("--group who --test-rows 1-9", "--cv and --test-share"),
        ("--group who --group-copies", "not allowed with"),
    ],
)
def test_an_impossible_group(options, cause, evaluate, capsys):
    with pytest.raises(SystemExit):
        evaluate(repeated_subjects().assign(site="north"), options)
    assert cause in capsys.readouterr().err
