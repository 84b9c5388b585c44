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
WAVE_REPEATS = 40
MANY_MOONS = f"{len(SEEDS)} generated samples of moons, with {MOONS.size} points each."
MANY_WAVES = (
    f"generated samples of a wave, with {WAVE.size} points each: "
    f"{len(SEEDS)} for the curves, and {WAVE_REPEATS} for the errors."
)
VOTE_KS = (1, 3, 5, 9, 15, 25, 41, 61, 81)
SMALL_SHARE = 0.065  # anything less is printed as 6% or less
MEAN_KS = range(1, 26)
ALONG = np.linspace(-6.5, 6.5, 131)
REDRAW = Button("Take a new sample", command="resample")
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
    return bias_variance(WAVE.name, WAVE.size, WAVE.noise, MEAN_KS, WAVE_REPEATS)


@experiment
def _sample_curves(k: int) -> Floats:
    samples = [generate(WAVE.name, WAVE.size, WAVE.noise, seed=seed) for seed in SEEDS]
    return np.array([KNNRegressor(k).fit(*sample).predict(ALONG[:, None]) for sample in samples])


def _one_sample(look: Look) -> Shown:
    return Shown(
        {"size": MOONS.size},
        "The colors depend on this sample. The purple line never moves.",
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
        note=(
            "Variance: one sample's prediction differs from the most common prediction of all 20. "
            "Bias: that most common prediction differs from the best one."
        ),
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
        marks.path([np.column_stack([ALONG, truth])], "accent", width=4),
        marks.path([np.column_stack([ALONG, curves.mean(axis=0)])], width=2, dashed=True),
    ]


def _three_parts(look: Look) -> Shown:
    parts, at = measured_means(), look.k - 1
    sizes = parts.noise, parts.variance[at], parts.bias_squared[at]
    bars = Bars(("Noise", "Variance", "Bias²"), sizes, [f"{size:.2f}" for size in sizes])
    return Shown(
        headline=f"The true curve, {len(SEEDS)} models, and their average (dashed).",
        marks=_curves(look),
        charts=[Plot(f"Parts of the squared error at k = {look.k}", [bars], x_range=(0, 3))],
    )


def _bias_leads(look: Look) -> bool:
    parts, at = measured_means(), look.k - 1
    return bool(parts.bias_squared[at] > max(parts.noise, parts.variance[at]))


