"""The words as points, by spelling or by embedding, with their neighbors and scores."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core import KNNClassifier, error_by_k, stratified_folds
from knn_core.arrays import Floats, Ints
from knn_core.pca import PCA, fit_pca
from knn_core.pca_evaluation import error_by_components
from knn_core.words import load_words, unit_length

from ..kit import Look, experiment
from ..kit.staging import picked_row, points

K, FOLDS = 5, 5
KS = range(1, 26)
COMPONENTS = (2, 3, 4, 5, 6, 8, 12, 16)


class WordMenu(Mapping[int, str]):
    """Every word by its row, from A to Z. Nothing is loaded until the menu is read."""

    def __getitem__(self, row: int) -> str:
        return load_words().words[row]

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(range(len(self)), key=self.__getitem__))

    def __len__(self) -> int:
        return len(load_words().words)


@dataclass(frozen=True)
class Space:
    """One way to turn words into points, and to measure between them."""

    vectors: str = "embeddings"  # or "letters"
    metric: str = "cosine"
    unit: bool = False  # every vector scaled to length 1
    components: int = 0  # how many principal components are kept; 0 is no PCA


SPELLING, MEANING = Space("letters"), Space()


def vectors_in(space: Space) -> Floats:
    X: Floats = getattr(load_words(), space.vectors)
    if space.components:
        return principal(space.vectors).first(space.components).transform(unit_length(X))
    return unit_length(X) if space.unit else X


@experiment
def principal(vectors: str) -> PCA:
    """Of the vectors' directions, which is all that cosine distance sees."""
    return fit_pca(vectors_in(Space(vectors, unit=True)), COMPONENTS[-1])


@experiment
def nearest(space: Space) -> tuple[Floats, Ints]:
    """Each word's K nearest others. An anagram may come before the word itself."""
    X = vectors_in(space)
    distances, rows = KNNClassifier(K + 1, metric=space.metric).fit(X, load_words().y).kneighbors(X)
    others = np.argsort(rows == np.arange(len(X))[:, None], axis=1, kind="stable")[:, :K]
    return np.take_along_axis(distances, others, 1), np.take_along_axis(rows, others, 1)


@experiment
def accuracies(space: Space) -> Floats:
    """Leave-one-out, for each of KS."""
    y, model = load_words().y, KNNClassifier(metric=space.metric)
    return 1 - error_by_k(model, vectors_in(space), y, KS, np.arange(len(y)))


@experiment
def accuracy_by_components() -> dict[int, float]:
    X, y = vectors_in(Space(unit=True)), load_words().y
    errors = error_by_components(KNNClassifier(K), X, y, COMPONENTS, stratified_folds(y, FOLDS, 0))
    return dict(zip(COMPONENTS, (1 - errors).tolist(), strict=True))


def neighbors(space: Space, row: int) -> list[int]:
    return list(nearest(space)[1][row].tolist())


def on_topic(space: Space, row: int) -> int:
    y = load_words().y
    return int((y[neighbors(space, row)] == y[row]).sum())


def picked_word(look: Look) -> str:
    return load_words().words[picked_row(look)]


def choosing(word: str) -> dict[str, Any]:
    return {"selected": {"row": load_words().words.index(word)}}


def word_map(look: Look, vectors: str, word: str) -> dict[str, Any]:
    """The words on their first two principal components, with one of them chosen."""
    coordinates = vectors_in(Space(vectors, components=2)).round(3)
    scene = look.scene
    chosen = scene.selected and scene.selected.row is not None
    return {"points": points(coordinates, load_words().y), **({} if chosen else choosing(word))}


def metric_spaces(look: Look) -> tuple[Space, Space]:
    return Space(unit=look.knob("unit")), Space(metric="euclidean", unit=look.knob("unit"))


def agreement(look: Look) -> float:
    """The share of words whose neighbors are the same both ways, in any order."""
    cosine, euclidean = (np.sort(nearest(space)[1]) for space in metric_spaces(look))
    return float((cosine == euclidean).all(axis=1).mean())


def has_twin(row: int) -> bool:
    letters = load_words().letters
    return bool((letters[neighbors(SPELLING, row)[0]] == letters[row]).all())
