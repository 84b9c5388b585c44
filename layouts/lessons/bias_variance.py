"""Redraw the sample to see the two ways of being wrong."""

import numpy as np

from knn_core import KNNClassifier, KNNRegressor
from knn_core.arrays import Floats
from knn_core.bias_variance import ErrorParts, VoteParts, bias_variance, vote_parts
from knn_core.generators import generate, true_function

from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Generated
from ..ui import marks
from .kit import (
    Band,
    Bars,
    Button,
    Dots,
    Goal,
    Lesson,
    Look,
    Plot,
    Question,
    Rule,
    Shown,
    Slider,
    Step,
    Stops,
    experiment,
)
from .kit.look import value_at
from .kit.staging import percent
from .kit.tracing import HOME, bayes_boundary, borders, field_map

MOONS = Generated(name="moons", size=100, noise=0.7)
WAVE = Generated(name="wave", size=60, noise=0.6)
SEEDS = range(1, 21)
VOTE_KS = (1, 3, 5, 9, 15, 25, 41, 61, 81)
SMALL_SHARE = 0.065  # anything less is printed as 6% or less
MEAN_KS = range(1, 26)
ALONG = np.linspace(-6.5, 6.5, 131)
REDRAW = Button("Draw a new sample", command="resample")
K_STOPS = Stops("k", "model.k", VOTE_KS)
K_SLIDER = Slider("k", "model.k", MEAN_KS[0], MEAN_KS[-1])


@experiment
def _sample_borders(k_and_seed: tuple[int, int]) -> list[Floats]:
    k, seed = k_and_seed
    model = KNNClassifier(k).fit(*generate(MOONS.name, MOONS.size, MOONS.noise, seed=seed))
    return borders(field_map(model, 100))


@experiment
def measured_votes() -> VoteParts:
    return vote_parts(MOONS.name, MOONS.size, MOONS.noise, VOTE_KS, SEEDS)


@experiment
def measured_means() -> ErrorParts:
    return bias_variance(WAVE.name, WAVE.size, WAVE.noise, MEAN_KS)


@experiment
def _sample_curves(k: int) -> Floats:
    samples = [generate(WAVE.name, WAVE.size, WAVE.noise, seed=seed) for seed in SEEDS]
    return np.array([KNNRegressor(k).fit(*sample).predict(ALONG[:, None]) for sample in samples])


def _one_sample(look: Look) -> Shown:
    return Shown(
        {"size": MOONS.size},
        "The colors follow this sample. The heavy line never moves.",
        bayes_boundary(MOONS.name, MOONS.noise),
    )


def _redrawn(look: Look) -> int:
    return int(value_at(look.scene, "data.seed")) - MOONS.seed


def _twenty(look: Look) -> Shown:
    samples = look.gather(_sample_borders, [(look.k, seed) for seed in SEEDS])
    lines = [line for sample in samples for line in sample]
    parts, at = measured_votes(), VOTE_KS.index(look.k)
    shares = parts.variance[at], parts.bias[at]
    texts = [percent(share) for share in shares]
    chart = Plot(
        "Share of new points affected",
        [Bars(("Variance", "Bias"), shares, texts)],
        x_range=(0, 0.28),
        note="Variance: one sample's answer differs from the usual answer of all twenty. "
        "Bias: that usual answer differs from the best one.",
    )
    return Shown(
        {"samples": len(SEEDS), "variance": texts[0], "bias": texts[1]},
        f"{len(SEEDS)} samples, {len(SEEDS)} boundaries, at k = {look.k}.",
        [marks.path(lines, "muted", width=1.2, opacity=0.55), *_one_sample(look).marks],
        [chart],
    )


def _both_small(look: Look) -> bool:
    parts, at = measured_votes(), VOTE_KS.index(look.k)
    return bool(max(parts.bias[at], parts.variance[at]) < SMALL_SHARE)


def _compromise_hint(look: Look) -> str | None:
    if measured_votes().variance[VOTE_KS.index(look.k)] >= SMALL_SHARE:
        return "Now the variance is too high. Try a larger *k*."
    return "The bias is still too high. Try a smaller *k*." if look.k < VOTE_KS[-1] else None


