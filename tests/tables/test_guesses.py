"""A guess needs evidence in the values, is listed, and can be reversed."""

import json
import statistics

import numpy as np
import pandas as pd
import pytest

from knn_playground.cli import main
from knn_playground.state.errors import InputError
from knn_playground.tables.choice import ColumnChoice, check_settled, choose, encode_query
from knn_playground.tables.options import AmbiguousTableError, ReadOptions
from knn_playground.tables.reader.table import read_table
from tests.support.cells import first_rows
from tests.support.sample_tables import as_csv


def read(rows, **options):
    text = rows if isinstance(rows, str) else as_csv(rows)
    return read_table(text.encode(), "table.csv", ReadOptions(**options))


def chosen(rows, **options):
    selection = choose(read(rows, **options), ColumnChoice())
    check_settled(selection)
    return selection


def markets(count, seed=0):
    numbers = np.random.default_rng(seed).uniform(1, 90, (count, 3)).round(1).tolist()
    return [[f"m{i}", *row] for i, row in enumerate(numbers)]


def summary(label, statistic, rows):
    return [label, *(round(statistic(column), 2) for column in list(zip(*rows, strict=True))[1:])]


HEAD = ["market", "tv", "radio", "sales"]
SUMMARIES = {
    "a total": [("Total (50 markets)", sum)],
    "no label": [("", sum)],
    "Finnish": [("Keskiarvo", statistics.mean)],
    "Japanese": [("合計", sum), ("平均", statistics.mean)],
    "a block": [("lo", min), ("hi", max), ("Md", statistics.median), ("s", statistics.stdev)],
    "with a count": [("Σ", sum), ("sp", statistics.pstdev), ("n", len)],
    "with an unknown one": [("Σ", sum), ("g", statistics.geometric_mean), ("m", statistics.mean)],
}


@pytest.mark.parametrize("count", [7, 50, 2500])
@pytest.mark.parametrize("kind", SUMMARIES)
def test_summaries_show_themselves_by_their_arithmetic(kind, count):
    rows = markets(count, seed=count)
    extra = [summary(label, statistic, rows) for label, statistic in SUMMARIES[kind]]
    table = read([HEAD, *rows, *extra])
    assert table.reading.lines_skipped == tuple(range(count + 2, count + 2 + len(extra)))
    assert table.columns[3].values.tolist() == [row[3] for row in rows]
    assert read([HEAD, *rows, *extra], totals="keep").n_rows == count + len(extra)


def test_totals_on_top_under_each_group_and_before_a_footnote():
    a, b = markets(6, 1), markets(9, 2)
    total = summary("All", sum, a + b)
    assert read([HEAD, total, *a, *b]).reading.lines_skipped == (2,)
    grouped = [HEAD, *a, summary("North", sum, a), *b, summary("South", sum, b), total]
    assert read(grouped).reading.lines_skipped == (8, 18, 19)
    noted = read([HEAD, *a, *b, ["Summary"], total, ["Source: us", " them", " a", " b", " c"]])
    assert noted.reading.lines_skipped == (17, 18, 19)


def test_a_total_in_a_column_of_row_numbers_leaves_it_numbers():
    rows = [[i, *row[1:]] for i, row in enumerate(markets(20))]
    table = read([HEAD, *rows, summary("Gesamt", sum, rows)])
    assert (table.n_rows, table.columns[0].kind) == (20, "number")


def test_a_total_that_is_out_of_date_is_asked_about():
    rows = markets(30)
    stale = [HEAD, *rows[:25], summary("Total", sum, rows)]
    with pytest.raises(AmbiguousTableError, match="Line 27 could be data or a summary"):
        read(stale)
    assert (read(stale, totals="skip").n_rows, read(stale, totals="keep").n_rows) == (25, 26)


def test_summaries_are_found_after_a_cell_was_cleared():
    rows = markets(30)
    block = [summary("Total", sum, rows), summary("Mean", statistics.mean, rows)]
    rows[0][1] = ""
    assert read([HEAD, *rows, *block]).n_rows == 30
    with pytest.raises(AmbiguousTableError, match="Lines 27, 28 "):
        read([HEAD, *rows[5:], *block])


