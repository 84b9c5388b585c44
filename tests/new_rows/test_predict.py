"""Labelling new rows, in the terminal and through the page's routes, against scikit-learn."""

import csv
import io
import json
import os

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_playground.cli import main
from knn_playground.server.dash_adapter import panel_call
from tests.support.calls import panel_outputs
from tests.support.sample_tables import FEATURES, mixed_table
from tests.support.table_calls import (
    download,
    nearest_rows,
    neighbors_shown,
    table_scene,
    upload,
    view,
)

SMALL = "a,b,kind\n" + "".join(f"{i}.5,{i % 3}.5,{'xy'[i > 5]}\n" for i in range(12))


@pytest.fixture
def run(tmp_path, capsys):
    def run(training, new, *options):
        paths = []
        for name, text in (("train.csv", training), ("new.csv", new)):
            if text is not None:
                (tmp_path / name).write_text(text, "utf-8")
                paths.append(str(tmp_path / name))
        main(["predict", *paths, *options])
        printed = capsys.readouterr()
        return list(csv.reader(io.StringIO(printed.out))), printed.err

    return run


def as_csv(table):
    return table.to_csv(index=False)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize("target", ["class", "size"])
def test_the_terminal_and_the_page_give_scikit_learns_answers(
    client, run, thin_slices, target, metric, weights
):
    training, new = mixed_table(80), mixed_table(30, seed=1)[["site", "d", "c", "b", "a"]]
    kind = KNeighborsClassifier if target == "class" else KNeighborsRegressor
    model = make_pipeline(StandardScaler(), kind(5, weights=weights, metric=metric))
    model.fit(training[FEATURES], training[target])
    options = ["--target", target, "--features", "a,b,c,d", "--metric", metric]
    printed, _ = run(
        as_csv(training), as_csv(new), *options, *["--weighted"] * (weights != "uniform")
    )
    answers = pd.DataFrame(printed[1:], columns=printed[0])
    assert [row[:5] for row in printed] == list(csv.reader(io.StringIO(as_csv(new))))
    expected = model.predict(new[FEATURES])
    if target == "class":
        assert answers["predicted"].tolist() == expected.tolist()
        shares = model.predict_proba(new[FEATURES]).max(axis=1)
        assert answers["vote share"].astype(float).tolist() == pytest.approx(shares, abs=1e-4)
    else:
        assert answers["predicted"].astype(float).tolist() == pytest.approx(expected)

    settings = {"metric": metric, "weighted": weights != "uniform"}
    asked = table_scene(
        client, training, {"target": target}, settings, new_rows=upload(client, new)
    )
    assert list(csv.reader(io.StringIO(download(client, asked, "labelled")))) == printed


def test_a_row_without_an_answer_keeps_its_place_and_says_why(run):
    new = "code,b,a\n007,1.5,0.5\n008,,3\n009,1,tall\n=1+1,1.5,11\n011,1,1e200\n"
    printed, account = run(SMALL, new, "-k", "3")
    assert printed == [
        ["code", "b", "a", "predicted", "vote share", "note"],
        ["007", "1.5", "0.5", "x", "1", ""],
        ["008", "", "3", "", "", "No answer: b is missing"],
        ["009", "1", "tall", "", "", 'No answer: a is "tall", not a number'],
        ["'=1+1", "1.5", "11", "y", "1", ""],
        ["011", "1", "1e200", "", "", "No answer: a is too large to measure"],
    ]
    assert "Labelled  2 of 5" in account and "No answer for row 2: b is missing." in account


@pytest.mark.parametrize(
    "new", ["0.5,1.5", "a\tb\n0.5\t1.5\n", "B;A\n1,5;0,5\n", "a,b,kind\n0.5,1.5,\n", "0.5 1.5\n"]
)
def test_one_row_is_read_as_people_type_it(run, new):
    assert [row[-3] for row in run(SMALL, new, "-k", "3")[0]] == ["predicted", "x"]


def test_without_a_second_file_the_rows_that_lack_a_target_are_labelled(client, run):
    lines = SMALL.splitlines(keepends=True)
    table = "".join([*lines[:3], "11.25,2,\n", *lines[3:], "0.25,1,\n"])
    printed, _ = run(table, None, "-k", "3")
    assert [(row[0], row[1], row[4]) for row in printed[1:]] == [
        ("3", "11.25", "y"),
        ("14", "0.25", "x"),
    ]
    asked = table_scene(
        client, table.encode(), {"target": "kind", "features": ["a", "b"]}, {"k": 3}
    )
    assert list(csv.reader(io.StringIO(download(client, asked, "labelled")))) == printed
    assert view(client, asked | {"selected": {"new": 14}})["verdict"].startswith("New row 14: x")


def test_a_tied_vote_is_noted_and_columns_of_the_same_name_are_kept(run):
    printed, _ = run(SMALL, "a,b,predicted\n5.9,1.4,old\n", "-k", "12")
    assert printed[0][2:4] == ["predicted", "predicted (new)"]
    assert (printed[1][2], *printed[1][4:]) == ("old", "0.5", "Tied vote")


def test_the_output_file_opens_in_a_spreadsheet(run, tmp_path):
    printed, _ = run(SMALL.replace("x", "猫"), "a,b\n1,1\n", "-o", str(tmp_path / "out.csv"))
    assert (tmp_path / "out.csv").read_bytes().startswith("\ufeffa,b,predicted".encode())
    assert "1,1,猫,0.8," in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert printed[-1][0].startswith("Saved")