def _curves(look: Look) -> list[marks.Mark]:
    curves, truth = _sample_curves(look.k).round(2), true_function(WAVE.name, ALONG[:, None])
    return [
        marks.path([np.column_stack([ALONG, c]) for c in curves], "muted", width=1, opacity=0.4),
        marks.path([np.column_stack([ALONG, truth])], width=3),
        marks.path([np.column_stack([ALONG, curves.mean(axis=0)])], width=2, dashed=True),
    ]


def _three_parts(look: Look) -> Shown:
    parts, at = measured_means(), look.k - 1
    sizes = parts.noise, parts.variance[at], parts.bias_squared[at]
    bars = Bars(("Noise", "Variance", "Bias²"), sizes, [f"{size:.2f}" for size in sizes])
    return Shown(
        headline=f"The truth, {len(SEEDS)} fits, and their average (dashed).",
        marks=_curves(look),
        charts=[Plot(f"Parts of the squared error at k = {look.k}", [bars], x_range=(0, 3))],
    )


def _bias_leads(look: Look) -> bool:
    parts, at = measured_means(), look.k - 1
    return bool(parts.bias_squared[at] > max(parts.noise, parts.variance[at]))


def _bias_hint(look: Look) -> str | None:
    parts, at = measured_means(), look.k - 1
    if parts.bias_squared[at] > parts.variance[at]:
        return "Bias² has passed the variance, but not yet the noise."
    return None


def _above_least(look: Look) -> float:
    """The measured error, as a multiple of the least."""
    error = measured_means().error
    return float(error[look.k - 1] / error.min())


def _sum(look: Look) -> Shown:
    parts, at = measured_means(), look.k - 1
    steady = parts.noise + parts.variance
    total = steady + parts.bias_squared
    layers = (
        Band(MEAN_KS, 0, parts.noise, opacity=0.1),
        Band(MEAN_KS, parts.noise, steady, opacity=0.55),
        Band(MEAN_KS, steady, total, opacity=0.28),
        Dots(MEAN_KS, parts.error, name="Error, measured separately", size=6),
        Dots([21.5] * 3, (0.45, 1.07, 1.8), ("Noise", "Variance", "Bias²"), size=0),
        Rule(f"k = {look.k}", x=look.k),
    )
    # Rounded first, so that the sum is right as it is printed.
    terms = np.round([parts.noise, parts.variance[at], parts.bias_squared[at]], 2)
    added = f"{' + '.join(f'{term:.2f}' for term in terms)} = {terms.sum():.2f}"
    return Shown(
        {"best": int(parts.error.argmin()) + 1},
        f"{added}. Measured: {parts.error[at]:.2f}.",
        _curves(look),
        [Plot("Squared error", layers, "k", x_range=(0.5, 25.5), y_range=(0, 4))],
    )


def _overlaid(data: Generated, k: int, viewport: Box) -> Scene:
    return Scene(data=data, model=Settings(k=k), regions="off", viewport=viewport)


WAVE_VIEW = Box(x=(-6.8, 6.8), y=(-5.5, 5.5))

