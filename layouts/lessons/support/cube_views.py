"""What the dimensions lesson shows of random points in a cube: distances, the ball and angles."""

from dataclasses import replace
from functools import partial

import numpy as np

from knn_core import dimensions as cube
from knn_core.dimensions import FlatView

from ...ui import marks
from ...ui.marks import Mark
from ...ui.wording import counted, number
from ..kit import Dots, Histogram, Line, Look, Plot, Shown, experiment
from ..kit.staging import circle, percent

DIMENSIONS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000)
D_RANGE = (0.8, 1400)
POINTS, DARTS = 300, 1000
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

sample = experiment(cube.sample_cube)
# With this seed, the first point is near the middle in two dimensions.
around_one = experiment(partial(cube.distances_from_one, seed=39))
fan = experiment(cube.angles_from_one)
darts = experiment(cube.darts_at_ball)


def nearest_share(look: Look) -> float:
    return float(around_one(look.knob("d"), POINTS).values.min())


def hits(look: Look) -> int:
    return int(darts(look.knob("d"), DARTS).values.sum())


def near_right_angle(look: Look) -> float:
    return sample(look.knob("d"), POINTS).near_right_angle


def show_flat_distances(_: Look) -> Shown:
    return Shown(marks=_distance_marks(2))


def show_flat_ball(_: Look) -> Shown:
    return Shown(marks=_ball_marks(2))


def show_flat_angles(_: Look) -> Shown:
    return Shown(marks=_angle_marks(2))


def _distance_marks(d: int) -> list[Mark]:
    view = around_one(d, POINTS)
    return [
        marks.path([circle((0, 0), 1)], "muted", dashed=True),
        marks.path([circle((0, 0), view.values.min())], fill=0.06),
        _cloud(view),
        marks.path([[(0, 0), view.points[view.values.argmin()]]], width=2.5),
        marks.dots([(0, 0)], radius=6, fill=1),
        marks.label((0, 1), "farthest", "muted", rise=12),
        marks.label((0, 0), "query", rise=-18),
    ]


def show_distances(look: Look) -> Shown:
    d = look.knob("d")
    ratios = look.gather(lambda count: sample(count, POINTS).ratio, DIMENSIONS)
    found = sample(d, POINTS)
    return Shown(
        {"others": POINTS - 1},
        f"The nearest is {percent(nearest_share(look))} as far as the farthest.",
        _distance_marks(d),
        [
            Plot(
                "Distances between all pairs",
                [_bins(found.distances)],
                x="Share of the cube's diagonal",
                x_range=(0, 1),
                percent="xy",
            ),
            _against_d("Nearest ÷ farthest, for the average point", ratios, d, found.ratio),
        ],
    )


def _ball_marks(d: int) -> list[Mark]:
    view = darts(d, DARTS)
    coordinates, inside = view.points.round(3), view.values > 0
    square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
    return [
        marks.path([square], "muted"),
        marks.path([circle((0, 0), 0.5)], fill=0.05),
        marks.dots(coordinates[~inside], "muted", radius=2.5, width=1, opacity=0.55),
        marks.dots(coordinates[inside], radius=3.5, width=0, fill=1),
        marks.label((0, -0.5), "● in the ball     ○ outside it", rise=-16),
    ]


def show_ball(look: Look) -> Shown:
    d = look.knob("d")
    share = ball_share_text(d)
    shares = [10 ** cube.log10_ball_share(count) for count in DIMENSIONS]
    chart = _against_d(
        "The ball's share of its cube", shares, d, shares[DIMENSIONS.index(d)], share
    )
    return Shown(
        {"darts": f"{DARTS:,}", "share": share, "d": counted(d, "dimension")}
        | {"dimensions": d, "edge": percent(0.1 ** (1 / d), 1)},
        f"The ball holds {hits(look):,} of {DARTS:,} points.",
        _ball_marks(d),
        [replace(chart, caption="From the formula for the volume of a ball.")],
    )


def _angle_marks(d: int) -> list[Mark]:
    view, rim = fan(d, POINTS), circle((0, 0), 1)
    return [
        marks.path([[*rim[rim[:, 1] >= 0][:-1], (0, 0)]], "muted", width=1, dashed=True),
        marks.path([[(0, 0), place] for place in view.points.round(3)], width=1, opacity=0.22),
        _cloud(view),
        marks.path([[(0, 0), (1, 0)]], width=4),
        marks.dots([(1, 0)], radius=6, fill=1),
        marks.label((0.9, 0), "query: 0°", rise=-18),
        marks.label((0, 1), "90°", rise=16),
        marks.label((-0.95, 0), "180°", rise=-18),
        marks.label((0, 0), "center", "muted", rise=-18),
    ]


def show_angles(look: Look) -> Shown:
    d = look.knob("d")
    found = sample(d, POINTS)
    chart = Plot(
        "Angles between all pairs",
        [_bins(found.angles)],
        x_range=(0, 180),
        x_ticks={angle: f"{angle}°" for angle in range(0, 181, 45)},
        percent="y",
    )
    square = percent(found.near_right_angle)
    return Shown({}, f"{square} of angles lie between 80° and 100°.", _angle_marks(d), [chart])


def ball_share_text(d: int) -> str:
    power = cube.log10_ball_share(d)
    if power > -5:
        return f"{number(100 * 10**power, 2)}%"
    return f"10{str(round(power)).translate(RAISED)}"


def _cloud(view: FlatView) -> Mark:
    return marks.dots(view.points.round(3), "muted", radius=3, width=0, fill=1)


def _bins(found: cube.BinnedValues) -> Histogram:
    half = found.centers[0]
    return Histogram(np.append(found.centers - half, found.centers[-1] + half), found.shares)


def _against_d(title: str, curve: list[float], d: int, now: float, text: str = "") -> Plot:
    line = Line(DIMENSIONS[: len(curve)], curve)
    layers = line, Dots([d], [now], [text or percent(now)])
    return Plot(title, layers, "Dimensions", "", D_RANGE, (-0.04, 1.1), log="x", percent="y")
