"""How good can one neighbor be? At worst twice the least possible error, given enough data."""

import numpy as np

from knn_core.bayes import (
    ErrorLimits,
    ErrorsAtSize,
    error_limits,
    errors_at_size,
    local_errors,
    root_k,
    true_probabilities,
)
from knn_core.generators import class_clouds

from ..state.scene import Scene
from ..state.settings import Settings
from ..state.sources import Generated
from ..ui import marks
from .captions import PLAIN
from .kit import (
    Band,
    Dots,
    Goal,
    Layer,
    Lesson,
    Line,
    Look,
    Plot,
    Question,
    Rule,
    Shown,
    Step,
    Stops,
    experiment,
)
from .kit.look import value_at
from .kit.staging import BLUE, asking, percent
from .kit.tracing import HOME, bayes_boundary

NAME, NOISE, REPEATS = "mixture", 0.5, 12
SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
SIZE_STOPS = Stops("Training points, n", "data.size", SIZES, play=True)
CHANCES = np.linspace(0, 1, 41)


@experiment
def limits(name: str, noise: float) -> ErrorLimits:
    return error_limits(class_clouds(name, noise))


@experiment
def measured(size: int) -> ErrorsAtSize:
    return errors_at_size(class_clouds(NAME, NOISE), size, REPEATS)


def _noise(look: Look) -> float:
    return float(value_at(look.scene, "data.noise"))


def _floor(look: Look) -> Shown:
    noise, training_set = _noise(look), look.workspace
    likeliest = true_probabilities(class_clouds("blobs", noise), training_set.coordinates).argmax(
        axis=1
    )
    floor = percent(limits("blobs", noise).bayes, 1)
    strays = training_set.coordinates[likeliest != training_set.labels]
    return Shown(
        headline=f"The best possible rule gets {floor} wrong. That is R.",
        marks=[*bayes_boundary("blobs", noise), marks.dots(strays, radius=10)],
    )


def _overlap_hint(look: Look) -> str | None:
    close = limits("blobs", _noise(look)).bayes > 0.14
    return "The goal is 20%. Spread the classes a little more." if close else None


def _chance_of_blue(look: Look) -> float:
    place = look.query.x, look.query.y
    return float(true_probabilities(class_clouds("blobs", _noise(look)), [place])[0, BLUE])


def _printed_chance(look: Look) -> tuple[float, int]:
    """The chance of blue, rounded so that the rarer class keeps two digits, and its decimals.

    The errors are worked out from this, so that the printed figures agree with each other.
    """
    chance = _chance_of_blue(look)
    decimals = sum(min(chance, 1 - chance) < limit for limit in (0.1, 0.01, 0.001, 0.0001))
    return round(chance, decimals + 2), decimals


def _coin(look: Look) -> Shown:
    chance, decimals = _printed_chance(look)
    shares = {"blue": chance, "red": 1 - chance}
    return Shown({name: percent(share, decimals) for name, share in shares.items()})


def _two_draws(look: Look) -> Shown:
    chance, decimals = _printed_chance(look)
    (least, copied), here = local_errors(CHANCES), local_errors(chance)
    layers = (
        Line(CHANCES, copied, "1-NN"),
        Line(CHANCES, least, "Best rule", "contrast", "dash"),
        Dots([chance, chance], np.array(here), size=12),
    )
    facts = {
        **_coin(look).facts,
        "least": percent(float(here[0]), decimals),
        "copied": percent(float(here[1]), decimals),
    }
    return Shown(
        facts,
        "Best rule: {least} wrong. 1-NN: {copied}.".format_map(facts),
        bayes_boundary("blobs", _noise(look)),
        [
            Plot(
                "Error at one place",
                layers,
                "Probability of blue, p",
                y_range=(0, 0.55),
                percent="xy",
                caption="From the formulas, for k = 1 and unlimited data.",
            )
        ],
    )


def _nearly_double(look: Look) -> bool:
    least, copied = local_errors(_printed_chance(look)[0])
    return bool(copied > 1.79 * least)


def _double_hint(look: Look) -> str | None:
    least, _ = local_errors(_printed_chance(look)[0])
    if least == 0:
        return "Here both errors are too small to show. Move back toward the points."
    return "You are closer. Move further from the purple line." if least < 0.25 else None


def _growing(look: Look, *, with_growing_k: bool) -> Shown:
    bounds, size = limits(NAME, NOISE), len(look.workspace)
    found = look.gather(measured, SIZES[: SIZES.index(size) + 1])
    sizes, one = SIZES[: len(found)], [each.one_neighbor for each in found]
    lines = [Line(sizes, one, "k = 1", "contrast" if with_growing_k else "accent", markers=True)]
    if with_growing_k:
        lines.append(Line(sizes, [each.growing_k for each in found], "k ≈ √n", markers=True))
    floor, ceiling = percent(bounds.bayes, 1), percent(bounds.upper_bound, 1)
    layers: tuple[Layer, ...] = (
        Band((8, 6000), bounds.bayes, bounds.upper_bound, opacity=0.18),
        Rule(f"2R(1 − R) = {ceiling}", y=bounds.upper_bound),
        Rule(f"R = {floor}", y=bounds.bayes, below=True),
        *lines,
    )
    chart = Plot(
        "Error on new points",
        layers,
        "n",
        "",
        (8, 6000),
        (0.1, 0.42),
        log="x",
        percent="y",
        caption=f"Data: {REPEATS} generated samples of a mixture for each n, with noise {NOISE:g}. "
        f"KNN: k as shown, {PLAIN}.",
    )
    error = found[-1].growing_k if with_growing_k else found[-1].one_neighbor
    return Shown(
        {"floor": floor, "ceiling": ceiling, "limit": percent(bounds.one_neighbor, 1)},
        f"n = {sizes[-1]:,}, k = {root_k(sizes[-1]) if with_growing_k else 1}: "
        f"{percent(error, 1)} wrong on average.",
        bayes_boundary(NAME, NOISE),
        [chart],
    )


