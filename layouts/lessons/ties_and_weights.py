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
    return replace(_four_distances(look), charts=_arithmetic(look).charts)


def _by_rule(look: Look) -> list[str]:
    return [winner(look.working_with(ties=rule)) for rule in RULES]


def _rule_hint(look: Look) -> str | None:
    if (look.query.x, look.query.y) == FIRST_QUERY:
        return None
    if neighbor_classes(look.working).count(RED) * 2 == look.k:
        return "The vote is level, but both rules pick Blue here. Click inside an outline."
    return "The vote is not level here, so no rule is needed. Click inside an outline."


def _flipping(look: Look) -> Shown:
    workings = [look.working_with(ties=rule) for rule in RULES]
    models = [explained.fitted.model for explained in workings]
    flips = np.not_equal(*(field_map(model, 500) for model in models))
    rows = list(zip(RULES.values(), _by_rule(look), strict=True))
    class_ids = [int(explained.label) for explained in workings]
    return Shown(
        {"flips": percent(np.not_equal(*(map_of(model, SQUARE) for model in models)).mean())},
        marks=[marks.path(borders(flips), width=2)],
        charts=[
            Table("Your point", ("Tie rule", "Answer"), rows, class_ids),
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
    layers = (Line(SMALL_KS, shares, markers=True, color="muted"), Dots([look.k], [now], size=14))
    title = f"Tied part of the map, with {classes} classes"
    return Shown(
        headline=f"k = {look.k}: {percent(now, 1)} of the map is tied.",
        charts=[Plot(title, layers, "k", y_range=(-0.01, 0.55), percent="y")],
    )


def _odd_k_hint(look: Look) -> str | None:
    two_classes = len(look.workspace.class_ids) == 2
    if look.k % 2 == 0:
        return None if two_classes else "There are ties, but this *k* is even."
    return "With two classes, no odd *k* will do." if two_classes else "One vote cannot tie."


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
    summary="Who wins a level vote, and why a near neighbor might count for more.",
    part=CORE_PATH,
    steps=(
        Step(
            "A level vote",
            "With *k* = {k}, the query has blue neighbors at distances {blue}, and red ones at "
            "{red}. That is two votes each.\n\n"
            "Some rule has to break the tie. Ours lets the **closest neighbor** decide.\n\n"
            "But should a point {farthest} away count as much as the close ones?",
            EXAMPLE,
            _worked_example,
            layout="both",
            tool="look",
            question=Question(
                "With *k* = {k}, the query has blue neighbors at distances {blue}, and red "
                "ones at {red}.\n\n"
                "Which class should win?",
                _four_distances,
            ),
        ),
        Step(
            "Weigh the votes",
            "A **weighted** vote is worth 1 ÷ distance. Twice as far means half the say.\n\n"
            "The neighbors stay the same four. Only their votes change.",
            EXAMPLE.model_copy(update={"controls": ("weighted",)}),
            _worked_example,
            code="weights = 1 / d[nearest]",
            layout="both",
            tool="look",
            goal=Goal(
                "Make Red win without moving a point.",
                lambda look: look.working.label == RED,
                {"model.weighted": True},
                "The far blue point now adds almost nothing, and two fairly close reds outweigh "
                "one very close blue.",
            ),
            question=Question(
                "The blue neighbors are at distances {blue}, and the red ones at {red}.\n\n"
                "If each vote is worth 1 ÷ distance, which class wins?",
                _four_distances,
            ),
        ),
        Step(
            "The rule draws the map",
            "In the hatched areas the vote is level. Libraries settle that differently: "
            "scikit-learn takes the **first label** in sorted order, here Blue.\n\n"
            "Switch rules. The outlined parts, {flips} of the map, change color.",
            Scene(data=CROWD, model=Settings(k=4), viewport=SQUARE, **asking(*FIRST_QUERY)),
            _flipping,
            controls=(Choice("Tie rule", "model.ties", RULES),),
            layout="both",
            goal=Goal(
                "Click a place whose answer depends on the rule.",
                lambda look: len(set(_by_rule(look))) == 2,
                asking(0, 0),
                "Same data, same *k*, two answers. Two correct programs can disagree here.",
                _rule_hint,
            ),
            question=Question(
                "Four neighbors can split 2–2. One rule then asks the closest neighbor. "
                "Another takes the first label in sorted order.\n\n"
                "On how much of the map do they disagree?"
            ),
        ),
        Step(
            "Does an odd k help?",
            "An odd number of votes cannot split evenly between **two** classes. So with two, "
            "the hatching comes and goes as you slide *k*.\n\n"
            "That is why people say “choose an odd *k*”. The advice has a limit.",
            Scene(data=CROWD, model=Settings(k=4), viewport=SQUARE),
            _odd_k,
            controls=(
                Slider("k", "model.k", SMALL_KS[0], SMALL_KS[-1]),
                Choice("Classes", "data.classes", {2: "Two", 3: "Three"}),
            ),
            layout="both",
            goal=Goal(
                "Get a tied vote with an odd *k*.",
                lambda look: (
                    look.k % 2 == 1 and tied_shares(len(look.workspace.class_ids))[look.k - 1] > 0
                ),
                {"model.k": 5, "data.classes": 3},
                "With three classes, three votes can split 1–1–1 and five 2–2–1. Only with two "
                "classes does every odd *k* rule out a tied vote.",
                _odd_k_hint,
            ),
            question=Question(
                "People say “choose an odd *k*, and the vote is never tied”.\n\n"
                "Is that true for two classes? And for three?"
            ),
        ),
        Step(
            "Equal distances",
            "Here *k* = 1, which is odd, and there are only two classes. Yet two points are "
            "exactly as near, and only one can be *the* neighbor.\n\n"
            "An odd *k* is no help. We take the **earlier row**. Equal distances are common "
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
            controls=(Toggle("List the rows in reverse", knob("reversed")),),
            knobs={"reversed": False},
            reshape=_twins,
            tool="look",
            goal=Goal(
                "Change the answer without moving anything.",
                lambda look: look.working.label == BLUE,
                {knob("reversed"): True},
                "The order of the file decided. Shuffling your data can change such answers.",
            ),
            question=Question(
                "Here *k* = 1, and two points are exactly as near to the grey one.\n\n"
                "Which class does it get?",
                _row_numbers,
            ),
        ),
        Step(
            "Right on a point",
            "One blue neighbor faces four red ones, with weighted votes. Bring the query closer "
            "to it, and 1 ÷ distance grows without limit.\n\n"
            "At distance 0 we cannot divide, so we need one last rule.",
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
            layout="both",
            tool="look",
            goal=Goal(
                "Put the query exactly on the blue point.",
                lambda look: look.working.explanation.exact_match,
                {knob("gap"): 0},
                "Neighbors at distance 0 take the **whole vote**. So a weighted model gives "
                "every training point back its own label, unless another shares its place.",
                lambda look: "Very close, but not yet 0." if look.knob("gap") <= 0.1 else None,
            ),
            question=Question(
                "One blue neighbor faces four red ones. Each vote is worth 1 ÷ distance.\n\n"
                "How close to the blue point must the query be for Blue to win?"
            ),
        ),
    ),
)
