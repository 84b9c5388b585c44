"""A fitted model and an explanation, as sentences and short tables."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from knn_core._display import Block, Heading, TextTable, as_html, as_text, cell

if TYPE_CHECKING:
    from knn_core.explanation import Explanation, MeanExplanation, VoteExplanation

MOST_ROWS = 12  # of any table
MOST_FEATURES = 4  # beside each neighbor
MOST_NAMES = 6  # in a sentence
LONGEST_NAME = 30
SCALES = {
    None: "without scaling",
    "standard": "after standard scaling",
    "minmax": "after min-max scaling",
}


class Described(ABC):
    """Shows its description when it is printed, and when it is the result of a notebook's cell."""

    @abstractmethod
    def _describe(self) -> list[Block]: ...

    def __str__(self) -> str:
        return as_text(self._describe())

    def _repr_html_(self) -> str:
        return as_html(self._describe())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython's plain text. Inside a list or a dict, it is the `repr`."""
        printer.text(repr(self) if len(printer.stack) > 1 else str(self))


def describe_model(model: Any, n_rows: int) -> list[Block]:
    """What a fitted model learned from, and how it answers."""
    names = feature_names(model._names, model.n_features_in_)
    target = "y" if model.target_name_ is None else _name(model.target_name_)
    weighted = ", weighted by 1/distance" * (model.weights == "distance")
    if hasattr(model, "classes_"):
        how = f"a vote of {_nearest(model.n_neighbors)}{weighted}"
        how += ", with each class's total divided by its number of rows" * bool(model.balanced)
        counts = np.bincount(model.codes_)
        rows = [
            (_name(label), n, f"{n / n_rows:.0%}")
            for label, n in zip(model.classes_, counts, strict=True)
        ]
        table = TextTable((target, "rows", "share"), _shortened(rows))
    else:
        how = f"the mean of {_nearest(model.n_neighbors)}{weighted}"
        y = model.targets_
        table = TextTable(("", "lowest", "mean", "highest"), [(target, y.min(), y.mean(), y.max())])
    return [
        Heading(repr(model)),
        f"Fitted on {_count(n_rows, 'row')} of {_count(len(names), 'feature')}: {_listed(names)}.",
        f"It predicts {target} by {how}. {describe_distance(model)}",
        table,
    ]


def describe_distance(model: Any) -> str:
    """One sentence on how the model measures."""
    metric = model.metric
    if callable(metric):
        name = f"given by {_name(getattr(metric, '__name__', type(metric).__name__))}"
    elif metric == "minkowski":
        name = {1: "Manhattan", 2: "Euclidean"}.get(model.p, f"Minkowski with p = {cell(model.p)}")
    else:
        name = metric if metric == "cosine" else metric.title()
    components = getattr(model, "components", None)
    along = f", along {_count(components, 'principal component')}" if components else ""
    return f"Distance is {name}, {SCALES[model.scale]}{along}."


def describe_vote(working: "VoteExplanation") -> list[Block]:
    """The prediction and its reason, the neighbors, and the tally."""
    tally, counts = working.tally, np.bincount(working.codes, minlength=len(working.tally))
    winner = _name(working.classes[working.winner])
    if working.tie_rule:
        rule = (
            "has the nearest neighbor"
            if working.tie_rule == "nearest"
            else "is first in sorted order"
        )
        tied = _listed([_name(label) for label in working.classes[working.tied]])
        reason = f"The vote is tied between {tied}. Of these, {winner} {rule}, so it wins."
    elif (working.weights == 1).all() and not working.exact_match:
        reason = f"It has {counts[working.winner]} of {_count(len(working.codes), 'vote')}."
    else:
        reason = f"It has the most weight: {cell(tally[working.winner])} of {cell(tally.sum())}."
    if working.threshold:
        positive, least = working.threshold
        share = f"{_name(working.classes[positive])} has {cell(tally[positive] / tally.sum())}"
        rule = f"{share} of the vote, and needs {cell(least)}."
        reason = rule + f" Of the other classes, {winner} wins." * (positive != working.winner)
    if working.is_balanced:
        reason += " Each weight is divided by the number of training rows in its class."
    voted = sorted(np.flatnonzero(counts), key=lambda c: (c != working.winner, -tally[c]))
    totals = [
        (_name(working.classes[c]), counts[c], tally[c], f"{tally[c] / tally.sum():.0%}")
        for c in voted
    ]
    column = _name(working.context.target_name or "label")
    labels = [_name(label) for label in working.classes[working.codes]]
    return [
        *_working(working, winner, reason, column, labels),
        TextTable((column, "neighbors", "total", "share"), _shortened(totals), marked=[0]),
    ]


def describe_mean(working: "MeanExplanation") -> list[Block]:
    """The prediction and its reason, and the neighbors."""
    mean = "mean" if (working.weights == 1).all() else "weighted mean"
    reason = f"It is the {mean} of {_nearest(len(working.indices))}."
    column = _name(working.context.target_name or "target")
    targets = [_number(target) for target in working.targets]
    return _working(working, _number(working.prediction), reason, column, targets)


def feature_names(names: Sequence[object] | None, count: int) -> list[str]:
    """The columns' names, or x0, x1, ... if they have none."""
    if names is None or tuple(names) == tuple(range(count)):
        return [f"x{number}" for number in range(count)]
    return [_name(name) for name in names]


def _working(
    working: "Explanation", answer: str, reason: str, column: str, answers: list[str]
) -> list[Block]:
    context = working.context
    names = feature_names(context.names, len(context.point))
    query = [f"{name} = {_number(x)}" for name, x in zip(names, context.point, strict=True)]
    if working.exact_match:
        reason += " Neighbors at distance 0 get all the weight."
    if working.equal_at_cutoff:
        reason += f" Row {working.left_out} is as near as the last neighbor, but comes later."
    columns = working.indices, answers, working.distances, working.weights, context.neighbors
    rows = [
        (rank, *cells, *map(_number, features))
        for rank, (*cells, features) in enumerate(zip(*columns, strict=True), 1)
    ]
    header = ("rank", "row", column, "distance", "weight", *names[: context.neighbors.shape[1]])
    return [
        Heading(f"Prediction: {answer}"),
        reason,
        f"Query: {_listed(query)}.",
        f"{context.distance} Rows are numbered from 0, in the order given to fit.",
        TextTable(header, _shortened(rows)),
    ]


def _shortened(rows: Sequence[Sequence[object]]) -> Sequence[Sequence[object]]:
    """The first rows and the last one."""
    if len(rows) <= MOST_ROWS:
        return rows
    return [*rows[: MOST_ROWS - 2], ["..."] * len(rows[0]), rows[-1]]


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMES
    return ", ".join(names[:MOST_NAMES]) + f" and {more:,} more" * (more > 0)


def _name(value: object) -> str:
    text = cell(str(value))
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 3]}..."


def _number(value: float) -> str:
    """A value in data units, where four digits would turn 1000.3 into 1000."""
    return f"{value:.6g}" if abs(value) < 1e5 else cell(value)


def _nearest(k: object) -> str:
    return "the nearest row" if k == 1 else f"the {k} nearest rows"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
