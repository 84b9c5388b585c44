"""The main job, as a visitor does it."""

import math

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core.datasets import load
from knn_playground.stage.worked_example import WORKED_EXAMPLE
from knn_playground.state.documents import write_link
from knn_playground.state.selected import Selected

RED, BLUE = 0, 1
# The color that one of the stage's canvases has at a place in the window.
COLOR_AT = """([layer, x, y]) => {
  const canvas = document.querySelectorAll("#stage canvas")[layer];
  const box = canvas.getBoundingClientRect();
  const rgba = canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data;
  return rgba[3] ? [...rgba.slice(0, 3)] : null;
}"""
MAP, WORKING, QUERIES = 0, 1, 3


def painted(visitor, layer, x, y, right=0):
    left, top = visitor.pixel(x, y)
    return visitor.page.evaluate(COLOR_AT, [layer, left + right, top])


def rgb(color):
    return list(bytes.fromhex(color[1:]))


@pytest.fixture
def visitor(new_visitor):
    return new_visitor(animated=True).open()


def test_the_first_screen_is_simple(visitor):
    visitor.page.wait_for_selector("#axes g.xtick")
    assert visitor.verdict.startswith("Click anywhere")
    assert (visitor.count("training"), visitor.page.get_attribute("#k", "max")) == (60, "60")
    fields = visitor.page.locator(":is(input, select):visible")
    assert {field.get_attribute("id") for field in fields.all()} == {"k", "k-number", "weighted"}
    bench = visitor.page.locator(".bench").bounding_box()
    assert bench["y"] + bench["height"] <= 768


def test_a_penguin_takes_its_species(new_visitor):
    visitor = new_visitor().open()
    visitor.press("Data").choose("Data set", "Palmer penguins").click(204, 51)
    assert "Horst, Hill and Gorman" in visitor.page.inner_text(".caption")
    penguins, (query,) = load("penguins"), visitor.read("queries")
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier()).fit(
        penguins.X[:, [2, 0]], penguins.y
    )
    (species,) = peer.predict([[query["x"], query["y"]]])
    assert visitor.verdict.startswith(penguins.classes[species])
    color = rgb(visitor.read("view.data.classes")[species]["color"])
    assert painted(visitor, QUERIES, 204, 51, right=5) == color
    assert painted(visitor, MAP, 204, 51) == pytest.approx(color, abs=8)
    assert painted(visitor, WORKING, 204, 51) is not None
    assert visitor.page.locator("#neighbors tbody tr").count() == 5 + 1

    visitor.set_k(342)
    assert visitor.verdict == "Adelie, 151 votes to 123 to 68."
    assert painted(visitor, MAP, 225, 50) == pytest.approx(
        rgb(visitor.read("view.data.classes.0.color")), abs=8
    )


def test_the_worked_example_loads_and_flips(visitor):
    visitor.press("Load the example")
    assert visitor.verdict == "2–2, so the closest neighbor decides: Blue."
    visitor.page.check("#weighted")
    assert visitor.settle().verdict == "Red, 0.583 to 0.502 by weight."


def test_hovering_previews_and_the_table_points_at_the_stage(visitor):
    visitor.page.mouse.move(*visitor.pixel(1, 1))
    visitor.page.wait_for_function(f"(at) => ({COLOR_AT})(at)", arg=[WORKING, *visitor.pixel(1, 1)])
    assert visitor.read("queries") == []
    last = visitor.click(-3, 2.5).read("view.evidence.rows.4")
    assert painted(visitor, QUERIES, last["x"], last["y"]) is None
    visitor.page.hover("#neighbors tbody tr:nth-child(5)")
    visitor.page.wait_for_function(
        f"(at) => ({COLOR_AT})(at)", arg=[QUERIES, *visitor.pixel(last["x"], last["y"])]
    )


