"""Penguins with some measurements hidden, and what filling them in gives."""

from dataclasses import replace
from functools import cache

import numpy as np

from knn_core.arrays import Bools, Floats
from knn_core.datasets import DATASETS, load
from knn_core.imputing import Filling, KNNImputer

from ...ui import marks
from ...ui.wording import number
from ..kit import Bars, Dots, Line, Look, Plot, Shown, Table, experiment
from ..kit.staging import percent, picked_row

COLUMNS = ("Bill length", "Bill depth", "Flipper", "Mass")
FLIPPER, MASS = 2, 3
SHOWN_ROWS = 16
PERCENTS = range(0, 45, 5)
METHODS = {"mean": "Mean", "raw": "KNN", "scaled": "Scaled KNN"}
DONORS = 5
DATA = f"penguins, with some values hidden: {DATASETS['penguins'].credit}."
CREDIT = f"Data: {DATASETS['penguins'].credit}."


@cache
def _draws() -> Floats:
    return np.random.RandomState(4).random_sample(load("penguins").X.shape)


def hidden(share_in_percent: int) -> Bools:
    """Which cells are gaps. A larger share only adds gaps."""
    return _draws() < share_in_percent / 100


def lost_share(share_in_percent: int) -> float:
    return float(hidden(share_in_percent).any(axis=1).mean())


def _first_rows(look: Look) -> Table:
    X, gaps = load("penguins").X[:SHOWN_ROWS], hidden(look.knob("missing"))[:SHOWN_ROWS]
    rows = np.where(gaps, "?", np.vectorize(number)(X)).tolist()
    return Table(f"The first {SHOWN_ROWS} penguins", COLUMNS, rows, note=CREDIT)


def first_rows(look: Look) -> Shown:
    return Shown(charts=[_first_rows(look)])


def dropping(look: Look) -> Shown:
    now = look.knob("missing")
    gaps, tried = hidden(now), PERCENTS[: PERCENTS.index(now) + 1]
    along, lost = np.divide(tried, 100), [lost_share(each) for each in tried]
    layers = (
        Line(along, lost, markers=True),
        Line((0, 0.4), (0, 0.4), "Values missing", "muted", "dash"),
        Dots(along[-1:], lost[-1:], [percent(lost[-1])]),
    )
    chart = Plot(
        "Rows dropped",
        layers,
        "Missing values",
        "",
        (-0.02, 0.43),
        (0, 1),
        percent="xy",
        x_ticks={share: percent(share) for share in (0, 0.2, 0.4)},
    )
    faded = np.flatnonzero(gaps[:SHOWN_ROWS].any(axis=1)).tolist()
    table = replace(_first_rows(look), faded=faded, note=f"Grey rows are dropped. {CREDIT}")
    facts = {"all": len(gaps), "left": int((~gaps.any(axis=1)).sum()), "lost": percent(lost[-1])}
    return Shown(facts | {"missing": f"{now}%"}, charts=[table, chart])


def few_penguins() -> tuple[Floats, Floats]:
    """Flipper and mass, and the species, of some birds whose flippers all differ."""
    table = load("penguins")
    rows = np.unique(table.X[:, FLIPPER], return_index=True)[1][::2]
    return table.X[rows][:, [FLIPPER, MASS]], table.y[rows].astype(float)


def _filled(look: Look) -> tuple[Floats, Filling, float]:
    """The picked bird, its mass from its neighbors, and the mean mass of all the others."""
    X, row = look.workspace.coordinates.copy(), picked_row(look)
    bird = X[row].copy()
    X[row, 1] = np.nan
    (filling,) = KNNImputer(look.k).fit(X).explain(X[row])
    return bird, filling, float(np.nanmean(X[:, 1]))


def mean_is_closer(look: Look) -> bool:
    (_, mass), filling, mean = _filled(look)
    return bool(abs(mean - mass) < abs(filling.value - mass))


