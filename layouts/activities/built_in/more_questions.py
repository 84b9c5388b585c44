"""The quiz's second part: two seeded questions each on scaling, k, regression and dimensions.

A link holds only the seed, so as in quiz_cases.py, the draws must never change.
"""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from knn_core import KNNClassifier, error_by_k
from knn_core.arrays import Floats
from knn_core.evaluation import stratified_folds
from knn_core.generators import generate

from ...state.activity import Activity, Key, Question, Step
from ...state.scene import Box, Points, Query, Scene
from ...state.selected import Selected
from ...state.settings import Settings
from ...state.sources import Drawn, Generated
from ...ui.wording import number
from .quiz import AFTER_GUESSING

CLEARLY = 1.6  # the nearest point of the other class is this many times as far
KS = (1, 15, 149)
NOISY_POINTS = 150


def more_questions(seed: int) -> Activity:
    topics = (_scaling, _choosing_k, _regression, _dimensions)
    steps = [step for i, ask in enumerate(topics) for step in ask(RandomState([seed, 100 + i]))]
    return Activity(id=f"quiz-2-{seed}", title="Quiz, part 2", steps=tuple(steps))


def _drawn(data: Drawn, X: Floats, labels: Floats, query: Floats | None, **more: object) -> Scene:
    points = Points(x=X[:, 0].tolist(), y=X[:, 1].tolist(), label=labels.tolist())
    fields = {"data": data, "points": points, "controls": AFTER_GUESSING, **more}
    if query is not None:
        fields |= {"queries": [Query(x=query[0], y=query[1])], "selected": Selected(query=0)}
    return Scene.model_validate(fields)


def _scaling(stream: RandomState) -> list[Step]:
    """Each question has its own points, on which scaling changes the answer."""
    data = Drawn(axes=("length (m)", "mass (g)"), same_unit=False)
    asked = {
        "none": (
            "The distance uses the numbers as they are written on the axes.",
            "Masses in grams are large numbers. So mass decides the distance, and length has "
            "almost no effect.",
        ),
        "standard": (
            "Each feature is first divided by its standard deviation.",
            "Now both features affect the distance. Without scaling, mass alone would choose the "
            "other class.",
        ),
    }
    steps = []
    for scale, (words, why) in asked.items():
        X, labels, query = _scaling_case(stream)
        scene = _drawn(data, X, labels, query, model={"k": 1, "scale": scale})
        question = Question(kind="class")
        step = Step(id=f"scale-{scale}", scene=scene, words=words, question=question)
        steps.append(step.model_copy(update={"key": Key(why=why), "see": "scaling"}))
    return steps


def _scaling_case(stream: RandomState) -> tuple[Floats, Floats, Floats]:
    while True:
        places = stream.randint(1, 20, size=(9, 2)) * np.array([0.1, 250])
        query, X = places.round(1)[0], places.round(1)[1:]
        labels, winners = stream.permutation(8) % 2, []
        for unit in (np.ones(2), X.std(axis=0)):
            far = np.linalg.norm((X - query) / unit, axis=1)
            nearest = [far[labels == label].min() for label in (0, 1)]
            if 0 < min(nearest) * CLEARLY < max(nearest) and far.min() > 0.4:
                winners.append(np.argmin(nearest))
        # The point that wins by mass alone must be level with the query, where the eye can see it.
        if len(set(winners)) == 2 and np.sum(X[:, 1] == query[1]) == 1:
            return X, labels.astype(float), query


def _choosing_k(stream: RandomState) -> list[Step]:
    choices = tuple(f"k = {k}" for k in KS)
    data = Generated(name="moons", size=NOISY_POINTS, noise=0.6, seed=stream.randint(10**6))
    drew = stream.randint(2)
    which = Step(
        id="which-k",
        scene=Scene(data=data, model=Settings(k=KS[drew]), controls=()),
        words="The colors behind the points show the model's answer at every place.",
        question=Question(kind="choice", text="Which k gives these regions?", choices=choices),
        key=Key(
            choice=drew,
            why="With k = 1, every point lies in its own color, and the decision boundary is "
            "irregular. With a larger k, a single point can lose the vote, so some points "
            "lie in the other color.",
        ),
        see="boundaries",
    )
    ks = (1, 15, 125)
    while True:
        data = data.model_copy(update={"seed": stream.randint(10**6)})
        X, y = generate(data.name, data.size, data.noise, data.classes, data.seed)
        errors = error_by_k(KNNClassifier(), X, y, ks, stratified_folds(y, 10, 0))
        if errors[1] + 0.04 < min(errors[0], errors[2]):
            break
    told = ", ".join(f"{number(100 * e, 2)}% at k = {k}" for k, e in zip(ks, errors, strict=True))
    asked = "Which k will make the fewest mistakes on new points?"
    best = Step(
        id="best-of-three",
        scene=Scene(data=data, model=Settings(k=1), controls=("k",)),
        words="The two classes overlap. You may move k before you answer.",
        question=Question(kind="choice", text=asked, choices=tuple(f"k = {k}" for k in ks)),
        key=Key(
            choice=int(np.argmin(errors)),
            why=f"The cross-validation error is {told}. A small k follows the noise "
            "(overfitting), and a very large k misses the pattern (underfitting).",
        ),
        see="choosing-k",
    )
    return [which, best]