def _above_floor(look: Look) -> float:
    return measured(len(look.workspace)).growing_k - limits(NAME, NOISE).bayes


GROWING = Scene(
    data=Generated(name=NAME, size=SIZES[0], noise=NOISE), model=Settings(k=1), viewport=HOME
)

LESSON = Lesson(
    slug="cover-hart",
    title="Cover and Hart's bound",
    summary="With enough data, one neighbor has at most twice the lowest possible error.",
    part="Judging a model",
    steps=(
        Step(
            "The lowest possible error",
            "Suppose that you know exactly how the data is made. The best rule then predicts the "
            "more probable class. Its boundary is the purple line.\n\n"
            "Where the classes overlap, this rule still gets some points wrong. They are circled. "
            "This lowest possible error is the [[Bayes error]], *R*.",
            Scene(data=Generated(size=200, noise=0.3), regions="off", viewport=HOME),
            _floor,
            controls=(Stops("Spread", "data.noise", (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1)),),
            tool="look",
            goal=Goal(
                "Make even the best rule wrong on 20% of the points.",
                lambda look: limits("blobs", _noise(look)).bayes >= 0.2,
                {"data.noise": 1},
                "*R* depends only on the problem. No algorithm can have a lower error, with any "
                "amount of data.",
                _overlap_hint,
            ),
            question=Question(
                "Suppose that you know exactly how these points are made, and always predict the "
                "more probable class.\n\n"
                "What share of new points will you get wrong?"
            ),
            method="",
        ),
        Step(
            "The error of one neighbor",
            "At the query, a point is blue with probability *p* ≈ {blue}. The best rule predicts "
            "the more probable class.\n\n"
            "With unlimited data, the nearest neighbor is at the same place, so it is also blue "
            "with probability *p*.\n\n"
            "One neighbor (1-NN) is wrong when the two classes differ:$$error = 2 p (1 − p) = 2 × "
            "{blue} × {red} ≈ {copied}$$",
            Scene(
                data=Generated(size=400, noise=0.6),
                model=Settings(k=1),
                regions="off",
                viewport=HOME,
                **asking(0.8, 0.3),
            ),
            _two_draws,
            faint=True,
            layout="both",
            goal=Goal(
                "Drag the query to where 1-NN has almost twice the error of the best rule.",
                _nearly_double,
                asking(3.4, 1.2),
                "The error is almost twice as large, but both errors are small. With unlimited "
                "data, it is **never more than twice** as large.",
                _double_hint,
            ),
            question=Question(
                "At the grey point, a point is blue with probability {blue}. Its nearest neighbor "
                "is blue with the same probability, independently.\n\n"
                "How often do their classes differ?",
                _coin,
            ),
        ),
        Step(
            "Add more data",
            "Cover and Hart (“Nearest Neighbor Pattern Classification”, 1967) proved a bound for "
            "two classes. As *n* grows without limit, the error of 1-NN ends in the grey band:$$R "
            "≤ error ≤ 2 R (1 − R)$$$${floor} ≤ error ≤ {ceiling}$$\n\n"
            "The bound is **asymptotic**: with a small sample, the error can be much higher. The "
            "purple line is still the best rule.",
            GROWING,
            lambda look: _growing(look, with_growing_k=False),
            controls=(SIZE_STOPS,),
            faint=True,
            layout="chart",
            tool="look",
            goal=Goal(
                "Increase *n* to 1,000 or more. Does the error reach *R*?",
                lambda look: len(look.workspace) >= 1000,
                {"data.size": SIZES[-1]},
                "No, it stays near {limit}, inside the band. The map still has many small "
                "regions, because one neighbor's class is still random.",
            ),
            question=Question(
                "Keep *k* = 1, and add more and more training points.\n\n"
                "Does the error fall to the lowest possible error?"
            ),
        ),
        Step(
            "Increase k too",
            "A vote of many neighbors shows which class is more probable. So increase *k* with "
            "*n*, but more slowly: $k ≈ sqrt(n)$.\n\n"
            "More neighbors vote, and the neighborhood still becomes smaller.",
            GROWING,
            lambda look: _growing(look, with_growing_k=True),
            controls=(SIZE_STOPS,),
            faint=True,
            reshape=lambda look: {"model.k": root_k(value_at(look.scene, "data.size"))},
            layout="chart",
            tool="look",
            goal=Goal(
                "Get within half a percentage point of *R*.",
                lambda look: _above_floor(look) < 0.005,
                {"data.size": SIZES[-1]},
                "Almost all the small regions are gone, and the boundary is close to the best "
                "one. When *k* grows too, the error approaches *R*.",
                lambda look: (
                    "You are close: *R* is {floor}." if _above_floor(look) < 0.02 else None
                ),
            ),
            question=Question(
                "Add more and more training points, and increase *k* too: $k ≈ sqrt(n)$.\n\n"
                "How low does the error go now?"
            ),
        ),
    ),
)
