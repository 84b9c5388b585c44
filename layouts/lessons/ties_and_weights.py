"""What happens when the vote is tied, distances are equal, or a neighbor is very close."""

from dataclasses import replace

import numpy as np

from knn_core import KNNClassifier, decision_regions
from knn_core.generators import generate

from ..stage.worked_example import WORKED_EXAMPLE
from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn, Generated
from ..ui import marks
from ..ui.wording import listed, number
from .kit import (
    CORE_PATH,
    Choice,
    Dots,
    Goal,
    Lesson,
    Line,
    Look,
    Plot,
    Question,
    Shown,
    Slider,
    Step,
    Stops,
    Table,
    Toggle,
    experiment,
    knob,
)
from .kit.controls import Changes
from .kit.staging import BLUE, RED, asking, neighbor_classes, percent, points, vote_bars, winner
from .kit.tracing import borders, field_map, map_of

RULES = {"nearest": "Closest neighbor", "lowest": "First label"}
CROWD = Generated(size=30, noise=0.7, seed=4)
FIRST_QUERY = (-4, -2.5)
SMALL_KS = range(1, 11)
SQUARE = Box(x=(-7, 7), y=(-7, 7))
CLOSE_UP = Box(x=(-4, 4), y=(-4, 4))
# Two points at the same distance from the origin, and others further off.
TWINS = [(-2, 0), (2, 0), (-3, 2.5), (3, -2.5), (-2.5, -3), (2.5, 3)], [RED, BLUE] * 3
LONER = [(-1, 0), (2, 1.2), (2.2, -0.9), (0.9, 2.2), (0.8, -2)], [BLUE, RED, RED, RED, RED]


def _arithmetic(look: Look) -> Shown:
    explained = look.working
    divided = look.scene.model.weighted and not explained.explanation.exact_match
    names, classes = look.workspace.source.classes, neighbor_classes(explained)
    found = zip(
        classes, explained.explanation.distances, explained.explanation.weights, strict=True
    )
    rows = [
        (
            names[label],
            number(d),
            f"1/{number(d)} = {weight:.3f}" if divided else f"{weight:g}",
        )
        for label, d, weight in found
    ]
    table = Table("The neighbors", ("Class", "Distance", "Vote"), rows, classes)
    return Shown(charts=[table, vote_bars(explained)])


def _four_distances(look: Look) -> Shown:
    distances = np.linalg.norm(look.workspace.coordinates - (look.query.x, look.query.y), axis=1)
    classes = look.workspace.labels
    blue, red = (listed([number(d) for d in distances[classes == each]]) for each in (BLUE, RED))
    facts = {"k": look.k, "blue": blue, "red": red, "farthest": number(distances.max())}
    far = marks.label((3.9, 0), f"to a blue point at {facts['farthest']} →", rise=-16)
    return Shown(facts, marks=[far])


def _worked_example(look: Look) -> Shown:
    shown, weighted = _four_distances(look), look.working_with(weighted=True)
    facts, classes = dict(shown.facts), np.array(neighbor_classes(weighted))
    for name, label in (("red", RED), ("blue", BLUE)):
        distances = weighted.explanation.distances[classes == label]
        facts |= {f"{name}{i}": number(d) for i, d in enumerate(distances, 1)}
        facts[f"{name}_total"] = number(weighted.explanation.weights[classes == label].sum())
    return replace(shown, facts=facts, charts=_arithmetic(look).charts)


def _by_rule(look: Look) -> list[str]:
    return [winner(look.working_with(ties=rule)) for rule in RULES]


def _rule_hint(look: Look) -> str | None:
    if (look.query.x, look.query.y) == FIRST_QUERY:
        return None
    if neighbor_classes(look.working).count(RED) * 2 == look.k:
        return "The vote is tied, but both rules choose Blue here. Click inside an outline."
    return "The vote is not tied here, so no rule is needed. Click inside an outline."


def _flipping(look: Look) -> Shown:
    workings = [look.working_with(ties=rule) for rule in RULES]
    models = [explained.fitted.model for explained in workings]
    flips = np.not_equal(*(field_map(model, 500) for model in models))
    rows = list(zip(RULES.values(), _by_rule(look), strict=True))
    class_ids = [int(explained.label) for explained in workings]
    return Shown(
        {"flips": percent(np.not_equal(*(map_of(model, SQUARE) for model in models)).mean())},
        marks=[marks.path(borders(flips), "accent", width=3)],
        charts=[
            Table("Your query", ("Tie rule", "Answer"), rows, class_ids),
            vote_bars(look.working),
        ],
    )


