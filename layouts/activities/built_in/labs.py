"""Short lab exercises. tests/activities/test_built_in.py works every key out with scikit-learn."""

from typing import Any

from ...state.activity import Activity

CLICK_AT_ORIGIN = {"queries": [{}], "selected": {"query": 0}}


def _lab(
    name: str, title: str, see: str, scene: dict[str, Any], *steps: dict[str, Any]
) -> Activity:
    """Each step's "scene" has only what differs from the lab's."""
    written = [
        step | {"id": str(i), "see": see, "scene": scene | step.get("scene", {})}
        for i, step in enumerate(steps, 1)
    ]
    return Activity.model_validate({"id": f"lab-{name}", "title": title, "steps": written})


def _number(text: str, key: float, why: str, within: float = 0) -> dict[str, Any]:
    question = {"kind": "number", "text": text, "within": within}
    return {"question": question, "key": {"number": key, "why": why}}


def _class(words: str, **model: object) -> dict[str, Any]:
    return {"words": words, "question": {"kind": "class"}, "scene": {"model": model}}


LABS = (
    _lab(
        "outlier",
        "Lab: an outlier",
        "boundaries",
        {
            "queries": [{"x": -2.5, "y": -1.2}],
            "selected": {"query": 0},
            "model": {"k": 1},
            "controls": ["k", "evidence"],
        },
        _class("One point lies far from the rest of its class.", k=1),
        _number(
            "What is the smallest k that makes the marked point Red?",
            3,
            "At k = 2 the vote is a tie, so the class of the closest neighbor wins.",
        ),
    ),
    _lab(
        "weights",
        "Lab: weights",
        "ties-and-weights",
        {
            "data": {"kind": "drawn"},
            "points": {"x": [-1, 0, 4, -3, 6], "y": [0, 2, 0, -4, 8], "label": [1, 0, 0, 0, 1]},
            "model": {"k": 4, "weighted": True},
            "distances": True,
            "controls": ["k", "weighted", "evidence"],
            **CLICK_AT_ORIGIN,
        },
        _class("Each of the 4 nearest points gets one vote.", k=4),
        {
            "words": "Now a neighbor at distance d gets 1/d votes. Add the votes for each class.",
            "question": {"kind": "class", "aid": "distances"},
            "key": {"why": "Red has 1/2 + 1/4 + 1/5, and Blue has 1/1."},
        },
    ),
    _lab(
        "metrics",
        "Lab: metrics",
        "metrics",
        {
            "data": {"kind": "drawn"},
            "points": {"x": [-9, 3, 6], "y": [0, 7, -6], "label": [0, 1, 2]},
            "distances": True,
            "controls": ["model", "regions", "evidence"],
            **CLICK_AT_ORIGIN,
        },
        _class("Euclidean distance is the length of the straight line.", k=1),
        _class("Manhattan distance adds the differences in x and in y.", k=1, metric="manhattan"),
        _class("Chebyshev distance is the larger of the two differences.", k=1, metric="chebyshev"),
    ),
    _lab(
        "scaling",
        "Lab: scaling",
        "scaling",
        {
            "data": {"kind": "built-in", "name": "penguins", "x": 0, "y": 3},
            "queries": [{"x": 50, "y": 4000}],
            "selected": {"query": 0},
            "controls": ["model", "regions", "evidence"],
        },
        _class("This penguin has a bill of 50 mm, and weighs 4,000 g. Nothing is scaled."),
        _class("Now each feature is divided by its standard deviation.", scale="standard"),
    ),
    _lab(
        "regression",
        "Lab: regression",
        "regression",
        {
            "data": {"kind": "drawn", "name": "curve"},
            "points": {"x": [1, 2, 3, 4, 5], "y": [2, 4, 6, 8, 10], "label": [0] * 5},
            "queries": [{"x": 8}],
            "selected": {"query": 0},
            "model": {"k": 3},
            "viewport": {"x": [0, 10], "y": [-1, 17]},
            "controls": ["k", "weighted", "evidence", "tools"],
        },
        {
            "words": "The points lie on the line y = 2x.",
            "question": {"kind": "prediction", "text": "What does k = 3 predict at x = 8?"},
        },
        _number("What does k = 3 predict at x = 100?", 8, "The same three points are nearest."),
    ),
    _lab(
        "wine",
        "Lab: wine",
        "scaling",
        {
            "data": {"kind": "table", "name": "wine"},
            "model": {"k": 1},
            "evaluation": {"split": {"kind": "loo"}},
            "controls": ["model", "regions", "evaluate", "evidence"],
        },
        {"words": "Open Evaluate. Leave-one-out tests each of the 178 wines on all the others."}
        | _number(
            "With no scaling, how many wines are right?",
            137,
            "Proline has much larger numbers than the other features, so it decides the distance.",
        ),
        {"words": "Choose standard scaling under Model, and open Evaluate again."}
        | _number(
            "With standard scaling, how many are right?",
            170,
            "Now all 13 features affect the distance.",
        ),
    ),
)
