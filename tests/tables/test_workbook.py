"""Reading workbooks, and refusing small ones that unpack to huge ones."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from knn_playground.state.errors import InputError
from knn_playground.tables.options import ReadOptions
from knn_playground.tables.reader.table import read_table
from tests.support.cells import first_rows
from tests.support.sample_tables import workbook

SHEET = "xl/worksheets/sheet1.xml"


def with_parts(parts):
    original = zipfile.ZipFile(io.BytesIO(workbook(Data=[["a", "b"], [1, 2]])))
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, True, 1) as archive:
        for name, part in ({n: original.read(n) for n in original.namelist()} | parts).items():
            archive.writestr(name, part)
    return content.getvalue()


def with_rows(rows, **parts):
    return with_parts({SHEET: f"<worksheet><sheetData>{rows}</sheetData></worksheet>", **parts})


def test_the_first_table_is_chosen_and_any_sheet_can_be():
    day = datetime.date(2024, 1, 2)
    data = [["Results"], [], [None, "x", "day", "kind"], [None, 0.1, day, "a"], [None, "2", day, 3]]
    content = workbook(Notes=[["Read me"]], Data=data, More=[["p", "q"], [1, 2], [None, 4]])
    table = read_table(content, "book.xlsx")
    assert table.reading.sheets == ("Notes", "Data", "More")
    assert table.reading.describe() == 'sheet "Data", header, skipped line 1'
    assert first_rows(table) == [["0.1", "2024-01-02", "a"], ["2", "2024-01-02", "3"]]
    assert first_rows(read_table(content, "book.xlsx", ReadOptions("More"))) == [
        ["1", "2"],
        ["", "4"],
    ]
    with pytest.raises(InputError, match='no sheet "Nope": choose from "Notes"'):
        read_table(content, "book.xlsx", ReadOptions("Nope"))


def test_blocks_join_up_with_true_row_numbers(monkeypatch):
    monkeypatch.setattr("knn_playground.tables.reader.workbook._BLOCK", 2000)
    rows = [[i if i < 100 else None, i / 4, "oops" if i == 250 else i] for i in range(300)]
    table = read_table(workbook(Data=[["a", "b", "c"], [], *rows]), "book.xlsx")
    assert table.columns[0].gaps == 200
    assert table.columns[1].values.tolist() == [i / 4 for i in range(300)]
    assert table.columns[2].fault.startswith("line 253 ")


def test_cells_without_addresses_and_formatted_empty_cells():
    row = '<row><c><v>5</v></c><c><v>2</v></c><c r="XFD1" s="0"/></row>'
    assert first_rows(read_table(with_rows(row * 3), "book.xlsx")) == [["5", "2"]] * 3


CORNER = '<row r="1"><c r="A1"><v>1</v></c></row>'
BOMBS = {
    "far corner": lambda: with_rows(CORNER + '<row><c r="ZZ1048576"><v>1</v></c></row>'),
    "oddly written": lambda: with_rows(CORNER + "<row><c s='0' r = 'zz999999'><v>1</v></c></row>"),
    "no addresses": lambda: with_rows(CORNER + f'<row r="999999">{"<c><v>1</v></c>" * 900}</row>'),
    "endless row": lambda: with_rows(f"<row>{'<c><v>1</v></c>' * 500_000}</row>"),
    "huge strings": lambda: with_parts({"xl/sharedStrings.xml": b" " * 30_000_000}),
    "one string many times": lambda: with_rows(
        '<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>' * 5000,
        **{"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 1_000_000}</t></si></sst>"},
    ),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(bomb):
    content = BOMBS[bomb]()
    assert len(content) < 200_000
    with pytest.raises(InputError, match="workbook is over the limit"):
        read_table(content, "book.xlsx")


@pytest.mark.parametrize(
    "content",
    [
        workbook(Data=[["a", "b"], [1, 2]])[:900],
        with_parts({"xl/workbook.xml": "<nonsense"}),
        with_parts({SHEET: "<worksheet><sheetData>" + CORNER}),
    ],
    ids=["cut short", "bad XML", "unfinished sheet"],
)
def test_a_damaged_workbook_is_refused(content):
    with pytest.raises(InputError, match="damaged"):
        read_table(content, "book.xlsx")


def edited(rows, change):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=rows)))
    change(book.active)
    book.save(content := io.BytesIO())
    return read_table(content.getvalue(), "book.xlsx")


def test_a_merged_cell_holds_its_value_in_each_of_its_rows():
    def merge(sheet):
        for cells in ("A1:C1", "C3:C5", "C6:C7"):
            sheet.merge_cells(cells)

    rows = [[1, 5, "x"], [2, 3], [7, 1], [4, 4, "y"], [6, 2], [3, 9]]
    table = edited([["Title"], ["a", "b", "kind"], *rows], merge)
    assert [row[2] for row in first_rows(table, 9)] == ["x", "x", "x", "y", "y", ""]


def test_hidden_rows_and_columns_are_read_and_mentioned():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet.column_dimensions.group("A", "B", hidden=True)

    table = edited([["a", "b", "c"], [1, 2, 3], [4, 6, 5]], hide)
    assert table.n_rows == 2
    assert "1 hidden row and 2 hidden columns" in table.reading.guesses[0].sentence


@pytest.mark.parametrize("value", [1.7e9, -1.7e12, 1e300, -1])
@pytest.mark.parametrize("style", ["[h]:mm:ss", "yyyy-mm-dd"])
def test_an_impossible_date_is_read_as_its_number(value, style, capfd):
    def as_date(sheet):
        sheet["B2"].number_format = style

    assert edited([["a", "b"], [1, value], [2, 3]], as_date).columns[1].values[0] == value
    assert capfd.readouterr().err == ""


def test_a_panic_in_calamine_is_a_sentence_that_names_the_sheet(monkeypatch):
    def as_date(sheet):
        sheet["B2"].number_format = "yyyy-mm-dd"

    monkeypatch.setattr(
        "knn_playground.tables.reader.workbook._IMPOSSIBLE_DATE", re.compile(b"no such text")
    )
    with pytest.raises(InputError, match='Sheet "Data"'):
        edited([["a", "b"], [1, -1.7e12], [2, 3]], as_date)


def test_formulas_without_saved_values_get_advice():
    rows = [["a", "b", "twice"], *([i, 7 - i * i, f"=2*A{i}"] for i in range(2, 6))]
    table = read_table(workbook(Data=rows), "book.xlsx")
    assert "no saved value in 4 of the cells: open" in table.reading.guesses[0].sentence
    with pytest.raises(InputError, match="save it again"):
        read_table(workbook(Data=[["a", "b"], *[["=1", "=2"]] * 3]), "book.xlsx")


def test_a_percentage_is_the_same_number_as_in_text():
    def as_percent(sheet):
        sheet["A2"].number_format = "0.0%"

    table = edited([["a", "b"], [0.011, 1], ["12%", 2]], as_percent)
    text = read_table(b"a,b\n1.1%,1\n12%,2\n", "table.csv")
    assert first_rows(table) == first_rows(text) == [["0.011", "1"], ["0.12", "2"]]
