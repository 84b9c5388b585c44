"""Different ways to measure "near", and where they disagree."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from knn_core.distances import length
from knn_core.neighborhood import neighborhood

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn, Generated
from ..ui import marks
from ..ui.wording import listed, number
from .kit import (
    Bars,
    Choice,
    Dots,
    Goal,
    Lesson,
    Look,
    Map,
    Plot,
    Question,
    Shown,
    Slider,
    Step,
    Stops,
    Table,
    knob,
)
from .kit.staging import BLUE, GOLD, RED, asking, neighbor_classes, points, winner

POWERS = (1, 1.2, 1.5, 2, 3, 4, 6, 10, 30, 1000)
NAMED_POWERS: dict[float, str] = {
    1: "Manhattan: a diamond",
    2: "Euclidean: a circle",
    1000: "Nearly Chebyshev: a square",
}
THREE = {"euclidean": "Euclidean", "manhattan": "Manhattan", "cosine": "Cosine"}
TRIO = [(8, 4), (6.5, 1), (9, 6.5)], [RED, BLUE, GOLD]
QUADRANT = Box(x=(-0.8, 10.3), y=(-0.8, 7.5))
# Made up: how often political pieces and match reports use two words.
ARTICLES = (
    [(1, 4), (2, 6), (1, 10), (4, 15), (3, 22), (14, 3), (18, 7), (22, 4), (24, 12), (19, 2)],
    [RED] * 5 + [BLUE] * 5,
)
NOTE = (3, 1)
STEADY_DIFFERENCE = 2


def _answers(look: Look, metrics: Sequence[str]) -> list[str]:
    return [winner(look.working_with(metric=metric)) for metric in metrics]


def _morphing(look: Look) -> Shown:
    p = look.scene.model.p
    powers = {"blocks": 1, "line": 2, "larger": np.inf, "distance": p}
    facts = {name: number(length(np.c_[[3.0, 4.0]], power)[0]) for name, power in powers.items()}
    shape = NAMED_POWERS.get(p, "between diamond and circle" if p < 2 else "a rounded square")
    return Shown(facts | {"p": number(p)}, f"p = {number(p)}. {shape[0].upper()}{shape[1:]}.")


def _three_maps(look: Look) -> Shown:
    here = Dots([look.query.x], [look.query.y], size=9)
    maps = [
        Map(
            f"{name}: {answer}",
            look.workspace,
            replace(look.scene.model, metric=metric),
            QUADRANT,
            dots=[here],
        )
        for (metric, name), answer in zip(THREE.items(), _answers(look, list(THREE)), strict=True)
    ]
    return Shown(
        marks=[
            marks.dots((0, 0), radius=3, fill=1),
            marks.label((0, 0), "origin", "muted", rise=-14),
        ],
        charts=maps,
    )


def _disagreeing_hint(look: Look) -> str | None:
    answers = _answers(look, list(THREE))
    agreeing = [
        name for name, said in zip(THREE.values(), answers, strict=True) if answers.count(said) > 1
    ]
    if len(agreeing) == 2:
        return f"{listed(agreeing)} still agree. Try the left side, near y = 4."
    return None


def _nearest_table(look: Look, metrics: Sequence[str]) -> Table:
    workings = [look.working_with(metric=metric) for metric in metrics]
    rows = [
        (THREE[metric], f"{explained.explanation.distances[0]:.3f}", winner(explained))
        for metric, explained in zip(metrics, workings, strict=True)
    ]
    return Table(
        "The nearest article",
        ("Metric", "Distance", "Topic"),
        rows,
        [neighbor_classes(explained)[0] for explained in workings],
        marked=[i for i, metric in enumerate(metrics) if metric == look.scene.model.metric],
    )


def _lengthening(look: Look) -> Shown:
    ray = marks.path([np.outer((0, 20), NOTE)], "muted", dashed=True)
    distance = look.working_with(metric="cosine").explanation.distances[0]
    facts = {"cosine": f"{1 - distance:.3f}", "distance": f"{distance:.3f}"}
    return Shown(facts, marks=[ray], charts=[_nearest_table(look, ("euclidean", "cosine"))])


def _rivals(look: Look) -> Shown:
    names = zip(look.workspace.coordinates, ("Steady", "Wild"), strict=True)
    facts = {"gap": STEADY_DIFFERENCE, "wild": number(look.knob("gap"))}
    return Shown(facts, marks=[marks.label(at, name, rise=20) for at, name in names])


def _forgiving_hint(look: Look) -> str | None:
    if _answers(look, ["manhattan"]) == ["Steady"]:
        return "That is too large. Now Steady is nearer by Manhattan distance too."
    return None


def _wild(look: Look) -> Shown:
    drawn, charts = [], []
    for metric in ("euclidean", "manhattan"):
        explained = look.working_with(metric=metric, k=2)
        distances = explained.explanation.distances[np.argsort(explained.rows)]
        edge = neighborhood(explained.fitted.model, explained.point, distances[RED], 100)
        drawn.append(marks.path([edge], "muted", dashed=metric == "manhattan"))
        drawn.append(marks.label((0, -distances[RED]), THREE[metric], "muted", rise=-12))
        bars = Bars(
            ("Steady", "Wild"), distances, [f"{d:.2f}" for d in distances], color=(RED, BLUE)
        )
        title = f"{THREE[metric]}: {_answers(look, [metric])[0]} is nearer"
        charts.append(Plot(title, [bars], x_range=(0, 6)))
    named = _rivals(look)
    return Shown(
        named.facts,
        "Each outline shows the places that are as far away as Steady.",
        [*drawn, *named.marks],
        charts,
    )


LESSON = Lesson(
    slug="metrics",
    title="Distance metrics",
    summary="Euclidean, Manhattan and cosine distance can each give a different nearest neighbor.",
    part="More kinds of data",
    steps=(
        Step(
            "From diamond to square",
            "A [[metric]] is a rule for distance. Two points differ by 3 in *x* and 4 in *y*. The "
            "sum is {blocks}, the straight line is {line}, and the larger difference is "
            "{larger}.\n\n"
            "The [[Minkowski distance]] includes all three. It raises each difference Δ to a "
            "power *p*:$$d = (sum abs(Δ_i)^p)^(1 ∕ p) = (3^{p} + 4^{p})^(1 ∕ {p}) ≈ "
            "{distance}$$\n\n"
            "All places on the outline are equally far from the query.",
            Scene(
                data=Generated(size=60, noise=0.7, seed=2),
                model=Settings(k=15, metric="minkowski", p=1),
                regions="off",
                viewport=Box(x=(-5, 5), y=(-3.6, 3.6)),
                **asking(0, 0),
            ),
            _morphing,
            controls=(Stops("Power p", "model.p", POWERS, play=True),),
            code="sum(abs(diff) ** p) ** (1 / p)",
            goal=Goal(
                "Turn the diamond into a circle, and then a square.",
                lambda look: look.scene.model.p == POWERS[-1],
                {"model.p": POWERS[-1]},
                "With a higher power, the largest difference counts more. With a very high power, "
                "only that difference matters, and the outline is a square.",
                lambda look: "The corners are still round." if look.scene.model.p >= 6 else None,
            ),
            question=Question(
                "With straight-line distance, the places that are equally far from the query form "
                "a circle.\n\n"
                "What shape do they form if we add the differences in *x* and *y*? And if only "
                "the larger difference counts?"
            ),
        ),
        Step(
            "Three metrics, three answers",
            "[[Euclidean distance]] is the straight line. [[Manhattan distance]] adds the "
            "differences:$$d = abs(x_1 − x_2) + abs(y_1 − y_2)$$\n\n"
            "[[Cosine distance]] compares directions from the origin.\n\n"
            "Each small map shows the nearest point by one metric. The dot is your query.",
            Scene(
                data=Drawn(),
                points=points(*TRIO),
                model=Settings(k=1),
                viewport=QUADRANT,
                **asking(7, 3.4),
            ),
            _three_maps,
            controls=(Choice("Show", "model.metric", THREE),),
            layout="both",
            goal=Goal(
                "Drag the query to where all three disagree.",
                lambda look: len(set(_answers(look, list(THREE)))) == 3,
                asking(1.8, 4.1),
                "The points and the query are the same, but the three answers differ. The metric "
                "is part of the model.",
                _disagreeing_hint,
            ),
            question=Question(
                "**Euclidean** distance is the straight line. **Manhattan** adds the differences. "
                "**Cosine** compares directions from the origin.\n\n"
                "Which point is nearest to the grey point by each metric?"
            ),
        ),
        Step(
            "Cosine ignores length",
            "The features count two words in made-up articles. The query is a short sports note, "
            "with “goal” three times and “vote” once.\n\n"
            "Repeat the note. It gets longer, but its **direction** stays the same. So does its "
            "cosine distance to the nearest article:$$d = 1 − (a · b)/(‖a‖ ‖b‖) = 1 − {cosine} = "
            "{distance}$$",
            Scene(
                data=Drawn(
                    axes=("Uses of “goal”", "Uses of “vote”"), classes=("Politics", "Sport")
                ),
                points=points(*ARTICLES),
                model=Settings(k=1),
                viewport=Box(x=(-1, 27), y=(-1, 27)),
            ),
            _lengthening,
            controls=(
                Slider("Copies of the note", knob("copies"), 1, 8),
                Choice("Show", "model.metric", {"euclidean": "Euclidean", "cosine": "Cosine"}),
            ),
            knobs={"copies": 1},
            reshape=lambda look: asking(*(count * look.knob("copies") for count in NOTE)),
            tool="look",
            goal=Goal(
                "Make Euclidean distance give a different answer.",
                lambda look: look.working_with(metric="euclidean").label == BLUE,
                {knob("copies"): 5},
                "The length changed the Euclidean answer. The cosine distance did not change. "
                "This is why text search uses it.",
            ),
            question=Question(
                "The grey point is a made-up sports note. We repeat its text several times, so it "
                "gets longer.\n\n"
                "Which distance changes its answer: Euclidean, cosine, or both?"
            ),
            method="KNN: k = 1, each metric as named, no scaling.",
        ),
        Step(
            "One large difference",
            "The point *Steady* differs from the query by {gap} in both features. The point "
            "*Wild* differs in only one feature, because a sensor is broken.\n\n"
            "Euclidean distance **squares** the differences. So one large difference counts more "
            "than several small ones with the same total. Manhattan distance only adds them.",
            Scene(
                data=Drawn(axes=("Feature 1", "Feature 2"), classes=("Steady", "Wild")),
                model=Settings(k=1),
                regions="off",
                concealed=True,
                viewport=Box(x=(-4.4, 5.6), y=(-4.8, 4.4)),
                **asking(0, 0),
            ),
            _wild,
            controls=(Slider("Wild's difference", knob("gap"), 0.5, 5.1, 0.2),),
            knobs={"gap": 1.1},
            reshape=lambda look: {
                "points": points(
                    [(STEADY_DIFFERENCE, STEADY_DIFFERENCE), (look.knob("gap"), 0)], [RED, BLUE]
                )
            },
            tool="look",
            goal=Goal(
                "Make Wild the nearer point by Manhattan distance, but not by Euclidean distance.",
                lambda look: _answers(look, ("euclidean", "manhattan")) == ["Steady", "Wild"],
                {knob("gap"): 3.5},
                "Wild is outside the circle, but inside the diamond. With more features, the two "
                "metrics disagree over a wider range.",
                _forgiving_hint,
            ),
            question=Question(
                "*Steady* differs from the query by {gap} in both features. *Wild* differs by "
                "{wild} in one feature only.\n\n"
                "Which is nearer by Euclidean distance, and which by Manhattan?",
                _rivals,
            ),
            method="KNN: k = 1, each metric as named, no scaling.",
        ),
    ),
)
