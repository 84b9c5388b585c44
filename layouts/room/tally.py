"""The room's answers to one step, once revealed. assets/modules/room/results.mjs shows them."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from knn_core import KNNClassifier, decision_regions, predictions_by_k
from knn_core.arrays import Floats

from ..activities.marking import NUMBERS, PLACES, Marker
from ..activities.steps import grey_point
from ..stage.regions import Regions
from ..stage.view import map_view
from ..state.requests import Frame
from ..state.scene import Points
from ..training.training_set import fitting_view
from ..ui import marks
from ..ui.marks import Mark
from ..ui.theme import class_look
from ..ui.wording import counted, number
from .requests import TallyRequest

MOST_BARS = 8
RING_PIXELS = 44  # at least: on a large stage the points are larger too
MAP_CELLS_ACROSS = 240
COMPARED_KS = (1, 3, 5, 7, 9, 11, 15, 21, 31, 45, 65, 99)

Answers = dict[str, Any]  # by student
Tally = dict[str, Any]


def tally(request: TallyRequest) -> Tally:
    marker = Marker(request.step)
    answers = {who: given for who, given in request.answers.items() if marker.fits(given)}
    kind = marker.question.kind
    found: Tally = {"summary": _summary(marker, answers), "bars": [], "items": [], "marks": []}
    if kind == "data":
        return found | _as_training_set(marker, answers)
    if not answers:
        return found
    if kind == "sentence":
        return found | {"items": [{"student": who, "text": text} for who, text in answers.items()]}
    if kind == "map":
        return found | _room_map(marker, answers, request.frame)
    if kind in PLACES:
        return found | _places(marker, answers)
    values = np.array([*answers.values()])
    if kind in NUMBERS:
        return found | _numbers(marker, values)
    return found | _choices(marker, Counter(values.tolist()), request.frame)


def _summary(marker: Marker, answers: Answers) -> str:
    if not (answers and marker.solution.accepts):
        return f"{counted(len(answers), 'answer')}."
    right = sum(bool(marker.is_right(answer)) for answer in answers.values())
    return f"{right:,} of {len(answers):,} right."


def _bar(text: str, count: int, total: int, right: bool | None, look: object = None) -> Tally:
    return {"text": text, "count": count, "share": count / total, "right": right, "look": look}


def _choices(marker: Marker, counts: Counter[float], frame: Frame | None) -> Tally:
    is_class, total = marker.question.kind == "class", counts.total()
    looks = {i: class_look(int(i), name) for i, name in marker.options.items() if is_class}
    bars = [
        _bar(name, counts[i], total, marker.is_right(i), looks.get(i))
        for i, name in marker.options.items()
    ]
    return {"bars": bars, "marks": _ring(marker, counts, frame) if is_class and frame else []}


def _ring(marker: Marker, counts: Counter[float], frame: Frame) -> list[Mark]:
    """Around the grey point, each class has its share of the room."""
    query, points = grey_point(marker.scene), marker.points
    assert query  # or the question would have no solution
    center = points.source.plane.project(points.features_of(query))
    radii = max(RING_PIXELS, frame.height / 10) * frame.size / (frame.width, frame.height)
    ring, start = [], 0.0
    for label, count in counts.most_common():
        turns = 2 * np.pi * np.linspace(start, start := start + count / counts.total(), 40)
        arc = center + radii * np.column_stack([np.sin(turns), np.cos(turns)])
        ring.append(marks.path([arc], int(label), width=7))
    [(label, count)] = counts.most_common(1)
    words = f"Students: {count / counts.total():.0%} {marker.options[label]}"
    return [*ring, marks.label(center + radii * [0, 1], words, rise=16)]


def _numbers(marker: Marker, values: Floats) -> Tally:
    """A bar for each of the commonest answers, in the order of their size."""
    counts = Counter(values.tolist())
    shown = sorted(counts.most_common(MOST_BARS if len(counts) <= MOST_BARS else MOST_BARS - 2))
    bars = [_bar(number(v, 6), n, len(values), marker.is_right(v)) for v, n in shown]
    rest = Counter(marker.is_right(v) for v in values.tolist() if v not in dict(shown))
    names = {True: "Other right answers", False: "Other answers", None: "Other answers"}
    bars += [_bar(names[right], count, len(values), right) for right, count in rest.most_common()]
    middle = f"The median answer is {number(float(np.median(values)), 4)}."
    found: Tally = {"bars": bars, "remark": middle}
    query = grey_point(marker.scene)
    if query and marker.question.kind == "prediction" and marker.points.source.is_curve:
        at = np.column_stack([np.full(len(values), query.x), values])
        found["marks"] = [marks.dots(at, radius=9, fill=0.15, width=1, shape="diamond")]
    return found


def _places(marker: Marker, answers: Answers) -> Tally:
    places = np.array([*answers.values()])
    wrong = np.array([marker.is_right(answer) is False for answer in answers.values()])
    found = [
        marks.dots(places[~wrong], radius=7, width=2, fill=0.3),
        marks.dots(places[wrong], radius=5, width=0, fill=0.8, shape="cross"),
    ]
    return {
        "marks": found,
        "remark": "Rings show the students' answers."
        + " Crosses show wrong answers." * bool(wrong.any()),
    }


def _room_map(marker: Marker, answers: Answers, frame: Frame | None) -> Tally:
    rows = np.concatenate([np.reshape(answer, (-1, 3)) for answer in answers.values()])
    places, labels, points = rows[:, :2], rows[:, 2].astype(np.intp), marker.points
    ks = [k for k in COMPARED_KS if k <= len(points)]
    fitted = points.fit(replace(marker.scene.model, k=ks[-1]))
    by_k = fitted.class_ids[predictions_by_k(fitted.model, points.source.plane.lift(places), ks)]
    agreement = (by_k == labels).mean(axis=1)
    k = ks[int(agreement.argmax())]
    found: Tally = {
        "headline": f"The answers are most similar to KNN with k = {k}.",
        "summary": f"k = {k} agrees with {agreement.max():.0%} of {counted(len(rows), 'answer')}.",
        "changes": {"model.k": k},
    }
    if frame is None:
        return found
    # Each place of the map takes the vote of the answers that are nearest to it on the screen.
    pixel = frame.size / (frame.width, frame.height)
    voters = KNNClassifier(max(1, round(len(rows) ** 0.5 / 2)) | 1).fit(places / pixel, labels)
    shape = max(1, round(MAP_CELLS_ACROSS * frame.height / frame.width)), MAP_CELLS_ACROSS
    shape = min(shape[0], 4 * MAP_CELLS_ACROSS), shape[1]
    across, up = (
        tuple(ends / unit) for ends, unit in zip(np.array([frame.x, frame.y]), pixel, strict=True)
    )
    winners, _ = decision_regions(voters, across, up, shape)
    regions = Regions(shape, class_ids=voters.classes_[winners])
    radius = 5 if len(rows) < 400 else 3
    dots = [
        marks.dots(
            places[labels == i], i, radius=radius, width=0, fill=1, shape=class_look(i, "")["shape"]
        )
        for i in np.unique(labels).tolist()
    ]
    drawn = map_view(points, regions, frame, None, coarse=False)
    return found | {"map": drawn | {"marks": drawn["marks"] + dots}}


def _as_training_set(marker: Marker, answers: Answers) -> Tally:
    """The list starts with the oddest points, since those are the ones to remove."""
    rows = np.reshape([*answers.values()], (-1, 3))
    places = rows[:, :2]
    points = Points(x=rows[:, 0].tolist(), y=rows[:, 1].tolist(), label=rows[:, 2].tolist())
    changes = {"points": points, "viewport": fitting_view(places)}
    if not answers:
        return {"changes": changes}
    offsets = np.abs(places - np.median(places, axis=0))
    usual = np.median(offsets, axis=0)
    oddness = (offsets / np.where(usual > 0, usual, 1)).max(axis=1)
    items = [{"student": who, "text": marker.in_words(given)} for who, given in answers.items()]
    return {
        "changes": changes,
        "headline": "The answers are now the training points.",
        "items": [items[i] for i in np.argsort(-oddness, kind="stable")],
    }
