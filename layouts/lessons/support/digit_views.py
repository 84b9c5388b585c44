"""What the digits lesson shows: a drawing's neighbors, pixels, mistakes and rebuilt images."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from knn_core import KNNClassifier, VoteExplanation, held_out_predictions, stratified_folds
from knn_core.arrays import Floats, Ints
from knn_core.digits import FULL, SIDE, load_digits, strokes_as_drawn, strokes_to_image
from knn_core.pca import PCA, fit_pca
from knn_core.pca_evaluation import error_by_components

from ...ui import marks
from ...ui.marks import Mark
from ...ui.wording import counted, number
from ..kit import Bars, Dots, Gallery, Line, Look, Picture, Plot, Rule, Shown, experiment, knob
from ..kit.charts import Facts, Layer
from ..kit.staging import percent

K, FOLDS = 5, 5
PIXELS = SIDE * SIDE
COMPONENTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, PIXELS)
EXAMPLE = 3  # the row whose pixels are compared
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
CREDIT = "Digits: E. Alpaydin and C. Kaynak, UCI Machine Learning Repository (CC BY 4.0)."
# Always in view: a half-drawn digit can meet the goal, and then no hint explains a misreading.
MISREAD = (
    "Wrong answer? Look at the neighbors. With so few pixels, a rare style can look like another "
    "digit: a 4 with a high horizontal line looks like a 9."
)


@experiment
def reader() -> KNNClassifier:
    return KNNClassifier(K).fit(load_digits().X, load_digits().y)


@experiment
def others_by_distance(row: int) -> tuple[Floats, Ints]:
    X = load_digits().X
    distances, rows = (found[0] for found in reader().kneighbors(X[[row]], len(X)))
    return distances[rows != row], rows[rows != row]


@experiment
def mistakes() -> list[tuple[int, int]]:
    """Each row that the other rows misread, with what they read."""
    X, y = load_digits().X, load_digits().y
    read = held_out_predictions(KNNClassifier(), X, y, [K], np.arange(len(y)))[0]
    return [(int(row), int(read[row])) for row in np.flatnonzero(read != y)]


@experiment
def components() -> PCA:
    return fit_pca(load_digits().X, PIXELS)


@experiment
def accuracy_on(count: int) -> float:
    X, y = load_digits().X, load_digits().y
    folds = stratified_folds(y, FOLDS, seed=0)
    return 1 - float(error_by_components(KNNClassifier(K), X, y, [count], folds)[0])


def image_of(look: Look) -> Floats:
    """The stage runs from 0 to 8 both ways, and upward; an image runs downward."""
    strokes = [np.array(stroke) * (1, -1) + (0, SIDE) for stroke in look.strokes]
    return (strokes_as_drawn if look.knob("prepared") is False else strokes_to_image)(strokes)


def vote_on(image: Floats) -> VoteExplanation | None:
    return reader().explain(image.ravel()) if image.any() else None


def reads_as(look: Look, digit: int) -> bool:
    vote = vote_on(image_of(look))
    return vote is not None and vote.winner == digit


def compared_digit(look: Look) -> int:
    return int(load_digits().y[others_by_distance(EXAMPLE)[1][int(look.knob("rank")) - 1]])


def chosen_mistake(look: Look) -> tuple[int, int]:
    return mistakes()[int(look.knob("mistake")) % len(mistakes())]


def right_votes(row: int) -> int:
    y = load_digits().y
    return int((y[others_by_distance(row)[1][:K]] == y[row]).sum())


def show_pad(look: Look) -> Shown:
    pad = marks.path([SIDE * CORNERS], "muted", dashed=True)
    drawn = [pad] if look.knob("prepared") is None else _grid()
    if not look.strokes:
        drawn.append(marks.label((SIDE / 2, SIDE / 2), "Draw here", "muted"))
    return Shown(_facts(), marks=drawn)


def show_example(_: Look) -> Shown:
    digits = load_digits()
    return Shown({"digit": digits.y[EXAMPLE]}, marks=_numbered(digits.X[EXAMPLE]))


def show_samples(_: Look) -> Shown:
    pictures = [Picture(_ink(image), alt="A handwritten digit") for image in load_digits().X[:30]]
    return Shown(_facts(), charts=[Gallery("Some of the digits", pictures, 10, CREDIT, wide=True)])


def show_drawing(look: Look) -> Shown:
    image = image_of(look)
    vote, blank = vote_on(image), Picture(np.zeros((SIDE, SIDE)), "?", "No neighbor yet")
    near = _voters(vote.indices) if vote else [blank] * K
    tally = vote.tally if vote else np.zeros(10)
    leaders = np.argsort(-tally, kind="stable")[:3].tolist()
    if vote:
        leaders.sort(key=lambda digit: digit != vote.winner)
    # Names of blanks keep three rows, so that nothing moves under the pen.
    names = [f"For {d}" if tally[d] else " " * i for i, d in enumerate(leaders, 1)]
    texts = [counted(int(tally[d]), "vote") if tally[d] else "" for d in leaders]
    bars = Bars(
        names, tally[leaders], texts if vote else ["none yet"], color=("accent", "muted", "muted")
    )
    own = Picture(image / FULL, "Yours", "In 8 by 8 pixels:", marked=True)
    reading = {"read": _a(vote.winner), "nearest_four": _rank_of(4, image)} if vote else {}
    return Shown(
        {**_facts(), **reading},
        "Your drawing is outside the frame." if look.strokes and not vote else _verdict(vote),
        show_pad(look).marks,
        [
            Gallery(f"What KNN sees, and its {K} nearest neighbors", [own, *near], 3, CREDIT),
            Plot("Votes", [bars], x_range=(0, K + 1.6), note=MISREAD),
        ],
    )


def show_pixels(look: Look) -> Shown:
    digits, rank = load_digits(), int(look.knob("rank"))
    distances, rows = others_by_distance(EXAMPLE)
    this, other, distance = digits.X[EXAMPLE], digits.X[rows[rank - 1]], distances[rank - 1]
    own, its = digits.y[EXAMPLE], compared_digit(look)
    pictures = [
        _picture(this, f"This {own}"),
        _picture(other, f"#{rank}: {_a(its)}"),
        _picture(np.abs(this - other), "Difference"),
    ]
    ranks = np.unique(np.geomspace(1, len(rows), 120).round().astype(int))
    curve = Line(ranks, distances[ranks - 1])
    facts = {"squares": number(distance**2), "distance": number(distance, 4), "digit": own}
    return Shown(
        facts | {"alike": int(np.argmax(digits.y[rows] != own))},
        f"Neighbor {rank:,} is {_a(its)}, at distance {number(distance, 4)}.",
        _numbered(this),
        [
            Gallery("Pixel by pixel", pictures, columns=3),
            Plot(
                f"Distance from this {own}",
                [curve, Dots([rank], [distance], [number(distance, 4)])],
                x="Neighbor number",
                x_range=(0.5, 2200),
                y_range=(0, 1.1 * distances[-1]),
                log="x",
            ),
        ],
    )


def show_mistakes(look: Look) -> Shown:
    digits, (row, read) = load_digits(), chosen_mistake(look)
    choices = [
        Picture(
            _ink(digits.X[each]),
            f"{digits.y[each]} → {wrong}",
            f"Mistake {i + 1}:",
            marked=each == row,
            changes={knob("mistake"): i},
        )
        for i, (each, wrong) in enumerate(mistakes())
    ]
    own = Picture(_ink(digits.X[row]), f"Label {digits.y[row]}", "The image", marked=True)
    voters = _voters(others_by_distance(row)[1][:K])
    title = f"This {digits.y[row]} was read as {_a(read)}. These are its neighbors."
    accuracy = percent(1 - len(choices) / len(digits.y), 1)
    return Shown(
        {**_facts(), "wrong": len(choices), "accuracy": accuracy, "right": right_votes(row)},
        charts=[
            Gallery("Every mistake: true label → prediction", choices, 11, wide=True),
            Gallery(title, [own, *voters], K + 1, CREDIT, wide=True),
        ],
    )


def show_components(look: Look) -> Shown:
    digits, count = load_digits(), look.knob("components")
    pca, originals = components().first(count), digits.X[:10]
    rebuilt = pca.inverse_transform(pca.transform(originals))
    pictures = [
        Picture(_ink(image), alt=f"{kind} {digit}")
        for kind, images in (("Original", originals), ("Rebuilt", rebuilt))
        for image, digit in zip(images, digits.y, strict=False)
    ]
    now, best = accuracy_on(count), accuracy_on(PIXELS)
    curve = look.gather(accuracy_on, COMPONENTS)
    layers: list[Layer] = [
        Line(COMPONENTS[: len(curve)], curve, markers=True),
        Dots([count], [now], [percent(now, 1)], size=13),
        Rule(f"all {PIXELS}: {percent(best, 1)}", y=best, below=True),
    ]
    kept = counted(count, "number")
    scores = {"accuracy": percent(now, 1), "best": percent(best, 1)}
    return Shown(
        {"kept": kept, "variance": percent(pca.explained.sum(), 1), **scores},
        charts=[
            Gallery(f"Top: ten digits. Below: each rebuilt from {kept}", pictures, 10, wide=True),
            Plot(
                f"Accuracy over {FOLDS} folds, with PCA fitted on the training rows of each",
                layers,
                x="Principal components",
                x_range=(0.85, 75),
                y_range=(0.25, 1.08),
                log="x",
                percent="y",
                wide=True,
            ),
        ],
    )


def _facts() -> Facts:
    return {"count": f"{len(load_digits().y):,}", "k": K}


def _rank_of(digit: int, image: Floats) -> int:
    """Where the first such digit stands among the image's neighbors, counting from 1."""
    y = load_digits().y
    return 1 + int(np.argmax(y[reader().kneighbors([image.ravel()], len(y))[1][0]] == digit))


