"""The order in which a table's rows are given to the model.

Of equally distant rows, the model takes the earlier. In a table that is sorted by class and has
many equal distances, the first class would win every time. In a table of a few kinds of row, the
first few would give all the answers. Only such tables are shuffled, so that any other can be
checked by hand in the order of its file.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from knn_core import KNNClassifier, Model
from knn_core.arrays import Floats, Ints

from ..state.settings import Settings
from ..tables.dataset import Dataset
from .groups import groups_of_copies
from .models import make_model

SHUFFLED_NOTE = (
    "The order of the table's rows would decide many answers, so rows at equal distances are "
    "used in a fixed random order."
)
PROBED_KS = (1, 3, 5, 9, 15, 25)
# The order matters when it changes more than this share of the answers, a few, and the noise.
CHANGED_SHARE, FEW_ANSWERS = 0.03, 4
# An unsorted table keeps its order, unless that moves the score by more than this.
LUCKY_SHARE = 0.1
_ROWS_A_KIND = 10  # equal rows, on average, in a table of a few kinds of row
_FEWEST_PROBED, _MOST_PROBED, _PROBED_CELLS = 100, 500, 100_000_000
_FALSE_ALARMS = 0.01  # at most this share of tables in random order are taken for sorted

_orders: WeakKeyDictionary[Dataset, dict[Settings, Ints | None]] = WeakKeyDictionary()


def fit_in_order(dataset: Dataset, settings: Settings) -> tuple[Model, Ints]:
    """A fitted model, and for each of its rows the position in `dataset`."""
    model = make_model(settings, regression=dataset.is_regression, classes=dataset.classes)
    order = shuffled_order(dataset, settings)
    if order is None:
        return model.fit(dataset.X, dataset.y), np.arange(len(dataset.y))
    return model.fit(dataset.X[order], dataset.y[order]), order


def shuffled_order(dataset: Dataset, settings: Settings) -> Ints | None:
    """Positions in `dataset` in the model's order, or None for the file's own order.

    Only the way of measuring counts. So moving k, or weighting, never changes the order.
    """
    # Any power has much the same equal distances as 2, which is far quicker to search.
    metric = "euclidean" if settings.metric == "minkowski" else settings.metric
    measure = Settings(1, metric=metric, scale=settings.scale, components=settings.components)
    known = _orders.setdefault(dataset, {})
    if measure not in known:
        known[measure] = _decide(dataset, measure)
    return known[measure]


def _decide(dataset: Dataset, measure: Settings) -> Ints | None:
    count = len(dataset.y)
    is_sorted = _follows_the_data(dataset)
    if not (is_sorted or _has_few_kinds(dataset)):
        return None
    # Sorted by content first, so that every sorting of the same rows gets the same shuffle.
    by_content = np.lexsort((dataset.y, *dataset.X.T))
    # RandomState's stream is frozen, so the shuffle is the same under every NumPy version.
    shuffle = by_content[np.random.RandomState(0).permutation(count)]
    size = int(np.clip(_PROBED_CELLS // dataset.X.size, _FEWEST_PROBED, _MOST_PROBED))
    probed = np.arange(count)[-size:]  # the last in the shuffle, which seldom vote
    in_file = _answers(dataset, measure, shuffle[probed])
    shuffled = replace(dataset, X=dataset.X[shuffle], y=dataset.y[shuffle])
    pairs = zip(in_file, _answers(shuffled, measure, probed), strict=True)
    truth = shuffled.y[probed]
    if is_sorted and not dataset.is_regression:
        changed = max(np.count_nonzero(first != second) for first, second in pairs)
        noise = np.sqrt(len(probed)) / 2  # the largest standard error of a count of right answers
        matters = changed > max(CHANGED_SHARE * len(probed), FEW_ANSWERS, noise)
    else:
        # Any other neighbor changes a mean a little, so regression is judged by its error.
        share = CHANGED_SHARE if is_sorted else LUCKY_SHARE
        matters = any(_errors_differ(dataset, truth, *pair, share) for pair in pairs)
    return shuffle if matters else None


def _has_few_kinds(dataset: Dataset) -> bool:
    most = len(dataset.y) // _ROWS_A_KIND
    # One feature with many values settles it, far sooner than sorting whole rows.
    if any(len(np.unique(feature)) > most for feature in dataset.X.T):
        return False
    return bool(groups_of_copies(dataset.X).max() < most)


def _follows_the_data(dataset: Dataset) -> bool:
    """Whether a column drifts down the file, or repeats from row to row, beyond chance."""
    count = len(dataset.y)
    columns = len(dataset.features) + max(len(dataset.classes), 1)
    # By chance, each correlation is about normal with a variance of 1 / count.
    limit = np.sqrt(2 * np.log(2 * columns / _FALSE_ALARMS) / count)
    if limit >= 1:
        return False
    positions = _unit(np.arange(count, dtype=np.float64))
    units = map(_unit, _columns(dataset))
    return any(max(abs(unit @ positions), abs(unit[1:] @ unit[:-1])) > limit for unit in units)


def _columns(dataset: Dataset) -> Iterator[Floats]:
    if dataset.is_regression:  # as ranks, or one outlier would hide the order of the rest
        yield np.searchsorted(np.sort(dataset.y), dataset.y).astype(np.float64)
    for position in range(len(dataset.classes)):
        yield (dataset.y == position).astype(np.float64)
    yield from dataset.X.T


def _unit(values: Floats) -> Floats:
    """Centered and of length 1, so that a product of two is their correlation."""
    if not (span := np.ptp(values)):
        return np.zeros(len(values))
    scaled = (values - values[0]) / span
    centered: Floats = scaled - scaled.mean()
    return centered / np.linalg.norm(centered)


def _answers(dataset: Dataset, measure: Settings, probed: Ints) -> list[NDArray[Any]]:
    """For each probed k, the answers for these rows from all the other rows."""
    model = make_model(measure, regression=dataset.is_regression).fit(dataset.X, dataset.y)
    ks = [k for k in PROBED_KS if k <= len(dataset.y) // 2]
    distances, indices = model.kneighbors(dataset.X[probed], ks[-1] + 1)
    itself_last = np.argsort(indices == probed[:, None], axis=1, kind="stable")
    distances = np.take_along_axis(distances, itself_last, axis=1)
    indices = np.take_along_axis(indices, itself_last, axis=1)
    if isinstance(model, KNNClassifier):
        return [model.classes_[model.vote(distances[:, :k], indices[:, :k])[0]] for k in ks]
    return [model.mean(distances[:, :k], indices[:, :k]) for k in ks]


def _errors_differ(
    dataset: Dataset, truth: Floats, first: Floats, second: Floats, share: float
) -> bool:
    """By more than noise, and than this share of the rows or, for regression, of the error."""
    if dataset.is_regression:
        gains = np.abs(first - truth) - np.abs(second - truth)
        least = share * np.abs(second - truth).mean()
    else:
        gains, least = (first != truth).astype(np.float64) - (second != truth), share
    return bool(abs(gains.mean()) > max(least, 2.5 * gains.std() / np.sqrt(len(gains))))