def _regression(stream: RandomState) -> list[Step]:
    x = np.array([1.0, 2, 4, 5, 6, 9, 10])
    while (heights := stream.randint(1, 10, size=len(x)))[2:5].sum() % 3 or (
        heights[2:5].mean() == heights[3]
    ):
        pass
    slope, start = stream.randint(1, 4), stream.randint(0, 4)
    line = np.arange(1.0, 7)
    cases = {
        "mean": (
            np.column_stack([x, heights]),
            5,
            "The nearest point has the same weight as the others.",
        ),
        "beyond": (
            np.column_stack([line, start + slope * line]),
            stream.randint(9, 12),
            "A mean is never above the largest target, so KNN cannot continue a trend beyond the "
            "data.",
        ),
    }
    steps = []
    for name, (X, at, why) in cases.items():
        top = X[:, 1].max() * (1 if name == "mean" else 1.5) + 1
        box, query = Box(x=(0, 12), y=(-1, top)), np.array([at, 0.0])
        scene = _drawn(Drawn(name="curve"), X, 0 * X[:, 0], query, model={"k": 3}, viewport=box)
        text = f"k = 3: what is the prediction at x = {at}?"
        steps.append(
            Step(
                id=name,
                scene=scene,
                words="The prediction is the mean y of the 3 points that are nearest in x.",
                question=Question(kind="prediction", text=text, within=0.25, aid="grid"),
                key=Key(why=why),
                see="regression",
            )
        )
    return steps


def _dimensions(stream: RandomState) -> list[Step]:
    features = stream.randint(5, 10)
    X = stream.uniform(size=(200, 2)).round(2)
    data = Drawn(axes=("feature 1", "feature 2"), classes=("Outside", "Inside"))
    inside = np.all(np.abs(X - 0.5) < 0.25, axis=1).astype(float)
    box = Step(
        id="empty-box",
        scene=_drawn(data, X, inside, None, regions="off", controls=()),
        words="Points are spread evenly. A box covers half of each feature's range. "
        "With two features, as here, it holds about a quarter of the points.",
        question=Question(
            kind="number",
            text=f"With {features} features and 1,024 points, about how many are in the box?",
            within=0.5,
        ),
        key=Key(
            number=1024 / 2**features,
            why=f"Each feature divides the number by 2: 1,024 / {2**features}. To find k "
            "neighbors, the box must then cover most of every range.",
        ),
        see="dimensions",
    )
    features = int(stream.choice([200, 300, 500]))
    X = stream.uniform(size=(101, features)).round(2)
    ratios = [_nearest_to_furthest(X[:, :width]) for width in (2, features)]
    offered = np.array([10, 45, 80])
    scene = _drawn(Drawn(axes=data.axes), X[1:, :2], np.zeros(100), X[0, :2], regions="off")
    contrast = Step(
        id="all-far",
        scene=scene.model_copy(update={"controls": (), "model": replace(scene.model, k=1)}),
        words=f"With these 2 features, the nearest point is {ratios[0]:.0f}% as far from the "
        "marked point as the farthest point is. We now add random features, until there are "
        f"{features}.",
        question=Question(
            kind="choice",
            text="How far is the nearest point then, compared with the farthest?",
            choices=tuple(f"About {percent}% as far" for percent in offered),
        ),
        key=Key(
            choice=int(np.argmin(np.abs(offered - ratios[1]))),
            why=f"For these points it is {ratios[1]:.0f}%. With many features, all points are "
            "about equally far, so the nearest point is not much nearer than the others.",
        ),
        see="dimensions",
    )
    return [box, contrast]


def _nearest_to_furthest(X: Floats) -> float:
    """In percent, from the first row."""
    distances = np.linalg.norm(X[1:] - X[0], axis=1)
    return float(100 * distances.min() / distances.max())
