"""A small decision tree: a few questions such as "is feature 2 at most 5.3?", then an average.

Each question is the one that lowers the squared error most. For classes, the targets are 1 for a
row's class and 0 for the others: their mean is each class's share, and their error is the Gini
impurity. So one tree serves for classes and for numbers.
"""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Floats, Ints, blocks
from knn_core.checks import check_count
from knn_core.equality import highest_equal
from knn_core.rivals.base import Classifier, Regressor, one_hot

DEPTH = 4


@dataclass(frozen=True)
class Question:
    feature: int
    cut: float
    at_most: "Node"
    above: "Node"


Node = Question | Floats  # a leaf is the mean of its rows' targets


@dataclass
class TreeClassifier(Classifier):
    max_depth: int = DEPTH

    def _learn(self, rows: Floats, codes: Ints) -> None:
        self.root_ = plant(rows, one_hot(codes), self.max_depth)

    def _probabilities(self, queries: Floats) -> Floats:
        return answers(self.root_, queries)


@dataclass
class TreeRegressor(Regressor):
    max_depth: int = DEPTH

    def _learn(self, rows: Floats, targets: Floats) -> None:
        self.root_ = plant(rows, targets[None], self.max_depth)

    def _answers(self, queries: Floats) -> Floats:
        return answers(self.root_, queries).ravel()


def plant(rows: Floats, targets: Floats, depth: int) -> Node:
    """The tree for (rows, features) and (outputs, rows). Each feature is sorted only once."""
    columns = np.ascontiguousarray(rows.T)
    return grow(columns, targets, columns.argsort(axis=1), check_count("max_depth", depth))


def grow(columns: Floats, targets: Floats, order: Ints, depth: int) -> Node:
    """`order` has a line for each feature: this node's rows, from its lowest value up."""
    own = targets.take(order[0], axis=1)
    mean: Floats = own.mean(axis=1, keepdims=True)
    if depth == 0 or (own == own[:, :1]).all():
        return mean
    gains = cut_gains(columns, targets - mean, order)
    if gains.max() < 0:
        return mean
    # Of equally good cuts, take the first feature's lowest.
    feature, last = divmod(int((highest_equal(gains) >= gains.max()).argmax()), gains.shape[1])
    low, high = columns[feature, order[feature, last : last + 2]]
    goes_low = (columns[feature] <= low)[order].ravel()
    sides = (order.compress(side).reshape(len(order), -1) for side in (goes_low, ~goes_low))
    middle = (low + high) / 2
    cut = float(middle if middle < high else low)  # no float lies between two that are adjacent
    return Question(feature, cut, *(grow(columns, targets, side, depth - 1) for side in sides))


def cut_gains(columns: Floats, misses: Floats, order: Ints) -> Floats:
    """(features, rows - 1): how much a cut after each row lowers the error; -1 between equals."""
    count = order.shape[1]
    below = np.arange(1.0, count)
    gains = np.empty((len(order), count - 1))
    for block in blocks(len(order), count * len(misses)):
        sums = misses.take(order[block, :-1], axis=1).cumsum(axis=2)
        gains[block] = np.square(sums).sum(axis=0) * (count / (below * (count - below)))
        values = np.array([*map(np.take, columns[block], order[block])])
        gains[block][values[:, 1:] == values[:, :-1]] = -1
    return gains


def answers(node: Node, queries: Floats) -> Floats:
    """(outputs, queries): the leaf that each query reaches."""
    if not isinstance(node, Question):
        return node.repeat(len(queries), axis=1)
    goes_low = queries[:, node.feature] <= node.cut
    low = answers(node.at_most, queries.compress(goes_low, axis=0))
    found = np.empty((len(low), len(queries)))
    found[:, goes_low] = low
    found[:, ~goes_low] = answers(node.above, queries.compress(~goes_low, axis=0))
    return found
