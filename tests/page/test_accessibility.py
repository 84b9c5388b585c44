"""axe-core finds no WCAG 2.1 AA violation on any route, drawer or dialog, light or dark."""

from axe_playwright_python.base import AXE_SCRIPT

from knn_playground.lessons import BY_SLUG

TABLE = b"a,b,c,kind\n" + b"".join(
    b"%d.5,%d,%d,k%d\n" % (i, i % 7, i % 5, i % 2) for i in range(30)
)
RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
    "resultTypes": ["violations"],
    "preload": False,
}
# The dark theme changes colors and nothing else.
COLOR_RULES = RULES | {"runOnly": ["color-contrast", "link-in-text-block"]}


def violations(page, where):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for scheme, rules in (("light", RULES), ("dark", COLOR_RULES)):
        page.emulate_media(color_scheme=scheme)
        for rule in page.evaluate("async (r) => (await axe.run(r)).violations", rules):
            found += [f"{where}, {scheme}: {rule['id']}: {node['html']}" for node in rule["nodes"]]
    return found


def test_a_fault_is_found(new_visitor):
    page = new_visitor().page
    page.set_content('<p style="color: #ddd">Faint</p><button></button>')
    found = "".join(violations(page, "blank"))
    assert "light: button-name" in found and "dark: color-contrast" in found


def test_the_playground_with_each_drawer_and_view(new_visitor, public_url):
    visitor = new_visitor(public_url).open()
    page = visitor.page
    found = violations(page, "first screen")
    visitor.click(0.3, 0.2)
    for drawer in page.locator(".tabs button:visible").all_inner_texts():
        visitor.press(drawer)
        page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true })")
        found += violations(visitor.settle().page, drawer)
    visitor.press("Add as a step").choose("Question type", "A choice")
    found += violations(page, "editor")
    visitor.press("Back to the stage", "Evaluate", "Threshold").choose("Positive class", "Blue")
    found += violations(page, "threshold") + violations(visitor.press("Compare").page, "compare")
    visitor.press("Errors", "Share")
    found += violations(visitor.press("Show the QR code large").page, "code")
    found += violations(visitor.press("Close", "Present").page, "presenter")
    found += violations(
        visitor.press("Keys and buttons", "Stop presenting").open("?embed").page, "embed"
    )
    page.set_input_files("#file", {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE})
    page.wait_for_selector("#table-account")
    found += violations(visitor.settle().page, "table preview")
    for drawer in ("Open", "Data", "Tools", "Evaluate", "Predict"):
        found += violations(visitor.press(drawer).page, f"table, {drawer}")
    assert found == []


def test_the_quiz_the_course_and_a_missing_page(new_visitor):
    visitor = new_visitor(size=(390, 844)).open("quiz")
    page = visitor.page
    found = violations(page, "question") + violations(visitor.press("Red").page, "answer")
    page.click("#start-room")
    page.wait_for_selector("#room-qr")
    found += violations(visitor.press("Reveal").page, "room")
    for path, landmark in (
        ("lessons", "a[href$='the-vote']:visible"),
        ("nowhere", ".lost"),
        ("join", "#join-code"),
        ("activities", "#shelf h2"),
    ):
        page.goto(visitor.url + path)
        page.wait_for_selector(landmark)
        found += violations(page, path)
    assert found == []


def test_every_lesson(new_visitor):
    visitor, found = new_visitor(), []
    for slug in BY_SLUG:
        found += violations(visitor.open(f"lessons/{slug}").page, slug)
    assert found == []
