"""A small recommender: a film that you have not rated is a gap, which similar users fill."""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.imputing import KNNImputer, nan_euclidean

from ...state.settings import Settings
from ...state.sources import Drawn
from ...ui.wording import number
from ..kit import Bars, Look, Plot, Shown, Table
from ..kit.controls import Changes
from ..kit.staging import asking, points

FILMS = ("Action", "Comedy", "Drama", "Space", "Love", "Cartoon")
RATED = FILMS[:3]
UNSEEN = FILMS[3:]
K = 2
_ = np.nan
# Made up: stars from 1 to 5. The last two users are new, and have rated little.
RATINGS = np.array([
    (5, 2, 1, 5, 1, 2),
    (4, 1, 2, 4, 2, _),
    (4, 3, 1, _, 1, 3),
    (1, 2, 5, 2, 5, 2),
    (2, 3, 4, 1, 4, _),
    (2, 5, 2, 2, 3, 5),
    (3, 4, 1, 3, _, 4),
    (5, _, _, 1, 5, _),
    (_, _, 2, 2, 5, _),
])  # fmt: skip
REGULARS = 7
ACTION_FAN = {"Action": 5, "Comedy": 2, "Drama": 2}


def as_regression() -> Changes:
    """The same idea on the stage: the stars for two films predict those for a third."""
    films = "Action", "Drama", "Love"
    stars = RATINGS[:, [FILMS.index(film) for film in films]]
    stars = stars[~np.isnan(stars).any(axis=1)]
    x, y, target = (f"Stars for {film}" for film in films)
    return {
        "data": Drawn(name="surface", axes=(x, y), target=target),
        "points": points(stars[:, :2], stars[:, 2]),
        "model": Settings(k=K),
        "viewport": None,
        **asking(*(ACTION_FAN[film] for film in films[:2])),
    }


def _yours(look: Look) -> Floats:
    stars = [look.knob(film) or ACTION_FAN[film] for film in RATED]
    return np.array([*stars, *[np.nan] * len(UNSEEN)])


def _users(look: Look) -> Ints:
    """Those who may be neighbors. Only the step with the `common` knob has the new users."""
    least = look.knob("common")
    if least is None:
        return np.arange(REGULARS)
    return np.flatnonzero((~np.isnan(RATINGS[:, : len(RATED)])).sum(axis=1) >= least)


def _predicted(look: Look) -> Floats:
    imputer = KNNImputer(K).fit(RATINGS[_users(look)])
    return imputer.transform([_yours(look)])[0, len(RATED) :]


def best_films(look: Look) -> list[str]:
    stars = _predicted(look)
    return [film for film, each in zip(UNSEEN, stars, strict=True) if each == stars.max()]


def _cells(stars: Floats) -> list[str]:
    return ["?" if np.isnan(each) else number(each) for each in stars]


def _rows(look: Look) -> list[list[str]]:
    everyone = RATINGS if look.knob("common") else RATINGS[:REGULARS]
    others = [[f"User {i}", *_cells(stars)] for i, stars in enumerate(everyone, 1)]
    return [["You", *_cells(_yours(look))], *others]


def ratings_only(look: Look) -> Shown:
    return Shown(charts=[Table("Ratings for six films, from 1 to 5", ("Who", *FILMS), _rows(look))])


def recommending(look: Look) -> Shown:
    yours, users, rows = _yours(look), _users(look), _rows(look)
    fillings = KNNImputer(K).fit(RATINGS[users]).explain(yours)
    for filling in fillings:
        for donor in users[filling.rows]:
            rows[donor + 1][filling.column + 1] = f"[{number(RATINGS[donor, filling.column])}]"
    # Per film, so that the numbers are in stars. The order stays the same.
    in_stars = nan_euclidean(yours[None], RATINGS)[0] / np.sqrt(len(FILMS))
    distances = ["", *(f"{each:.1f}" for each in in_stars)]
    table = Table(
        "Ratings for six films, from 1 to 5",
        ("Who", *FILMS, "Distance"),
        [[*row, distance] for row, distance in zip(rows, distances, strict=False)],
        marked=[0],
        faded=[row for row in range(1, len(rows)) if row - 1 not in users],
        note="Distance: the root mean squared difference, on the films that you both rated. "
        "[Brackets]: the two nearest users who rated that film.",
    )
    stars, best = _predicted(look), best_films(look)
    colors = ["accent" if film in best else "muted" for film in UNSEEN]
    bars = Bars(UNSEEN, stars, _cells(stars), color=colors)
    chart = Plot("Your predicted ratings", [bars], x_range=(0, 5.5), wide=True)
    return Shown({"best": " or ".join(best)}, charts=[table, chart])
