"""Three ways in which KNN misleads: rare classes, far queries, and persuasive explanations."""

from dataclasses import dataclass, replace

import numpy as np

from knn_core import KNNClassifier, error_by_k
from knn_core.arrays import Floats, Ints
from knn_core.generators import generate, two_clouds

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn, Generated
from ..ui.wording import number
from .kit import (
    CORE_PATH,
    Bars,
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
from .kit.staging import asking, neighbor_classes, percent, points, vote_bars, winner

SIZE, TESTS = 400, 3000
HEALTHY_SHARES = range(50, 100, 5)
OVERLAPPING, WIDE_ENOUGH = 1.5, 4  # distances between the classes
KS = (1, 3, 5, 9, 15, 25, 45)
FAR = 12  # times the usual distance
SHUFFLE_SEED = 3


@dataclass(frozen=True)
class Clinic:
    healthy: int  # percent
    separation: float
    k: int
    balanced: bool

    def patients(self, count: int, seed: int) -> tuple[Floats, Ints]:
        return two_clouds(count, 1 - self.healthy / 100, self.separation, seed)


@experiment
def scores(clinic: Clinic) -> tuple[float, float]:
    """Accuracy, and the minority's recall, on new patients in the same proportions."""
    model = KNNClassifier(clinic.k, balanced=clinic.balanced).fit(*clinic.patients(SIZE, seed=1))
    Q, truth = clinic.patients(TESTS, seed=2)
    right = model.predict(Q) == truth
    return float(right.mean()), float(right[truth == 1].mean())


def _clinic(look: Look) -> Clinic:
    healthy, separation = look.knob("healthy"), look.knob("separation")
    k, balanced = min(look.scene.model.k, SIZE), look.scene.model.balanced
    return Clinic(healthy or HEALTHY_SHARES[-1], separation or OVERLAPPING, k, balanced)


def _patients(look: Look) -> Changes:
    return {"points": points(*_clinic(look).patients(SIZE, seed=1))}


def _scored(look: Look) -> Shown:
    accuracy, recall = scores(_clinic(look))
    facts = {"accuracy": percent(accuracy, 1), "recall": percent(recall)}
    bars = Bars(
        ("Accuracy", "Recall"), (accuracy, recall), list(facts.values()), color=("muted", 1)
    )
    note = "Accuracy: all patients called rightly. Recall: sick patients found."
    well, sick = np.bincount(look.workspace.labels.astype(int)).tolist()
    return Shown(
        facts | {"well": well, "sick": sick, "ratio": number(well / sick)},
        "{accuracy} accurate, and it finds {recall} of the sick.".format_map(facts),
        charts=[Plot(f"On {TESTS:,} new patients", [bars], x_range=(0, 1.2), note=note)],
    )


def _tipping(look: Look) -> Shown:
    now = _clinic(look)
    shares = HEALTHY_SHARES[: HEALTHY_SHARES.index(now.healthy) + 1]
    found = look.gather(scores, [replace(now, healthy=share) for share in shares])
    along, (accuracy, recall) = np.array(shares[: len(found)]) / 100, np.transpose(found)
    layers = (
        Line(along, accuracy, "Accuracy", markers=True),
        Line(along, recall, "Recall of the sick", 1, "dash", markers=True),
        Dots(along[-1:], accuracy[-1:], [percent(accuracy[-1], 1)]),
    )
    chart = Plot(
        f"On {TESTS:,} new patients",
        layers,
        "Healthy share",
        x_range=(0.45, 1),
        y_range=(-0.02, 1.05),
        percent="xy",
    )
    return replace(_scored(look), charts=[chart])


def _separating_hint(look: Look) -> str | None:
    clinic = _clinic(look)
    if (clinic.separation, clinic.k) == (OVERLAPPING, CLINIC.model.k):
        return None
    if clinic.k == KS[-1]:
        return "At this *k*, the {sick} sick patients can never win a vote."
    if clinic.separation < WIDE_ENOUGH:
        return "No *k* is enough at this distance. Move the classes apart."
    return "The classes are far enough apart. Try another *k*."


def _remoteness(look: Look) -> tuple[float, float]:
    """The query's distance to its nearest point, and the points' usual distance to theirs."""
    distances = look.fitted.model.kneighbors(look.workspace.coordinates, 2)[0][:, 1]
    return float(look.working.explanation.distances[0]), float(np.median(distances))


def _far(look: Look) -> Shown:
    distance, usual = _remoteness(look)
    bars = Bars(
        ("Usually", "Your query"), (usual, distance), (number(usual, 2), number(distance, 2))
    )
    chart = Plot("Distance to the nearest point", [bars], x_range=(0, max(16, distance * 1.2)))
    return Shown({"times": f"{distance / usual:,.0f}"}, charts=[vote_bars(look.working), chart])


def _unanimous_from_afar(look: Look) -> bool:
    distance, usual = _remoteness(look)
    return round(distance / usual) >= FAR and len(set(neighbor_classes(look.working))) == 1


def _afar_hint(look: Look) -> str | None:
    distance, usual = _remoteness(look)
    times = round(distance / usual)
    if times >= FAR:
        return "That is far enough, but the vote is split. Try the far left or right."
    if times >= 3:
        return f"That is {times} times the usual distance. Go out to {FAR} times or more."
    return None


def _loans(look: Look) -> Changes:
    X, y = generate("blobs", 30, 0.25, seed=2)
    shuffled = np.random.RandomState(SHUFFLE_SEED).permutation(y)
    return {
        "points": points((X + np.array([5, 4])).round(3), shuffled if look.knob("shuffled") else y)
    }


def _explaining(look: Look) -> Shown:
    X, y = look.workspace.coordinates, look.workspace.labels
    accuracy = 1 - error_by_k(KNNClassifier(), X, y, [look.k], np.arange(len(y)))[0]
    names, classes = look.workspace.source.classes, neighbor_classes(look.working)
    voters = zip(classes, X[look.working.rows], strict=True)
    cases = [(names[label], f"{savings:.1f}", f"{years:.1f}") for label, (savings, years) in voters]
    bars = Bars(("This model", "A coin"), (accuracy, 0.5), (percent(accuracy), percent(0.5)))
    return Shown(
        {"winner": winner(look.working), "accuracy": percent(accuracy)},
        charts=[
            Table("The five past cases", ("Loan", "Savings", "Years"), cases, classes),
            Plot("Right on points left out in turn", [bars], x_range=(0, 1.2)),
        ],
    )


CLINIC = Scene(
    data=Drawn(axes=("Test 1", "Test 2"), classes=("Healthy", "Sick")),
    model=Settings(k=15),
    viewport=Box(x=(-5, 5), y=(-4, 4)),
)

LESSON = Lesson(
    slug="when-not-to",
    title="When not to trust it",
    summary="Rare classes, far-off queries, and explanations that explain too little.",
    part=CORE_PATH,
    steps=(
        Step(
            "Accuracy hides the rare class",
            "These made-up patients start half healthy and half sick, and the groups overlap. "
            "Real illness is rarer.\n\n"
            "**Accuracy** is the share of all patients called rightly. **Recall** is the share "
            "of the sick who are found. Watch both.",
            CLINIC,
            _tipping,
            controls=(Slider("Healthy patients", knob("healthy"), 50, 95, 5, "%", play=True),),
            knobs={"healthy": 50},
            reshape=_patients,
            layout="both",
            goal=Goal(
                "Slide the balance to 95:5.",
                lambda look: bool(look.knob("healthy") == 95),
                {knob("healthy"): 95},
                "Accuracy rose to {accuracy} while recall fell to {recall}. The sick are "
                "outvoted even on their own ground.",
            ),
            question=Question(
                "These made-up patients are healthy or sick. Make the sick ones rare: 5 in "
                "100.\n\n"
                "What happens to the accuracy, and to the share of the sick who are found?"
            ),
        ),
        Step(
            "When does it bite?",
            "The balance stays at 95:5. Rarity alone is not the trouble. It bites when the "
            "majority gets into the minority's neighborhoods: because the classes **overlap**, "
            "or because *k* is **large**.",
            CLINIC.model_copy(update={"viewport": Box(x=(-7, 7), y=(-4, 4))}),
            _scored,
            controls=(
                Slider("Distance between the classes", knob("separation"), 1, 6, 0.5),
                Stops("k", "model.k", KS),
            ),
            knobs={"separation": OVERLAPPING},
            reshape=_patients,
            layout="both",
            goal=Goal(
                "Find at least 90% of the sick.",
                lambda look: scores(_clinic(look))[1] >= 0.9,
                {knob("separation"): 6, "model.k": 15},
                "Separated classes are fine, as long as *k* is small. At *k* = 45, {sick} sick "
                "patients could never win a vote.",
                _separating_hint,
            ),
            question=Question(
                "Only 5 patients in 100 are sick.\n\n"
                "What helps to find them: classes further apart, a smaller *k*, or a "
                "larger one?"
            ),
        ),
        Step(
            "Balance the votes",
            "You cannot usually pull the classes apart. But you can divide each class's votes "
            "by its size.\n\n"
            "With {well} healthy patients and {sick} sick, one sick neighbor then counts as much "
            "as {ratio} healthy ones.",
            CLINIC,
            _scored,
            controls=(Toggle("Balance votes by class size", "model.balanced"),),
            reshape=_patients,
            layout="both",
            goal=Goal(
                "Find most of the sick.",
                lambda look: scores(_clinic(look))[1] > 0.5,
                {"model.balanced": True},
                "Recall is {recall}, but false alarms pull accuracy down to {accuracy}. Which "
                "mistake costs more is for you to decide.",
            ),
            question=Question(
                "Divide each class's votes by its size, so that a rare sick neighbor counts "
                "for more.\n\n"
                "What do we gain, and what do we lose?"
            ),
        ),
        Step(
            "Sure, and far from everything",
            "KNN always finds *k* neighbors, however far it has to reach. The vote says how well "
            "they **agree**, and nothing about how **near** they are.",
            Scene(
                data=Generated(size=60, noise=0.25),
                viewport=Box(x=(-13, 13), y=(-12, 12)),
                **asking(0, 0),
            ),
            _far,
            layout="both",
            goal=Goal(
                "Click far out, where there is no data, and get a unanimous vote.",
                _unanimous_from_afar,
                asking(11, 10),
                "Five votes to none, from {times} times the usual distance. Check the distances "
                "before you trust a vote.",
                _afar_hint,
            ),
            question=Question(
                "Ask about a place far away from all the data.\n\n"
                "Will the five neighbors agree less than they do close by?"
            ),
        ),
        Step(
            "“These five said so”",
            "Why does this made-up loan get **{winner}**? KNN can show the five past cases "
            "behind it, and you can check each one.\n\n"
            "That tells you **how** the answer was reached. It does not tell you which feature "
            "matters, what causes what, or whether the labels were fair.",
            Scene(
                data=Drawn(axes=("Savings", "Years in work"), classes=("Defaulted", "Repaid")),
                regions="off",
                viewport=Box(x=(0.8, 10.2), y=(0.5, 7.5)),
                **asking(8, 3.4),
            ),
            _explaining,
            controls=(Toggle("Shuffle the labels at random", knob("shuffled")),),
            knobs={"shuffled": False},
            reshape=_loans,
            layout="both",
            goal=Goal(
                "Make the labels meaningless. Does the explanation look any weaker?",
                lambda look: bool(look.knob("shuffled")),
                {knob("shuffled"): True},
                "It still shows you five cases and a winner, yet the model is right only "
                "{accuracy} of the time. Only testing can tell.",
            ),
            question=Question(
                "Five past cases vote on this made-up loan.\n\n"
                "What will they say? And could you tell from those five if the labels were "
                "random?"
            ),
        ),
    ),
)
