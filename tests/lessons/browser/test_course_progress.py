"""Moving through the course: work is kept, and only the open step's own parts show."""

import pytest
from playwright.sync_api import expect

from knn_playground.lessons import BY_SLUG
from knn_playground.lessons.kit import changed
from knn_playground.state.documents import write_link
from tests.support.gestures import DOUBLE_TAP, click_on

VOTE = BY_SLUG["the-vote"]
THIRD = "lessons/the-vote?step=3"
FIRST_K = VOTE.opening(3).model.k
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
STEP_PARTS = "#lesson-heading, #lesson-prose, #lesson-controls, #lesson-goal, #lesson-charts"
PRESS_UNTIL_REVEALED = """() => document.getElementById("reveal").textContent !== "Reveal"
  || document.querySelector("[data-command=nextSlide]").click()"""
BLOCKED = 'Object.defineProperty(window, "localStorage", {get() { throw new Error("no"); }})'
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }'


def k_of(visitor):
    return visitor.settle().read("model.k")


def turn_to(visitor, number):
    visitor.page.click(f"#lesson-steps [data-step='{number}']")
    return visitor.settle()


def shown_parts(page):
    parts = page.locator(STEP_PARTS).all()
    return [part.get_attribute("id") for part in parts if part.is_visible()]


def hold_replies(page):
    """Until the function that this returns is called."""
    held = []
    page.route("**/_dash-update-component*", lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()
        page.unroute("**/_dash-update-component*")

    return release


def test_a_step_stays_as_it_was_left_and_the_index_continues_there(new_visitor):
    visitor = new_visitor().open(THIRD).press("Show me")
    page, goal = visitor.page, visitor.page.locator("#lesson-goal")
    turn_to(visitor.set_k(6).press("Next").press("Back"), 3).set_k(2)
    for _ in range(2):  # to an address that holds k = 6
        page.go_back()
    assert k_of(visitor) == 2
    page.reload()
    assert k_of(visitor) == 2
    expect(goal).to_contain_text("Goal met")
    expect(page.locator("#lesson-steps .done")).to_have_text(["3", "4"])

    page.goto(f"{visitor.url}lessons")
    expect(page.locator("[data-lesson=the-vote]")).to_contain_text("2 of 5 steps done")
    page.get_by_text("Continue: The vote").click()
    page.wait_for_url(f"**/{THIRD}#*")
    assert k_of(visitor) == 2
    assert "#" in visitor.press("Share").read("ui.share.link")
    assert k_of(visitor.press("Close", "Start over")) == FIRST_K
    expect(goal).not_to_contain_text("Goal met")
    assert k_of(visitor.press("Undo")) == 2

    page.goto(f"{visitor.url}lessons")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Forget my progress").click()
    expect(page.locator("[data-lesson=the-vote] small")).to_have_text("5 steps")


def test_a_link_shows_what_was_shared_and_leaves_kept_work_alone(new_visitor):
    visitor = new_visitor().open(THIRD).set_k(2)
    page, offer = visitor.page, visitor.page.locator(".earlier-work")
    expect(offer).to_be_hidden()
    shared = f"{THIRD}#{write_link(changed(VOTE.opening(3), {'model.k': 4}))}"
    for link, k in [(THIRD, FIRST_K), (shared, 4)]:
        page.goto("about:blank")
        assert k_of(visitor.open(link)) == k
        assert k_of(visitor.set_k(6).press("Next").press("Back")) == 6
        assert k_of(visitor.press("Open it")) == 2
        expect(offer).to_be_hidden()
    assert k_of(visitor.press("Undo", "Replace it with this")) == 6
    assert k_of(visitor.open("lessons/the-vote?continue=3")) == 6

    # As after a release in which the step starts another way.
    page.evaluate("""() => {
      const name = "knn-progress/lessons/the-vote/3";
      localStorage[name] = JSON.stringify({...JSON.parse(localStorage[name]), edition: "old"});
    }""")
    assert k_of(visitor.open("lessons/the-vote?continue=3")) == FIRST_K


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
def test_work_lasts_the_visit_without_storage(new_visitor, storage):
    visitor = new_visitor()
    visitor.page.add_init_script(storage)
    assert k_of(visitor.open(THIRD).set_k(2).press("Next").press("Back")) == 2
    expect(visitor.page.locator("#lesson-steps [data-step='4']")).to_contain_class("done")
    visitor.page.wait_for_url("**#*")
    visitor.page.reload()
    assert k_of(visitor) == 2


def test_nothing_of_a_step_stays_up_or_plays_on_in_the_next(new_visitor):
    visitor = new_visitor().open("lessons/fast-search").press("Play")
    page, release = visitor.page, hold_replies(visitor.page)
    page.click("[data-command=nextStep]")
    expect(page.get_by_text("Step 2 is loading")).to_be_visible()
    assert (shown_parts(page), visitor.verdict) == ([], "…")
    assert not visitor.state("marks").get("lesson")
    release()
    expect(page.locator("#lesson-heading h2")).to_have_text(BY_SLUG["fast-search"].steps[1].title)
    expect(page.get_by_role("button", name="Pause")).to_have_count(0)
    assert not visitor.settle().read("ui.touched")


def test_a_refused_table_takes_the_last_results_away(new_visitor, tmp_path):
    file = tmp_path / "short.csv"
    file.write_text(
        "\n".join(["a,b,kind", *(f"{i}.5,{i % 7}.25,{'xy'[i % 2]}" for i in range(20))])
    )
    visitor = new_visitor().open("lessons/dimensions?step=4").press("Show me")
    page, finding = visitor.page, visitor.verdict
    page.set_input_files("#file", file)
    page.click("[data-command=openDraft]")
    expect(page.locator(".lesson-words .problem")).to_be_visible()
    assert shown_parts(page) == ["lesson-heading", "lesson-controls"]
    assert visitor.verdict == "This scene gives no result."
    assert visitor.press("Undo").verdict == finding

    # This step has charts in place of the stage, where such a sentence usually stands.
    file.write_text('{"v": 1, "data"')
    visitor.press("Next").page.set_input_files("#file", file)
    expect(page.locator("#stage")).to_be_hidden()
    expect(page.locator("#notice")).to_be_in_viewport()


def test_hiding_is_immediate_and_carries_on_until_it_is_stopped(new_visitor):
    # The first three steps conceal the stage's answer for reasons of their own.
    teacher = new_visitor().open("lessons/the-vote").press("Present")
    page, title = teacher.page, teacher.page.locator("#lesson-heading h2")
    page.locator("#stage").focus()
    release = hold_replies(page)
    page.keyboard.press("r")
    expect(page.locator("#reveal")).to_have_text("Reveal")
    assert shown_parts(page) == []
    expect(page.locator("#stage-keys")).to_be_hidden()
    release()
    for number, step in enumerate(VOTE.steps, 1):
        expect(title).to_have_text("Guess first")
        # A press that follows a turn at once is a double press, and reveals nothing.
        page.wait_for_function(PRESS_UNTIL_REVEALED)
        expect(title).to_have_text(step.title)
        assert teacher.read("concealed") == VOTE.opening(number).concealed
        click_on(teacher)
    page.wait_for_url("**/lessons/ties-and-weights#*")
    page.reload()
    expect(title).to_have_text("Guess first")
    teacher.press("Keys and buttons", "Stop hiding").press("Next")
    expect(title).to_have_text(BY_SLUG["ties-and-weights"].steps[1].title)


def test_a_phone_counts_a_double_tap_once_and_keeps_the_title_and_the_goal_in_sight(new_visitor):
    visitor = new_visitor(**PHONE).open("lessons/the-vote?step=3")
    visitor.page.locator("[data-command=nextStep]").evaluate(DOUBLE_TAP)
    assert visitor.settle().read("lesson.step") == 4
    expect(visitor.page.locator(".tap-shield")).to_have_count(0)
    visitor.press("Next")
    page, stage = visitor.page, visitor.page.locator("#stage").bounding_box()
    for part in ("#lesson-heading", ".lesson-goal"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".tap-shield")).to_have_count(0)
    show_me = page.locator("[data-command=solveStep]").bounding_box()
    page.touchscreen.tap(show_me["x"] + 10, show_me["y"] + 10)
    expect(page.locator("#lesson-goal .met")).to_be_in_viewport(ratio=1)
    assert page.locator("#stage").bounding_box() == stage


