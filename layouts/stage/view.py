"""The view: all that the stage shows for a scene. assets/modules/stage/view.mjs receives it."""

from functools import partial
from typing import Any

import numpy as np

from knn_core import cell_centers

from ..runtime.cache import fingerprint, get_or_compute
from ..runtime.slices import strain
from ..state.requests import Frame, PreviewRequest, ViewRequest
from ..state.scene import Query, Scene
from ..training.training_set import TrainingSet, fitting_view, training_set_of
from ..ui import marks
from ..ui.theme import Figure, Ramp, axis, class_look, figure, ramp_for, target_looks
from .answers import answer_queries, with_answers
from .boundary import boundary_marks
from .evidence import evidence, neighbor_marks
from .explained import explain_query, explain_selection, place_of
from .map_image import map_image
from .regions import Regions, find_regions
from .verdict import invitations, remarks, verdict

# The room for the axes' labels around the canvases, in pixels.
MARGINS = {"l": 56, "r": 12, "t": 12, "b": 42}
LONG_NUMBER = 1000  # from here on, the numbers of the y axis fit its margin only on their side

View = dict[str, Any]


def stage_view(request: ViewRequest) -> View:
    training_set = training_set_of(request.scene)
    labels = answer_queries(request.scene, training_set)
    scene = with_answers(request.scene, training_set, labels)
    if scene is not request.scene:
        training_set = training_set_of(scene)
    explained = None if scene.concealed else explain_selection(scene, training_set)
    ramp = None if training_set.source.classes else ramp_for(training_set.labels)
    answers = [_answer(training_set, *pair) for pair in zip(scene.queries, labels, strict=True)]
    view: View = {
        "training": len(training_set),
        "answers": answers,
        "more": None in labels and len(training_set) > 0 and not scene.concealed,
        "verdict": verdict(scene, training_set, explained),
        "invitations": None if explained else invitations(scene, training_set),
        "notes": remarks(scene, training_set, explained),
        "evidence": explained and evidence(scene, explained, request.frame, ramp),
        "legend": sorted(training_set.class_ids.tolist()),
        "ramp": ramp and ramp.to_json(),
    }
    if request.have.data != training_set.source_key:
        view["data"] = _data(training_set)
    if scene.viewport is None:
        placed = [(answer["x"], answer["y"]) for answer in answers if answer]
        placed += [tuple(explained.place)] if explained else []
        if scene.concealed and not training_set.source.is_curve:  # grey points have no answer
            placed += [(query.x, query.y) for query in scene.queries if query.values is None]
        view["fit"] = fitting_view(np.vstack([training_set.coordinates, *placed])).model_dump()
    key = _map_key(request, scene, training_set)
    if key is None or request.frame is None:
        view["map"] = None
    elif key != request.have.map:
        draw = partial(_map, scene, training_set, request.frame, ramp, request.moving)
        # In a live room, many phones of one size ask for the same map at the same moment.
        is_shared = request.in_activity and not request.moving
        drawn = get_or_compute(("map", key, strain()), draw, _bytes_of) if is_shared else draw()
        view["map"] = {"key": key, "hurried": strain() > 0 and not request.moving} | drawn
    return view


def draws_map(request: ViewRequest) -> bool:
    """Whether the view will hold a new map, which takes far longer than the rest."""
    scene = request.scene
    if scene.join and any(query.label is None for query in scene.queries):
        return True
    return _map_key(request, scene, training_set_of(scene)) not in (None, request.have.map)


def stage_preview(request: PreviewRequest) -> View:
    """The neighbors of the place under the pointer."""
    if request.scene.concealed:
        return {"marks": []}
    query = Query(x=request.at.x, y=request.at.y)
    explained = explain_query(request.scene, training_set_of(request.scene), query)
    return {"marks": neighbor_marks(request.scene, explained, request.frame) if explained else []}


def axes_figure(x_title: str = "", y_title: str = "", **y_settings: Any) -> Figure:
    """Only ticks and titles. The page adds the ranges."""
    margin = MARGINS | {"autoexpand": False}
    return figure([], xaxis=axis(x_title), yaxis=axis(y_title, **y_settings), margin=margin)


def _y_settings(training_set: TrainingSet, *, numbered: bool) -> dict[str, Any]:
    if not numbered:
        return {"showticklabels": False, "ticks": ""}
    largest = np.abs(training_set.coordinates[:, 1]).max(initial=0)
    is_long = largest >= LONG_NUMBER or 0 < largest < 10 / LONG_NUMBER
    return {"tickangle": -90, "nticks": 5} if is_long else {}


def _answer(
    training_set: TrainingSet, query: Query, label: float | None
) -> dict[str, float] | None:
    if label is None:
        return None
    x, y = place_of(training_set, training_set.features_of(query), label).tolist()
    return {"x": x, "y": y, "label": label}


def _data(training_set: TrainingSet) -> View:
    source = training_set.source
    x, y = source.coordinates.T.tolist()
    classes_in_lines = bool(source.classes) and len(source.plane.origin) == 1
    return {
        "key": training_set.source_key,
        "points": {"x": x, "y": y, "label": source.labels.tolist()},
        "classes": [class_look(class_id, name) for class_id, name in enumerate(source.classes)],
        "shades": [] if source.classes else target_looks(curve=source.is_curve),
        "editable": source.table is None,
        "curve": source.is_curve,
        "surface": not source.classes and not source.is_curve,
        "equalAxes": source.plane.same_unit,
        "names": source.plane.axes,
        "axes": axes_figure(
            *source.plane.axes, **_y_settings(training_set, numbered=not classes_in_lines)
        ),
        "caption": source.caption,
        "link": source.link,
    }


def _bytes_of(drawn: View) -> int:
    return len(drawn.get("image", "")) + sum(64 * len(mark["x"]) for mark in drawn["marks"])


def _map_key(request: ViewRequest, scene: Scene, training_set: TrainingSet) -> str | None:
    """The name of the map that the page should show, if any."""
    if request.frame is None or scene.regions == "off" or scene.concealed or not len(training_set):
        return None
    at_rest = fingerprint(training_set.key, scene.model, scene.regions, request.frame)
    return f"{at_rest}-moving" if request.moving and request.have.map != at_rest else at_rest


def _map(
    scene: Scene, training_set: TrainingSet, frame: Frame, ramp: Ramp | None, moving: bool
) -> View:
    fitted, shaded = training_set.fit(scene.model), scene.regions == "share"
    regions, coarse = find_regions(training_set, fitted, frame, shaded=shaded, moving=moving)
    return map_view(training_set, regions, frame, ramp, coarse=coarse and not moving)


def map_view(
    training_set: TrainingSet, regions: Regions, frame: Frame, ramp: Ramp | None, *, coarse: bool
) -> View:
    columns, lines = regions.shape[1], map_lines(training_set, regions, frame)
    if training_set.source.is_curve:
        return {"marks": lines}
    return {
        "image": map_image(regions, len(training_set.source.classes), ramp, columns / frame.width),
        "marks": lines,
        "x": frame.x,
        "y": frame.y,
        "smooth": columns < frame.width,
        "coarse": coarse,
        "ties": regions.tied is not None and bool(regions.tied.any()),
    }


def map_lines(training_set: TrainingSet, regions: Regions, frame: Frame) -> list[marks.Mark]:
    """A regression's curve, or else the boundary between the classes."""
    if not training_set.source.is_curve or regions.values is None:
        return boundary_marks(regions, frame)
    curve = np.column_stack([cell_centers(frame.x, regions.shape[1]), regions.values[0]])
    return [marks.path([curve], width=2.5)]
