"""Units decide who is near, unless the features are scaled."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from knn_core import KNNClassifier, held_out_predictions
from knn_core.arrays import Bools, Floats
from knn_core.datasets import DATASETS, load
from knn_core.neighborhood import neighborhood

from ..stage.explained import ExplainedAnswer
from ..state.scene import Box, Scene
from ..state.settings import Settings
from ..state.sources import Drawn, Tabular
from ..ui import marks
from ..ui.wording import number
from .kit import (
    CORE_PATH,
    Bars,
    Choice,
    Goal,
    Lesson,
    Look,
    Plot,
    Question,
    Shown,
    Step,
    Table,
    experiment,
)
from .kit.staging import BLUE, RED, asking, neighbor_classes, percent, points, winner

# Made up: income and cleanliness. The tidy ones are happy in a tidy flat.
PEOPLE = np.array([
    (20, 3), (26, 8), (35, 5), (43, 10), (48, 1), (57, 7), (64, 4), (71, 9), (78, 6), (84, 2),
    (89, 4), (95, 1), (102, 8), (108, 3), (114, 10), (123, 5), (131, 7), (142, 2), (153, 9),
    (166, 4), (181, 8), (200, 2),
]) * (1000, 1)  # fmt: skip
ROOMMATES = "made-up people."
FEATURES = ("Income", "Cleanliness")
PENGUIN_NOTE = f"For typical pairs of penguins. Data: {DATASETS['penguins'].credit}."
SCALINGS = {"none": "None", "standard": "Standard", "minmax": "Min-max"}
SCALING = Choice("Scaling", "model.scale", SCALINGS)


def _shares(explained: ExplainedAnswer) -> Floats:
    """Each feature's share of the neighbors' squared distances, added up."""
    found = explained.explanation
    shares = explained.fitted.model.feature_shares(explained.point, found.indices)
    return np.asarray(
        np.average(shares, axis=0, weights=(found.distances / found.distances[-1]) ** 2)
    )


def _share_bars(features: Sequence[str], shares: Floats) -> Plot:
    texts = [percent(share, 1) for share in shares]
    return Plot("Share of the squared distance", [Bars(features, shares, texts)], x_range=(0, 1.5))


def _applicant(look: Look) -> Shown:
    return Shown(marks=[marks.label((look.query.x, look.query.y), "Applicant", rise=24)])


def _matching(look: Look) -> Shown:
    explained = look.working
    rows = [
        (f"#{i}", number(income), number(cleanliness))
        for i, (income, cleanliness) in enumerate(look.workspace.coordinates[explained.rows], 1)
    ]
    spans = [f"from {number(column.min())} to {number(column.max())}" for column in PEOPLE.T]
    table = Table(
        "The applicant and the three nearest people",
        ("Who", *FEATURES),
        [("Applicant", *map(number, explained.point)), *rows],
        [None, *neighbor_classes(explained)],
        marked=[0],
    )
    income, mean, deviation = explained.point[0], PEOPLE[:, 0].mean(), PEOPLE[:, 0].std()
    standard = {"income": income, "mean": mean, "deviation": deviation}
    facts = {name: number(round(value)) for name, value in standard.items()}
    facts |= {"z": number((income - mean) / deviation, 2), "winner": winner(explained)}
    return Shown(
        facts | dict(zip(FEATURES, spans, strict=True)),
        marks=_applicant(look).marks,
        charts=[table, _share_bars(FEATURES, _shares(explained))],
    )


def _exchange_rates(look: Look) -> Shown:
    rows, drawn = [], []
    for scale, name in SCALINGS.items():
        explained = look.working_with(scale=scale)
        model, radius = explained.fitted.model, explained.explanation.distances[-1]
        income, cleanliness = model.search_.metric.scaler.spread
        rows.append((name, number(income), number(cleanliness), number(income / cleanliness)))
        outline = neighborhood(model, explained.point, radius, 1e6)
        drawn.append(marks.path([outline], "muted", width=1.2, dashed=True))
    table = Table(
        "What each feature is divided by",
        ("Scaling", "Income", "Clean.", "Ratio"),
        rows,
        marked=[list(SCALINGS).index(look.scene.model.scale)],
        note="Ratio: the difference in income that counts as much as one point of cleanliness.",
        caption=f"Data: {ROOMMATES}",
    )
    facts = {"rate": rows[list(SCALINGS).index(look.scene.model.scale)][-1]}
    return Shown(facts, marks=drawn, charts=[table, _share_bars(FEATURES, _shares(look.working))])


@experiment
def penguin_mistakes(scale: str) -> tuple[Bools, Floats]:
    """Which penguins their nearest other penguin gets wrong, and the features' mean shares."""
    table = load("penguins")
    model = KNNClassifier(1, scale=None if scale == "none" else scale).fit(table.X, table.y)
    wrong = (
        held_out_predictions(model, table.X, table.y, [1], np.arange(len(table.y)))[0] != table.y
    )
    # Against a spread of other penguins: these shares decide who ends up near at all.
    others = np.arange(0, len(table.y), 9)
    shares = np.mean([model.feature_shares(row, others).mean(axis=0) for row in table.X[4::9]], 0)
    return wrong, shares


