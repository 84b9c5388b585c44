"""The view: all that the stage shows for a scene. assets/modules/stage/view.mjs receives it."""

from typing import Any

import numpy as np

from knn_core import cell_centers

from ..analysis import marks
from ..analysis.answers import answer_queries, with_answers
from ..analysis.memory import fingerprint
from ..analysis.regions import find_regions
from ..analysis.turns import MAPS
from ..analysis.working import explain_query, explain_selection, place_of
from ..analysis.workspace import Workspace, fitting_view, open_workspace
from ..state.requests import Frame, PreviewRequest, ViewRequest
from ..state.scene import Query, Scene
from .evidence import evidence, working_marks
from .map_image import map_image
from .theme import Figure, Ramp, axis, class_look, figure, ramp_for, target_looks
from .verdict import invitations, remarks, verdict

# The room for the axes' labels around the canvases, in pixels.
MARGINS = {"l": 56, "r": 12, "t": 12, "b": 42}

View = dict[str, Any]


def stage_view(request: ViewRequest) -> View:
    workspace = open_workspace(request.scene)
    labels = answer_queries(request.scene, workspace)
    scene = with_answers(request.scene, workspace, labels)
    if scene is not request.scene:
        workspace = open_workspace(scene)
    working = None if scene.concealed else explain_selection(scene, workspace)
    ramp = None if workspace.source.classes else ramp_for(workspace.labels)
    answers = [_answer(workspace, *pair) for pair in zip(scene.queries, labels, strict=True)]
    view: View = {
        "training": len(workspace),
        "answers": answers,
        "more": None in labels and len(workspace) > 0 and not scene.concealed,
        "verdict": verdict(scene, workspace, working),
        "invitations": None if working else invitations(scene, workspace),
        "notes": remarks(scene, workspace, working),
        "evidence": working and evidence(scene, working, request.frame, ramp),
        "legend": sorted(workspace.slots.tolist()),
        "ramp": ramp and ramp.to_json(),
    }
    if request.have.data != workspace.source_key:
        view["data"] = _data(workspace)
    if scene.viewport is None:
        placed = [(answer["x"], answer["y"]) for answer in answers if answer]
        placed += [tuple(working.place)] if working else []
        view["fit"] = fitting_view(np.vstack([workspace.places, *placed])).model_dump()
    return view | _map_if_new(request, scene, workspace, ramp)


def stage_preview(request: PreviewRequest) -> View:
    """The neighbors of the place under the pointer."""
    if request.scene.concealed:
        return {"marks": []}
    query = Query(x=request.at.x, y=request.at.y)
    working = explain_query(request.scene, open_workspace(request.scene), query)
    return {"marks": working_marks(request.scene, working, request.frame) if working else []}


def axes_figure(x_title: str = "", y_title: str = "", *, y_ticks: bool = True) -> Figure:
    """Only rules and labels. The page adds the ranges."""
    margin = MARGINS | {"pad": 4, "autoexpand": False}
    yaxis = axis(y_title, showticklabels=y_ticks, showgrid=y_ticks, zeroline=y_ticks)
    return figure([], xaxis=axis(x_title), yaxis=yaxis, margin=margin)


def _answer(workspace: Workspace, query: Query, label: float | None) -> dict[str, float] | None:
    if label is None:
        return None
    x, y = place_of(workspace, workspace.features_of(query), label).tolist()
    return {"x": x, "y": y, "label": label}


def _data(workspace: Workspace) -> View:
    source = workspace.source
    x, y = source.places.T.tolist()
    classes_in_lines = bool(source.classes) and len(source.plane.origin) == 1
    return {
        "key": workspace.source_key,
        "points": {"x": x, "y": y, "label": source.labels.tolist()},
        "classes": [class_look(slot, name) for slot, name in enumerate(source.classes)],
        "shades": [] if source.classes else target_looks(curve=source.is_curve),
        "editable": source.table is None,
        "curve": source.is_curve,
        "surface": not source.classes and not source.is_curve,
        "equalAxes": source.plane.same_unit,
        "names": source.plane.axes,
        "axes": axes_figure(*source.plane.axes, y_ticks=not classes_in_lines),
        "caption": source.caption,
        "link": source.link,
    }


def _map_if_new(
    request: ViewRequest, scene: Scene, workspace: Workspace, ramp: Ramp | None
) -> View:
    frame = request.frame
    if frame is None or scene.regions == "off" or scene.concealed or not len(workspace):
        return {"map": None}
    at_rest = fingerprint(workspace.key, scene.model, scene.regions, frame)
    key = f"{at_rest}-moving" if request.moving else at_rest
    if request.have.map in (key, at_rest):
        return {}
    return {"map": {"key": key, **_map(scene, workspace, frame, ramp, request.moving)}}


@MAPS.turn()
def _map(scene: Scene, workspace: Workspace, frame: Frame, ramp: Ramp | None, moving: bool) -> View:
    fitted, shaded = workspace.fit(scene.model), scene.regions == "share"
    regions, coarse = find_regions(workspace, fitted, frame, shaded=shaded, moving=moving)
    columns = regions.shape[1]
    if workspace.source.is_curve and regions.values is not None:
        curve = np.column_stack([cell_centers(frame.x, columns), regions.values[0]])
        return {"marks": [marks.path([curve], width=2.5)]}
    return {
        "image": map_image(regions, len(workspace.source.classes), ramp, columns / frame.width),
        "x": frame.x,
        "y": frame.y,
        "smooth": columns < frame.width,
        "coarse": coarse and not moving,
        "ties": regions.tied is not None and bool(regions.tied.any()),
    }