def _bias_hint(look: Look) -> str | None:
    parts, at = measured_means(), look.k - 1
    if parts.bias_squared[at] > parts.variance[at]:
        return "Bias² is now larger than the variance, but still smaller than the noise."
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
        Band(MEAN_KS, 0, parts.noise, opacity=0.2),
        Band(MEAN_KS, parts.noise, steady, "contrast", 0.5),
        Band(MEAN_KS, steady, total, "accent", 0.35),
        Dots(MEAN_KS, parts.error, name="Error, measured separately", size=6),
        Dots([21.5] * 3, (0.45, 1.07, 1.8), ("Noise", "Variance", "Bias²"), size=0),
        Rule(f"k = {look.k}", x=look.k),
    )
    # Rounded first, so that the sum is right as it is printed.
    terms = np.round([parts.noise, parts.variance[at], parts.bias_squared[at]], 2)
    added = f"{' + '.join(f'{term:.2f}' for term in terms)} = {terms.sum():.2f}"
    noise, variance, bias, summed = (f"{term:.2f}" for term in (*terms, terms.sum()))
    facts = {"noise": noise, "variance": variance, "bias": bias, "total": summed}
    return Shown(
        {**facts, "best": int(parts.error.argmin()) + 1},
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
    summary="A small k gives high variance, and a large k gives high bias.",
    part="Judging a model",
    steps=(
        Step(
            "Your data is one sample",
            "These {size} points are a random sample from a distribution that we know. So we also "
            "know the best possible boundary: the purple line, called the [[Bayes boundary]].\n\n"
            "The colors show what *k* = 1 predicts from this one sample.",
            Scene(data=MOONS, model=Settings(k=1), viewport=HOME),
            _one_sample,
            controls=(REDRAW,),
            goal=Goal(
                "Take three new samples. What stays, and what changes?",
                lambda look: _redrawn(look) >= 3,
                {"data.seed": MOONS.seed + 3},
                "The main shape stays, but the small regions and bends are different each time. "
                "They are random.",
                lambda look: f"{_redrawn(look)} of 3 so far." if _redrawn(look) > 0 else None,
            ),
            question=Question(
                "These points are a random sample, and *k* = 1 will color the map.\n\n"
                "If we take a new sample, which parts of the map will change?"
            ),
        ),
        Step(
            "Small k: high variance",
            "Each thin line is the boundary from one of {samples} samples. With a small *k*, they "
            "follow the best boundary on average, but they differ a lot.\n\n"
            "This is [[variance]]: how much the prediction depends on the sample that you have.",
            _overlaid(MOONS, 1, HOME),
            _twenty,
            controls=(K_STOPS,),
            faint=True,
            goal=Goal(
                "Make the lines agree as closely as you can.",
                lambda look: VOTE_KS.index(look.k) == measured_votes().variance.argmin(),
                {"model.k": VOTE_KS[-1]},
                "The lines agree with each other. But compare them with the purple line: are they "
                "correct?",
                lambda look: "The lines can be even closer." if look.k >= 15 else None,
            ),
            question=Question(
                "We take 20 samples, and each gives its own boundary.\n\n"
                "Are the 20 lines more similar with a small *k* or with a large *k*?"
            ),
            data=MANY_MOONS,
        ),
        Step(
            "Large k: high bias",
            "With a large *k*, every sample makes the **same mistake**. The neighborhood is too "
            "wide to follow the curves.\n\n"
            "This is [[bias]]: the error that remains when you average over many samples. Another "
            "sample does not remove it.",
            _overlaid(MOONS, VOTE_KS[-1], HOME),
            _twenty,
            controls=(K_STOPS,),
            faint=True,
            goal=Goal(
                "Make both bars 6% or less.",
                _both_small,
                {"model.k": 9},
                "The lines are close to each other and to the best boundary. A good *k* balances "
                "bias and variance.",
                _compromise_hint,
            ),
            question=Question(
                "Each of 20 samples gives a boundary, with a *k* that includes most of the "
                "points.\n\n"
                "Will the lines follow the curves between the two groups?"
            ),
            data=MANY_MOONS,
        ),
        Step(
            "When KNN predicts a number",
            "KNN can also predict a number: the mean of its neighbors' values. Each thin line is "
            "the model from one sample.\n\n"
            "[[Variance]] is the spread of the thin lines. [[Bias]] is the difference between "
            "their average (dashed) and the true curve.\n\n"
            "[[Noise]] is the random spread of the points. No model can predict it.",
            _overlaid(WAVE, 1, WAVE_VIEW),
            _three_parts,
            controls=(K_SLIDER,),
            faint=True,
            tool="look",
            goal=Goal(
                "Make bias² the largest of the three.",
                _bias_leads,
                {"model.k": 22},
                "A mean of many neighbors makes the high parts too low and the low parts too high.",
                _bias_hint,
            ),
            question=Question(
                "KNN can predict a number: the mean of its neighbors' values.\n\n"
                "What happens to the highest parts of this wave as *k* grows?"
            ),
            data=MANY_WAVES,
        ),
        Step(
            "The three parts add up",
            "On average, the squared error is the sum of three parts:$$error = noise + variance + "
            "bias^2 = {noise} + {variance} + {bias} = {total}$$\n\n"
            "The bands show these parts. The dots show the error measured on new points, which is "
            "close to the sum.\n\n"
            "As *k* grows, variance falls and bias rises: the [[bias-variance trade-off]].",
            _overlaid(WAVE, 17, WAVE_VIEW),
            _sum,
            controls=(K_SLIDER,),
            faint=True,
            layout="chart",
            tool="look",
            goal=Goal(
                "Find the *k* with the lowest error.",
                lambda look: _above_least(look) <= 1.02,
                lambda _: {"model.k": int(measured_means().error.argmin()) + 1},
                "The error is lowest near *k* = {best}. With real data, you do not know the true "
                "curve. Use [cross-validation](lessons/choosing-k) to find this *k*.",
                lambda look: (
                    "You are close, but the error can be lower."
                    if _above_least(look) < 1.15
                    else None
                ),
            ),
            question=Question(
                "The squared error has three parts: noise, variance and bias².\n\n"
                "At which *k* is their sum smallest?"
            ),
            data=MANY_WAVES,
        ),
    ),
)