def _penguins(look: Look) -> Shown:
    wrong, shares = penguin_mistakes(look.scene.model.scale)
    right = int((~wrong).sum())
    return Shown(
        {"all": len(wrong), "right": right, "unscaled": int((~penguin_mistakes("none")[0]).sum())},
        f"{right} of {len(wrong)} right. Mistakes are circled.",
        [marks.dots(look.workspace.coordinates[wrong], radius=9, width=2)],
        [replace(_share_bars(load("penguins").features, shares), note=PENGUIN_NOTE)],
    )


def _flat(scale: Literal["none", "standard"]) -> Scene:
    return Scene(
        data=Drawn(axes=FEATURES, same_unit=False, classes=("Clashed", "Got along")),
        points=points(PEOPLE, np.where(PEOPLE[:, 1] >= 6, BLUE, RED)),
        model=Settings(k=3, scale=scale),
        viewport=Box(x=(10_000, 210_000), y=(0.3, 10.9)),
        **asking(90_000, 9),
    )


LESSON = Lesson(
    slug="scaling",
    title="Feature scaling",
    summary="A feature with large numbers decides the distance, until you scale the features.",
    part=CORE_PATH,
    steps=(
        Step(
            "Large numbers decide the distance",
            "These made-up people shared a clean apartment. The clean people got along well, at "
            "any income. Will a new applicant get along?\n\n"
            "KNN says **{winner}**. Income goes {Income}, but cleanliness only {Cleanliness}. So "
            "income decides almost all of the distance.\n\n"
            "Drag the applicant up and down: cleanliness has almost no effect.",
            _flat("none"),
            _matching,
            question=Question(
                "These made-up people shared a clean apartment. The three nearest vote on a new "
                "applicant. Income and cleanliness are in their own units.\n\n"
                "What will KNN predict?",
                _applicant,
            ),
            data=ROOMMATES,
        ),
        Step(
            "Scale the features",
            "[[Feature scaling]] gives the features similar ranges. [[Standard|standardization]] "
            "scaling subtracts the mean and divides by the standard deviation. For the "
            "applicant's income:$$z = (x − μ)/σ = ({income} − {mean})/{deviation} ≈ {z}$$\n\n"
            "[[Min-max|min-max scaling]] scaling divides by the range instead. The axes keep "
            "their original units, so you can see the neighborhood change shape.",
            _flat("none"),
            _matching,
            controls=(SCALING,),
            code="(X - X.mean(0)) / X.std(0)",
            layout="both",
            goal=Goal(
                "Make cleanliness count in the distance.",
                lambda look: look.scene.model.scale != "none",
                {"model.scale": "standard"},
                "The neighborhood changes from a narrow strip to an oval. Both features now "
                "decide who is near.",
            ),
            question=Question(
                "**Standard** scaling divides each feature by its standard deviation. "
                "**Min-max** divides it by its range.\n\n"
                "Who are the applicant's three neighbors after scaling?",
                _applicant,
            ),
            data=ROOMMATES,
        ),
        Step(
            "How much each feature counts",
            "Scaling sets how much each feature counts. Now, one point of cleanliness counts as "
            "much as **{rate}** of income.\n\n"
            "The outlines show all three neighborhoods. The two scalings give almost the same "
            "ratio. Without scaling, the ratio is very different.\n\n"
            "Compute the scale from the training set only.",
            _flat("standard").model_copy(update={"regions": "off"}),
            _exchange_rates,
            controls=(SCALING,),
            question=Question(
                "Scaling sets how much each feature counts.\n\n"
                "After standard scaling, how much income counts as much as one point of "
                "cleanliness?"
            ),
            data=ROOMMATES,
        ),
        Step(
            "Real penguins",
            "We predict the species of each of {all} penguins from the nearest *other* penguin. "
            "This test is called [[leave-one-out]]. It uses four features, and the plot shows "
            "two.\n\n"
            "Body mass is in grams, so its values are in the thousands. Without scaling, the bill "
            "and the flipper have little effect.",
            Scene(data=Tabular(name="penguins", x=3, y=0), model=Settings(k=1), regions="off"),
            _penguins,
            controls=(SCALING,),
            tool="look",
            goal=Goal(
                "Get more than 330 right.",
                lambda look: bool((~penguin_mistakes(look.scene.model.scale)[0]).sum() > 330),
                {"model.scale": "standard"},
                "The score rose from {unscaled} to **{right}**, with the same data and algorithm. "
                "When features have different units, scale them first.",
            ),
            question=Question(
                "Each penguin gets the species of the nearest *other* penguin. The features are "
                "body mass in grams and three lengths in millimeters.\n\n"
                "What share is right without scaling, and with scaling?"
            ),
        ),
    ),
)