@experiment
def tied_shares(classes: int) -> list[float]:
    """For each small k, the share of the plane where the vote is tied."""
    X, y = generate(CROWD.name, CROWD.size, CROWD.noise, classes, CROWD.seed)
    models = [KNNClassifier(k).fit(X, y) for k in SMALL_KS]
    return [float(decision_regions(m, SQUARE.x, SQUARE.y, (140, 140))[1].mean()) for m in models]


def _odd_k(look: Look) -> Shown:
    classes = len(look.workspace.class_ids)
    shares = tied_shares(classes)
    now = shares[look.k - 1]
    layers = (Line(SMALL_KS, shares, markers=True), Dots([look.k], [now], size=14))
    title = f"Share of the map that is tied, with {classes} classes"
    return Shown(
        headline=f"k = {look.k}: {percent(now, 1)} of the map is tied.",
        charts=[Plot(title, layers, "k", y_range=(-0.01, 0.55), percent="y")],
    )


def _odd_k_hint(look: Look) -> str | None:
    two_classes = len(look.workspace.class_ids) == 2
    if look.k % 2 == 0:
        return None if two_classes else "There are ties, but this *k* is even."
    return (
        "With two classes, an odd *k* never gives a tie."
        if two_classes
        else "One vote cannot give a tie."
    )


def _twins(look: Look) -> Changes:
    way = -1 if look.knob("reversed") else 1
    return {"points": points(TWINS[0][::way], TWINS[1][::way])}


def _row_numbers(look: Look) -> Shown:
    coordinates = enumerate(look.workspace.coordinates, 1)
    return Shown(
        marks=[
            marks.label(at * (1.2, 1), f"row {row}", "muted", rise=16) for row, at in coordinates
        ]
    )


EXAMPLE = WORKED_EXAMPLE.model_copy(
    update={"viewport": Box(x=(-3.5, 6), y=(-4.5, 4.5)), "regions": "off"}
)

