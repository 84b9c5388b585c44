"""A last row that may sum up the others."""

import pytest

from knn_playground.tables.options import AmbiguousTableError
from knn_playground.tables.reader.table import read_table
from tests.support.table_calls import upload, view

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
ROWS = "name,a,b\n" + "".join(f"{name},{12 - i % 3},{23 - i % 4}\n" for i, name in enumerate(NAMES))


@pytest.mark.parametrize(("last", "rows"), [("Average,11,22", 8), ("Ida,11,22", 9)])
def test_a_word_backs_up_arithmetic_that_fits(last, rows):
    assert read_table(f"{ROWS}{last}\n".encode(), "a.csv").n_rows == rows


@pytest.mark.parametrize("last", ["Average,12,20", "Total,80,"])
def test_a_word_without_the_arithmetic_raises_a_question(last):
    with pytest.raises(AmbiguousTableError, match="Line 10"):
        read_table(f"{ROWS}{last}\n".encode(), "a.csv")


def test_the_preview_asks_about_a_stale_total_and_a_saved_scene_opens_without_it(client):
    file = upload(client, f"{ROWS}Total,80,160\n".encode())
    preview = client.post("/api/table", json={"scene": {}, "draft": {"file": file}})
    assert preview.json["changes"] is None and "Skip as totals" in preview.text
    data = {"kind": "table", "file": file, "target": "b", "features": ["a"], "task": "regress"}
    assert view(client, {"data": data})["training"] == 8
