"""Activities and receipts of version 1, and class links of scene version 1, open in every release.

Never regenerate tests/fixtures/: a failure here means that someone's saved work has broken.
"""

import json
from pathlib import Path

import pytest

from knn_playground.activities.built_in import built_in
from tests.support.activities import ask
from tests.support.calls import link_to

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVED = json.loads((FIXTURES / "activity_1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("source", ["file", "link"])
def test_a_saved_activity_marks_its_receipts_as_it_did(client, source):
    given = {"text": json.dumps(SAVED["file"])} if source == "file" else {"link": SAVED["link"]}
    opened = ask(client, "open", **given)["activity"]
    activity = opened["about"] | {"steps": [step["written"] for step in opened["steps"]]}
    book = ask(client, "gradebook", activity=activity, text=SAVED["receipts"])
    assert (book["csv"], book["problems"]) == (SAVED["gradebook"], [])


@pytest.mark.parametrize("path", SAVED["stamps"])
def test_built_in_questions_keep_their_stamps(path):
    assert set(SAVED["stamps"][path]) <= {step["stamp"] for step in built_in(path)["steps"]}


def test_a_class_link_is_an_activity_with_its_words_controls_and_a_guess(client):
    saved = json.loads((FIXTURES / "v1_teaching.json").read_text(encoding="utf-8"))
    opened = ask(client, "open", text=json.dumps(saved))
    [step], task = opened["activity"]["steps"], saved["teaching"]
    assert (opened["activity"]["about"]["title"], step["written"]["words"]) == (
        task["title"],
        task["question"],
    )
    assert (step["hidden"], step["still"], step["question"]["kind"]) == (True, False, "class")
    scene = step["written"]["scene"]
    assert scene["controls"] == ["k", "share"]  # less Weighted, which its teacher had unticked
    assert scene | {"controls": 0, "teaching": 0} == opened["scene"] | {
        "controls": 0,
        "teaching": 0,
    }


def test_a_quiz_link_keeps_its_place_and_a_plain_scene_stays_a_scene(client):
    opened = ask(client, "open", text=(FIXTURES / "v1_quiz.json").read_text(encoding="utf-8"))
    first, second, third, *_ = opened["activity"]["steps"]
    shown = {first["stamp"]: True, second["stamp"]: True}
    assert opened["progress"] == {"at": 2, "answers": {first["stamp"]: 1}, "shown": shown}
    assert third["written"]["scene"]["points"] == opened["scene"]["points"]
    assert ask(client, "open", link=link_to(b'{"v": 1, "model": {"k": 3}}'))["activity"] is None
