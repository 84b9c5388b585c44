"""The Evaluate drawer: its splits, its charts, and what it says of a flattered score."""

from playwright.sync_api import expect

from knn_playground.state.documents import write_link
from knn_playground.state.scene import Scene
from tests.support.needs import public_file
from tests.support.sample_tables import independent_rows, repeated_subjects
from tests.support.table_steps import pick, previewed, save, score, tick

CHART_FITS = """() => {
  const chart = document.getElementById("error-chart");
  return Math.abs(chart.querySelector(".main-svg")?.clientWidth - chart.clientWidth) < 2;
}"""


def error_plot(page):
    """A chart that was hidden is first drawn too large, so wait until it has found its size."""
    page.wait_for_function(CHART_FITS)
    plot = page.locator("#error-chart .nsewdrag").first
    plot.hover()
    return plot


def evaluating(visitor, table):
    previewed(pick(visitor, table.to_csv(index=False).encode()))
    return visitor.press("Open", "Evaluate").settle()


def test_repeated_subjects_are_kept_together_in_one_click(visitor):
    page = evaluating(visitor, repeated_subjects().assign(unused="")).page
    expect(page.locator(".leak")).to_contain_text('"who" repeats')
    flattered = int(page.locator(".score b").inner_text().split()[0])
    visitor.press("Group these rows").settle()
    expect(page.locator(".score")).to_contain_text('with each "who" kept together')
    expect(page.get_by_label("Group rows by")).to_have_value('"who"')
    assert int(page.locator(".score b").inner_text().split()[0]) < flattered - 20

    visitor.choose("Test by", "A range of rows").settle()
    expect(page.locator(".score")).to_contain_text("rows 91 to 120")
    visitor.choose("Test by", "A column's value").settle()
    expect(page.locator("#split-choices option")).to_have_text(
        ["Choose…", "who", "a", "b", "class"]
    )


def test_a_k_from_larger_data_is_the_same_in_the_box_and_the_drawer(visitor):
    page = evaluating(visitor.set_k(49), independent_rows(5)).page
    expect(page.locator("#k-number")).to_have_value("5")
    expect(page.locator(".score")).to_contain_text("k is 5,")


def test_smarket_gives_the_textbooks_numbers_on_a_slow_network(visitor):
    visitor.throttle(150)
    previewed(pick(visitor, public_file("Smarket.csv")))
    tick(visitor, "Year", "Lag3", "Lag4", "Lag5", "Volume", "Today", on=False)
    visitor.press("Open", "Model", "None", "Evaluate").choose("Test by", "A column's value")
    visitor.choose("Column", "Year").choose("Value", "2005")
    assert visitor.read("data.features") == ["Lag1", "Lag2"]
    score(visitor.set_k(1)).to_contain_text("126 of 252")
    score(visitor.set_k(3)).to_contain_text("134 of 252")


def test_the_chart_sets_k_and_every_split_scores_built_in_data(visitor):
    page = visitor.page
    visitor.press("Evaluate", "Threshold").choose("Positive class", "Red")
    expect(page.locator("#legend li")).to_have_text(["Red", "Blue"])
    expect(page.locator("#confusion thead th")).to_have_text(["Red", "Blue", "Recall"])
    expect(page.locator("#confusion tbody tr").first.locator("td")).to_have_text(
        ["27", "3", "90.0%"]
    )
    expect(page.locator("#threshold-words")).to_contain_text("Red: found 27 of 30")
    assert page.locator(".roc-chart").bounding_box()["width"] > 300
    visitor.choose("Positive class", "None").press("Errors")
    visitor.press("Data").choose("Data set", "Iris flowers").press("Use all 4 features", "Evaluate")
    for k in (20, 35):
        plot = error_plot(page)
        plot.click(position={"x": plot.bounding_box()["width"] * k / 51, "y": 10})
        assert visitor.settle().read("model.k") == k
    visitor.set_k(5)
    score(visitor.choose("Test by", "Random split")).to_contain_text("of 38 right")
    visitor.choose("Test by", "A range of rows").page.get_by_label("From row").fill("1")
    page.get_by_label("To row").fill("12")
    score(visitor).to_contain_text("12 of 12 right")
    rows = save(visitor.press("Share"), "Data (CSV)").read_bytes()
    visitor.press("Evaluate").choose("Test by", "A second file")
    with page.expect_file_chooser() as chooser:
        visitor.press("Open the test file…")
    chooser.value.set_files({"name": "again.csv", "mimeType": "text/csv", "buffer": rows})
    previewed(visitor).press("Open")
    score(visitor.set_k(1)).to_contain_text("150 of 150 right")


def test_the_chart_leaves_a_withheld_k_alone(new_visitor):
    scene = Scene(controls=("evaluate",))
    visitor = new_visitor().open(f"#{write_link(scene)}").press("Evaluate")
    error_plot(visitor.page).click()
    assert visitor.settle().read("model.k") == scene.model.k
