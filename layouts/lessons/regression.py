"""Predict a number by averaging: temperatures from the nearest weather stations."""

import numpy as np

from knn_core.arrays import Floats

from ..state.scene import Box, Control, Scene
from ..state.settings import Settings
from ..state.sources import Drawn
from ..ui import marks
from ..ui.marks import Mark
from ..ui.wording import number
from .kit import Goal, Lesson, Look, Question, Shown, Step, Table
from .kit.staging import asking, points

# Made up: km east, km north and °C, on a plain that cools toward hills in the north-east.
STATIONS = np.array([
    (8, 12, 24), (22, 30, 22), (12, 52, 20), (38, 10, 23), (44, 42, 18), (28, 68, 16),
    (66, 22, 19), (58, 62, 13), (72, 46, 14), (74, 74, 9), (10, 76, 17),
])  # fmt: skip
# Made up: km along a road that climbs a mountain, and °C.
ROAD = np.array([
    (4, 24.5), (11, 22), (19, 22.5), (25, 19), (34, 18.5), (40, 15), (49, 15.5), (56, 12), (64, 11),
    (70, 8.5),
])  # fmt: skip
FAR = 100


def _degrees(value: float) -> str:
    return f"{value:.1f}\N{NO-BREAK SPACE}°C".replace("-", "−")


def _readings(look: Look) -> Shown:
    labelled = zip(look.workspace.coordinates, look.workspace.labels, strict=True)
    return Shown(marks=[marks.label(at, f"{reading:g}°", rise=19) for at, reading in labelled])


def _averaging(look: Look) -> Shown:
    explained, training_set = look.working, look.workspace
    readings = training_set.labels[explained.rows]
    found = zip(explained.explanation.distances, readings, strict=True)
    rows = [(f"#{i}", f"{d:.1f} km", f"{t:g} °C") for i, (d, t) in enumerate(found, 1)]
    terms = " + ".join(map(number, readings)) if look.k <= 5 else number(readings.sum())
    return Shown(
        facts={
            "coldest": f"{training_set.labels.min():g}°",
            "terms": terms,
            "k": look.k,
            "mean": _degrees(explained.label),
        },
        headline=f"({terms}) ÷ {look.k} = {_degrees(explained.label)}",
        marks=_readings(look).marks,
        charts=[
            Table(
                "The nearest stations",
                ("Station", "Distance", "Temperature"),
                [*rows, ("Mean", "", _degrees(explained.label))],
                marked=[len(rows)],
            )
        ],
    )


def _colder_hint(look: Look) -> str | None:
    close = look.working.label < 16
    return (
        "You are close. All three neighbors must be among the coldest stations." if close else None
    )


def _estimate(look: Look) -> Shown:
    at, value = look.working.place
    jumps = (
        "Smaller jumps remain where the farthest neighbor changes."
        if look.k < len(look.workspace)
        else "Every station is always a neighbor, so there are no jumps."
    )
    headline = f"At {number(round(at))} km, the estimate is {_degrees(value)}."
    weights = look.working.explanation.weights
    total = float(weights @ look.workspace.labels[look.working.rows])
    facts = {"above": number(total, 4), "below": number(weights.sum(), 4), "mean": _degrees(value)}
    return Shown({**facts, "jumps": jumps}, headline)


def _misses(look: Look) -> Floats:
    """How far the curve is from each station's own reading."""
    return np.abs(look.fitted.predict(look.workspace.dataset.X) - look.workspace.labels)


def _more_neighbors_hint(look: Look) -> str | None:
    if not _misses(look).any():
        return "The line passes through all stations, but *k* must be 3 or more."
    return None


def _further_hint(look: Look) -> str | None:
    past = look.query.x > ROAD[-1, 0]
    return f"That is after the last station, but not beyond {FAR} km." if past else None


def _trend(at: float) -> float:
    return float(np.polyval(np.polyfit(ROAD[:, 0], ROAD[:, 1], 1), at))


def _beyond(look: Look) -> Shown:
    at, value = look.working.place
    line: list[Mark] = [
        marks.path([[(x, _trend(x)) for x in (-20, 160)]], "muted", dashed=True),
        marks.label((92, _trend(92)), "the trend", "muted", rise=-28),
    ]
    return Shown(
        {"last": number(ROAD[-1, 0]), "coldest": _degrees(ROAD[:, 1].min())},
        f"At {number(round(at))} km KNN says {_degrees(value)}. "
        f"The trend says {_degrees(_trend(at))}.",
        line,
    )


