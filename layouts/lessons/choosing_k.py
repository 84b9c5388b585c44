"""Pick k by cross-validation, and keep the test set sealed until then."""

from dataclasses import dataclass

from knn_core import KNNClassifier, error_by_k, predictions_by_k, stratified_folds
from knn_core.arrays import Floats, Ints
from knn_core.generators import generate

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn, Generated
from ..ui import marks
from ..ui.marks import Mark
from .kit import (
    CORE_PATH,
    Bars,
    Button,
    Dots,
    Goal,
    Layer,
    Lesson,
    Line,
    Look,
    Plot,
    Question,
    Shown,
    Slider,
    Step,
    Table,
    experiment,
    knob,
)
from .kit.controls import Changes
from .kit.staging import BLUE, RED, percent, points

DATA = Generated(name="moons", size=100, noise=0.7, seed=15)
TEST_SIZE, TEST_SEED = 100, 1000
FOLDS = 5
VIEW = Box(x=(-7.6, 7.6), y=(-5, 5))
KS = range(1, 42, 2)  # odd, so that no vote is tied
K_SLIDER = Slider("k", "model.k", KS[0], KS[-1], KS.step)


@dataclass(frozen=True)
class Study:
    X: Floats
    y: Ints
    folds: Ints
    training_error: Floats  # one for each k
    validation_error: Floats

    @property
    def best_k(self) -> int:
        return KS[self.validation_error.argmin()]


@experiment
def study() -> Study:
    X, y = generate(DATA.name, DATA.size, DATA.noise, seed=DATA.seed)
    folds = stratified_folds(y, FOLDS, seed=0)
    own = predictions_by_k(KNNClassifier().fit(X, y), X, KS)
    return Study(X, y, folds, (own != y).mean(axis=1), error_by_k(KNNClassifier(), X, y, KS, folds))


def _examined(look: Look, X: Floats, y: Ints) -> tuple[list[Mark], int]:
    """Hollow marks for points that the model has not seen, and how many it gets wrong."""
    wrong = look.fitted.predict(X) != y
    return [*_hollow(X, y), _ringed(X[wrong])], int(wrong.sum())


def _hollow(X: Floats, y: Ints) -> list[Mark]:
    return [
        marks.dots(X[y == label], label, radius=5.5, width=2.5, shape=shape)
        for label, shape in ((RED, "circle"), (BLUE, "square"))
    ]


def _ringed(coordinates: Floats) -> Mark:
    return marks.dots(coordinates, radius=11, width=2)


def _curves(k: int, *, validated: bool) -> Plot:
    found = study()
    training = Line(KS, found.training_error, "Training", "contrast", "dash")
    ends = {"overfits": 0, "underfits": 1}
    held_out = [Line(KS, found.validation_error, "Validation", remarks=ends)] * validated
    error = (found.validation_error if validated else found.training_error)[KS.index(k)]
    layers: tuple[Layer, ...] = (training, *held_out, Dots([k], [error], size=14))
    return Plot("Error", layers, "k", x_range=(0, KS[-1] + 1), y_range=(-0.005, 0.22), percent="y")


def _training(look: Look) -> Shown:
    found = study()
    wrong = look.fitted.predict(found.X) != found.y
    return Shown(
        headline=f"k = {look.k} gets {wrong.sum()} of its own {len(wrong)} points wrong.",
        marks=[_ringed(found.X[wrong])],
        charts=[_curves(look.k, validated=False)],
    )


def _other_folds(look: Look) -> Changes:
    found = study()
    kept = found.folds != look.knob("fold") - 1
    return {"points": points(found.X[kept], found.y[kept])}


def _fold_mistakes(fold: int, k: int) -> int:
    found = study()
    hidden = found.folds == fold
    model = KNNClassifier(k).fit(found.X[~hidden], found.y[~hidden])
    return int((model.predict(found.X[hidden]) != found.y[hidden]).sum())


def _hidden_fold(look: Look) -> Shown:
    found = study()
    hidden = found.folds == look.knob("fold") - 1
    return Shown({"each": hidden.sum()}, marks=_hollow(found.X[hidden], found.y[hidden]))


def _rotating(look: Look) -> Shown:
    found, now, each = study(), look.knob("fold") - 1, DATA.size // FOLDS
    hidden = found.folds == now
    drawn, wrong = _examined(look, found.X[hidden], found.y[hidden])
    mistakes = [_fold_mistakes(fold, look.k) for fold in range(now + 1)]
    rows = [
        (
            str(fold + 1),
            " ".join("□" if other == fold else "■" for other in range(FOLDS)),
            f"{mistakes[fold]} of {each}" if fold <= now else "",
        )
        for fold in range(FOLDS)
    ]
    rows.append(("Total", "", f"{sum(mistakes)} of {each * (now + 1)}"))
    table = Table(
        "Five rounds",
        ("Round", "Folds", "Wrong"),
        rows,
        marked=[now],
        faded=range(now + 1, FOLDS),
        note="■ training folds. □ the hidden fold, which we predict.",
    )
    facts = {"each": each, "error": percent(found.validation_error[KS.index(look.k)])}
    return Shown(facts, f"Round {now + 1}: {wrong} of {each} hidden points wrong.", drawn, [table])


def _picking(look: Look) -> Shown:
    error = percent(study().validation_error[KS.index(look.k)])
    return Shown(
        {"k": look.k},
        f"k = {look.k} gets {error} of hidden points wrong.",
        charts=[_curves(look.k, validated=True)],
    )


