"""Links and files that version 1 saved open whole, with the same answers, in every release.

Never regenerate tests/fixtures/: a failure here means that someone's saved link has broken.
"""

import json
from pathlib import Path

import pytest

from knn_playground.activities.built_in.quiz_cases import draw_quiz

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVED = json.loads((FIXTURES / "v1_links.json").read_text(encoding="utf-8"))
QUIZZES = json.loads((FIXTURES / "v1_quizzes.json").read_text(encoding="utf-8"))


def post(client, route, **request):
    response = client.post(f"/api/{route}", data=json.dumps(request))
    assert response.status_code == 200, response.text
    return response.json


def cut_to(value, frozen):
    """Without the fields that later releases have added."""
    if isinstance(frozen, dict) and isinstance(value, dict):
        return {key: cut_to(value[key], part) for key, part in frozen.items()}
    if isinstance(frozen, list) and isinstance(value, list):
        return [cut_to(*pair) for pair in zip(value, frozen, strict=True)]
    return value


@pytest.mark.parametrize("form", ["file", "shared link", "address bar"])
@pytest.mark.parametrize("name", SAVED)
def test_it_opens_whole_with_the_same_answers(client, name, form):
    saved, text = SAVED[name], (FIXTURES / f"v1_{name}.json").read_text(encoding="utf-8")
    opened = post(client, "open", **({"text": text} if form == "file" else {"link": saved[form]}))
    whole = json.loads(text)
    assert opened["files"] == whole.pop("files", {})
    assert cut_to(opened["scene"], whole) == whole
    assert client.get(saved["path"]).status_code == 200

    view = post(client, "view", scene=opened["scene"] | {"concealed": False})
    assert view["training"] == saved["training"]
    assert [answer["label"] for answer in view["answers"]] == pytest.approx(saved["answers"])
    assert [row["row"] for row in view["evidence"]["rows"]] == saved["neighbors"]


@pytest.mark.parametrize("seed", QUIZZES)
def test_a_quiz_link_gives_the_same_questions(seed):
    for question, frozen in zip(draw_quiz(int(seed)), QUIZZES[seed], strict=True):
        assert cut_to(question.scene.model_dump(mode="json"), frozen["scene"]) == frozen["scene"]
        assert question.vote(question.case.settings).prediction == frozen["answer"]
