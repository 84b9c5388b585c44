"""A student takes the quiz, and a clicker walks a plan."""

from playwright.sync_api import expect

from knn_playground.activities.built_in import built_in
from knn_playground.activities.solutions import solve
from tests.support.gestures import DOUBLE_TAP, click_on, scan, type_keys


def test_the_quiz_keeps_its_score_and_takes_no_guess_back(new_visitor, public_url):
    student = new_visitor(public_url, (390, 844), has_touch=True, is_mobile=True).open("quiz/7")
    page, steps = student.page, built_in("quiz/7")["steps"]
    type_keys(student.click(2, 2), "Delete")
    assert (len(student.read("queries")), student.count("classified")) == (1, 0)
    for i, step in enumerate(steps[:3]):
        expect(page.locator("#verdict")).to_have_text(step["prompt"])
        answer = solve(step["written"]).value
        expect(
            choice := page.locator(f"[data-choice='{1 - answer if i == 1 else answer}']")
        ).to_be_in_viewport()
        choice.tap()
        feedback = student.settle().page.inner_text("#activity-feedback")
        assert feedback.startswith("Not" if i == 1 else "Right") and student.verdict in feedback
        expect(page.locator(".tap-shield")).to_have_count(0)
        page.locator("#activity-next").evaluate(DOUBLE_TAP)
    type_keys(student, "Control+z").open().page.goto(f"{student.url}quiz/7")
    expect(page.locator("#activity-score")).to_have_text("Score: 2 of 3")
    assert student.settle().read("ui.play.at") == 3
    expect(page.get_by_role("button", name="Step 10")).to_be_in_viewport(ratio=1)
    student.press("Step 2, wrong")
    expect(page.locator("#activity-feedback")).to_contain_text("Not")
    expect(page.locator("[data-choice]").first).to_be_hidden()
    assert scan(student.press("Share").page.screenshot()) == f"{student.url}quiz/7"
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_clicker_walks_a_plan_from_a_guess_through_lessons(new_visitor):
    teacher = new_visitor().open("activities/45-minutes").press("Present")
    assert teacher.count("classified") == 0
    assert type_keys(teacher, "PageDown").count("classified") == 1
    type_keys(teacher, *["PageDown", "r"] * 3, "PageDown")
    expect(teacher.page.locator("#lesson-heading")).to_contain_text("Measure")
    click_on(teacher, 5)
    expect(teacher.page.locator("#lesson-heading")).to_contain_text("Ties and weights · 1")
    type_keys(click_on(teacher), "s")
    expect(teacher.page.locator("#lesson-goal")).to_contain_text("Goal met")
    expect(teacher.press("Keys and buttons").page.locator("#activity-next")).to_be_in_viewport(
        ratio=1
    )
    teacher.press("Step 1")
    expect(teacher.page.locator("#lesson-heading")).to_be_hidden()
    assert teacher.count("classified") == 1
