"""Reading delimited text and JSON, as people and programs really save them."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest

from knn_playground.state.errors import InputError
from knn_playground.tables.options import AmbiguousTableError, ReadOptions
from knn_playground.tables.reader.table import read_table
from tests.support.cells import first_rows

NAMES = ["length", "mass", "kind"]
ROWS = [
    ["1.5", "1200.25", "Adélie"],
    ["-2.25", "980", "Gentoo"],
    ["3", "", "Adélie"],
    ["0.125", "15000", "Gentoo"],
]
PLAIN = "".join(",".join(row) + "\n" for row in [NAMES, *ROWS])
BODY = PLAIN.partition("\n")[2]
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")
SPACED = PLAIN.replace(",,", ",NA,").replace(",", " ")


def read(text, **options):
    return read_table(
        text.encode() if isinstance(text, str) else text, "table.csv", ReadOptions(**options)
    )


def names(table):
    return [column.name for column in table.columns]


SAME_TABLE = {
    "plain": PLAIN,
    **{code: PLAIN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.rstrip(),
    "blank lines": "\n" + PLAIN.replace("\n", "\n  \n"),
    "tabs": PLAIN.replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "thousands by points": EUROPEAN.replace("1200", "1.200").replace("15000", "15.000"),
    "thousands by spaces": EUROPEAN.replace("1200", "1\u202f200").replace("15000", "15 000"),
    "thousands by commas": PLAIN.replace("1200.25", '"1,200.25"').replace("15000", '"15,000"'),
    "money": PLAIN.replace("980", "$980").replace("-2.25", "(2.25)"),
    "real minus": PLAIN.replace("-", "−"),
    "units": PLAIN.replace("25,A", "25 g,A").replace("0,G", "0 g,G"),
    "spaces": SPACED,
    "aligned": "  " + SPACED.replace(" ", "   ").replace("\n", " \n  "),
    "spaces and decimal commas": SPACED.replace(".", ","),
    "savetxt": "# " + SPACED,
    "stray spaces": PLAIN.replace(",", " , "),
    "quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in [NAMES, *ROWS]),
    **{gap: PLAIN.replace(",,", f",{gap},") for gap in ("NA", "?", "-", "#DIV/0!", "inf", "n.a.")},
    "title": "Penguins, weighed in 2009\n\n" + PLAIN,
    "padded title": "Penguins,,\nExported,today,\n,,\n" + PLAIN,
    "group names": "size,size,\n" + PLAIN,
    "units line": "length,mass,kind\nmm,g,\n" + BODY,
    "dashes for units": "length,mass,kind\n-,-,\n" + BODY,
    "both marks in a column": EUROPEAN.replace("1200,25", "1200.25").replace("980", "980,0"),
    "footnote": PLAIN + "\nSource: our lab\n",
    "totals": PLAIN + "Total,17180.25,\n",
    "comment": PLAIN.replace("\n3,", "\n# second day\n3,"),
    "empty columns": "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    "empty rows": PLAIN.replace("\n3,", "\n,,\n3,") + ",,\n,,\n",
    "an empty row inside": PLAIN.replace("\n3,", "\n,,\n3,"),
    "separators after the data only": "length,mass,kind\n" + BODY.replace("\n", ",\n"),
    "a tab among spaces": SPACED.replace(" ", "  ").replace("  A", "\tA").replace("  G", "\tG"),
    "two decimal marks": PLAIN.replace(",", ";").replace("1200.25", "1200,25"),
    "markdown": "|length|mass|kind|\n|---|---|---|\n"
    + "".join(f"| {' | '.join(row)} |\n" for row in ROWS),
    "code fence": f"```csv\n{PLAIN}```\n",
    "json": json.dumps([{k: v for k, v in zip(NAMES, row, strict=True) if v} for row in ROWS]),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_table(form):
    table = read(SAME_TABLE[form])
    assert names(table) == NAMES
    assert first_rows(table, 10) == ROWS
    assert [(c.kind, c.gaps) for c in table.columns] == [("number", 0), ("number", 1), ("text", 0)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_that_comes_late_in_the_file(encoding):
    kinds = read(("x,kind\n" + "1,Gentoo\n" * 60_000 + "2,Adélie\n" * 9).encode(encoding))
    assert sorted(kinds.columns[1].levels) == ["Adélie", "Gentoo"]


@pytest.mark.parametrize("rows", [4, 2000])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *(("cp1252", words) for words in ("niño niña", "año mes", "España Perú", "Castaño roble")),
        *(("cp1252", words) for words in ("m² ha", "°C K", "pão maçã", "größe Äpfel")),
        ("cp1250", "koń słoń"),
        ("cp1251", "кот собака"),
        ("cp932", "男性 女性"),
        ("cp949", "남자 여자"),
        ("utf-16-be", "男性 女性"),
    ],
)
def test_a_few_words_among_many_digits_keep_their_letters(encoding, words, rows):
    labels = words.split()
    text = "".join(f"{i * 7 % 13},5;{i % 11},25;{labels[i % 2]}\n" for i in range(rows))
    assert list(read(f"x;y;tipo\n{text}".encode(encoding)).columns[2].levels) == labels


@pytest.mark.parametrize("odd", ["1.2.3,5", "12.34,5", "0.123,5", '"1\n2"'])
def test_one_badly_grouped_number_among_thousands_is_not_guessed(odd):
    rows = [f"{i % 9 + 1}.{i:03},5;a" for i in range(500)]
    assert read("\n".join(["n;k", *rows])).columns[0].values[499] == 5499.5
    assert read("\n".join(["n;k", *rows, f"{odd};a"])).columns[0].fault.startswith("line 502 ")


def test_mixed_decimal_marks_are_not_guessed_beside_a_doubtful_number():
    assert read("n;k\n1,5;a\n3,5;a\n2.5;b\n1.234;b\n").columns[0].fault.startswith("line 4 ")


def test_it_says_how_it_read():
    reading = read(("Penguins\n" + EUROPEAN + "Source: our lab\n").encode("utf-16")).reading
    assert (
        reading.describe() == "utf-16 text, semicolons, decimal comma, header, skipped lines 1, 7"
    )


@pytest.mark.parametrize(
    ("text", "header", "rows"),
    [
        (BODY, False, 4),
        ("A title\n" + BODY, False, 4),
        ("?,2,a\n3,4,b\n5,6,a\n", False, 3),
        ("1,5;2,5\n3,5;4,5\n1,0;2,0\n", False, 3),
        ("red,big,yes\nred,small,no\nblue,big,yes\n", False, 3),
        ("color,size,eat\nred,small,no\nblue,big,yes\n", True, 2),
        ("0,1,2\n5.5,3.5,1\n4.5,2.5,0\n", True, 2),
        (",0,1\n0,5.5,3.5\n1,4.5,2.5\n", True, 2),
        ("a,b,kind\n1,2,x\n3,4,y\n,,Iris setosa\n", True, 3),
        ("2019,2020,kind\n" + "1,2,a\n3,4,b\n" * 4, True, 8),
        ("400,410,total\n1,2,3\n3,4,7\n", True, 2),
    ],
)
def test_header_or_none(text, header, rows):
    table = read(text)
    assert (table.reading.header, table.n_rows) == (header, rows)


def test_a_late_class_that_is_named_like_a_summary_keeps_its_rows():
    assert read("grade,x\n" + "poor,1.5\n" * 300 + "average,2.5\n" * 20).n_rows == 320


def test_row_names_missing_from_an_r_header():
    table = read('"a" "b" "kind"\n"1" 1.5 2 "x y"\n"2" 2.5 3 "z"\n"3" 4 5 "z"\n')
    assert names(table) == ["column 1", "a", "b", "kind"]
    assert first_rows(table, 1) == [["1", "1.5", "2", "x y"]]


def test_repeated_names_become_unique():
    assert names(read("a,a,\n1,2,3\n4,5,7\n")) == ["a", "a (2)", "column 3"]


def test_labels_that_look_like_gaps_or_booleans_stay():
    table = read("x,a,b\n1,None,TRUE\n2,Na,FALSE\n3,-,NA\n")
    assert first_rows(table) == [["1", "None", "TRUE"], ["2", "Na", "FALSE"], ["3", "-", ""]]


def test_a_doubtful_decimal_mark_is_asked_about():
    text = "a;b\n5;x\n1.234;y\n"
    with pytest.raises(AmbiguousTableError, match=r'Line 3 has "1\.234"') as raised:
        read(text)
    assert raised.value.option == "decimal"
    assert read(text, decimal=".").columns[0].values[1] == 1.234
    assert read(text, decimal=",").columns[0].values[1] == 1234


def test_a_late_cell_settles_the_decimal_mark():
    table = read("a;b\n" + "1.234;7\n" * 500 + "1;2,5\n")
    assert (table.columns[0].values[0], table.columns[1].values[-1]) == (1234, 2.5)


def test_a_doubtful_header_is_asked_about():
    text = "5.1,oops,1.4,2\n4.9,3,1.4,1\n4.7,3.2,1.3,1\n4.6,3.1,1.5,2\n"
    with pytest.raises(AmbiguousTableError, match="Line 1") as raised:
        read(text)
    assert raised.value.option == "header"
    assert (read(text, header=True).n_rows, read(text, header=False).n_rows) == (3, 4)


def test_a_word_far_down_a_column_of_numbers_is_located():
    table = read("a,b\n\n" + "1.5,2\n" * 99_000 + "1.5,oops\n" + "1,3\n")
    assert table.columns[1].fault == 'line 99003 has "oops" among its numbers'


def test_a_column_that_turns_to_text_in_a_later_chunk():
    row = ",".join("1" * 600)
    table = read("\n".join([row] * 600 + [row[:-1] + "x"] * 600))
    last = table.columns[-1]
    assert [last.text_of(value) for value in last.values[[0, 599, 600]]] == ["1", "1", "x"]


BROKEN = {
    "empty": b"",
    "not text": bytes(range(256)) * 4,
    "only one column": "a\n1\n2\n",
    "no rows of data": "a,b\n",
    "Line 4 has only 2": PLAIN.replace("3,,", "3,"),
    "Line 4 has 4 cells": PLAIN.replace("3,,", "3,5,7,"),
    "Line 302 has only 1": "a,b\n" + "1,2\n" * 300 + "1\n1,2,3\n1,2\n",
    "Line 3 opens a quotation": PLAIN.replace("980,", '980,"'),
    "Line 1 names 2 columns": "a,b\n1,5,2,5\n1,5,3,5\n",
    "Line 2 is not valid JSON": '[{"x": 1},\n{"x" 2}]',
    "list of rows": '[{"x": [1, 2]}]',
    "must be a list": "[" * 5000 + "]" * 5000,
    "20 MB": b"1" * (20 * 2**20 + 1),
    "100,000 rows": "a,b\n" + "1,2\n" * 100_001,
    "1,000 columns": ("1," * 1000 + "1\n") * 3,
    "2,000,000 cells": ("1," * 999 + "1\n") * 2001,
    "over a million lines": "a,b\n1,2\n" + "\n" * 2**21 + "1,2\n",
    "Line 2 is too long": "a,b\n" + "1," * 10**6,
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_names_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(BROKEN[cause])


def test_a_table_at_the_limits_reads():
    table = read(("7," * 19 + "1\n") * 100_000)
    assert (table.n_rows, len(table.columns), table.nbytes) == (100_000, 20, 16_000_000)


@pytest.mark.parametrize("seed", range(40))
def test_what_the_csv_module_writes_reads_back(seed):
    rng = np.random.default_rng(seed)
    separator, mark = [(",", "."), (",", ","), (";", ","), ("\t", "."), ("|", ".")][seed % 5]
    words = ["a b", 'say "hi"', "x,y", "p;q", "two\nlines", "plain"][: 1 + seed % 6]
    numbers = rng.integers(-(10**6), 10**6, (rng.integers(3, 30), rng.integers(1, 5))) / 100
    labels = rng.choice(words, len(numbers)).tolist()
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerow([*(f"x{i}" for i in range(numbers.shape[1])), "label"])
    for row, label in zip(numbers.tolist(), labels, strict=True):
        writer.writerow([*(str(number).replace(".", mark) for number in row), label])
    *features, last = read(text.getvalue()).columns
    assert np.array_equal(np.column_stack([column.values for column in features]), numbers)
    assert [last.text_of(value) for value in last.values] == labels


def test_damaged_text_is_read_or_refused_but_never_crashes():
    rng = np.random.default_rng(0)
    forms = [form for form in SAME_TABLE.values() if isinstance(form, str)]
    refused = 0
    for _ in range(400):
        letters = list(forms[rng.integers(len(forms))])
        for place in rng.integers(len(letters), size=rng.integers(1, 6)):
            letters[place] = rng.choice(["", '"', ",", ";", " ", "\n", "\t", "#", "e", "1"])
        try:
            assert read("".join(letters)).n_rows > 0
        except InputError:
            refused += 1
    assert 0 < refused < 400


def test_heavy_libraries_wait_for_a_table():
    code = (
        "import sys, knn_playground.cli, knn_playground.tables.choice;"
        "print(sys.modules.keys() & {'pandas', 'chardet', 'python_calamine', 'dash', 'sklearn'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
