"""A second file in the page: rows to label, a test file, and who else can see them."""

import csv

from playwright.sync_api import expect

from tests.support.random_csv import random_csv
from tests.support.sample_tables import workbook
from tests.support.table_steps import DROP, PASTE, pick, previewed, save, score

PLANTS = [[i + 0.5, i % 4 + 0.5, "fern" if i < 10 else "oak"] for i in range(20)]
TOTAL = ["Gesamt", *(sum(row[i] for row in PLANTS) for i in (0, 1)), None]
MESSY = workbook(
    Survey=[
        ["Plants by the river"],
        [],
        ["plot", "height", "width", "kind"],
        *([f"P{i:03}", *row] for i, row in enumerate(PLANTS)),
        TOTAL,
    ]
)
NEW = "width;plot;height\n1,5;007;2,5\n;008;4\n2,5;009;17,5\n"
TEST = "height,width,kind\n1,1,fern\n18,2,oak\n3,3,fern\n"


def with_plants(visitor):
    book = {"name": "plants.xlsx", "mimeType": "application/zip", "buffer": MESSY}
    return previewed(pick(visitor, book)).press("Open")


def answers(visitor):
    return expect(visitor.settle().page.locator(".answers tbody tr"))


def test_a_messy_workbook_is_scored_and_labels_a_second_file(visitor):
    visitor.throttle(100)
    page = with_plants(visitor).page
    assert visitor.count("training") == 20
    score(visitor.set_k(3).press("Evaluate")).to_contain_text("of 20 right")
    visitor.press("Predict").page.evaluate(DROP, ["new.csv", NEW])
    expect(previewed(visitor).page.locator("#table-account")).to_contain_text("3 rows to label")
    answers(visitor.press("Open")).to_contain_text(["fern", "width is missing", "oak"])
    assert visitor.press("New row 3").verdict.startswith("New row 3: oak, 3 votes")
    expect(page.locator("#neighbors")).to_be_in_viewport()
    saved = save(visitor, "Download (CSV)").read_text("utf-8-sig")
    assert [row[1:5] for row in csv.reader(saved.splitlines())] == [
        ["plot", "height", "predicted", "vote share"],
        ["007", "2,5", "fern", "1"],
        ["008", "4", "", ""],
        ["009", "17,5", "oak", "1"],
    ]
    page.reload()
    assert visitor.settle().verdict.startswith("New row 3: oak")


def test_on_a_phone_rows_can_be_pasted_or_typed(new_visitor):
    visitor = with_plants(new_visitor(size=(390, 844), has_touch=True, is_mobile=True).open())
    visitor.press("Predict").page.evaluate(PASTE, "2.5\t1.5")
    answers(previewed(visitor).press("Open")).to_contain_text(["fern"])
    visitor.page.get_by_role("textbox", name="Paste cells").fill("18, 2\n1, 1")
    answers(previewed(visitor.press("Read these cells")).press("Open")).to_contain_text(
        ["oak", "fern"]
    )
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 390
    expect(visitor.press("New row 2").page.locator("#verdict")).to_be_in_viewport()


def test_a_file_with_the_open_tables_features_is_offered_as_new_rows(visitor):
    previewed(pick(with_plants(visitor), NEW.encode())).press("Label these rows", "Open")
    answers(visitor).to_have_count(3)
    assert visitor.count("training") == 20


def test_a_dropped_test_file_replaces_neither_the_table_nor_a_good_test_file(visitor):
    page = with_plants(visitor).press("Evaluate").choose("Test by", "A second file").page
    page.evaluate(DROP, ["good.csv", TEST])
    score(previewed(visitor).press("Open")).to_contain_text("3 of 3 right")
    page.evaluate(DROP, ["bad.csv", TEST.replace("width", "depth")])
    expect(previewed(visitor).page.locator("#table-account")).to_contain_text('no column "width"')
    expect(page.get_by_role("button", name="Open", exact=True)).to_be_disabled()
    score(visitor.press("Cancel")).to_contain_text("3 of 3 right")
    assert visitor.count("training") == 20


def test_another_browser_gets_nothing_from_the_address_or_the_link(visitor, new_visitor):
    with_plants(visitor).press("Share")
    for link in (visitor.page.url, visitor.read("ui.share.link")):
        other = new_visitor().open(link.removeprefix(visitor.url))
        assert "needs the file “plants.xlsx”" in other.verdict
        assert "fern" not in other.page.content()
    visitor.page.get_by_role("checkbox", name="Put my table in the link").check()
    link = visitor.settle().read("ui.share.link")
    assert new_visitor().open(link.removeprefix(visitor.url)).count("training") == 20


def test_a_scene_is_not_saved_without_its_test_file(visitor, new_visitor):
    visitor.press("Evaluate").choose("Test by", "A second file")
    visitor.page.evaluate(DROP, ["mine.csv", "x,y,class\n1,1,Red\n2,2,Blue\n"])
    score(previewed(visitor).press("Open")).to_contain_text("of 2 right")
    other = new_visitor().open(visitor.page.url.removeprefix(visitor.url))
    other.press("Share", "Scene (JSON)")
    expect(other.page.locator("#notice")).to_contain_text("Nothing was saved")
    score(pick(other, b"x,y,class\n1,1,Red\n2,2,Blue\n").press("Evaluate")).to_contain_text("of 2")


def test_a_large_predictions_file_is_in_row_order(visitor):
    previewed(pick(visitor, random_csv(25_000, 8))).press("Open", "Share")
    requests = []
    visitor.page.on("request", lambda sent: "api/download" in sent.url and requests.append(sent))
    saved = save(visitor, "Test predictions (CSV)").read_text("utf-8-sig")
    assert len(requests) > 1
    assert [line.split(",")[0] for line in saved.splitlines()] == [
        "row",
        *map(str, range(1, 25_001)),
    ]
