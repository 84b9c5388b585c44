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
    note = "Accuracy: correct predictions, among all patients. Recall: sick patients who are found."
    well, sick = np.bincount(look.workspace.labels.astype(int)).tolist()
    return Shown(
        facts | {"well": well, "sick": sick, "ratio": number(well / sick)},
        "Accuracy is {accuracy}. KNN finds {recall} of the sick patients.".format_map(facts),
        charts=[Plot(f"On {TESTS:,} new patients", [bars], x_range=(0, 1.2), note=note)],
    )


def _tipping(look: Look) -> Shown:
    now = _clinic(look)
    shares = HEALTHY_SHARES[: HEALTHY_SHARES.index(now.healthy) + 1]
    found = look.gather(scores, [replace(now, healthy=share) for share in shares])
    along, (accuracy, recall) = np.array(shares[: len(found)]) / 100, np.transpose(found)
    layers = (
        Line(along, accuracy, "Accuracy", markers=True),
        Line(along, recall, "Recall", 1, "dash", markers=True),
        Dots(along[-1:], accuracy[-1:], [percent(accuracy[-1], 1)]),
    )
    chart = Plot(
        f"On {TESTS:,} new patients",
        layers,
        "Share of healthy patients",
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
        return "No *k* works at this distance. Move the classes further apart."
    return "The classes are far enough apart. Try another *k*."


def _remoteness(look: Look) -> tuple[float, float]:
    """The query's distance to its nearest point, and the points' usual distance to theirs."""
    distances = look.fitted.model.kneighbors(look.workspace.coordinates, 2)[0][:, 1]
    return float(look.working.explanation.distances[0]), float(np.median(distances))


def _far(look: Look) -> Shown:
    distance, usual = _remoteness(look)
    bars = Bars(
        ("Typical", "Your query"), (usual, distance), (number(usual, 2), number(distance, 2))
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
        return "That is far enough, but the neighbors disagree. Try the far left or right."
    if times >= 3:
        return f"That is {times} times the typical distance. Go to {FAR} times or more."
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
    bars = Bars(("This model", "Guessing"), (accuracy, 0.5), (percent(accuracy), percent(0.5)))
    return Shown(
        {"winner": winner(look.working), "accuracy": percent(accuracy)},
        charts=[
            Table("The five past cases", ("Loan", "Savings", "Years"), cases, classes),
            Plot("Leave-one-out accuracy", [bars], x_range=(0, 1.2)),
        ],
    )


CLINIC = Scene(
    data=Drawn(axes=("Test 1", "Test 2"), classes=("Healthy", "Sick")),
    model=Settings(k=15),
    viewport=Box(x=(-5, 5), y=(-4, 4)),
)

LESSON = Lesson(
    slug="when-not-to",
    title="When not to trust KNN",
    summary="Three problems: rare classes, queries far from the data, and weak explanations.",
    part=CORE_PATH,
    steps=(
        Step(
            "Accuracy hides the rare class",
            "At first, half of these made-up patients are sick, and the classes overlap. In real "
            "data, one class is often rare: [[class imbalance]].\n\n"
            "[[Accuracy]] is the share of all predictions that are correct. [[Recall]] is the "
            "share of the sick patients who are found. Watch both.",
            CLINIC,
            _tipping,
            controls=(Slider("Healthy patients", knob("healthy"), 50, 95, 5, "%", play=True),),
            knobs={"healthy": 50},
            reshape=_patients,
            goal=Goal(
                "Make 95% of the patients healthy.",
                lambda look: bool(look.knob("healthy") == 95),
                {knob("healthy"): 95},
                "Accuracy rose to {accuracy}, but recall fell to {recall}. Healthy neighbors win "
                "the vote even where most sick patients are.",
            ),
            question=Question(
                "These made-up patients are healthy or sick. Now make only 5 in 100 sick.\n\n"
                "What happens to the accuracy, and to the share of sick patients who are found?"
            ),
            data="made-up patients.",
        ),
        Step(
            "When is a rare class a problem?",
            "Again, 95% of the patients are healthy. A rare class is not always a problem.\n\n"
            "It is a problem when sick patients have mostly healthy neighbors. This happens when "
            "the classes **overlap**, or when *k* is **large**.",
            CLINIC.model_copy(update={"viewport": Box(x=(-7, 7), y=(-4, 4))}),
            _scored,
            controls=(
                Slider("Distance between the classes", knob("separation"), 1, 6, 0.5),
                Stops("k", "model.k", KS),
            ),
            knobs={"separation": OVERLAPPING},
            reshape=_patients,
            goal=Goal(
                "Find at least 90% of the sick patients.",
                lambda look: scores(_clinic(look))[1] >= 0.9,
                {knob("separation"): 6, "model.k": 15},
                "KNN works on separate classes, if *k* is small enough. At *k* = 45, {sick} sick "
                "patients can never win a vote.",
                _separating_hint,
            ),
            question=Question(
                "Only 5 patients in 100 are sick.\n\n"
                "What helps to find them: classes further apart, a smaller *k*, or a "
                "larger one?"
            ),
            data="made-up patients.",
        ),
        Step(
            "Balance the votes",
            "Usually you cannot move the classes apart. But you can divide each class's votes by "
            "the size of that class.\n\n"
            "There are {well} healthy and {sick} sick patients. So one sick neighbor then counts "
            "as much as {ratio} healthy neighbors.",
            CLINIC,
            _scored,
            controls=(Toggle("Balance votes by class size", "model.balanced"),),
            reshape=_patients,
            goal=Goal(
                "Find most of the sick patients.",
                lambda look: scores(_clinic(look))[1] > 0.5,
                {"model.balanced": True},
                "Recall is {recall}. But more healthy patients are predicted sick, so accuracy "
                "falls to {accuracy}. You must decide which mistake is worse.",
            ),
            question=Question(
                "We divide each class's votes by the size of that class. A sick neighbor then "
                "counts more.\n\n"
                "What gets better, and what gets worse?"
            ),
            data="made-up patients.",
        ),
        Step(
            "Far from all the data",
            "KNN always finds *k* neighbors, even if they are very far away.\n\n"
            "The vote shows how much they **agree**. It does not show how **near** they are.",
            Scene(
                data=Generated(size=60, noise=0.25),
                viewport=Box(x=(-13, 13), y=(-12, 12)),
                **asking(0, 0),
            ),
            _far,
            goal=Goal(
                "Click far from the data, at a place where all five neighbors agree.",
                _unanimous_from_afar,
                asking(11, 10),
                "All five agree, but the nearest is at {times} times the typical distance. Check "
                "the distances before you trust a vote.",
                _afar_hint,
            ),
            question=Question(
                "Put the query far away from all the data.\n\n"
                "Will its five neighbors agree less than they do near the data?"
            ),
        ),
        Step(
            "Neighbors as an explanation",
            "Why does KNN predict **{winner}** for this made-up loan? It can show the five past "
            "cases that voted, and you can check each one.\n\n"
            "That shows **how** KNN got the answer. It does not show which feature matters, what "
            "the cause is, or whether the labels were fair.",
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
                "Make the labels random. Does the explanation look worse?",
                lambda look: bool(look.knob("shuffled")),
                {knob("shuffled"): True},
                "KNN still shows five cases and a winner, but its accuracy is only {accuracy}. "
                "Only a test can show this.",
            ),
            question=Question(
                "Five past cases vote on this made-up loan.\n\n"
                "What will they predict? If the labels were random, could you see that from these "
                "five cases?"
            ),
            data=lambda look: f"made-up loans{', with shuffled labels' * look.knob('shuffled')}.",
        ),
    ),
)
