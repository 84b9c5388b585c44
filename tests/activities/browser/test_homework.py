"""A teacher writes an activity in the page, a student hands it in, and the teacher marks it."""

import csv
import io

from playwright.sync_api import expect

from knn_playground.state.documents import write_link
from knn_playground.state.scene import Scene

TITLE = "<b>Week 3</b> & after"


def saved(visitor, button):
    with visitor.page.expect_download() as download:
        visitor.page.locator("dialog").get_by_role("button", name=button).click()
    return download.value.path()


def test_from_the_stage_to_the_gradebook(new_visitor, public_url):
    teacher = new_visitor(public_url).open().click(0.3, 0.2).set_k(7)
    page, answer = teacher.page, teacher.verdict.split(",")[0]
    teacher.press("Share", "Add as a step").choose("Question type", "The class of the grey point")
    page.get_by_label("Title", exact=True).fill(TITLE)
    teacher.press("Add the stage").choose("Question type", "A number")
    page.get_by_label("What students read").fill("<i>Count</i> them.")
    page.get_by_label("Right number").fill("3,5")
    teacher.press(
        "No controls",
        "Move up step 2",
        "Remove step 1",
        "Undo the last step change",
        "Link for students",
    )
    link = page.get_by_label("Link to share").input_value()
    own_file = saved(teacher.press("Close", "Save my own copy"), "Save it as a file")
    page.set_viewport_size({"width": 390, "height": 844})
    assert teacher.open("lessons/the-vote").page.locator(".masthead").bounding_box()["height"] < 60

    student = new_visitor(link, (390, 844), locale="de-DE").open()
    expect(student.page.locator("#activity-title")).to_have_text(TITLE)
    expect(student.page.locator("#activity-text")).to_have_text("<i>Count</i> them.")
    expect(student.page.locator("#k")).to_be_hidden()
    box = student.page.get_by_role("textbox", name="Your answer")
    box.fill("3,500")
    expect(student.press("Answer").page.locator("#answer-fault")).to_contain_text("3500 or 3.500")
    box.fill("3.5")
    assert (
        student.press("Answer").page.inner_text("#activity-feedback").strip() == "Your answer: 3.5."
    )
    student.press("Next question", answer).page.reload()
    student.settle().press("Finish").page.get_by_label("type your name").fill("=A1 é")
    student.press("Get my receipt")
    expect(student.page.locator("#receipt")).to_be_visible()
    receipt = student.page.input_value("#receipt")

    elsewhere = new_visitor(public_url).open()
    elsewhere.page.set_input_files(
        "#file", {"name": "a.json", "mimeType": "", "buffer": own_file.read_bytes()}
    )
    elsewhere.page.get_by_text("For teachers", exact=True).click()
    export = {
        "name": "all.csv",
        "mimeType": "",
        "buffer": f"1,{receipt}\n2,{receipt[:40]}".encode(),
    }
    report = elsewhere.page.locator("#gradebook-report")
    elsewhere.page.route("**/api/receipts-in-export", lambda _held: None)
    elsewhere.press("Mark homework").page.set_input_files("#export-file", export)
    expect(report).to_be_visible()
    assert "Marking…" in report.evaluate("(e) => getComputedStyle(e, '::before').content")
    elsewhere.page.unroute("**/api/receipts-in-export")
    expect(report).to_contain_text("is damaged")
    text = saved(elsewhere, "Download the gradebook (CSV)").read_text(encoding="utf-8-sig")
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["Name"], row["Right"], row["Out of"]) == ("'=A1 é", "2", "2")

    elsewhere.press("Close").page.get_by_text("For teachers", exact=True).click()
    with elsewhere.page.expect_navigation():
        elsewhere.page.get_by_role("button", name="Edit", exact=True).click()
    expect(elsewhere.page.get_by_label("Right number")).to_have_value("3.5")


def test_a_class_link_keeps_its_words_and_controls_and_takes_a_guess(new_visitor):
    task = {"title": TITLE, "question": "Who wins?", "guess_first": True}
    scene = Scene(
        queries=[{"x": -3, "y": 0}],
        selected={"query": 0},
        controls=["k"],
        concealed=True,
        teaching=task,
    )
    student = new_visitor().open(f"#{write_link(scene)}")
    page = student.page
    assert [page.inner_text(f"#activity-{part}") for part in ("title", "text")] == [
        TITLE,
        "Who wins?",
    ]
    assert (student.count("classified"), student.read("view.map")) == (0, None)
    expect(page.locator("#weighted")).to_be_hidden()
    expect(page.locator("#start-room")).to_be_visible()
    expect(student.press("Blue").page.locator("#activity-feedback")).to_contain_text("Not Blue.")
    assert student.set_k(9).click(2, 2).count("classified") == 0
    assert student.press("Reveal").count("classified") == 2
