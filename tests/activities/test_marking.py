"""Answers that the scene decides, against scikit-learn; and keys, which students never get."""

import json
import zlib
from base64 import urlsafe_b64decode

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_core.generators import generate
from tests.support.activities import CLICKED, EVERY_KIND, STAMPS, STEPS, WAVE, ask, step
from tests.support.calls import attached, link_to

LEAVE_ONE_OUT = {"evaluation": {"split": {"kind": "loo"}}}


def is_right(client, written, answer):
    return ask(client, "mark", step=written, answer=answer)["right"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weighted", [False, True])
def test_classes_places_scores_and_the_best_k_match_scikit_learn(client, seed, weighted):
    X, y = generate("moons", 60, 0.5, 2, seed)
    data = {"kind": "generated", "name": "moons", "size": 60, "noise": 0.5, "seed": seed}
    scene = {"data": data, "model": {"k": 7, "weighted": weighted}, **CLICKED, **LEAVE_ONE_OUT}
    model = KNeighborsClassifier(7, weights="distance" if weighted else "uniform").fit(X, y)
    [label] = model.predict([[0.3, 0.2]]).tolist()
    assert [is_right(client, step("class", scene), i) for i in (0, 1)] == [label == 0, label == 1]
    places = np.random.default_rng(seed).uniform(-4, 4, (5, 2))
    marks = [is_right(client, step("region", scene, wanted=1), at) for at in places.tolist()]
    assert marks == (model.predict(places) == 1).tolist()

    def percent(k):
        return 100 * np.mean(model.set_params(n_neighbors=k).predict(None) == y)  # leave-one-out

    score = percent(7)
    assert [is_right(client, step("score", scene), score + off) for off in (-0.9, 1.1)] == [
        True,
        False,
    ]
    if weighted:  # with weights no vote is tied, so every k has one right score
        scores = {k: percent(k) for k in range(1, 51)}
        best = {k for k in scores if is_right(client, step("best-k", scene), k)}
        assert best == {k for k, each in scores.items() if each == max(scores.values())}


def test_a_prediction_may_be_as_far_off_as_the_teacher_allows(client):
    X, y = generate("wave", 40, 0.3, 2, 1)
    [value] = KNeighborsRegressor(5).fit(X, y).predict([[0.3]])
    strict, usual = step("prediction", WAVE, within=0.01), step("prediction", WAVE)
    assert [is_right(client, strict, value + off) for off in (0.009, -0.011)] == [True, False]
    assert [is_right(client, usual, value + off * np.ptp(y)) for off in (0.04, 0.06)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("kind", "answer", "right"),
    [
        ("choice", 1, True),
        ("choice", 0, False),
        ("choice", 7, None),
        ("choice", "Two", None),
        ("number", 32.125, True),
        ("number", 32.2, False),
        ("number", [1, 2], None),
        ("spot", [-2, 1.5], True),
        ("spot", [0, 1.5], False),
        ("spot", [0, 1.5, 1], None),
        ("sentence", "Near things are alike.", None),
        ("class", 0.5, None),
        ("best-k", 0, None),
        ("best-k", 2.5, None),
        ("data", [1, 2, 9], None),
    ],
)
def test_keys_and_answers_of_the_wrong_form(client, kind, answer, right):
    assert is_right(client, STEPS[kind], answer) is right


def test_a_key_is_shown_with_the_digits_that_its_range_needs(client):
    written = step("number", key={"number": 1234.5}, within=0.5)
    assert "is 1,234.5 (± 0.5)." in ask(client, "mark", step=written, answer=1)["words"]


def test_the_view_is_fitted_to_a_grey_point_too(client):
    scene = {"queries": [{"x": 40, "y": 0}], "concealed": True}
    assert ask(client, "view", scene=scene)["fit"]["x"][1] > 40


def test_students_get_no_key_and_the_same_stamps_and_the_teacher_gets_all(client):
    def shared(**options):
        reply = ask(client, "share-activity", activity=EVERY_KIND, address="http://a/", **options)
        fragment = reply["link"].partition("#")[2]
        text = zlib.decompress(urlsafe_b64decode(fragment + "==")).decode()
        return reply, text, ask(client, "open", link=fragment)["activity"]

    (_, for_students, opened), (own, with_keys, reopened) = shared(), shared(with_keys=True)
    in_file = json.dumps(ask(client, "student-copy", activity=EVERY_KIND))
    for secret in ("own words", "31.625", "2.125", '"choice":1'):
        assert secret in with_keys and secret not in for_students + in_file.replace(": ", ":")
    assert [each["stamp"] for each in opened["steps"]] == [*STAMPS.values()]
    assert reopened == ask(client, "playable", activity=EVERY_KIND)["activity"]
    assert own["code"] is None
    assert is_right(client, opened["steps"][7]["written"], 1) is None


def test_each_student_is_asked_about_other_places_among_the_points(client):
    X, _ = generate("blobs", 60, 0.3, 2, 1)
    asked = [ask(client, "places", step=STEPS["map"], seed=seed)["places"] for seed in range(30)]
    places = np.reshape(asked, (-1, 2))
    assert len(np.unique(places, axis=0)) == 180
    counts, *_ = np.histogram2d(*places.T, bins=3, range=np.array([X.min(0), X.max(0)]).T)
    assert counts.min() >= 10


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (step("class", {}), "needs a grey point"),
        (step("class", WAVE), "needs classification data"),
        (step("prediction"), "needs regression data"),
        (step("region", wanted=5), "has no points"),
        (step("map", {"data": {"kind": "drawn"}}), "needs training points"),
        (step("choice", choices=["One"]), "at least two choices"),
        (step("data", choices=["A", "A"]), "are the same"),
    ],
)
def test_a_step_that_cannot_be_answered_is_named_before_it_is_handed_out(client, written, words):
    assert words in ask(client, "review", step=written)["fault"]
    activity = {"id": "a", "steps": [STEPS["lesson"], written]}
    for route, more in {"playable": {}, "share-activity": {"address": "http://a/"}}.items():
        error = ask(client, route, 400, activity=activity, **more)["error"]
        assert error.startswith("Step 2 is not ready.") and words in error


