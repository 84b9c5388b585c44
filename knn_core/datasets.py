"""The bundled real tables, each read on first use."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.checks import check_choice

DATA_FOLDER = Path(__file__).parent / "data"


@dataclass(frozen=True)
class DataCredit:
    """Where some data comes from, and whom to credit."""

    title: str
    credit: str
    licence: str
    url: str


@dataclass(frozen=True)
class TableCredit(DataCredit):
    columns: tuple[int, int]  # the two features to show first


@dataclass(frozen=True)
class BundledTable:
    """A labelled table. Its arrays are shared between callers, so they are read-only."""

    X: Floats  # (rows, features)
    y: Ints  # indices into classes
    features: tuple[str, ...]
    units: tuple[str, ...]  # one for each feature; "" where the source gives none
    classes: tuple[str, ...]
    target: str

    def __post_init__(self) -> None:
        self.X.flags.writeable = self.y.flags.writeable = False


DATASETS: dict[str, TableCredit] = {
    "penguins": TableCredit(
        title="Palmer penguins",
        credit="Horst, Hill and Gorman; collected at Palmer Station, Antarctica",
        licence="CC0",
        url="https://allisonhorst.github.io/palmerpenguins/",
        columns=(2, 0),
    ),
    "iris": TableCredit(
        title="Iris flowers",
        credit="R. A. Fisher; UCI Machine Learning Repository",
        licence="CC BY 4.0",
        url="https://archive.ics.uci.edu/dataset/53/iris",
        columns=(2, 3),
    ),
    "wine": TableCredit(
        title="Italian wines",
        credit="Aeberhard and Forina; UCI Machine Learning Repository",
        licence="CC BY 4.0",
        url="https://archive.ics.uci.edu/dataset/109/wine",
        columns=(0, 6),
    ),
}


@cache
def load(name: str) -> BundledTable:
    """One of DATASETS."""
    check_choice("The dataset", name, DATASETS)
    with (DATA_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        (*features, target), *rows = csv.reader(file)
    classes, y = np.unique([row[-1] for row in rows], return_inverse=True)
    return BundledTable(
        X=np.array([row[:-1] for row in rows], dtype=float),
        y=y,
        features=tuple(features),
        units=tuple(feature.partition("(")[2].removesuffix(")") for feature in features),
        classes=tuple(classes.tolist()),
        target=target,
    )
