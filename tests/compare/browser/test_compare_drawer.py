"""The Compare and Threshold views of the Evaluate drawer, as a visitor uses them."""

from playwright.sync_api import expect

from tests.support.visitor import STORE

PICTURES = "(canvases) => canvases.map((canvas) => canvas.toDataURL())"
DOT = "() => document.querySelector('#roc-chart .js-plotly-plot')?.data[2]?.x[0]"


def test_the_maps_follow_a_drag_and_all_follow_the_threshold(visitor):
    page = visitor.press("Evaluate", "Compare", "Drag points").page
    maps, scores = page.locator("#compared canvas"), page.locator("#compared figcaption span")
    expect(scores).to_contain_text(["of 60"] * 4)
    before, points = maps.evaluate_all(PICTURES), visitor.read("view.data.points")
    assert len(set(before)) == 4
    visitor.drag((points["x"][0], points["y"][0]), (-points["x"][0], -points["y"][0]))
    assert not set(before) & set(maps.evaluate_all(PICTURES))

    visitor.press("Drag points", "Threshold").choose("Positive class", "Red").click(0, 0)
    slider = page.get_by_role("slider", name="Threshold")
    expect(slider).to_have_value("0.5")
    slider.fill("0")
    expect(page.locator("#threshold-words")).to_contain_text("False positives: 30 of 30")
    page.wait_for_function(f"({DOT})() === 1")
    assert visitor.settle().verdict.startswith("Red: it has")
    visitor.press("Compare")
    expect(scores).to_contain_text(["30 of 60"] * 4)

    visitor.press("Data").choose("Data set", "Wave").press("Evaluate")
    expect(scores).to_contain_text(["RMSE"] * 3)
    visitor.press("Undo").press("Threshold", "Data").choose("Data set", "Wave").press("Evaluate")
    expect(page.get_by_role("button", name="Errors", pressed=True)).to_be_visible()
    expect(page.get_by_role("combobox", name="Positive class")).to_be_hidden()
    visitor.press("Compare")

    page.evaluate(f"async () => (await {STORE}).setState({{concealed: true}})")
    expect(page.locator("#compared")).to_be_hidden()
