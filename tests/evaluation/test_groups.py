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
from tests.cli.test_command import public_files  # noqa: F401
from tests.evaluation.test_evaluation import sample
from tests.tables.test_routes import download, scene


def repeated(subjects=30, each=4, spread=0.02, seed=0):
    """Each subject has a place of its own, and a class that has nothing to do with it."""
    random = np.random.RandomState(seed)
    who = np.repeat(np.arange(subjects), each)
    X = random.normal(size=(subjects, 2))[who] + random.normal(0, spread, (len(who), 2))
    labels = random.choice(["x", "y"], subjects)[who]
    return pd.DataFrame(
        {"who": [f"S{i}" for i in who], "a": X[:, 0], "b": X[:, 1], "class": labels}
    )


def numbered(table):
    return table.assign(who=table.who.str[1:].astype(int) + 101)


def measured(rows=300, seed=0):
    random = np.random.RandomState(seed)
    table = pd.DataFrame(random.normal(size=(rows, 3)), columns=[*"abc"])
    return table.assign(**{"class": np.where(table.a + random.normal(size=rows) > 0, "x", "y")})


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
    data = sample(regression, 60)
    data.X[:] = data.X[np.random.RandomState(0).randint(0, 20, 60)]
    plan = plan_split(data, Split(kind, folds=4, group=group))
    parts = [plan.training.X[plan.folds == fold, 0] for fold in range(plan.n_folds)]
    parts += [plan.test.X[:, 0]] if plan.test else []
    groups = len(as_table(data).column("u").distinct)
    assert sum(map(len, parts)) == 60 and all(map(len, parts))
    assert sum(len(set(part)) for part in parts) == groups
    assert len(parts) == {"folds": 4, "loo": groups, "share": 5}[kind]


def test_leaving_one_group_out_agrees_with_scikit_learn(evaluate):
    table = numbered(repeated()).drop(index=[0, 1, 2, 9])  # so one subject has a single row
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    split = {"groups": table.who, "cv": LeaveOneGroupOut()}
    expected = cross_val_predict(model, table[["a", "b"]], table["class"], **split)
    found = evaluate(table, "--group 1 --cv loo --json")
    assert found["correct"] == (expected == table["class"]).sum()
    assert found["features"] == ["a", "b"]
    assert found["split"] == 'leave-one-group-out, with each "who" kept together'


@pytest.mark.parametrize("options", ["", "--cv loo", "--test-share 0.3"])
def test_the_script_and_the_page_reproduce_a_grouped_score(options, evaluate, client, capsys):
    table = numbered(repeated())
    found = evaluate(table, f"--group who {options} --json --script knn.py --predictions out.csv")
    assert found["accuracy"] < 0.7 and found["suggested_group"] is None
    runpy.run_path("knn.py", run_name="__main__")
    assert f"Correct: {found['correct']} of {found['tested']} " in capsys.readouterr().out
    kind = {"": "folds", "--cv loo": "loo"}.get(options, "share")
    evaluation = {"split": {"kind": kind, "share": 0.3, "group": "who"}}
    chosen = scene(client, table, {"features": ["who", "a", "b"]}, evaluation=evaluation)
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        assert download(client, chosen, "predictions") == file.read()


LEAKS = {
    "text": repeated(),
    "shuffled": repeated().sample(frac=1, random_state=0),
    "pairs": repeated(60, 2),
    "long series": repeated(12, 80),
    "loose": repeated(spread=0.2),
    "a number among the features": numbered(repeated()),
    "only the number leaks": numbered(repeated(each=16, spread=50)).drop(columns="b"),
    "regression": repeated().assign(**{"class": np.repeat(measured(30).a, 4).values}),
}


@pytest.mark.parametrize("case", LEAKS)
def test_repeated_subjects_are_named(case, evaluate):
    output = evaluate(LEAKS[case])
    assert '"who" repeats' in output and "--group who" in output


def test_copied_rows_are_named_and_can_be_kept_together(evaluate):
    table = pd.concat([measured(), measured()[:200]]).assign(id=range(500))
    assert "200 rows are copies" in evaluate(table) and "--group-copies" in evaluate(table)
    alone, flattered = (evaluate(rows, "-k 1 --json")["accuracy"] for rows in (measured(), table))
    together = evaluate(table, "-k 1 --json --group-copies")["accuracy"]
    assert flattered > alone + 0.15 and together == pytest.approx(alone, abs=0.06)


HARMLESS = {
    "measurements": measured(),
    "coarse values that coincide": measured().round(),
    "many coarse values": measured(3000).round(1),
    "iris petals": petals(),
    "subjects that tell nothing": measured().assign(who=[f"S{i // 5}" for i in range(300)]),
    "a whole number that decides": measured().assign(
        hours=np.arange(300) % 20, **{"class": np.where(np.arange(300) % 20 > 8, "x", "y")}
    ),
    "bands of a feature": measured().assign(
        band=lambda t: (3 * t.a).round(), b=0, c=0, **{"class": lambda t: t.a**2}
    ),
    "subjects of well parted classes": repeated().assign(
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
        evaluate(repeated().assign(site="north"), options)
    assert cause in capsys.readouterr().err
