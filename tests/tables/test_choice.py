"""Safe defaults, and turning chosen columns into a Dataset."""

import numpy as np
import pytest

from knn_playground.state.errors import InputError
from knn_playground.tables.choice import ColumnChoice, choose, encode_query
from knn_playground.tables.matching import choose_alike
from knn_playground.tables.reader.table import read_table

SIZES = np.random.default_rng(0).normal(size=40).round(2).tolist()
KINDS = ["a"] * 20 + ["b"] * 20
PETS = "size,color,note,kind\n1,red,,cat\n2,Blue,x,dog\nNA,red,y,cat\n4,Blue,,Cat \n5,blue,z,dog\n"


def table(text):
    return read_table(text.encode(), "table.csv")


def table_of(columns, header=True):
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return table("".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("name", "values", "header"),
    [
        ("", range(1, 41), True),
        ("", [f"car{i}" for i in range(40)], True),
        ("X", range(40), True),
        ("PassengerId", range(500, 9000, 213), True),
        ("subject_id", [i // 4 for i in range(40)], True),
        ("Sample code number", range(500, 9000, 213), True),
        ("Student", range(20260000, 20261480, 37), True),
        ("n", range(1, 41), False),
        ("n", [i * 7 % 40 + 101 for i in range(40)], False),
        ("n", range(842302, 882302, 1000), False),
    ],
)
def test_ids_are_not_features(name, values, header):
    selection = choose(
        table_of({name: values, "size": SIZES, "kind": KINDS}, header), ColumnChoice()
    )
    assert selection.dataset.X.tolist() == [[size] for size in SIZES]
    assert selection.left_out.popitem()[1] in ("an id", "row names", "row numbers")


@pytest.mark.parametrize("name", ["acid", "refractive index", "width", "NO"])
def test_measurements_with_names_like_ids_are_features(name):
    assert choose(table_of({name: SIZES, "kind": KINDS}), ColumnChoice()).choice.features == (name,)


@pytest.mark.parametrize(
    ("columns", "target", "task"),
    [
        ({"art": KINDS, "size": SIZES, "jahr": [2007, 2008] * 20}, "art", "classify"),
        ({"size": SIZES, "grade": [3, 10] * 20}, "grade", "classify"),
        ({"size": SIZES, "Class": KINDS, "town": KINDS}, "Class", "classify"),
        ({"rooms": [1, 2] * 20, "size": SIZES, "price": range(9, 409, 10)}, "price", "regress"),
        ({"y": SIZES, "x1": SIZES, "x2": SIZES}, "y", "regress"),
        ({"type": [0, 1] * 20, "x": range(40), "y": SIZES}, "type", "classify"),
        ({"at": ["18:00", "19:00"] * 20, "ppm": SIZES, "rh": SIZES}, "rh", "regress"),
        ({"art": KINDS, "size": SIZES, "on": ["3/10/24", "4/10/24"] * 20}, "art", "classify"),
        ({"day": range(1, 41), "sales": SIZES}, "sales", "regress"),
    ],
)
def test_default_target_and_task(columns, target, task):
    choice = choose(table_of(columns), ColumnChoice()).choice
    assert (choice.target, choice.task) == (target, task)


def test_sorted_prices_are_no_ids():
    prices = table_of({"price": range(200_000, 600_000, 10_000), "kind": KINDS})
    assert choose(prices, ColumnChoice()).choice.features == ("price",)


@pytest.mark.parametrize("odd", ["<0.5", "12 kg"])
def test_many_qualified_numbers_are_named_and_not_dropped_as_text(odd):
    with pytest.raises(InputError, match=f'line 32 has "{odd}"'):
        choose(table_of({"a": SIZES, "b": SIZES[:30] + [odd] * 10, "kind": KINDS}), ColumnChoice())


def test_a_named_column_without_values_keeps_its_place():
    selection = choose(table_of({"size": SIZES, "kind": KINDS, "later": [""] * 40}), ColumnChoice())
    assert (selection.choice.target, selection.left_out) == ("kind", {"later": "mostly missing"})
    with pytest.raises(InputError, match="Every row has a missing value"):
        choose(selection.table, ColumnChoice("3"))


def test_whole_number_classes_sort_by_value():
    dataset = choose(table_of({"size": SIZES, "grade": [10, 9] * 20}), ColumnChoice()).dataset
    assert (dataset.classes, dataset.y[:2].tolist()) == (("9", "10"), [1, 0])


def test_only_gaps_in_use_skip_rows_and_spellings_merge():
    selection = choose(table(PETS), ColumnChoice())
    assert selection.dataset.rows.tolist() == [1, 2, 4, 5]
    assert (selection.dataset.classes, selection.dataset.y.tolist()) == (("cat", "dog"), [0, 1] * 2)
    assert selection.left_out == {"color": "text", "note": "text"}
    assert selection.notes(flags=False) == [
        "Skipped 1 row for a missing value in size (row 3).",
        'In kind, counted "Cat" as "cat".',
        'In size, read "NA" as a missing value.',
    ]
    assert choose(selection.table, selection.choice).choice == selection.choice


def test_a_final_period_makes_no_class_and_shared_gaps_are_listed_once():
    selection = choose(
        table("a,b,kind\n1,2,oak\n3,1,oak\n,,elm\n2,2,oak.\n5,7,elm\n"), ColumnChoice()
    )
    assert selection.notes(flags=False) == [
        "Skipped 1 row for a missing value in a, b (row 3).",
        'In kind, counted "oak." as "oak".',
    ]


def test_one_hot_columns_are_the_same_for_queries_and_a_second_file():
    selection = choose(table(PETS), ColumnChoice("4", ("COLOR", "size")))
    assert selection.dataset.features == ("color=Blue", "color=red", "size")
    assert selection.dataset.X.tolist() == [[0, 1, 1], [1, 0, 2], [1, 0, 4], [1, 0, 5]]
    assert encode_query(selection, {"size": "2,5", "color": " RED"}).tolist() == [0, 1, 2.5]
    for query in ({"size": "big", "color": "red"}, {"size": 1, "color": "green"}, {}):
        with pytest.raises(InputError, match="Give"):
            encode_query(selection, query)
    second = choose_alike(selection, table("Kind,size,color\nDOG,7,red\nant,8,green\ncat,,red\n"))
    assert second.dataset.X.tolist() == [[0, 1, 7], [0, 0, 8]]
    assert (second.dataset.classes, second.dataset.y.tolist()) == (("cat", "dog", "ant"), [1, 2])
    assert second.notes(flags=False) == [
        "Skipped 1 row for a missing value in size (row 3).",
        'In Kind, counted "DOG" as "dog".',
        'In color, no training row has "green": it counts as none of the categories.',
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("size,name\n1,cat\n", 'no column "kind"'),
        ("1,cat\n2,cat\n", "4 columns, or only its features"),
        ("size,kind\n1,0\n2,1\n", "other classes"),
        ("size,kind\nbig,cat\n", "must hold numbers"),
    ],
)
def test_a_second_file_that_does_not_match(text, cause):
    with pytest.raises(InputError, match=cause):
        choose_alike(choose(table(PETS), ColumnChoice()), table(text))


def test_a_splitting_column_is_never_a_feature():
    years = table_of({"year": [1, 2] * 20, "size": SIZES, "kind": KINDS})
    for features in (None, ("year", "size")):
        assert choose(years, ColumnChoice(features=features), "year").dataset.features == ("size",)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (ColumnChoice("nope"), 'no column "nope"'),
        (ColumnChoice("kind", ("kind",)), "cannot be a feature"),
        (ColumnChoice("kind", ()), "at least one feature"),
        (ColumnChoice("kind", task="regress"), "must hold numbers"),
        (ColumnChoice("size", ("kind",), "classify"), "limit of 30 classes"),
        (ColumnChoice("kind", ("typo",)), 'line 41 has "1O"'),
        (ColumnChoice(), 'line 41 has "1O"'),
    ],
)
def test_a_choice_that_cannot_work(choice, cause):
    with pytest.raises(InputError, match=cause):
        choose(table_of({"size": SIZES, "typo": [*SIZES[1:], "1O"], "kind": KINDS}), choice)