def test_an_answer_is_said_once_and_a_choice_is_not_run_into_the_sentence(client):
    assert ask(client, "review", step=STEPS["class"])["answer"].count("Blue") == 1
    told = ask(client, "mark", step=STEPS["choice"], answer=0)["words"]
    assert told == "Not right. The answer: Two."


def test_a_table_goes_in_the_link_and_is_read_only_for_one_who_sent_it(client):
    file, files = attached(
        b"a,b,kind\n" + b"".join(b"%d,%d,k%d\n" % (i * 7 % 13, i * i, i % 2) for i in range(29))
    )
    activity = {"id": "a", "steps": [step("score", {"data": {"kind": "table", "file": file}})]}
    request = {"activity": activity, "address": "http://a/"}
    link = ask(client, "share-activity", **request, files=files, visitor="teacher")["link"]
    for route, more in {"share-activity": request, "mark": {"step": activity["steps"][0]}}.items():
        assert ask(client, route, 400, **more, visitor="stranger")["missing"] == file["hash"]
    assert ask(client, "open", link=link.partition("#")[2], visitor="student")["files"] == files
    assert (
        "29 tested" in ask(client, "mark", step=activity["steps"][0], visitor="student")["reason"]
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"knn_activity": 2}, "newer"),
        ({"steps": [{"id": str(i)} for i in range(101)]}, "limit of 100 steps"),
        ({"steps": [{"id": "a"}, {"id": "a"}]}, "same id"),
        ({"steps": [{"id": "a", "scene": {"lesson": {"slug": "gone"}}}]}, "not in this course"),
    ],
)
def test_a_bad_activity_gets_a_sentence(client, changes, words):
    link = link_to(json.dumps(EVERY_KIND | changes).encode())
    assert words in ask(client, "open", 400, link=link)["error"]


def test_a_students_map_names_the_k_that_it_is_compared_with(client):
    written = step("map", {"model": {"k": 7}})
    told = ask(client, "mark", step=written, answer=[3, 1, 0, 3, 1, 1])  # one of each class
    assert told["words"] == "Your answer: the same as KNN at 1 of 2 places, with k = 7."
