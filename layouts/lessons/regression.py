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
    return f"{value:.1f} °C".replace("-", "−")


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
        facts={"coldest": f"{training_set.labels.min():g}°"},
        headline=f"({terms}) ÷ {look.k} = {_degrees(explained.label)}",
        marks=_readings(look).marks,
        charts=[
            Table(
                "The nearest stations",
                ("Station", "Distance", "Reading"),
                [*rows, ("Mean", "", _degrees(explained.label))],
                marked=[len(rows)],
            )
        ],
    )


def _colder_hint(look: Look) -> str | None:
    close = look.working.label < 16
    return "Close. All three neighbors must be among the coldest." if close else None


def _estimate(look: Look) -> Shown:
    at, value = look.working.place
    jumps = (
        "Smaller jumps remain where the farthest neighbor changes."
        if look.k < len(look.workspace)
        else "Every station is always a neighbor, so no jump is left."
    )
    headline = f"At {number(round(at))} km, the estimate is {_degrees(value)}."
    return Shown({"jumps": jumps}, headline)


def _misses(look: Look) -> Floats:
    """How far the curve is from each station's own reading."""
    return np.abs(look.fitted.predict(look.workspace.dataset.X) - look.workspace.labels)


def _more_neighbors_hint(look: Look) -> str | None:
    if not _misses(look).any():
        return "It passes through them all, but *k* must be 3 or more."
    return None


def _further_hint(look: Look) -> str | None:
    past = look.query.x > ROAD[-1, 0]
    return f"That is past the last station, but not beyond {FAR} km." if past else None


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
            "How warm is it where there is no thermometer? Ask the nearest of these made-up "
            "weather stations.\n\n"
            "Measure, sort and keep *k*, as before. Only the last step changes: take the "
            "**mean** instead of a vote. This is KNN **regression**.",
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
            layout="both",
            goal=Goal(
                "Drag the query to a place estimated at 12 °C or less.",
                lambda look: look.working.label <= 12,
                asking(68, 62),
                "Those are the three coldest stations. Even right beside the {coldest} one, a "
                "plain mean of three goes no lower.",
                _colder_hint,
            ),
            question=Question(
                "These made-up weather stations show their readings. Take the mean of the "
                "three nearest.\n\n"
                "How warm is it at the grey point?",
                _readings,
            ),
        ),
        Step(
            "A staircase",
            "Now the stations lie along one mountain road, so we can draw the estimate for "
            "every place as a line.\n\n"
            "Drag the query. The mean stays **flat**. It jumps only where one station leaves "
            "the shaded window and another enters.",
            _road(3, "k"),
            _estimate,
            goal=Goal(
                "Turn the staircase into one flat line.",
                lambda look: look.k == len(look.workspace),
                {"model.k": len(ROAD)},
                "With every station in the mean, the estimate is the same everywhere. Larger "
                "*k* means fewer steps.",
                lambda look: "One jump is left." if look.k == len(ROAD) - 1 else None,
            ),
            question=Question(
                "The stations lie along one road. At every place, take the mean of the *k* "
                "nearest.\n\n"
                "What shape does the line of estimates have?"
            ),
        ),
        Step(
            "Smooth it with weights",
            "Real temperatures do not jump. In a **weighted mean** of several stations, each "
            "counts for more as you come nearer, so the estimate glides toward its reading.",
            _road(4, "k", "weighted"),
            _estimate,
            code="np.average(y[nearest],\n           weights=1 / d[nearest])",
            goal=Goal(
                "With three or more neighbors, make the line pass through every station.",
                lambda look: look.k >= 3 and not _misses(look).any(),
                {"model.k": 4, "model.weighted": True},
                "The steps have become slopes. {jumps}",
                _more_neighbors_hint,
            ),
            question=Question(
                "In a **weighted mean**, a station counts for more as you come nearer.\n\n"
                "How does that change the line of estimates?"
            ),
        ),
        Step(
            "Flat beyond the data",
            "The last station is at {last} km, but the road keeps climbing. Anyone can see that "
            "it should keep getting colder.\n\n"
            "KNN sees no trend. It only has neighbors.",
            _road(3, "k", "weighted", end=135, low=-8, at=54),
            _beyond,
            goal=Goal(
                f"Ask about a place beyond {FAR} km.",
                lambda look: look.query.x > FAR,
                asking(120, 0),
                "The neighbors never change out here. And no mean can go below the coldest "
                "reading, {coldest}: KNN cannot **extrapolate**.",
                _further_hint,
            ),
            question=Question(
                "The road keeps climbing after the last station.\n\n"
                "What temperature will KNN give at 120 km?"
            ),
        ),
    ),
)
