"""The Evaluate drawer says what flatters a score, and never shows an old one as current."""

from playwright.sync_api import expect

from tests.evaluation.test_groups import measured, repeated
from tests.tables.browser.test_tables import pick, previewed, score


def evaluating(visitor, table):
    previewed(pick(visitor, table.to_csv(index=False).encode()))
    return visitor.press("Open", "Evaluate").settle()


def test_repeated_subjects_are_kept_together_in_one_click(visitor):
    page = evaluating(visitor, repeated().assign(unused="")).page
    expect(page.locator(".leak")).to_contain_text('"who" repeats')
    flattered = int(page.locator(".score b").inner_text().split()[0])
    visitor.press("Keep them together").settle()
    expect(page.locator(".score")).to_contain_text('with each "who" kept together')
    expect(page.get_by_label("Keep together")).to_have_value('"who"')
    assert int(page.locator(".score b").inner_text().split()[0]) < flattered - 20

    visitor.choose("Test by", "A range of rows").settle()
    expect(page.locator(".score")).to_contain_text("rows 91 to 120")
    visitor.choose("Test by", "A column's value").settle()
    expect(page.locator("#split-choices option")).to_have_text(
        ["Choose…", "who", "a", "b", "class"]
    )


def test_a_score_is_dimmed_until_the_next_one_comes(visitor):
    page = visitor.press("Evaluate").settle().page
    score(visitor).to_contain_text("of 60 right")
    held = []
    page.route("**/_dash-update-component*", lambda route: held.append(route))
    visitor.page.locator("#weighted").check()
    expect(page.locator("[data-panel=evaluation] > div")).to_have_css("opacity", "0.35")
    for route in held:
        route.continue_()
    page.unroute("**/_dash-update-component*")
    expect(page.locator("[data-panel=evaluation] > div")).to_have_css("opacity", "1")


def test_a_k_from_larger_data_is_the_same_in_the_box_and_the_drawer(visitor):
    page = evaluating(visitor.set_k(49), measured(5)).page
    expect(page.locator("#k-number")).to_have_value("5")
    expect(page.locator(".score")).to_contain_text("k is 5,")


def test_a_sample_of_residuals_says_so(visitor):
    page = evaluating(visitor, measured(1000).drop(columns="class")).page
    expect(page.locator("#residual-chart")).to_contain_text("of 1,000 rows: a sample")