LESSON = Lesson(
    slug="bias-variance",
    title="Bias and variance",
    summary="Small k is jumpy and large k is stubborn. Redraw the data to see both.",
    part="Judging a model",
    steps=(
        Step(
            "Your data is one draw",
            "These {size} points were drawn at random from a recipe that we know. So we also "
            "know the best possible boundary: the heavy line, called the **Bayes boundary**."
            "\n\nThe colors are what *k* = 1 makes of this one sample.",
            Scene(data=MOONS, model=Settings(k=1), viewport=HOME),
            _one_sample,
            controls=(REDRAW,),
            goal=Goal(
                "Draw three new samples. What stays, and what changes?",
                lambda look: _redrawn(look) >= 3,
                {"data.seed": MOONS.seed + 3},
                "The broad shape stays, but the islands and wiggles are new each time. They "
                "were luck.",
                lambda look: f"{_redrawn(look)} of 3 so far." if _redrawn(look) > 0 else None,
            ),
            question=Question(
                "These points were drawn at random from a recipe, and *k* = 1 will color the "
                "map.\n\n"
                "If we draw a new sample, which parts of the map will change?"
            ),
        ),
        Step(
            "Variance: jumpy",
            "Each thin line is the boundary from another sample, {samples} in all. At small *k* "
            "they center on the truth, but each goes its own way.\n\n"
            "That scatter is **variance**: how much the answer depends on which points you "
            "happened to get.",
            _overlaid(MOONS, 1, HOME),
            _twenty,
            controls=(K_STOPS,),
            faint=True,
            layout="both",
            goal=Goal(
                "Make the lines agree as closely as you can.",
                lambda look: VOTE_KS.index(look.k) == measured_votes().variance.argmin(),
                {"model.k": VOTE_KS[-1]},
                "They agree with each other. But look at the heavy line: are they right?",
                lambda look: "They can agree more closely still." if look.k >= 15 else None,
            ),
            question=Question(
                "Draw twenty samples, and let each draw its own boundary.\n\n"
                "Do the twenty lines agree better at a small *k* or at a large one?"
            ),
        ),
        Step(
            "Bias: stubborn",
            "At large *k*, every sample makes the **same mistake**. The neighborhood is too "
            "wide to follow the bends.\n\n"
            "That is **bias**: the error that is left when you average over samples. A luckier "
            "sample will not cure it.",
            _overlaid(MOONS, VOTE_KS[-1], HOME),
            _twenty,
            controls=(K_STOPS,),
            faint=True,
            layout="both",
            goal=Goal(
                "Bring both bars down to 6% or less.",
                _both_small,
                {"model.k": 9},
                "Close together, and close to the truth. A good *k* is a compromise.",
                _compromise_hint,
            ),
            question=Question(
                "Twenty samples each draw a boundary, with a *k* that takes in most of the "
                "points.\n\n"
                "Will their lines follow the bends between the two groups?"
            ),
        ),
        Step(
            "The same with numbers",
            "KNN can also predict a number, by averaging its neighbors. Then both faults can be "
            "seen directly.\n\n"
            "**Variance** is how far the thin fits spread. **Bias** is the distance between their "
            "dashed average and the truth. **Noise** is the scatter of the dots, which no "
            "model can predict.",
            _overlaid(WAVE, 1, WAVE_VIEW),
            _three_parts,
            controls=(K_SLIDER,),
            faint=True,
            layout="both",
            tool="look",
            goal=Goal(
                "Make bias² the largest of the three.",
                _bias_leads,
                {"model.k": 22},
                "A wide average flattens the peaks and fills in the valleys.",
                _bias_hint,
            ),
            question=Question(
                "KNN can predict a number by averaging its neighbors.\n\n"
                "What happens to the peaks of this wave as *k* grows?"
            ),
        ),
        Step(
            "They add up",
            "On average, the three parts add up to the squared error:\n\n"
            "**noise + variance + bias² = error**\n\n"
            "The bands stack the parts. The dots are the error measured separately, on fresh "
            "points. They follow the top of the stack, give or take the luck of those points.",
            _overlaid(WAVE, 17, WAVE_VIEW),
            _sum,
            controls=(K_SLIDER,),
            faint=True,
            layout="both",
            tool="look",
            goal=Goal(
                "Find the bottom of the valley.",
                lambda look: _above_least(look) <= 1.02,
                lambda _: {"model.k": int(measured_means().error.argmin()) + 1},
                "The error is least near *k* = {best}. Real data does not come with its truth, "
                "so [cross-validation](lessons/choosing-k) finds the valley without it.",
                lambda look: "Close, but it goes lower." if _above_least(look) < 1.15 else None,
            ),
            question=Question(
                "The squared error has three parts: noise, variance and bias².\n\n"
                "At which *k* is their sum smallest?"
            ),
        ),
    ),
)
