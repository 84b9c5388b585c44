"""Activities to test with, and the requests about them."""

from knn_playground.activities.steps import stamp
from knn_playground.state.activity import Step

CLICKED = {"queries": [{"x": 0.3, "y": 0.2}], "selected": {"query": 0}}
WAVE = {"data": {"kind": "generated", "name": "wave", "size": 40}, **CLICKED}
SECRET = "the <b>teacher's</b> own words"


def step(kind, scene=CLICKED, key=None, **question):
    return {"id": kind, "scene": scene, "question": {"kind": kind, **question}, "key": key or {}}


EVERY_KIND = {
    "knn_activity": 1,
    "id": "week-3",
    "title": "Woche 3 – <i>近傍</i>",
    "steps": [
        step("class"),
        step("region", wanted=1),
        step("prediction", WAVE),
        step("best-k"),
        step("score"),
        step("spot", {"queries": [{"x": -2.125, "y": 1.375}]}),
        step("number", key={"number": 31.625}, within=0.5),
        step("choice", key={"choice": 1, "why": SECRET}, choices=["=1+1", "Two", "Three"]),
        step("sentence"),
        step("map"),
        step("data", choices=["Tea", "Coffee"], axes=["Height", "Sleep"]),
        {"id": "lesson", "scene": {"lesson": {"slug": "scaling", "step": 2}}, "words": "Try it."},
    ],
}
STEPS = {each["id"]: each for each in EVERY_KIND["steps"]}
STAMPS = {name: stamp(Step.model_validate(each)) for name, each in STEPS.items()}


def ask(client, route, status=200, **request):
    response = client.post(f"/api/{route}", json=request)
    assert response.status_code == status, response.text
    return response.json


def receipt(client, name, activity="week-3", **answers):
    by_stamp = {STAMPS.get(kind.replace("_", "-"), kind): given for kind, given in answers.items()}
    made = {"activity": activity, "name": name, "answers": by_stamp}
    return ask(client, "receipt", receipt=made)["text"]