def picked_bird(look: Look) -> Shown:
    bird = look.workspace.coordinates[picked_row(look)]
    return Shown(marks=[marks.path([[(bird[0], 0), (bird[0], 10_000)]], "muted", dashed=True)])


def one_gap(look: Look) -> Shown:
    (flipper, mass), filling, mean = _filled(look)
    donors, at = look.workspace.coordinates[filling.rows], (flipper, filling.value)
    facts = {"flipper": flipper, "mass": mass, "filled": filling.value, "mean": mean}
    drawn = [
        *picked_bird(look).marks,
        marks.path([[(0, mean), (400, mean)]], "muted", dashed=True),
        marks.label((228, mean), "Mean", "muted", rise=10),
        marks.path([[at, donor] for donor in donors]),
        marks.dots(donors, radius=11, width=2),
        marks.dots([at], radius=7, fill=1, shape="diamond"),
        marks.label(at, "Filled", rise=24 if filling.value > mass else -24),
        marks.label((flipper, mass), "True", rise=-20 if filling.value > mass else 20),
    ]
    rows = [(f"#{i}", *map(number, donor)) for i, donor in enumerate(donors, 1)]
    table = Table(
        "The nearest penguins by flipper length",
        ("Donor", "Flipper", "Mass"),
        [*rows, ("Their mean", "", number(filling.value))],
        marked=[len(rows)],
    )
    misses = abs(filling.value - mass), abs(mean - mass)
    bars = Bars(("Neighbors", "Mean"), misses, [f"{miss:,.0f} g" for miss in misses])
    return Shown(
        {name: number(value) for name, value in facts.items()},
        f"Filled: {number(filling.value)} g. True: {number(mass)} g.",
        drawn,
        [table, Plot("Error of each estimate", [bars], x_range=(0, 2200), note=CREDIT)],
    )


def halves() -> list[Floats]:
    """At random, since the file has males and females in turn."""
    return np.split(np.random.RandomState(1).permutation(load("penguins").X), 2)


@experiment
def filled_flippers(method: str) -> tuple[Floats, Floats]:
    """The true and the filled flipper lengths of one half, learned from the other."""
    training, test = halves()
    truth, test[:, FLIPPER] = test[:, FLIPPER].copy(), np.nan
    imputer = KNNImputer(DONORS, scale="standard" if method == "scaled" else None).fit(training)
    if method == "mean":
        return truth, np.full(len(truth), imputer.means_[FLIPPER])
    return truth, imputer.transform(test)[:, FLIPPER]


def typical_error(method: str) -> float:
    truth, filled = filled_flippers(method)
    return float(np.sqrt(np.mean(np.square(truth - filled))))


def _against_truth(*dots: Dots) -> Plot:
    ends = (168, 235)
    perfect = Line(ends, ends, "A perfect estimate", "muted", "dash", 1.5)
    return Plot(
        "Each hidden flipper length", [perfect, *dots], "True (mm)", "Filled (mm)", ends, ends
    )


def empty_test(_: Look) -> Shown:
    return Shown(charts=[_against_truth()])


def tested(look: Look) -> Shown:
    method = look.knob("method")
    truth, filled = filled_flippers(method)
    errors = {name: typical_error(name) for name in METHODS}
    texts = {name: f"{error:.1f} mm" for name, error in errors.items()}
    shown = list(dict.fromkeys(["mean", method]))
    bars = Bars(
        [METHODS[name] for name in shown],
        [errors[name] for name in shown],
        [texts[name] for name in shown],
        color=["accent" if name == method else "muted" for name in shown],
    )
    note = "RMSE, the root mean squared error, is the size of a typical error."
    chart = Plot(
        f"RMSE on {len(truth)} missing values", [bars], x_range=(0, 21), note=note, wide=True
    )
    return Shown(texts, charts=[_against_truth(Dots(truth, filled, size=7)), chart])
