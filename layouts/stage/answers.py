"""The class, or value, of every clicked point."""

import numpy as np

from ..state import limits
from ..state.scene import Query, Scene
from ..training.training_set import TrainingSet

# What one request may spend on new queries; the page asks again for the rest.
CELLS_A_REQUEST = 20_000_000
JOINS_A_REQUEST = 40


def answer_queries(scene: Scene, training_set: TrainingSet) -> list[float | None]:
    """A label for each query; None if concealed, with no training point, or out of time for now."""
    if scene.concealed or not (len(training_set) and scene.queries):
        return [None] * len(scene.queries)
    if scene.join and not training_set.source.table:
        return _answer_in_turn(scene, training_set)
    fitted = training_set.fit(scene.model)
    known = dict(fitted.answers)
    room = max(1, CELLS_A_REQUEST // training_set.dataset.X.size)
    new = [query for query in scene.queries if query not in known][-room:]
    if new:
        labels = fitted.predict(np.array([training_set.features_of(query) for query in new]))
        known |= zip(new, labels.tolist(), strict=True)
        if len(fitted.answers) > 2 * limits.QUERIES:
            fitted.answers.clear()
        fitted.answers.update({query: known[query] for query in scene.queries if query in known})
    return [known.get(query) for query in scene.queries]


def with_answers(scene: Scene, training_set: TrainingSet, labels: list[float | None]) -> Scene:
    """The scene once the newly answered points have joined the training set, if they do."""
    joining = scene.join and not scene.concealed and not training_set.source.table
    if not joining or all(query.label is not None for query in scene.queries):
        return scene
    pairs = zip(scene.queries, labels, strict=True)
    return scene.model_copy(update={"queries": tuple(_labelled(*pair) for pair in pairs)})


def _answer_in_turn(scene: Scene, training_set: TrainingSet) -> list[float | None]:
    """Each new point is answered by the training set as the points before it left it."""
    labels = [query.label for query in scene.queries]
    for i in [i for i, label in enumerate(labels) if label is None][:JOINS_A_REQUEST]:
        query = scene.queries[i]
        labels[i] = float(
            training_set.fit(scene.model).predict(training_set.features_of(query)[None])[0]
        )
        training_set = training_set.joined_by([_labelled(query, labels[i])])
    return labels


def _labelled(query: Query, label: float | None) -> Query:
    return query.model_copy(update={"label": label})
