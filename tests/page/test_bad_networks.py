"""On a slow, broken or hung connection no edit is lost, and nothing false stays up."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import deployed, free_port

AWAY = "The server cannot be reached"


class Gate:
    """Holds requests back until it is opened, as a hung server does."""

    def __init__(self, page, address="**/api/view"):
        self.page, self.address, self.held = page, address, []
        page.route(address, lambda route: self.held.append(route))

    def open(self):
        self.page.unroute(self.address)  # which lets the held requests go on


def allow_failed_requests(visitor):
    expected = ("net::ERR", "plotly", "Callback", "500", "Response")
    visitor.faults[:] = [f for f in visitor.faults if not any(word in f for word in expected)]


def click_at(visitor, *shares):
    box = visitor.page.locator("#stage").bounding_box()
    for across, down in shares:
        visitor.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def choose_data(visitor, name):
    visitor.page.get_by_role("combobox", name="Data set").select_option(label=name)


def share_of(visitor, x, y):
    frame = visitor.state("frame")
    (left, right), (bottom, top) = frame["x"], frame["y"]
    return (x - left) / (right - left), (top - y) / (top - bottom)


def test_presses_wait_for_the_data_that_is_on_its_way(visitor):
    page, shares = visitor.press("Data").page, [(0.1 + 0.15 * i, 0.3 + 0.1 * i) for i in range(6)]
    gate = Gate(page)
    choose_data(visitor, "Empty: classification")
    click_at(visitor, *shares)
    page.keyboard.press("Control+z")
    page.fill("#k-number", "70")
    expect(page.locator("#stage")).to_have_attribute("data-training", "5")
    gate.open()
    points = visitor.settle().read("points")
    placed = [share_of(visitor, *place) for place in zip(points["x"], points["y"], strict=True)]
    assert placed == [pytest.approx(share, abs=0.01) for share in shares[:5]]
    assert (visitor.read("model.k"), visitor.press("Undo", "Undo").count("training")) == (70, 4)

    visitor.choose("Data set", "Blobs").press("Tools", "Add", "Data")
    gate = Gate(page)
    page.get_by_role("button", name="New sample").click()
    click_at(visitor, *shares)
    page.keyboard.press("Control+z")
    expect(page.locator("#stage > i:visible")).to_have_count(5)
    page.get_by_role("button", name="New sample").click()
    expect(page.locator("#notice")).to_contain_text("Undo brings them back")
    expect(page.locator("#stage > i:visible")).to_have_count(0)
    page.keyboard.press("Control+z")
    gate.open()
    expect(page.locator("#stage")).to_have_attribute("data-training", "205")


def test_a_tap_waits_for_its_own_step_and_hiding_lasts_for_the_tab(new_visitor):
    visitor = new_visitor().open("lessons/boundaries?step=2")
    page, gate = visitor.page, Gate(visitor.page)
    page.get_by_role("button", name="Step 3").press("Enter")
    click_at(visitor, (0.2, 0.5))
    page.get_by_role("button", name="Step 4").press("Enter")
    gate.open()
    visitor.settle().page.get_by_role("button", name="Step 3").press("Enter")
    expect(page.locator("#stage")).to_have_attribute("data-training", "55")

    visitor.press("Present").page.keyboard.press("r")
    visitor.settle().open("lessons/scaling")
    expect(page.locator("#lesson-heading")).to_contain_text("Guess first")
    visitor.press("Keys and buttons", "Stop hiding").open("lessons/the-vote")
    expect(page.locator("#lesson-heading")).not_to_contain_text("Guess first")


def test_a_click_offline_gets_the_units_of_the_data_that_was_chosen(visitor):
    visitor.press("Data").context.set_offline(True)
    choose_data(visitor, "Palmer penguins")
    click_at(visitor, (0.5, 0.5))
    expect(visitor.page.locator(".toast", has_text=AWAY)).to_be_visible()
    expect(visitor.page.locator("#verdict")).to_have_text("Waiting for the answer…")
    visitor.context.set_offline(False)
    expect(visitor.page.locator("#stage")).to_have_attribute("data-classified", "1")
    query = visitor.settle().read("queries.0")
    assert share_of(visitor, query["x"], query["y"]) == pytest.approx((0.5, 0.5), abs=0.01)
    allow_failed_requests(visitor)


def test_a_click_before_the_first_picture_is_answered(new_visitor):
    visitor = new_visitor()
    gate = Gate(visitor.page)
    visitor.page.goto(visitor.url)
    visitor.page.wait_for_selector("#stage canvas", state="attached")
    click_at(visitor, (0.2, 0.5))
    gate.open()
    expect(visitor.page.locator("#verdict")).to_contain_text("Red")


def test_old_words_and_colors_give_way_while_the_server_hangs(visitor):
    page, verdict = visitor.page, visitor.page.locator("#verdict")
    assert visitor.click(-3, 0).press("Evaluate").verdict.startswith("Red")
    gates = Gate(page), Gate(page, "**/_dash-update-component")
    page.mouse.click(*visitor.pixel(3, 0))
    expect(verdict).to_have_text("Waiting for the answer…")
    expect(page.locator("#votes")).to_have_css("opacity", "0.35")
    assert visitor.count("classified") == 1
    page.fill("#k", "9")
    expect(page.locator("#stage")).to_have_attribute("data-classified", "0")
    expect(page.locator("[data-panel=evaluation] > div")).to_have_css("opacity", "0.35")
    for gate in gates:
        gate.open()
    assert visitor.settle().verdict.startswith("Blue, ") and visitor.count("classified") == 2
    expect(page.locator("[data-panel=evaluation] > div")).to_have_css("opacity", "1")


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("**/api/view", 500, "No result could be calculated"),
        ("**/_dash-update-component", 500, "No result could be calculated"),
        ("**/_dash-update-component", 400, "has been updated: reload"),
    ],
)
def test_each_failure_has_its_own_sentence(visitor, address, status, words):
    visitor.press("Evaluate").page.route(address, lambda route: route.fulfill(status=status))
    visitor.page.fill("#k", "9")
    expect(visitor.page.locator(".toasts")).to_contain_text(words)
    if "dash" in address:  # and goes away with the panel that met it
        visitor.page.get_by_role("button", name="Evaluate").click()
        expect(visitor.page.locator(".toasts")).not_to_contain_text(words)
    visitor.page.close()
    allow_failed_requests(visitor)


def test_in_an_outage_hovering_leaves_no_banner_and_edits_and_panels_wait(new_visitor):
    port = free_port()
    with deployed(port) as server:
        visitor = new_visitor(server.url).open().click(-3, 1).press("Evaluate")
    page = visitor.page
    with page.expect_event("requestfailed"):
        page.mouse.move(*visitor.pixel(1, 1))
    page.mouse.move(0, 0)
    expect(page.locator(".toast", has_text=AWAY)).to_be_hidden()
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    for place in (3, 1), (3, -1):
        page.mouse.click(*visitor.pixel(*place))
    expect(page.locator(".toast", has_text=AWAY)).to_be_visible()
    assert (len(visitor.read("queries")), visitor.count("classified")) == (3, 1)
    page.fill("#k", "9")
    while sum("_dash-update" in url for url in failed) < 2:  # so it does not wait for a time-out
        page.wait_for_event("requestfailed", timeout=8000)
    with deployed(port):
        expect(visitor.settle().page.locator(".score")).to_contain_text("k = 9")
        assert visitor.count("classified") == 3
        expect(page.locator(".toast", has_text=AWAY)).to_be_hidden()
        page.close()
    allow_failed_requests(visitor)