@pytest.mark.parametrize(
    ("new", "options", "cause"),
    [
        (None, [], "name a second file"),
        ("a,c\n1,2\n", [], 'no column "b"'),
        ("a,b\n1,2\n", ["-k", "13"], "from 1 to 12"),
        ("a,b\n1,2\n", ["-o", "new.csv"], "replace your data"),
        ("a,b\n1,2\n", ["-o", "out.xlsx"], "end its name in .csv"),
    ],
)
def test_a_mistake_gets_one_sentence(run, capsys, monkeypatch, tmp_path, new, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        run(SMALL, new, *options)
    printed = capsys.readouterr()
    assert cause in printed.err and (printed.out, printed.err.count("\n")) == ("", 1)


def test_a_chosen_new_row_shows_its_neighbors(client):
    training, new = mixed_table(80), mixed_table(9, seed=2)[FEATURES]
    new.loc[4, "a"] = np.nan
    asked = table_scene(client, training, new_rows=upload(client, new))
    shown = view(client, asked | {"selected": {"new": 7}})
    assert shown["verdict"].startswith("New row 7: ")
    assert neighbors_shown(shown) == nearest_rows(training[FEATURES], new.iloc[[6]])
    for without_answer in (5, 10):
        assert view(client, asked | {"selected": {"new": without_answer}})["evidence"] is None


def test_the_drawer_lists_one_page_and_hides_concealed_answers(client):
    def drawer(asked, first):
        request = {"scene": asked, "ui": {"firstNewRow": first}}
        call = panel_call("predict", panel_outputs(client)["predict"], request)
        return client.post("/_dash-update-component", json=call).text

    asked = table_scene(
        client, mixed_table(80), new_rows=upload(client, mixed_table(60, seed=3)[FEATURES])
    )
    assert drawer(asked, 50).count("New row ") == 10
    assert "New row 25" in drawer(asked, 60) and "New row 26" not in drawer(asked, "x")
    assert "New row" not in drawer(asked | {"concealed": True}, 0)


def second_preview(client, role, content):
    asked = table_scene(client, SMALL.encode(), {"target": "kind", "features": ["a", "b"]})
    request = {"scene": asked, "draft": {"role": role, "file": upload(client, content)}}
    reply = client.post("/api/second-table", json=request).json
    return reply["changes"], json.dumps(reply["nodes"])


@pytest.mark.parametrize("role", ["test", "new"])
@pytest.mark.parametrize("content", [b"", b"\x89PNG\0\0\1", b"a,c,kind\n1,2,x\n3,4,y\n"])
def test_a_bad_second_file_changes_nothing(client, role, content):
    changes, shown = second_preview(client, role, content)
    assert changes is None and '"problem"' in shown


def test_a_test_file_gets_the_readers_notes_and_leaves_the_training_table(client):
    changes, shown = second_preview(client, "test", f"{SMALL}Total (12 rows),18,\n".encode())
    assert "12 rows to test on" in shown and "line 14" in shown
    assert "evaluation.file" in changes and "data" not in changes


def test_numbers_in_another_unit_are_pointed_out(run):
    assert "a is about 5500 here, but from 0.5 to 11.5" in run(SMALL, "a,b\n5500,1\n")[1]
    assert "same unit" not in run(SMALL, "a,b\n14,1\n")[1]


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="a pipe has no path here")
def test_new_rows_can_come_through_a_pipe(run):
    reading, writing = os.pipe()
    os.write(writing, b"a,b\n11,1\n")
    os.close(writing)
    assert run(SMALL, None, f"/dev/fd/{reading}")[0][1][:3] == ["11", "1", "y"]
    os.close(reading)


def test_columns_that_are_matched_by_position_are_named(run):
    assert "by position: column 1 as a, column 2 as b." in run(SMALL, "1,2\n")[1]


def test_a_second_file_has_flags_of_its_own(run, capsys):
    with pytest.raises(SystemExit):
        run(SMALL, "a;b\n1.500;1\n")
    assert "--second-decimal point|comma" in capsys.readouterr().err
    printed, account = run(SMALL, "a;b\n1.500;1\n", "--second-decimal", "comma")
    assert printed[1][2] == "y" and "commas, decimal point" in account


def test_the_only_column_that_new_rows_lack_is_the_default_target(run):
    table = "result,size,room\n" + "".join(f"{'pq'[i > 5]},{i}.5,r{i % 3}\n" for i in range(12))
    assert run(table, "size,room\n11,r1\n")[0][1][2] == "q"
    assert "value for room already" in run(table, table)[1]


def test_a_column_of_scattered_comments_is_no_default_target(run):
    lines = SMALL.splitlines()[1:]
    said = (f"{line},{['', 'fine', '', '', 'ok'][i % 5]}\n" for i, line in enumerate(lines))
    assert run("a,b,kind,comments\n" + "".join(said), "a,b\n1,1\n")[0][1][2] == "x"


def test_a_test_file_that_repeats_the_training_rows_is_pointed_out(client):
    assert "12 of the 12 test rows are also" in second_preview(client, "test", SMALL.encode())[1]
    assert "are also" not in second_preview(client, "test", SMALL.replace(".5", ".25").encode())[1]