def test_a_clicked_point_is_selected_again_dragged_and_typed(visitor):
    first = visitor.click(-3, 0).verdict
    assert visitor.click(3, 0).verdict != first
    assert (visitor.click(-3, 0).verdict, visitor.count("classified")) == (first, 2)
    assert visitor.drag((-3, 0), (3, 2)).verdict.startswith("Blue")
    visitor.press("Tools")
    visitor.page.get_by_role("spinbutton", name="x", exact=True).fill("-2.718281828")
    visitor.page.get_by_role("spinbutton", name="y", exact=True).fill("0.5")
    assert visitor.press("Add query").read("queries.2") == {"x": -2.718281828, "y": 0.5}


def test_drawing_from_a_blank_stage_with_undo(visitor):
    visitor.press("Data").choose("Data set", "Empty: classification").press("Tools")
    assert "add a training point" in visitor.verdict
    visitor.click(-2, 0).press("Blue").click(2, 0).click(2, 2).press("Classify").click(-1, 0)
    assert visitor.verdict == "Blue, 2 votes to 1."
    assert visitor.page.inner_text("#notes") == "With only 3 points that can vote, k is 3."
    assert visitor.press("Relabel", "Red").click(2, 2).verdict == "Red, 2 votes to 1."
    visitor.press("Move").drag((2, 2), (4, -3))
    assert visitor.read("points.x") == pytest.approx([-2, 2, 4], abs=0.03)
    assert visitor.press("Erase").click(2, 0).read("points.label") == [RED, RED]
    assert visitor.press("Spray", "Gold").drag((-5, 3), (0, 3)).count("training") > 15
    assert visitor.press("Clear all points").count("training") == 0
    assert visitor.press("Undo", "Undo", "Undo", "Undo").read("points.x") == pytest.approx(
        [-2, 2, 2], abs=0.03
    )
    assert visitor.press("Redo").read("points.x.2") == pytest.approx(4, abs=0.03)


def test_joined_points_grow_the_training_set(visitor):
    visitor.click(3, 1).press("Tools")
    join = visitor.page.get_by_label("Clicked points join the training set")
    join.check()
    visitor.click(-3, 1).click(3, -1)
    assert (visitor.count("training"), visitor.page.get_attribute("#k", "max")) == (63, "63")
    assert [query["label"] for query in visitor.set_k(63).read("queries")] == [BLUE, RED, BLUE]
    join.uncheck()
    assert visitor.settle().count("training") == 60


def test_zoom_pan_and_resize_change_no_answer(visitor):
    evidence = visitor.click(0.3, 0.2).page.inner_text("#evidence")
    before = visitor.state("frame")
    visitor.press("Zoom in", "Tools", "Pan").drag((0, 0), (1, 1))
    frame = visitor.state("frame")
    assert np.ptp(frame["x"]) == pytest.approx(np.ptp(before["x"]) / 1.5)
    assert np.mean(frame["x"]) == pytest.approx(np.mean(before["x"]) - 1, abs=0.03)
    assert visitor.press("Fit").state("frame") == before
    visitor.page.set_viewport_size({"width": 1000, "height": 900})
    visitor.page.wait_for_function("() => document.querySelector('#stage canvas').width < 700")
    frame = visitor.settle().state("frame")
    assert math.isclose(np.ptp(frame["x"]) / frame["width"], np.ptp(frame["y"]) / frame["height"])
    assert visitor.page.inner_text("#evidence") == evidence


def test_small_k_is_easy_to_hit_among_thousands(visitor):
    visitor.press("Data").choose("Points", "5,000")
    track = visitor.page.locator(".k-track").bounding_box()
    visitor.page.mouse.move(track["x"], track["y"] + 15)
    visitor.page.mouse.down()
    reached = set()
    for pixels in range(0, 36, 2):
        visitor.page.mouse.move(track["x"] + pixels, track["y"] + 15)
        reached.add(visitor.read("model.k"))
    visitor.page.mouse.up()
    assert reached >= set(range(1, 9))
    visitor.page.keyboard.press("End")
    assert visitor.read("model.k") == 5000


def test_erasing_keeps_a_selection_that_came_from_a_link(new_visitor):
    scene = WORKED_EXAMPLE.model_copy(update={"queries": (), "selected": Selected(row=2)})
    visitor = new_visitor().open(f"#{write_link(scene)}").press("Tools", "Erase").click(-2, 0)
    assert visitor.read("selected.row") == 1