LESSON = Lesson(
    slug="ties-and-weights",
    title="Ties and weights",
    summary="How to decide a tie, and how to give near neighbors more weight.",
    part=CORE_PATH,
    steps=(
        Step(
            "A tie",
            "With *k* = {k}, the query has blue neighbors at distances {blue}, and red neighbors "
            "at {red}. Each class has two votes: a [[tie]].\n\n"
            "We need a rule for ties. Here the class of the **closest neighbor** wins.\n\n"
            "But should a point at distance {farthest} count as much as the close points?",
            EXAMPLE,
            _worked_example,
            tool="look",
            question=Question(
                "With *k* = {k}, the query has blue neighbors at distances {blue}, and red "
                "neighbors at {red}.\n\n"
                "Which class should win?",
                _four_distances,
            ),
        ),
        Step(
            "Weighted votes",
            "In a [[weighted vote]], a neighbor at distance *d* has the weight $1/d$. A neighbor "
            "that is twice as far counts half as much.\n\n"
            "The four neighbors stay the same. With weights, the totals are:$$Red = 1/{red1} + "
            "1/{red2} ≈ {red_total}$$$$Blue = 1/{blue1} + 1/{blue2} ≈ {blue_total}$$",
            EXAMPLE.model_copy(update={"controls": ("weighted",)}),
            _worked_example,
            code="weights = 1 / d[nearest]",
            layout="both",
            tool="look",
            goal=Goal(
                "Make Red win without moving a point.",
                lambda look: look.working.label == RED,
                {"model.weighted": True},
                "The far blue point now adds almost nothing. The two red points together count "
                "more than the closest blue point.",
            ),
            question=Question(
                "The blue neighbors are at distances {blue}, and the red neighbors at {red}.\n\n"
                "Each vote gets the weight $1/d$, where *d* is the distance. Which class wins?",
                _four_distances,
            ),
        ),
        Step(
            "The tie rule changes the map",
            "The map shows the predicted class at every place. In the striped areas, the vote is "
            "tied.\n\n"
            "Libraries use different tie rules. scikit-learn takes the **first label** in sorted "
            "order, here Blue.\n\n"
            "Change the rule. The outlined areas, {flips} of the map, change color.",
            Scene(data=CROWD, model=Settings(k=4), viewport=SQUARE, **asking(*FIRST_QUERY)),
            _flipping,
            controls=(Choice("Tie rule", "model.ties", RULES),),
            goal=Goal(
                "Click a place where the answer depends on the rule.",
                lambda look: len(set(_by_rule(look))) == 2,
                asking(0, 0),
                "The data and *k* are the same, but the answers differ. Two correct programs can "
                "disagree here.",
                _rule_hint,
            ),
            question=Question(
                "Four neighbors can give a 2–2 tie. One rule then takes the class of the closest "
                "neighbor. Another takes the first label in sorted order.\n\n"
                "On how much of the map do the rules disagree?"
            ),
        ),
        Step(
            "Does an odd k help?",
            "**Two** classes cannot share an odd number of votes equally. Move the slider: the "
            "striped areas appear only when *k* is even.\n\n"
            "So people often say “choose an odd *k*”. But this does not always work.",
            Scene(data=CROWD, model=Settings(k=4), viewport=SQUARE),
            _odd_k,
            controls=(
                Slider("k", "model.k", SMALL_KS[0], SMALL_KS[-1]),
                Choice("Classes", "data.classes", {2: "Two", 3: "Three"}),
            ),
            goal=Goal(
                "Get a tie with an odd *k*.",
                lambda look: (
                    look.k % 2 == 1 and tied_shares(len(look.workspace.class_ids))[look.k - 1] > 0
                ),
                {"model.k": 5, "data.classes": 3},
                "With three classes, the votes can be 1–1–1 or 2–2–1. An odd *k* always prevents "
                "a tie only when there are two classes.",
                _odd_k_hint,
            ),
            question=Question(
                "People say “choose an odd *k*, and the vote is never tied”.\n\n"
                "Is that true for two classes? And for three?"
            ),
        ),
        Step(
            "Equal distances",
            "Here *k* = 1, which is odd, and there are only two classes. But two points are at "
            "the same distance, and only one can be the neighbor.\n\n"
            "An odd *k* does not help. We take the **earlier row**. Equal distances are common "
            "when features are whole numbers.",
            Scene(
                data=Drawn(),
                model=Settings(k=1),
                regions="off",
                distances=True,
                viewport=CLOSE_UP,
                **asking(0, 0),
            ),
            _row_numbers,
            controls=(Toggle("Reverse the order of the rows", knob("reversed")),),
            knobs={"reversed": False},
            reshape=_twins,
            tool="look",
            goal=Goal(
                "Change the answer without moving anything.",
                lambda look: look.working.label == BLUE,
                {knob("reversed"): True},
                "The order of the rows decided the answer. Shuffling your data can change such "
                "answers.",
            ),
            question=Question(
                "Here *k* = 1, and two points are at the same distance from the grey point.\n\n"
                "Which class does it get?",
                _row_numbers,
            ),
        ),
        Step(
            "Distance zero",
            "The query has one blue and four red neighbors, and votes are weighted. Move it "
            "toward the blue point: the weight $1/d$ grows without limit.\n\n"
            "We cannot divide by a distance of 0, so we need one more rule.",
            Scene(
                data=Drawn(),
                points=points(*LONER),
                model=Settings(k=5, weighted=True),
                regions="off",
                viewport=Box(x=(-3, 3.6), y=(-3, 3)),
            ),
            _arithmetic,
            controls=(
                Stops("Distance to Blue", knob("gap"), (0, 0.01, 0.1, 0.25, 0.5, 1, 1.5, 2)),
            ),
            knobs={"gap": 2},
            reshape=lambda look: asking(LONER[0][0][0] + look.knob("gap"), 0),
            tool="look",
            layout="both",
            goal=Goal(
                "Put the query exactly on the blue point.",
                lambda look: look.working.explanation.exact_match,
                {knob("gap"): 0},
                "Neighbors at distance 0 get the **whole vote**. So a weighted model gives each "
                "training point its own label, unless another point is at the same place.",
                lambda look: "Very close, but not yet 0." if look.knob("gap") <= 0.1 else None,
            ),
            question=Question(
                "The query has one blue and four red neighbors. Each vote has the weight "
                "$1/d$.\n\n"
                "How close to the blue point must the query be for Blue to win?"
            ),
        ),
    ),
)
