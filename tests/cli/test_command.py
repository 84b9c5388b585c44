"""The command, on public files with known answers and on bad input."""

import io
import json
import runpy
import sys
import types
from pathlib import Path

import pandas as pd
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_playground.cli import main

MEASUREMENTS = "--features bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g --cv loo"
SMARKET = "Smarket.csv --target Direction --features Lag1,Lag2 --scale none"
DIGITS = {
    "lowest": [1761, 1750, 1758, 1754, 1759, 1757, 1755, 1755, 1756, 1753, 1759],
    "nearest": [1761, 1761, 1759, 1765, 1758, 1764, 1757, 1760, 1757, 1759, 1759],
}
KNOWN = {
    f"{SMARKET} --test-where Year=2005 -k 1": {"correct": 126, "tested": 252},
    f"{SMARKET} --test-where Year=2005 -k 3": {"correct": 134, "confusion": [[48, 63], [55, 86]]},
    f"{SMARKET} --test-rows 999-1250 -k 3": {"correct": 134, "tested": 252},
    "Smarket.csv --test-where Year=2005": {
        "features": ["Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume", "Today"]
    },
    "wine.csv --cv loo -k 1 --scale none": {"correct": 137, "tested": 178},
    "wine.csv --cv loo -k 1": {"correct": 170},
    **{
        f"{name} {MEASUREMENTS} {options}": {"correct": right, "rows_used": 342, "rows_skipped": 2}
        for name in ("penguins.csv", "penguins_excel_cp1252.csv")
        for options, right in (("-k 1 --scale none", 298), ("-k 1", 336), ("-k 5", 337))
    },
    "penguins_excel_cp1252.csv": {"classes": ["Adélie", "Chinstrap", "Gentoo"]},
    "iris.data --cv loo --scale none -k 1": {"correct": 144, "rows_used": 150},
    "iris.data --cv loo --scale none -k 15": {"correct": 146},
    "iris.data --cv loo --scale none -k 149": {"correct": 0},
    "glass.data --cv loo --scale none -k 1": {"correct": 157, "tested": 214},
    "glass.data --cv loo --scale none -k 1 --features 1,2,3,4,5,6,7,8,9,10": {"correct": 212},
    "Advertising.csv": {"features": ["TV", "Radio", "Newspaper"], "task": "regress"},
    "Auto.csv --target mpg --features horsepower": {
        "features": ["horsepower"],
        "rows_used": 392,
        "rows_skipped": 5,
    },
    "winequality-red.csv": {"rows_used": 1599, "task": "classify"},
    "AirQuality_bom_trailing_commas.csv --target T --test-rows 1-9": {
        "rows_used": 9357,
        "rows_skipped": 0,
    },
    "iris15_R_write_table.txt --target Petal.Width": {"rows_used": 15},
    "Default.xlsx --test-rows 1-9": {"rows_used": 10000, "features": ["balance", "income"]},
}


@pytest.fixture
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{x},{'é' if x < 20 else 'b'}" for x in (1, 2, 4, 8, 31, 32, 34, 19)]
    Path("line.csv").write_text("\n".join(["size,kind", *rows]), "utf-8")
    Path("doubt.csv").write_text("a;b\n1.234;x\n2;x\n")
    Path("typo.csv").write_text("a,b,c\n" + "1,2,x\n" * 9 + "l,2,y\n")


def answer(command, capsys):
    main(["evaluate", *command.split(), "--json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("command", KNOWN)
def test_known_answers(command, public_files, capsys):
    found = answer(command, capsys)
    assert {key: found[key] for key in KNOWN[command]} == KNOWN[command]


@pytest.mark.parametrize("ties", DIGITS)
def test_published_digit_scores(ties, public_files, capsys):
    command = f"optdigits.tra --test optdigits.tes --scale none --ties {ties}"
    assert [answer(f"{command} -k {k}", capsys)["correct"] for k in range(1, 12)] == DIGITS[ties]


def test_advertising_agrees_with_scikit_learn(public_files, capsys):
    table = pd.read_csv("Advertising.csv")
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(3))
    predicted = cross_val_predict(model, table[["TV", "Radio"]], table.Sales, cv=LeaveOneOut())
    found = answer("Advertising.csv --target Sales --features TV,Radio --cv loo -k 3", capsys)
    assert found["rmse"] == pytest.approx(((table.Sales - predicted) ** 2).mean() ** 0.5)


def test_plain_output_and_written_files(own_files, capsys):
    options = "--cv loo -k 3 --best-k --predictions out.csv --script knn.py"
    main(["evaluate", "line.csv", *options.split()])
    output = capsys.readouterr().out
    assert "Correct: 7 of 8 (87.5%)" in output
    assert "Best k by cross-validation: 1" in output
    assert "8,é,b,no" in Path("out.csv").read_text("utf-8").splitlines()
    runpy.run_path("knn.py", run_name="__main__")
    assert "Correct: 7 of 8 (87.5%)" in capsys.readouterr().out


def test_an_ascii_console_still_gets_the_score(own_files, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "ascii"))
    main(["evaluate", "line.csv", "-k", "1"])
    console.seek(0)
    assert "Correct: 8 of 8" in console.read()


def test_an_option_settles_a_doubt(own_files, capsys):
    assert answer("doubt.csv -k 1 --decimal comma", capsys)["rows_used"] == 2


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("evaluate", "FILE"),
        ("evaluate missing.csv", "Cannot read"),
        ("missing.csv", "Cannot read"),
        ("--port 70000", "port"),
        ("evaluate doubt.csv", "--decimal"),
        ("evaluate typo.csv", 'line 11 has "l"'),
        ("evaluate line.csv -k 0", "from 1 to 7"),
        ("evaluate line.csv -k many", "-k"),
        ("evaluate line.csv --target 9", "no column"),
        ("evaluate line.csv --cv some", "loo or a number"),
        ("evaluate line.csv --cv 3 --test-rows 1-2", "not allowed with"),
        ("evaluate line.csv --test-rows 3", "101-150"),
        ("evaluate line.csv --test-where size", "Year=2005"),
        ("evaluate line.csv --p 3", "minkowski"),
        ("evaluate line.csv --metric minkowski --p 0.5", "at least 1"),
        ("evaluate line.csv --sheet Data", "not a workbook"),
        ("evaluate line.csv --predictions line.csv", "replace your data"),
        ("evaluate line.csv --script nowhere/knn.py", "Cannot write"),
    ],
)
def test_bad_input_gets_one_sentence(command, cause, own_files, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    output = capsys.readouterr()
    assert (stopped.value.code, output.out, output.err.count("\n")) == (2, "", 1)
    assert cause in output.err


def test_serving_stays_on_this_machine_unless_told(own_files, monkeypatch):
    calls = []
    server = types.SimpleNamespace(serve=lambda *arguments: calls.append(arguments))
    monkeypatch.setitem(sys.modules, "knn_playground.server", server)
    main([])
    main(["line.csv", "--host", "localhost", "--port", "9000"])
    assert calls == [("127.0.0.1", 8050, None), ("localhost", 9000, Path("line.csv"))]
