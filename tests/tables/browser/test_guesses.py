"""The preview lists the reader's guesses, and one click answers or reverses each."""

from playwright.sync_api import expect

from tests.support.sample_tables import as_csv
from tests.support.table_steps import pick, previewed

KINDS = ["Europe"] * 7 + ["europe"] + ["Asia"] * 8 + ["NA"] * 8
ROWS = [[i + 1, f"{10 + i * 7 % 23}%", i * i % 17 + 0.5, kind] for i, kind in enumerate(KINDS)]
TOTAL = ["Total", "", sum(row[2] for row in ROWS), ""]
MESSY = as_csv([["Sales by region"], ["week", "share", "sales", "region"], *ROWS, TOTAL]).encode()


def test_guesses_are_answered_and_reversed_in_the_preview(visitor):
    page = previewed(pick(visitor, MESSY)).page
    account = expect(page.locator("#table-account"))
    account.to_contain_text('"NA" is as common as a label')
    visitor.press("Read as a label")
    account.to_contain_text("24 rows in use, to predict region (Asia, Europe and NA) from 3")
    expect(page.locator(".cells tr").last).to_contain_text("24")
    visitor.press("Leave it out", "Keep spellings separate")
    account.to_contain_text("(Asia, Europe, NA and europe) from 2")
    visitor.press("Keep as data")
    expect(page.locator(".cells tr").last).to_contain_text("Total")
    page.locator(".guesses li", has_text="keep as data").get_by_role("button").click()
    expect(page.locator(".guesses")).to_contain_text("Skipped line 27: totals")
    visitor.settle().press("Open")
    page.get_by_text("Type a query").first.click()
    page.locator(".typed-row").get_by_label("share").fill("12%")
    visitor.press("Add query").settle()
    assert visitor.read("queries.0.values.0") == "12%"
    as_percent = visitor.verdict
    page.locator(".typed-row").get_by_label("share").fill("0.12")
    assert visitor.press("Add query").settle().verdict == as_percent
    assert visitor.count("classified") == 2