PEOPLE = [
    [name, 160 + 3 * i, 55 + 4 * i - i % 2, "xy"[i > 3]]
    for i, name in enumerate(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Sum", "Min", "Max"])
]
CUBE = [[x, y, z, "ab"[x > 10]] for x in (10, 20) for y in (1, 4) for z in (100, 250)]
LOOK_ALIKES = {
    "people called Sum, Min and Max": PEOPLE,
    "a copy of the largest row": [*PEOPLE, ["Total", *PEOPLE[-1][1:]]],
    "the center of a design": [*CUBE, [15, 2.5, 175, "a"]],
    "a row filled in with means": [
        *([*row[1:], "ab"[i % 2]] for i, row in enumerate(markets(40))),
        [*summary("", statistics.mean, markets(40))[1:], "a"],
    ],
    "doubling doses": [[2**i, i % 3, i % 4, "ab"[i > 5]] for i in range(12)],
    "running totals": [["r", i * i, i * (i + 1) // 2, 3 * i] for i in range(30)],
    "rows that await a label": [*CUBE, [10, 1, 100, ""], [20, 4, 250, ""]],
}


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_rows_that_only_look_like_summaries_stay(kind):
    assert read([HEAD, *LOOK_ALIKES[kind]]).n_rows == len(LOOK_ALIKES[kind])


def test_random_tables_lose_no_row():
    rng = np.random.default_rng(0)
    for _ in range(40):
        numbers = rng.integers(0, rng.choice([2, 6, 200]), (rng.integers(4, 25), 3)).tolist()
        assert read([HEAD[1:], *numbers]).n_rows == len(numbers)


def test_notes_are_listed_and_can_be_kept():
    text = "Our survey\na,b\n1,2\n# day two\n3,5\na,b\n4,1\nSource: us\n"
    assert read(text).reading.guesses[0].with_flag() == (
        "Skipped lines 1, 4, 6, 8: notes, not data. To reverse this: --notes keep"
    )
    assert read(text, notes="keep").n_rows == 7


def test_a_wide_table_does_not_repeat_a_guess_for_every_column():
    rows = [["?"] * 30 + ["a"], *([*range(i, 60 + i, 2), "ab"[i % 2]] for i in (3, 8, 4, 1))]
    assert chosen(rows).notes()[-1] == "The same in 22 more of the columns."


def test_empty_rows_do_not_count_toward_the_limit():
    assert read("a,b,c\n" + "1,2,x\n3,1,y\n" * 50 + ",,\n" * 100_001).n_rows == 100


def labelled(counts):
    labels = [label for label, count in counts.items() for _ in range(count)]
    return [["size", "kind"], *([i * 7 % 10 + 0.5, label] for i, label in enumerate(labels))]


@pytest.mark.parametrize(
    ("counts", "classes"),
    [
        ({"AA": 8, "Aa": 8, "aa": 8}, "AA Aa aa"),
        ({"BB": 80, "Bb": 9, "bb": 1}, "BB Bb bb"),
        ({"AaBb": 9, "aabb": 9, "AABB": 1, "x": 5}, "AABB AaBb aabb x"),
        ({"Yes": 20, "yes ": 1, "No": 20, "NO": 2}, "No Yes"),
        ({">50K": 9, ">50K.": 9, "low": 9}, ">50K low"),
        ({"APAC": 8, "EMEA": 8, "NA": 8}, "APAC EMEA NA"),
        ({"setosa": 8, "virginica": 8, "NA": 1}, "setosa virginica"),
        ({"EU": 40, "SA": 40, "NA": 2}, "EU SA"),
        ({"oak": 8, "elm": 8, "?": 8}, "elm oak"),
    ],
)
def test_labels_merge_or_become_gaps_only_on_evidence(counts, classes):
    selection = chosen(labelled(counts))
    assert selection.dataset.classes == tuple(classes.split())
    (guess,) = selection.guesses
    reverse = choose(
        read(labelled(counts), **{guess.undo.option: guess.undo.value}), ColumnChoice()
    )
    assert reverse.dataset.classes != selection.dataset.classes


@pytest.mark.parametrize(
    ("counts", "option", "more", "fewer"),
    [
        ({"Europe": 8, "Asia": 8, "NA": 8}, "na", "label", "gap"),
        ({"Yes": 8, "yes": 8, "No": 8}, "spellings", "keep", "merge"),
    ],
)
def test_even_evidence_about_labels_is_asked_about_when_in_use(counts, option, more, fewer):
    rows = labelled(counts)
    with pytest.raises(AmbiguousTableError) as raised:
        chosen(rows)
    assert raised.value.option == option
    assert [len(chosen(rows, **{option: v}).dataset.classes) for v in (more, fewer)] == [3, 2]
    unused = [[*rows[0], "class"], *([*row, "ab"[i % 2]] for i, row in enumerate(rows[1:]))]
    assert chosen(unused).rows_skipped == 0


@pytest.mark.parametrize("name", ["class", "Gruppe"])
def test_one_class_is_refused(name):
    with pytest.raises(InputError, match="only one class"):
        chosen([["a", "b", name], *([*row[1:3], "x"] for row in markets(9))])


@pytest.mark.parametrize(
    ("name", "values", "is_feature"),
    [
        ("Stunden", range(1, 17), True),
        ("age", [21 + i * 7 % 30 for i in range(30)], True),
        ("fluid", range(100, 212, 7), True),
        ("index", [1, 5, 3] * 6, True),
        ("Nr.", range(1, 17), False),
        ("patient", range(1, 17), False),
        ("userid", range(100, 212, 7), False),
        ("Teilnehmer", range(1, 81), False),
    ],
)
def test_measurements_are_not_taken_for_ids(name, values, is_feature):
    rows = [[value, i % 5 + 0.5, "ab"[i > 7]] for i, value in enumerate(values)]
    assert (name in chosen([[name, "mass", "kind"], *rows]).choice.features) == is_feature


@pytest.mark.parametrize("words", [("FALSE", "TRUE"), ("False", "True"), ("FALSCH", "WAHR")])
def test_true_and_false_are_one_feature(words):
    rows = [["dose", "smoker", "kind"], *([i / 4, words[i % 2], "ab"[i > 2]] for i in range(6))]
    selection = chosen(rows)
    assert selection.dataset.X[:, 1].tolist() == [0, 1] * 3
    assert encode_query(selection, {"dose": 1, "smoker": words[1]}).tolist() == [1, 1]
    as_saved = choose(selection.table, ColumnChoice("kind", ("smoker",), true_is_one=False))
    assert as_saved.dataset.features == tuple(f"smoker={word}" for word in words)


def test_a_percentage_is_a_fraction_in_the_file_and_in_a_query():
    selection = chosen("share,kind\n1.1%,a\n12 %,b\n0,a\n-7%,b\n")
    assert selection.dataset.X.ravel().tolist() == [0.011, 0.12, 0, -0.07]
    assert encode_query(selection, {"share": "12%"}).tolist() == [0.12]
    with pytest.raises(InputError, match='"14" among its percentages'):
        chosen("share,kind\n10%,a\n12%,b\n14,a\n7%,b\n")


FRAME = pd.DataFrame({"stem length": [1.5, None, 3], "b": [2, 4, 1], "kind": ["x", "it's, y", "x"]})
ROWS = "1.5,2,x\n% a comment\n?, 4, 'it\\'s, y'\n3,1,\"x\"\n"
FORMATS = {
    "columns": FRAME.to_json(),
    "index": FRAME.to_json(orient="index", indent=2),
    "lines": FRAME.to_json(orient="records", lines=True),
    "fenced": f"```json\n// rows\n{FRAME.to_json(orient='records')}\n```",
    "arff": "% note\n@RELATION r\n@ATTRIBUTE 'stem length' NUMERIC\n@attribute\tb REAL\n"
    f"@ATTRIBUTE kind{{x,y}}\n\n@DATA\n{ROWS}",
}


@pytest.mark.parametrize("form", FORMATS)
def test_other_formats(form):
    table = read(FORMATS[form])
    assert [column.name for column in table.columns] == list(FRAME)
    assert first_rows(table) == [["1.5", "2", "x"], ["", "4", "it's, y"], ["3", "1", "x"]]


def test_keel_names_the_target_and_the_features():
    names = "".join(f"@attribute {name} real [0, 9]\n" for name in "tabc")
    rows = "1.5, 2, 3, 1\n2.5, <null>, 1, 0\n0.5, 7, 2, 1\n"
    choice = chosen(f"@relation r\n{names}@inputs a, b\n@outputs t\n@data\n{rows}").choice
    assert (choice.target, choice.features) == ("t", ("a", "b"))


def test_the_terminal_names_each_flag_and_obeys_it(tmp_path, capsys):
    rows = labelled({"oak": 9, "Oak": 1, "elm": 9, "NA": 1})
    path = tmp_path / "trees.csv"
    path.write_text(as_csv([*rows, [sum(row[0] for row in rows[1:]), ""]]))

    def run(*flags):
        main(["evaluate", str(path), "--json", *flags])
        return json.loads(capsys.readouterr().out)

    notes = run()["notes"]
    flags = [word for note in notes for word in note.partition("To reverse this: ")[2].split()]
    assert flags == ["--totals", "keep", "--na", "label", "--spellings", "keep"]
    undone = run(*flags)
    assert (undone["classes"], undone["rows_skipped"]) == (["NA", "Oak", "elm", "oak"], 1)