def _lowest_hint(look: Look) -> str | None:
    errors = study().validation_error
    close = errors[KS.index(look.k)] < errors.min() + 0.025
    return "You are close, but the curve is a little lower at another *k*." if close else None


def _unsealing(look: Look) -> Shown:
    found = study()
    errors = [found.training_error[KS.index(look.k)], found.validation_error[KS.index(look.k)], 0]
    texts = [*map(percent, errors[:2]), "hidden"]
    headline = f"The {TEST_SIZE} test points are still hidden."
    drawn: list[Mark] = []
    if look.knob("unsealed"):
        test = generate(DATA.name, TEST_SIZE, DATA.noise, seed=TEST_SEED)
        drawn, wrong = _examined(look, *test)
        errors[2], texts[2] = wrong / TEST_SIZE, percent(wrong / TEST_SIZE)
        headline = f"k = {look.k} gets {wrong} of {TEST_SIZE} new points wrong."
    bars = Bars(("Training", "Validation", "Test"), errors, texts)
    facts = {"k": look.k, "tests": TEST_SIZE, "error": texts[2]}
    return Shown(
        facts, headline, drawn, [Plot(f"Error at k = {look.k}", [bars], x_range=(0, 0.15))]
    )


def _scene(k: int) -> Scene:
    return Scene(data=DATA, model=Settings(k=k), viewport=VIEW)


LESSON = Lesson(
    slug="choosing-k",
    title="Choosing k",
    summary="Why a perfect training score means little, and how cross-validation chooses k.",
    part=CORE_PATH,
    steps=(
        Step(
            "Training error",
            "Which *k* is best? A simple test is to predict the training points and count the "
            "mistakes. The mistakes are circled here.\n\n"
            "The share of wrong predictions is the [[training error]].",
            _scene(15),
            _training,
            controls=(K_SLIDER,),
            goal=Goal(
                "Get a training error of 0.",
                lambda look: bool(study().training_error[KS.index(look.k)] == 0),
                {"model.k": 1},
                "This is too easy: each point's nearest neighbor is **itself**. It works even "
                "with random labels, so it says nothing about new points.",
            ),
            question=Question(
                "The model predicts its own training points, and we count its mistakes.\n\n"
                "Which *k* makes the fewest mistakes?"
            ),
        ),
        Step(
            "Cross-validation",
            "We want good predictions on *new* points. This is called [[generalization]].\n\n"
            "Split the data into five **folds** of {each} points. Hide one fold (the hollow "
            "points), and predict it from the other four. Mistakes are circled.\n\n"
            "Repeat for each fold. This is [[cross-validation]], here with *k* = 1.",
            Scene(data=Drawn(), model=Settings(k=1), viewport=VIEW),
            _rotating,
            controls=(Slider("Round", knob("fold"), 1, FOLDS, play=True),),
            knobs={"fold": 1},
            reshape=_other_folds,
            tool="look",
            goal=Goal(
                "Play all five rounds.",
                lambda look: bool(look.knob("fold") == FOLDS),
                {knob("fold"): FOLDS},
                "Every point was hidden once. In this fair test, *k* = 1 gets **{error}** wrong.",
            ),
            question=Question(
                "The {each} hollow points are hidden from the model. Each gets the class of its "
                "nearest filled point.\n\n"
                "How many will be wrong?",
                _hidden_fold,
            ),
            data=f"{DATA.size} points of generated moons, in {FOLDS} folds.",
        ),
        Step(
            "Choose k from the curve",
            "Run the five rounds for every *k*. The curve shows the [[validation error]]: the "
            "error on the hidden points.\n\n"
            "It is high on the left, where the model follows the noise: [[overfitting]]. It is "
            "high on the right, where the model loses the shape: [[underfitting]].\n\n"
            "Training error shows only underfitting.",
            _scene(1),
            _picking,
            controls=(K_SLIDER,),
            layout="chart",
            goal=Goal(
                "Find the *k* with the lowest validation error.",
                lambda look: bool(
                    study().validation_error[KS.index(look.k)] == study().validation_error.min()
                ),
                lambda _: {"model.k": study().best_k},
                "The best is *k* = {k}. The small changes in the curve are random, so a similar "
                "*k* is about as good.",
                _lowest_hint,
            ),
            question=Question(
                "Test every *k* on points that were hidden from the model.\n\n"
                "Which *k* makes the fewest mistakes now?"
            ),
        ),
        Step(
            "The test set",
            "We chose *k* = {k} because it had the best score. So part of that score is luck.\n\n"
            "For a fair estimate, we kept {tests} more points separate from the start: the [[test "
            "set]]. We did not use them for any choice. Now *k* is final.",
            _scene(1),
            _unsealing,
            faint=True,
            controls=(Button("Show the test set", {knob("unsealed"): True}),),
            knobs={"unsealed": False},
            reshape=lambda _: {"model.k": study().best_k},
            tool="look",
            goal=Goal(
                "Guess the test error, then show the test set.",
                lambda look: bool(look.knob("unsealed")),
                {knob("unsealed"): True},
                "Report **{error}**. Do not use the test set to change *k*, or its score will "
                "also look too good.",
            ),
            question=Question(
                "We chose the *k* with the lowest validation error. Now we test it on new points "
                "that we did not use for that choice.\n\n"
                "Will its error be higher, lower or the same?"
            ),
        ),
    ),
)
