"""The reasons for one prediction, as marks for the stage, a vote bar and a ranked table."""

from typing import Any

import numpy as np

from knn_core import VoteExplanation
from knn_core.arrays import Floats
from knn_core.neighborhood import neighborhood

from ..state.requests import Frame
from ..state.scene import Scene
from ..ui import marks
from ..ui.marks import Mark
from ..ui.theme import Ramp, class_look, target_looks
from ..ui.wording import column, counted, number
from .explained import ExplainedAnswer
from .filled_cells import donor_marks, filled_sentences
from .shares import feature_shares
from .verdict import label_text

LISTED_NEIGHBORS = 40
DRAWN_LINES = 300
LABELLED_LINES = 12
LISTED_FEATURES = 12


def evidence(
    scene: Scene, explained: ExplainedAnswer, frame: Frame | None, ramp: Ramp | None
) -> dict[str, Any]:
    source = explained.training_set.source
    x, y = explained.place.tolist()
    unlisted = len(explained.rows) - LISTED_NEIGHBORS
    notes = [
        f"And {counted(unlisted, 'more neighbor')}, not listed." * (unlisted > 0),
        "Distances are measured after scaling." * (scene.model.scale != "none"),
        "Only the training rows of this test can be neighbors." * (explained.used is not None),
    ]
    first = "Row" if _names_rows(explained) else "Rank"
    columns = [first, "Class" if source.classes else source.target, "Distance"]
    return {
        "at": {"x": x, "y": y},
        "marks": neighbor_marks(scene, explained, frame),
        "votes": _votes(explained),
        "filled": filled_sentences(explained.training_set, explained.filled),
        "columns": columns + ["Weight"] * _has_weights(explained),
        "rows": _rows(explained, ramp),
        "footnote": " ".join(filter(None, notes)),
        "shares": _shares(explained) if source.table and len(explained.point) > 1 else None,
    }


def neighbor_marks(scene: Scene, explained: ExplainedAnswer, frame: Frame | None) -> list[Mark]:
    """The neighborhood's outline, and a line to each neighbor that is as wide as its weight."""
    training_set, explanation, here = explained.training_set, explained.explanation, explained.place
    drawn = _outline(scene, explained, frame) if frame else []
    rows, weights = explained.rows[:DRAWN_LINES], explanation.weights[:DRAWN_LINES]
    coordinates = training_set.coordinates[rows]
    thinning = min(1, (12 / len(rows)) ** 0.4)
    widths = 0.5 + 5 * weights / weights.max() if np.ptp(weights) else np.full(len(rows), 2)
    styles: dict[tuple[marks.Color, float], list[Any]] = {}
    for place, label, width in zip(
        coordinates, training_set.labels[rows].tolist(), widths, strict=True
    ):
        color = label if training_set.source.classes else "ink"
        styles.setdefault((color, round(float(width) * thinning, 1)), []).append((here, place))
    opacity = 1 if training_set.source.classes else 0.55
    for (color, width), lines in styles.items():
        drawn.append(marks.path(lines, color, width=width, opacity=opacity))
    if not training_set.source.classes or not training_set.source.plane.is_whole:
        drawn.append(marks.dots(coordinates, radius=8 * thinning))
    if explanation.equal_at_cutoff and explained.left_out is not None:
        drawn.append(
            marks.path([(here, training_set.coordinates[explained.left_out])], "muted", dashed=True)
        )
    if explained.row_number is not None and explained.own_place is not None:
        drawn.append(marks.dots(explained.own_place, radius=11, width=3))
    drawn += donor_marks(training_set, explained.filled)
    if scene.distances:
        labelled = zip(coordinates[:LABELLED_LINES], explanation.distances, strict=False)
        drawn += [marks.line_label(here, place, number(distance)) for place, distance in labelled]
    return drawn


