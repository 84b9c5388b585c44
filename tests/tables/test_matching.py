"""A second file: read with the training table as evidence, and matched row by row."""

import pytest

from knn_playground.state.errors import InputError
from knn_playground.tables.choice import ColumnChoice, choose
from knn_playground.tables.matching import choose_alike, match_rows, matching_guesses
from knn_playground.tables.reader.table import read_table, written_rows

TWO = "id,a,b,kind\np,1.5,20,x\nq,2.5,10,y\nr,0.5,30,x\n"
ONE = "stem length;kind\n1,5;x\n2,5;y\n0,5;x\n"
TEXTS = "region,genes,kind\n" + "NA,Aa,x\nEU,AA,y\nNA,aa,x\nEU,Aa,y\n" * 2


def matched(first, second):
    training = choose(read_table(first.encode(), "first"), ColumnChoice())
    return training, read_table(second.encode(), "second", like=training.table)


@pytest.mark.parametrize(
    ("first", "second", "rows"),
    [
        (TWO, "B,note,a\n7,hi,1\n", [[1, 7]]),
        (TWO, "New rows\nb,a\ng,cm\n7,1\n8,2\n", [[1, 7], [2, 8]]),
        (TWO, "s,1,7,x\n", [[1, 7]]),
        (TWO, "s\t1\t7", [[1, 7]]),
        (TWO, "0 1", [[0, 1]]),
        (TWO, '{"b": 7, "a": 1}', [[1, 7]]),
        (ONE, "stem length\n1,25\n3\n", [[1.25], [3]]),
        (ONE, "1,234\n2,5\n", [[1.234], [2.5]]),
        (ONE, "1,234", [[1.234]]),
        (ONE, "4", [[4]]),
        (TEXTS, "NA,aa\n", [[0, 1, 0, 0, 1]]),
        (TEXTS, "genes,region\nAa,eu\n", [[1, 0, 0, 1, 0]]),
        ("mass,kind\n1 kg,x\n3 kg,y\n", "mass\n2 kg\n5\n", [[2], [5]]),
    ],
)
def test_thin_files_are_read_as_the_training_file_was(first, second, rows):
    X, problems = match_rows(*matched(first, second))
    assert (X.tolist(), problems) == (rows, {})


def test_only_the_faulty_rows_fail():
    X, problems = match_rows(*matched(TWO, "id,a,b\ns,big,1\nt,2,3\nu,4,\nv,1,huge\n"))
    assert X[1].tolist() == [2, 3]
    assert problems == {
        0: 'a is "big", not a number',
        2: "b is missing",
        3: 'b is "huge", not a number',
    }


def test_a_new_category_is_answered_and_mentioned():
    training, second = matched(TEXTS, "region,genes\nSA,aa\n")
    assert match_rows(training, second)[0].tolist() == [[0, 0, 0, 0, 1]]
    assert 'no training row has "SA"' in matching_guesses(training, second)[0].sentence


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (TWO, "a,c\n1,2\n", 'no column "b"'),
        ("m,kind\n1 kg,x\n3 kg,y\n", "m\n2 lb\n", '"kg" in the training file and "lb"'),
        ("m,kind\n10%,x\n30%,y\n", "m\n12\n", '"%" in the training file and no unit'),
        ("m,kind\n10,x\n30,y\n", "m\n12%\n", 'no unit in the training file and "%"'),
    ],
)
def test_a_file_that_cannot_match_is_refused(first, second, cause):
    with pytest.raises(InputError, match=cause):
        match_rows(*matched(first, second))


def test_a_test_file_keeps_cases_apart_when_the_training_file_does():
    first = "a,kind\n" + "1,AA\n2,Aa\n3,aa\n" * 3
    second = choose_alike(*matched(first, "a,kind\n" + "1,aa\n" * 9 + "2,Aa\n"))
    assert second.dataset.y.tolist() == [2] * 9 + [1]


def test_rows_come_back_as_they_were_written():
    rows = [
        ["007", "12345678901234567890", "$12", "01/02/2024", "a,\nb"],
        ["008", "12345678901234567891", "1.50", "NA", "Oak"],
    ]
    body = "\n,,,,,\n".join("," + ",".join(f'"{cell}"' for cell in row) for row in rows)
    names, cells = written_rows(f"Title\n,a,b,c,d,e\n{body}\nSource: us".encode(), "new.csv")
    assert (names, list(cells)) == (list("abcde"), rows)
