"""Phones and small laptops: nothing is cut off, and an enlarged figure gives way."""

from playwright.sync_api import expect

KINDS = ["Detached house with a large garden", "Apartment in the city centre", "Terraced house" * 3]
# A test cannot press a phone's Back button, so it asks the watcher as the browser would.
KEEP_WATCHER = """window.CloseWatcher = class extends CloseWatcher {
  constructor() { super(); window.watcher = this; }
}"""


def test_going_back_closes_an_enlarged_figure(new_visitor):
    visitor = new_visitor(size=(320, 640))
    page = visitor.page
    page.add_init_script(KEEP_WATCHER)
    visitor.open("lessons/other-models?step=5").press("Next")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for go_back in ("watcher.requestClose()", "history.back()"):
        page.get_by_role("button", name="Enlarge").first.click()
        expect(page.locator("[data-enlarged]")).to_have_count(1)
        page.evaluate(go_back)
        expect(page.locator("[data-enlarged]")).to_have_count(0)
        assert visitor.settle().read("lesson.step") == 6
    page.go_back()
    expect(page.locator("#lesson-heading")).to_contain_text("5 of 6")


def test_long_class_names_all_stay_in_the_legend(new_visitor):
    visitor = new_visitor(size=(1280, 720)).open()
    page = visitor.page
    rows = [f"{900_000 + 7 * i**3},{1950 + i**2 % 31},{i**2 % 7},{KINDS[i % 3]}" for i in range(30)]
    table = "\n".join(["price,year,rooms,kind", *rows]).encode()
    page.set_input_files("#file", {"name": "houses.csv", "mimeType": "text/csv", "buffer": table})
    visitor.press("Open")
    for kind in KINDS:
        expect(page.locator("#legend").get_by_title(kind)).to_be_in_viewport(ratio=0.95)
    visitor.click(950_000, 1960)
    expect(page.locator("#shares")).to_contain_text("950,")
    expect(page.locator("#shares")).not_to_contain_text("1,9")