def _outline(scene: Scene, explained: ExplainedAnswer, frame: Frame) -> list[Mark]:
    source, radius = explained.training_set.source, float(explained.explanation.distances[-1])
    outline: Floats
    if explained.used is not None and not explained.used.all():
        return []
    if source.plane.is_whole:
        far_corner = np.abs(np.array([frame.x, frame.y]).T - explained.point).max(axis=0)
        outline = neighborhood(
            explained.fitted.model, explained.point, radius, 2 * far_corner.sum()
        )
    elif len(explained.point) == 1 and scene.model.metric != "cosine":
        x = explained.point[0]
        radius = abs(explained.training_set.coordinates[explained.rows[-1], 0] - x)
        low, high = np.array(frame.y) + np.ptp(frame.y) * np.array([-1, 1])
        outline = np.array(
            [(x - radius, low), (x - radius, high), (x + radius, high), (x + radius, low)]
        )
    else:
        # Points far away in the hidden features would fall inside any ring drawn here.
        return []
    return [marks.path([outline], width=1.25, fill=0.07, opacity=0.7)]


def _votes(explained: ExplainedAnswer) -> list[dict[str, Any]]:
    vote = explained.explanation
    if not isinstance(vote, VoteExplanation):
        return []
    names, whole = explained.training_set.source.classes, float(vote.tally.sum())
    totals = sorted(zip(explained.fitted.class_ids.tolist(), vote.tally.tolist(), strict=True))
    return [
        {
            "look": class_look(class_id, names[class_id]),
            "share": total / whole,
            "text": number(total),
            "link": f"class {class_id}",
        }
        for class_id, total in totals
        if total or len(totals) <= 3
    ]


def _shares(explained: ExplainedAnswer) -> dict[str, Any]:
    """The largest shares: over the listed neighbors, and for each one when it is pointed at."""
    shares = feature_shares(explained, LISTED_NEIGHBORS)
    top = np.argsort(-shares.overall, kind="stable")[:LISTED_FEATURES]
    rows = explained.rows[:LISTED_NEIGHBORS].tolist()

    def bars(title: str, parts: Floats) -> dict[str, Any]:
        return {"title": title, "widths": [f"{part:.0%}" for part in parts[top]]}

    unlisted = len(shares.names) - len(top)
    return {
        "names": [shares.names[i] for i in top],
        "values": [shares.values[i] for i in top],
        "overall": bars("Distance share", shares.overall),
        "linked": {
            f"row {row}": bars(f"To row {explained.training_set.dataset.rows[row]:,}", parts)
            for row, parts in zip(rows, shares.by_neighbor, strict=True)
        },
        "rest": f"And {unlisted:,} more, with smaller shares." * (unlisted > 0),
    }


def _names_rows(explained: ExplainedAnswer) -> bool:
    return explained.training_set.source.table is not None or explained.used is not None


def _has_weights(explained: ExplainedAnswer) -> bool:
    return bool((explained.explanation.weights != 1).any())


def _rows(explained: ExplainedAnswer, ramp: Ramp | None) -> list[dict[str, Any]]:
    training_set, explanation = explained.training_set, explained.explanation
    has_weights = _has_weights(explained)
    shades = target_looks(curve=training_set.source.is_curve) if ramp else []

    def entry(rank: int, row: int, distance: str, weight: str) -> dict[str, Any]:
        label = float(training_set.labels[row])
        name = label_text(training_set, label)
        x, y = training_set.coordinates[row].tolist()
        links = [f"row {row}"]
        if ramp:
            look = shades[ramp.steps(np.array(label))]
        else:
            look = class_look(int(label), name)
            links += [f"class {int(label)}"] * (rank <= len(explanation.indices))
        first = training_set.dataset.rows[row] if _names_rows(explained) else rank
        cells = [f"{first:,}", name, distance] + [weight] * has_weights
        return {"row": row, "x": x, "y": y, "look": look, "cells": cells, "links": links}

    listed = explained.rows[:LISTED_NEIGHBORS].tolist()
    left_out = [] if explanation.left_out_distance is None else [explanation.left_out_distance]
    distances = column([*explanation.distances[: len(listed)].tolist(), *left_out])
    weights = column(explanation.weights[: len(listed)].tolist())
    rows = [entry(i + 1, row, distances[i], weights[i]) for i, row in enumerate(listed)]
    if explained.left_out is not None and left_out:
        rank = len(explanation.indices) + 1
        last = entry(rank, explained.left_out, distances[-1], "–")
        last["cells"][1] += " (left out)"
        rows.append(last | {"leftOut": True})
    return rows
