"""A teacher and two phones, through reloads, a lost network and killed workers."""

import json
import re

from playwright.sync_api import expect

from tests.support.activities import EVERY_KIND, STEPS
from tests.support.calls import attached, link_to
from tests.support.gestures import DOUBLE_PRESS, scan
from tests.support.servers import restart_workers
from tests.support.visitor import PUBLIC_NAME

ROWS = b"".join(b"%d,%d,k%d\n" % (i * 5 % 17, i * i, i % 2) for i in range(33))
FILE, FILES = attached(b"a,b,kind\n" + ROWS)
TABLE = {"id": "table", "scene": {"data": {"kind": "table", "file": FILE}}}
ACTIVITY = EVERY_KIND | {
    "steps": [STEPS["class"], TABLE, STEPS["sentence"], STEPS["data"], STEPS["map"]],
    "files": FILES,
}


def test_a_whole_lesson(new_visitor, second_server):
    url = second_server.url.replace("127.0.0.1", PUBLIC_NAME)
    teacher = new_visitor(url).open(f"#{link_to(json.dumps(ACTIVITY).encode())}")
    page, count = teacher.page, teacher.page.locator("#room-answers")
    for route in ("playable", "room-host"):
        page.route(f"**/api/{route}", lambda busy: busy.fulfill(status=429), times=1)
    page.click("#start-room")
    expect(page.locator("#room-qr")).to_be_visible(timeout=10_000)
    link, code = scan(page.screenshot()), page.inner_text("#room-code")
    assert (link, page.url) == (f"{url}join/{code}", f"{url}?room={code}")

    early, late = (new_visitor(url, (390, 844), has_touch=True) for _ in range(2))
    early.open(f"join/{code}").press("Red", "Blue").page.reload()
    expect(early.page.locator("[data-choice='1']")).to_have_attribute("aria-pressed", "true")
    expect(count).to_have_attribute("data-count", "1")
    assert early.read("view.answers") == [None]
    late.page.goto(f"{url}join/WRONG")
    expect(late.page.locator("#join")).to_contain_text("no room with this code")
    late.page.fill("#join-code", code.lower())
    late.page.keyboard.press("Enter")
    expect(late.page.locator("[data-choice='0']")).to_be_visible()

    late.context.set_offline(True)
    late.page.click("[data-choice='0']")
    expect(late.page.locator("#activity-card")).to_contain_text("There is no connection.")
    expect(late.page.locator(".toast").first).to_contain_text("cannot be reached")
    expect(late.page.locator(".toast:visible")).to_have_count(0)
    restart_workers(second_server)
    page.reload()
    late.context.set_offline(False)
    expect(count).to_have_attribute("data-count", "2", timeout=15_000)
    assert teacher.settle().press("Reveal").page.locator("#room-bars b").all_inner_texts() == [
        "1",
        "1",
    ]
    expect(early.page.locator("#activity-feedback")).to_contain_text("Right.")

    teacher.press("Next")
    expect(early.page.locator("#stage")).to_have_attribute("data-training", "33")
    teacher.press("Next")
    for phone, words in ((early, "Something rude"), (late, "It is nearer")):
        phone.page.fill("#answer-form [name=sentence]", words)
        phone.press("Answer")
    expect(count).to_have_attribute("data-count", "2")
    assert "rude" not in teacher.press("Reveal").page.inner_text("body")
    second_window = teacher.context.new_page()
    second_window.goto(page.url)
    second_window.get_by_role("button", name="Show the sentences").click()
    second_window.locator("#room-items li", has_text="rude").get_by_role("button").click()
    second_window.close()
    expect(page.locator("#activity-card")).to_contain_text("1 answer.")
    teacher.press("Show the sentences")
    expect(page.locator("#room-items li span")).to_have_text(["It is nearer"])

    # A clicker's double press turns, and leaves the next question open.
    page.locator("[data-command=nextSlide]").evaluate(DOUBLE_PRESS)
    for phone, height in ((early, "1,8"), (late, "900")):
        phone.page.get_by_role("textbox", name="Height").fill(height)
        phone.page.get_by_role("textbox", name="Sleep").fill("7")
        phone.press("Tea" if phone is early else "Coffee", "Answer")
    expect(count).to_have_attribute("data-count", "2")
    assert teacher.press("Reveal").count("training") == 2
    page.locator("#room-items li", has_text="900").get_by_role("button").click()
    expect(page.locator("#stage")).to_have_attribute("data-training", "1")
    for name in ("Height", "Sleep"):
        page.get_by_role("textbox", name=name).fill("800")
    assert teacher.press("Classify me").verdict.startswith("Tea")

    teacher.press("Next question")
    expect(early.page.locator("#verdict")).to_contain_text("Which class would you give")
    assert early.press(*["Red", "Blue"] * 3).verdict == "That was the last place."
    expect(count).to_have_attribute("data-count", "1")
    expect(teacher.press("Reveal").page.locator("#room-map canvas")).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("most similar to KNN with k =")
    knn, students = (page.locator(part).bounding_box() for part in ("#stage", "#room-map canvas"))
    assert students | {"x": knn["x"]} == knn and knn["width"] > 600
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="End the room").click()
    expect(late.page.locator("#activity-card")).to_contain_text("This room has ended.")
    expect(page.locator("#start-room")).to_be_visible()
    for visitor in (teacher, early, late):
        visitor.faults = [
            fault for fault in visitor.faults if not re.search("net::ERR_|429", fault)
        ]
