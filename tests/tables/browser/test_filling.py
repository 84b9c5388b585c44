"""Gaps in the page: the offer to fill them, and the rows that did."""

from playwright.sync_api import expect

from tests.support.table_steps import DROP, pick, previewed, score, tick

BOX = "Fill missing values from the nearest rows"
ROWS = [f"{i}.5,{'' if i == 3 else i % 5 + 0.5},{'fern' if i < 10 else 'oak'}" for i in range(20)]
PLANTS = "\n".join(["height,width,kind", *ROWS]).encode()


def test_skipped_rows_are_filled_on_request(visitor):
    page = previewed(pick(visitor, PLANTS)).press("Open").page
    assert visitor.count("training") == 19
    tick(previewed(visitor.press("Fill missing values…")), BOX).settle().press("Open")
    assert visitor.count("training") == 20
    visitor.press("Undo")
    assert visitor.count("training") == 19

    visitor.press("Predict").page.evaluate(DROP, ["new.csv", "height,width\n17.4,\n2,2\n"])
    expect(previewed(visitor).page.locator("#table-account")).to_contain_text("1 cannot be")
    tick(visitor, BOX)
    expect(page.locator("#table-account")).to_contain_text("1 with filled values")
    visitor.settle().press("Open", "New row 1")
    expect(page.locator("#filled")).to_contain_text("with 2.5, from rows 18, 17, 19, 16 and 20")
    score(visitor.press("Evaluate")).to_contain_text("of 20 right")
