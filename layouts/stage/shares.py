"""How much each feature adds to the distances from a point to its neighbors."""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Floats
from knn_core.pca_models import OnComponents

from ..ui.wording import number
from .explained import ExplainedAnswer


@dataclass(frozen=True, eq=False)
class Shares:
    names: list[str]
    values: list[str]  # the point's own
    by_neighbor: Floats  # (neighbors, names); a row sums to 1, or is all 0 at distance 0

    @property
    def overall(self) -> Floats:
        """The mean over the neighbors that are at any distance."""
        totals = self.by_neighbor.sum(axis=0)
        return np.asarray(totals / (totals.sum() or 1))


def _value_text(value: float) -> str:
    """Four digits may be a year, which takes no comma."""
    text = number(value, 5)
    return text.replace(",", "") if abs(value) < 10_000 else text


def feature_shares(explained: ExplainedAnswer, neighbors: int) -> Shares:
    """For the first so many neighbors. A text's categories count together, as its column."""
    model, training_set, point = explained.fitted.model, explained.training_set, explained.point
    parts = model.feature_shares(point, explained.explanation.indices[:neighbors])
    if isinstance(model, OnComponents):
        scores = model.reduce([point])[0]
        names = [f"Component {i + 1}" for i in range(len(scores))]
        return Shares(names, [number(score) for score in scores], parts)
    used = np.arange(len(point)) if explained.used is None else np.flatnonzero(explained.used)
    values: dict[str, str] = {}
    starts = []
    for i, position in enumerate(used):
        column, feature = (
            training_set.column_names[position],
            training_set.dataset.features[position],
        )
        if column not in values:
            starts.append(i)
            largest = 0
            values[column] = _value_text(point[i]) if feature == column else ""
        if feature != column and point[i] > largest:  # a filled text is a mix of categories
            largest = point[i]
            values[column] = feature.removeprefix(f"{column}=")
    return Shares(list(values), list(values.values()), np.add.reduceat(parts, starts, axis=1))