def _road(k: int, *controls: Control, end: float = 76, low: float = 6, at: float = 32) -> Scene:
    return Scene(
        data=Drawn(name="curve", axes=("Along the road (km)", "Temperature (°C)")),
        points=points(ROAD, ROAD[:, 1]),
        model=Settings(k=k),
        viewport=Box(x=(-2, end), y=(low, 27)),
        controls=controls,
        **asking(at, 0),
    )


LESSON = Lesson(
    slug="regression",
    title="Predicting a number",
    summary="Estimate a temperature by averaging the nearest weather stations.",
    part="More kinds of data",
    steps=(
        Step(
            "Average the neighbors",
            "What is the temperature at a place with no thermometer? We use the nearest of these "
            "made-up weather stations. Predicting a number is called [[regression]].\n\n"
            "Measure, sort and keep *k*, as before. Then take the **mean** of the neighbors' "
            "values instead of a vote:$$ŷ = (sum y_i)/k = {terms}/{k} ≈ {mean}$$",
            Scene(
                data=Drawn(name="surface", axes=("East (km)", "North (km)"), target="°C"),
                points=points(STATIONS[:, :2], STATIONS[:, 2]),
                model=Settings(k=3),
                regions="off",
                viewport=Box(x=(0, 82), y=(2, 84)),
                **asking(33, 33),
            ),
            _averaging,
            code="y[nearest].mean()",
            goal=Goal(
                "Drag the query to a place where the estimate is 12 °C or less.",
                lambda look: look.working.label <= 12,
                asking(68, 62),
                "These are the three coldest stations. A mean of three cannot be lower, even next "
                "to the {coldest} station.",
                _colder_hint,
            ),
            question=Question(
                "These made-up weather stations show their temperatures. Take the mean of the "
                "three nearest.\n\n"
                "What is the estimate at the grey point?",
                _readings,
            ),
        ),
        Step(
            "A line with steps",
            "Now the stations are along one mountain road. The line shows the estimate at every "
            "place.\n\n"
            "Drag the query. The mean stays **constant** while the neighbors stay the same. It "
            "jumps where one station leaves the shaded area and another enters.",
            _road(3, "k"),
            _estimate,
            goal=Goal(
                "Make the whole line flat.",
                lambda look: look.k == len(look.workspace),
                {"model.k": len(ROAD)},
                "When the mean includes every station, the estimate is the same everywhere. A "
                "larger *k* gives fewer jumps.",
                lambda look: "One jump is left." if look.k == len(ROAD) - 1 else None,
            ),
            question=Question(
                "The stations lie along one road. At every place, take the mean of the *k* "
                "nearest.\n\n"
                "What shape does the line of estimates have?"
            ),
        ),
        Step(
            "The weighted mean",
            "Real temperatures change smoothly. In a **weighted mean**, a nearer station counts "
            "more. Its weight *w* is $1/d$ with Weighted on, and 1 with it off.$$ŷ = (sum w_i "
            "y_i)/(sum w_i) = {above}/{below} ≈ {mean}$$",
            _road(4, "k", "weighted"),
            _estimate,
            code="np.average(y[nearest],\n           weights=1 / d[nearest])",
            goal=Goal(
                "With three or more neighbors, make the line pass through every station.",
                lambda look: look.k >= 3 and not _misses(look).any(),
                {"model.k": 4, "model.weighted": True},
                "The flat parts are now slopes. {jumps}",
                _more_neighbors_hint,
            ),
            question=Question(
                "In a **weighted mean**, a nearer station counts more.\n\n"
                "How does that change the line of estimates?"
            ),
        ),
        Step(
            "Outside the data",
            "The last station is at {last} km, but the road continues up the mountain. We expect "
            "the temperature to keep falling.\n\n"
            "Predicting outside the data is called [[extrapolation]]. KNN does not follow the "
            "trend. It only averages its neighbors.",
            _road(3, "k", "weighted", end=135, low=-8, at=54),
            _beyond,
            goal=Goal(
                f"Move the query beyond {FAR} km.",
                lambda look: look.query.x > FAR,
                asking(120, 0),
                "The neighbors never change here. A mean cannot be below the lowest value, "
                "{coldest}. So KNN cannot extrapolate.",
                _further_hint,
            ),
            question=Question(
                "The road continues up the mountain after the last station.\n\n"
                "What temperature will KNN predict at 120 km?"
            ),
        ),
    ),
)
