"""A student takes the quiz."""

import json

from playwright.sync_api import expect

from tests.support.gestures import DOUBLE_TAP, scan, type_keys


def test_the_quiz_keeps_its_score_through_a_reload_and_takes_no_guess_back(new_visitor, public_url):
    student = new_visitor(public_url).open("quiz/7")
    page = student.page
    questions = json.loads(page.text_content("#start"))["quiz"]["questions"]
    student.click(2, 2)
    type_keys(student, "Delete")
    assert (len(student.read("queries")), student.count("classified")) == (1, 0)
    for i, asked in enumerate(questions):
        expect(page.locator("#verdict")).to_have_text(asked["prompt"])
        wrong = i in (1, 5)
        student.press(asked["choices"][1 - asked["answer"] if wrong else asked["answer"]]["name"])
        feedback = page.inner_text("#quiz-feedback")
        assert feedback.startswith("Not" if wrong else "Right") and student.verdict in feedback
        if i == 1:
            type_keys(student, "Control+z")
            page.reload()
            assert student.settle().page.inner_text("#quiz-score") == "Score: 1 of 2"
        if i < 9:
            student.press("Next question")
    assert page.inner_text("#quiz-result") == "You got 8 of 10."
    assert scan(student.press("Share").page.screenshot()) == f"{student.url}quiz/7"
    student.press("Close", "Start again", "Present")
    assert type_keys(student, "PageDown", "PageDown", "2").read("teaching.quiz.guesses") == [
        None,
        1,
    ]


def test_a_double_tap_counts_once_and_the_quiz_reopens_with_its_score(new_visitor):
    visitor = new_visitor(size=(390, 844), has_touch=True, is_mobile=True).open("quiz")
    page = visitor.page
    asked = json.loads(page.text_content("#start"))["quiz"]["questions"][0]
    visitor.press(asked["choices"][asked["answer"]]["name"])
    expect(page.locator(".tap-shield")).to_have_count(0)
    page.locator("[data-command=nextQuestion]").evaluate(DOUBLE_TAP)
    place = {"seed": 1, "question": 1, "guesses": [asked["answer"]]}
    assert visitor.settle().read("teaching.quiz") == place
    assert visitor.open("lessons/the-vote").open("quiz").read("teaching.quiz") == place
    expect(page.locator("#quiz-score")).to_have_text("Score: 1 of 1")
    assert visitor.press("Start again").read("teaching.quiz.guesses") == []
