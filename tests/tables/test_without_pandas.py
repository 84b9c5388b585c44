"""The exported site reads files without pandas, and must get the same tables."""

import random

import pytest

from knn_playground.state.errors import InputError
from knn_playground.tables.reader import cells, with_csv
from knn_playground.tables.reader.table import read_table
from tests.support.messy_tables import messy_table
from tests.support.needs import public_file


def reading(name, content):
    try:
        table = read_table(content, name)
    except InputError as error:
        return str(error)
    columns = [(c.name, c.kind, c.fault, c.unit, c.guesses) for c in table.columns]
    return table.reading, columns, [table.cells(row) for row in range(min(table.n_rows, 2000))]


def assert_read_alike(monkeypatch, files):
    expected = [reading(*file) for file in files]
    for name in ("split_columns", "factorize"):
        monkeypatch.setattr(cells, name, getattr(with_csv, name))
    for file, wanted in zip(files, expected, strict=True):
        assert reading(*file) == wanted, file[1][:300]


def test_messy_files(monkeypatch):
    assert_read_alike(monkeypatch, [messy_table(random.Random(seed)) for seed in range(300)])


@pytest.mark.parametrize(
    "text",
    [
        'a b  c\n 1\t2   "x y"\n3 4 "say ""hi"""  \r\n',
        'a, b, c\n1, "2,5", x\n3, "4", "y\nz"\n',
        "a;b\n1,5;1_0\n-2e3;inf\n+,5;١\n",
        "a,b\n1,TRUE\n2,false\n,\n3,true\n",
        "a,b\n12345678901234567890123,1e400\n2,0x10\n",
    ],
)
def test_odd_spellings(monkeypatch, text):
    assert_read_alike(monkeypatch, [("table.txt", text.encode())])


def test_public_files(monkeypatch):
    paths = [
        path for path in public_file(".").iterdir() if path.suffix in (".csv", ".data", ".txt")
    ]
    assert_read_alike(monkeypatch, [(path.name, path.read_bytes()) for path in paths])
