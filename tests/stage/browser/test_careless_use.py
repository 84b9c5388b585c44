"""Edits do what the hand meant, and the page's words follow them."""

from playwright.sync_api import expect

from knn_playground.state.documents import write_link
from knn_playground.state.scene import Scene
from tests.support.gestures import swipe, tab_to, type_keys
from tests.support.needs import public_file
from tests.support.random_csv import random_csv
from tests.support.table_steps import pick, previewed

ROW = {"x": [-4, -3, -2, -1, 0, 1, 2, 3, 4], "y": [0] * 9, "label": [0] * 4 + [1] * 5}
VIEW = {"x": (-5, 5), "y": (-3, 3)}


def opened(new_visitor, **fields):
    scene = Scene(data={"kind": "drawn"}, points=ROW, viewport=VIEW, **fields)
    return new_visitor().open(f"#{write_link(scene)}")


def test_a_finger_drags_a_point_upward_without_scrolling(new_visitor):
    phone = new_visitor(size=(390, 600), has_touch=True, is_mobile=True).open()
    phone.page.touchscreen.tap(*phone.pixel(0, -3))
    swipe(phone.settle(), (phone.pixel(0, -3), phone.pixel(0, 3)))
    assert abs(phone.read("queries.0.y") - 3) < 0.1 and phone.page.evaluate("scrollY") == 0


def test_one_quick_stroke_erases_every_point_on_its_way(new_visitor):
    visitor = opened(new_visitor).press("Tools", "Erase")
    assert visitor.verdict == "Click or drag over points to erase them."
    visitor.page.mouse.move(*visitor.pixel(-4.5, 0))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.pixel(2.5, 0))
    visitor.page.mouse.up()
    assert visitor.settle().read("points.x") == [3, 4]


def test_erasing_keeps_the_selection_on_the_same_point(new_visitor):
    queries = [{"x": -3, "y": 2}, {"x": 3, "y": 2}]
    visitor = opened(new_visitor, queries=queries, selected={"tested": 6}).press("Tools", "Erase")
    assert visitor.click(-3, 2).verdict.startswith("Row 6 ")
    assert visitor.click(-4, 0).verdict.startswith("Row 5 ")
    visitor.press("Classify").click(3, 2).page.locator("#k").focus()
    type_keys(tab_to(visitor, "#stage", "Shift+Tab"), "Delete")  # the cursor is on a training point
    assert (visitor.count("training"), visitor.count("classified")) == (8, 0)


def test_joining_answers_each_point_by_those_before_it_and_can_be_hidden(new_visitor):
    queries = [{"x": -1, "y": 1}, {"x": -0.2, "y": 1.2}]
    visitor = opened(new_visitor, queries=queries, model={"k": 1}).press("Tools")
    assert [answer["label"] for answer in visitor.read("view.answers")] == [0, 1]
    visitor.page.get_by_label("Clicked points join").check()
    assert [query["label"] for query in visitor.settle().read("queries")] == [0, 0]
    visitor.press("Present")
    assert type_keys(visitor, "r").count("classified") == 0
    assert type_keys(visitor, "Control+z").count("classified") == 0


def test_noise_says_that_it_replaced_edits_and_keeps_the_points_in_view(visitor):
    page = visitor.press("Tools", "Add").click(0, 0).press("Data").page
    track = page.get_by_role("slider", name="Noise").bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"] + 10)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"] + 10, steps=3)
    expect(page.locator(".out-of-view")).to_contain_text("out of view")
    page.mouse.up()
    expect(page.locator(".out-of-view")).to_be_hidden()
    expect(page.locator("#notice")).to_contain_text("Undo brings them back")
    assert visitor.press("Undo").count("training") == 61

    form = visitor.press("Tools").page.locator("form.typed")
    for box in form.get_by_role("spinbutton").all():
        box.fill("50")
    form.get_by_role("button").click()
    page.wait_for_function("() => location.hash")
    expect(page.locator("#verdict")).to_contain_text("Blue")
    while visitor.settle().state("frame")["x"][1] < 50:
        page.wait_for_event("requestfinished")


def test_k_can_be_typed_on_a_blank_stage(visitor):
    visitor.press("Data").choose("Data set", "Empty: classification")
    assert visitor.verdict == "Click anywhere to add a training point."
    visitor.page.fill("#k-number", "7")
    assert visitor.press("Data").page.input_value("#k-number") == "7"
    assert visitor.read("model.k") == 7


def test_a_chosen_rows_neighbors_are_in_sight_under_their_whole_names(new_visitor):
    visitor = previewed(pick(new_visitor(size=(1280, 800)).open(), public_file("penguins.csv")))
    page = visitor.press("Open", "Evaluate").page
    page.get_by_role("button", name="Chinstrap predicted as Chinstrap").click()
    page.locator(".row-list button").first.click()
    expect(page.locator("#neighbors tbody tr").nth(4)).to_be_in_viewport(ratio=1)
    cut = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator(":is(#neighbors, #confusion, #shares) :is(th, td)").evaluate_all(cut) == 0


def test_on_a_phone_a_refusal_is_in_sight_and_marks_lie_over_a_crowd(new_visitor):
    phone = new_visitor(size=(390, 600), has_touch=True, is_mobile=True).open().press("Data")
    phone.page.locator(".explainer").scroll_into_view_if_needed()
    pick(phone, b'{"v": 1, "data": {')
    expect(phone.page.locator("#notice")).to_be_in_viewport()
    previewed(pick(phone, random_csv(3000, 2))).press("Open").page.locator("#stage").tap()
    expect(phone.page.locator("#stage canvas").nth(1)).to_have_css("z-index", "1")
