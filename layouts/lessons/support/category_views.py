"""Made-up trips to work, with the way of travel coded as 1, 2, 3 or as one-hot columns."""

from itertools import combinations

import numpy as np

from knn_core import KNNClassifier
from knn_core.arrays import Floats

from ...ui import marks
from ...ui.wording import number
from ..kit import Look, Shown, Table
from ..kit.controls import Changes
from ..kit.staging import asking, points, vote_bars, winner

WAYS = ("Bike", "Bus", "Train")
ARRIVALS = ("Late", "On time")
LATE, ON_TIME = 0, 1
# The way, the kilometers, and how the trip ended.
TRIPS = (
    ("Bike", 1.0, ON_TIME), ("Bike", 1.6, ON_TIME), ("Bike", 4.6, LATE), ("Bike", 5.3, ON_TIME),
    ("Bus", 1.3, ON_TIME), ("Bus", 2.4, ON_TIME), ("Bus", 4.2, LATE), ("Bus", 4.8, LATE),
    ("Bus", 5.5, LATE), ("Bus", 6.6, LATE), ("Train", 2.0, LATE), ("Train", 3.2, ON_TIME),
    ("Train", 4.5, ON_TIME), ("Train", 5.1, ON_TIME), ("Train", 5.7, ON_TIME),
    ("Train", 6.9, ON_TIME),
)  # fmt: skip
NEW_TRIP = ("Bike", 5.0)
K = 5
# The other three orders are these backwards, and give the same distances.
ORDERS = ("Bike, Bus, Train", "Bike, Train, Bus", "Bus, Bike, Train")


def codes(order: str, one_hot: bool = False) -> dict[str, Floats]:
    """The numbers that stand for each way of travel."""
    rows = np.eye(len(WAYS)) if one_hot else np.arange(1.0, len(WAYS) + 1)[:, None]
    return dict(zip(order.split(", "), rows, strict=True))


def coded_trips(order: str, one_hot: bool = False) -> Floats:
    """The kilometers and then the code of each trip, with the new trip last."""
    code = codes(order, one_hot)
    return np.array([(km, *code[way]) for way, km, *_ in (*TRIPS, NEW_TRIP)])


def answer(order: str, one_hot: bool) -> int:
    X = coded_trips(order, one_hot)
    return int(KNNClassifier(K).fit(X[:-1], [end for *_, end in TRIPS]).predict(X[-1:])[0])


def trips_in(order: str) -> Changes:
    X = coded_trips(order)
    return {"points": points(X[:-1], [end for *_, end in TRIPS]), **asking(*X[-1].tolist())}


def on_stage(look: Look) -> Changes:
    return trips_in(look.knob("order"))


def named_rows(look: Look) -> Shown:
    code = codes(look.knob("order"))
    names = [marks.label((0.2, at), f"{way} = {at:.0f}") for way, (at,) in code.items()]
    return Shown(marks=[*names, marks.label((look.query.x, look.query.y), "New trip", rise=-26)])


def _distances(code: dict[str, Floats]) -> Table:
    rows = [
        (f"{a} to {b}", number(float(np.linalg.norm(code[a] - code[b]))))
        for a, b in combinations(WAYS, 2)
    ]
    return Table("Distances between the categories", ("Pair", "Distance"), rows)


def numbered(look: Look) -> Shown:
    order = look.knob("order")
    first, middle, last = order.split(", ")
    facts = {"first": first, "middle": middle, "last": last, "winner": winner(look.working).lower()}
    charts = _distances(codes(order)), vote_bars(look.working)
    return Shown(facts, marks=named_rows(look).marks, charts=charts)


def _code_table(order: str, one_hot: bool) -> Table:
    code = codes(order, one_hot)
    columns = [f"{way}?" for way in code] if one_hot else ["Code"]
    rows = [(way, *map(number, code[way])) for way in WAYS]
    return Table("The numbers that the model gets", ("Category", *columns), rows)


def placed(look: Look) -> Shown:
    """The categories, at their true distances from each other."""
    ways, one_hot = look.knob("order").split(", "), look.knob("one-hot")
    # Three points that are all equally far apart lie in a plane, as this triangle.
    triangle = np.sqrt(2) * np.array([(-0.5, -0.3), (0, np.sqrt(0.75) - 0.3), (0.5, -0.3)])
    corners = triangle if one_hot else np.array([(-1.0, 0), (0, 0), (1, 0)])
    sides = [*combinations(corners, 2)] if one_hot else [corners[:2], corners[1:]]
    drawn = [
        marks.path(sides, "muted", width=2),
        marks.dots(corners, radius=9, fill=1),
        *(
            marks.label(at, way, rise=24 if at[1] >= 0 else -24)
            for way, at in zip(ways, corners, strict=True)
        ),
        *(marks.label((a + b) / 2, number(float(np.linalg.norm(a - b)))) for a, b in sides),
    ]
    return Shown(marks=drawn)


def every_order(look: Look) -> Shown:
    order, one_hot = look.knob("order"), look.knob("one-hot")
    ends = [answer(each, one_hot) for each in ORDERS]
    answers = Table(
        "The answer for the new trip, in each order",
        ("Answer", "Order"),
        [(ARRIVALS[end], each) for end, each in zip(ends, ORDERS, strict=True)],
        ends,
        marked=[ORDERS.index(order)],
    )
    agree = len(set(ends)) == 1
    headline = "Every order gives the same answer." if agree else "The answer depends on the order."
    return Shown({}, headline, placed(look).marks, [_code_table(order, one_hot), answers])