def _a(digit: int) -> str:
    return f"{'an' if digit == 8 else 'a'} {digit}"


def _verdict(vote: VoteExplanation | None) -> str:
    if vote is None:
        return "Draw a digit, from 0 to 9."
    if vote.tie_rule:
        return f"The vote is tied. The closest tied neighbor is {_a(vote.winner)}."
    return f"That is {_a(vote.winner)}, with {vote.tally[vote.winner]:.0f} of the {K} votes."


def _ink(pixels: ArrayLike) -> Floats:
    return np.asarray(np.reshape(pixels, (SIDE, SIDE)) / FULL)


def _picture(pixels: ArrayLike, caption: str) -> Picture:
    return Picture(_ink(pixels), caption, "Image:")


def _voters(rows: Iterable[int]) -> list[Picture]:
    digits = load_digits()
    return [_picture(digits.X[row], f"votes {digits.y[row]}") for row in rows]


def _grid() -> list[Mark]:
    lines = [line for i in range(SIDE + 1) for line in ([(i, 0), (i, SIDE)], [(0, i), (SIDE, i)])]
    return [marks.path(lines, "muted", width=1, opacity=0.45)]


def _numbered(pixels: Floats) -> list[Mark]:
    """An image as large as the stage, with its number in every pixel."""
    drawn = []
    for i, value in enumerate(pixels.tolist()):
        low = np.array([i % SIDE, SIDE - 1 - i // SIDE])
        drawn.append(marks.path([low + CORNERS], width=0, fill=value / FULL))
        drawn.append(marks.label(low + 0.5, f"{value:.0f}", "ink" if value else "muted"))
    return _grid() + drawn
