"""A fitted model as a Plotly figure, drawn from the same parts as the stage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from knn_core import Model, VoteExplanation
from knn_core.arrays import Floats

from ..stage.evidence import neighbor_marks
from ..stage.explained import ExplainedAnswer
from ..stage.map_image import layout_image
from ..stage.regions import Regions, find_regions
from ..stage.verdict import remarks, verdict
from ..stage.view import map_lines
from ..state.errors import InputError
from ..state.requests import Frame
from ..state.scene import Scene
from ..state.settings import Settings
from ..tables.dataset import Dataset
from ..tables.files import check_drawable
from ..tables.preview import two_to_show
from ..training.plane import Plane, plain_plane, slice_plane
from ..training.table_source import rows_source
from ..training.training_set import Fitted, TrainingSet, fitting_view
from ..ui.theme import axis, figure, plain_text, ramp_for
from ..ui.wording import counted
from .models import checked_model, dataset_of
from .traces import INK, mark_traces, point_traces, query_trace

WIDTH, HEIGHT = 840, 520  # of the map, in cells
LIKE_SPANS = 3  # two unscaled features whose ranges are within this factor get equal axes


def plot(
    model: Model, query: ArrayLike | None = None, *, features: Sequence[str | int] | None = None
) -> go.Figure:
    """The model's regions and training points; with a `query`, also its neighbors.

    Of more than two features it shows a slice. `features` names its two axes, and the others are
    held at the query's values, or else at their medians.
    """
    dataset = dataset_of(checked_model(model))
    check_drawable(dataset)
    point = None if query is None else model.as_point(query)
    source = rows_source(dataset, _plane(model, dataset, point, features))
    training_set = TrainingSet(source, "", source.coordinates, source.labels, len(dataset.y), False)
    fitted = Fitted(model, np.arange(len(dataset.y)), training_set.class_ids)
    explained = None
    if point is not None:
        explained = ExplainedAnswer(training_set, fitted, point, model.explain(point))
        if len(point) == 1 and isinstance(vote := explained.explanation, VoteExplanation):
            place = source.place_rows(point[None], np.array([vote.winner]))[0]  # by its class
            explained = replace(explained, own_place=place)
    frame = _frame(training_set, explained)
    scene = Scene(model=_settings(model))
    regions, _ = find_regions(training_set, fitted, frame, shaded=False, moving=False)
    ramp = None if source.classes else ramp_for(source.labels)
    ring_in = None if callable(model.metric) else frame  # a function's ring has no known shape
    drawn = neighbor_marks(scene, explained, ring_in) if explained else []
    drawn = map_lines(training_set, regions, frame) + drawn
    images = [] if source.is_curve else [layout_image(regions, len(source.classes), ramp, frame)]
    traces = [*mark_traces(drawn), *point_traces(training_set, ramp)]
    traces += [query_trace(explained, ramp)] if explained else []
    title = _title(scene, training_set, explained, regions)
    return go.Figure(figure(traces, images=images, title=title, **_layout(training_set, frame)))


def _plane(
    model: Model, dataset: Dataset, point: Floats | None, features: Sequence[str | int] | None
) -> Plane:
    names = dataset.features
    if len(names) == 1:
        return plain_plane((names[0], dataset.target), 1, same_unit=False)
    x, y = (0, 1) if len(names) == 2 else two_to_show(dataset.X)
    if features is not None:
        x, y = _positions(features, names)
    plane = slice_plane(names, np.median(dataset.X, axis=0) if point is None else point, x, y)
    narrow, wide = sorted(np.ptp(dataset.X[:, [x, y]], axis=0))
    same_unit = model.scale is None and wide <= LIKE_SPANS * narrow
    return replace(plane, same_unit=bool(same_unit), reduced=hasattr(model, "components"))


def _positions(features: Sequence[str | int], names: tuple[str, ...]) -> tuple[int, int]:
    known: dict[str | int, int] = {i: i for i in range(len(names))}
    known |= {name: i for i, name in enumerate(names)}
    found = [known.get(feature, -1) for feature in features]
    if len(found) != 2 or min(found) < 0 or found[0] == found[1]:
        raise InputError(f"features must be two of the model's features, such as {[*names[:2]]}.")
    return found[0], found[1]


def _settings(model: Model) -> Settings:
    """Only what the stage's marks and sentences read."""
    return Settings(
        k=model.n_neighbors,
        weighted=model.weights == "distance",
        metric="cosine" if model.metric == "cosine" else "euclidean",
        balanced=getattr(model, "balanced", False),
    )


def _frame(training_set: TrainingSet, explained: ExplainedAnswer | None) -> Frame:
    box = fitting_view(
        np.vstack([training_set.coordinates, *([explained.place] if explained else [])])
    )
    ends = np.array([box.x, box.y])
    if training_set.source.plane.same_unit:
        pixels = np.array([WIDTH, HEIGHT])
        spans = (np.ptp(ends, axis=1) / pixels).max() * pixels
        ends = ends.mean(axis=1, keepdims=True) + np.outer(spans, [-0.5, 0.5])
    x, y = ends.tolist()
    return Frame(x=x, y=y, width=WIDTH, height=HEIGHT)


def _title(
    scene: Scene, training_set: TrainingSet, explained: ExplainedAnswer | None, regions: Regions
) -> dict[str, Any]:
    about = f"k = {scene.model.k:,}{', weighted' * scene.model.weighted}"
    notes = [f"{about}.", *remarks(scene, training_set, explained)] if explained else []
    if (hidden := len(training_set.dataset.features) - 2) > 0:
        held = "the query's value" if explained else "the median"
        notes.append(f"A slice, with {counted(hidden, 'other feature')} held at {held}.")
    if regions.tied is not None and regions.tied.any():
        notes.append("Stripes mark tied votes.")
    text = verdict(scene, training_set, explained) if explained else about
    subtitle = {"text": plain_text(" ".join(notes)), "font": {"size": 12}}
    words = {"text": plain_text(text), "font": {"size": 16}, "subtitle": subtitle}
    return words | {"x": 0, "xref": "paper", "xanchor": "left"}


def _layout(training_set: TrainingSet, frame: Frame) -> dict[str, Any]:
    source = training_set.source
    free = {
        "fixedrange": False,
        "automargin": True,
        "constrain": "domain",
    }
    x_axis = axis(source.plane.axes[0], range=frame.x, **free)
    y_axis = axis(source.plane.axes[1], range=frame.y, ticksuffix=" ", **free)
    if source.plane.same_unit:
        y_axis["scaleanchor"] = "x"
    if source.classes and len(source.plane.origin) == 1:
        names = [plain_text(name) for name in training_set.dataset.classes]
        y_axis |= {"tickvals": [*range(1, len(names) + 1)], "ticktext": names}
    return {
        "xaxis": x_axis,
        "yaxis": y_axis,
        "height": HEIGHT,
        "margin": {"l": 56, "r": 12, "t": 72, "b": 48},
        "legend": {"title": {"text": plain_text(source.target)}, "itemsizing": "constant"},
        "showlegend": bool(source.classes),
        "dragmode": "zoom",
        # White in a dark notebook too, so that the figure can be saved or printed as it is.
        "paper_bgcolor": "white",
        "font": {"color": INK, "size": 13},
        "template": {},
    }