def test_every_topic_is_in_the_legend_on_a_small_laptop(new_visitor):
    visitor = new_visitor(size=(1280, 800)).open("lessons/embeddings?step=2").press("Show me")
    topics = visitor.page.locator("#legend li").all()
    assert len(topics) == 8
    for topic in topics:
        expect(topic).to_be_in_viewport(ratio=1)


def test_continue_finishes_the_open_lesson_and_then_keeps_to_the_core_path(new_visitor):
    visitor = new_visitor()
    page, core = visitor.page, [slug for slug, lesson in BY_SLUG.items() if lesson.is_core]
    page.goto(f"{visitor.url}lessons")
    for finished, last, expected in [
        ([], "digits", "digits"),
        (["the-vote", "digits"], "digits", "ties-and-weights"),
        (["scaling"], "scaling", "when-not-to"),
        (core, "when-not-to", "bias-variance"),
    ]:
        kept = {slug: {"step": 1, "done": dict.fromkeys("123456", True)} for slug in finished}
        page.evaluate(
            """(kept) => {
              for (const [name, value] of Object.entries(kept))
                localStorage[`knn-progress/lessons/${name}`] = JSON.stringify({value});
              dispatchEvent(new Event("storage"));
            }""",
            kept | {"last": last},
        )
        expect(page.get_by_text("Continue: ")).to_have_attribute("href", f"lessons/{expected}")
