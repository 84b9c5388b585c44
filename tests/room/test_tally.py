"""What the teacher's page shows of the room's answers."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knn_core.generators import generate
from tests.support.activities import STEPS, ask, step
from tests.support.calls import FRAME
from tests.support.students import map_picture


def tally(client, written, answers):
    by_student = {f"s{i}": answer for i, answer in enumerate(answers)}
    return ask(client, "tally", step=written, answers=by_student, frame=FRAME)


def test_bars_count_only_answers_that_fit(client):
    found = tally(client, STEPS["choice"], [1, 1, 0, 9, "Two", [1]])
    assert [(bar["count"], bar["right"]) for bar in found["bars"]] == [
        (1, False),
        (2, True),
        (0, False),
    ]
    assert found["summary"] == "2 of 3 right."
    numbers = tally(client, STEPS["number"], [*range(20), 31.5, 31.5, 31.7])["bars"]
    assert len(numbers) <= 8 and sum(bar["count"] for bar in numbers) == 23
    assert sum(bar["count"] for bar in numbers if bar["right"]) == 3
    assert tally(client, STEPS["class"], [0, 1, 1, 1])["marks"][-1]["text"] == "Students: 75% Blue"


@pytest.mark.parametrize("k", [1, 7, 31])
def test_a_room_that_votes_like_knn_is_most_like_that_k_and_draws_its_map(client, k):
    data = {"kind": "generated", "name": "moons", "size": 100, "noise": 0.6}
    model = KNeighborsClassifier(k).fit(*generate("moons", 100, 0.6, 2, 1))
    written = step("map", {"data": data})
    places = [ask(client, "places", step=written, seed=seed)["places"] for seed in range(60)]
    answers = [np.column_stack([each, model.predict(each)]).ravel().tolist() for each in places]
    found = tally(client, written, answers)
    assert found["changes"] == {"model.k": k} and "100% of 360" in found["summary"]
    picture = np.asarray(map_picture(found["map"]).convert("RGBA"))[::-1, :, :3].astype(int)
    rows = np.reshape(answers, (-1, 3))
    rows = rows[(np.abs(rows[:, :2]) < (5, 4)).all(axis=1)]
    cells = ((rows[:, 1::-1] + (4, 5)) / (8, 10) * picture.shape[:2]).astype(int)
    red, _, blue = picture[tuple(cells.T)].T
    assert np.mean((blue > red) == rows[:, 2]) > 0.85


def test_the_rooms_data_is_a_training_set_with_the_silly_point_first(client):
    found = tally(client, STEPS["data"], [[170, 7, 0], [180, 6, 1], [9000, 8, 1], [160, 8, 0]])
    assert found["changes"]["points"] == {
        "x": [170, 180, 9000, 160],
        "y": [7, 6, 8, 8],
        "label": [0, 1, 1, 0],
    }
    assert found["items"][0] == {"student": "s2", "text": "(9000, 8) Coffee"}


@pytest.mark.parametrize("kind", [name for name in STEPS if name != "lesson"])
def test_no_answer_and_answers_of_every_form(client, kind):
    assert tally(client, STEPS[kind], [])["summary"] == "0 answers."
    forms = [0, 1, 9e99, "<b>", [9e99, -9e99], [0, 0, 1], [9e99, 1e-300, 0], []]
    assert tally(client, STEPS[kind], forms)["summary"] != "0 answers."
