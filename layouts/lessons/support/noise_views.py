"""What the dimensions lesson shows of a table with noise columns, and of the remedies."""

from collections.abc import Sequence
from dataclasses import replace

from knn_core.arrays import Ints

from ...state.sources import Tabular
from ...training.training_set import TrainingSet
from ...ui import marks
from ...ui.wording import counted, number
from ..kit import Bars, Dots, Line, Look, Plot, Rule, Shown, Table
from ..kit.charts import Facts, Layer
from ..kit.staging import percent, picked_row
from . import noise_findings as findings
from .noise_findings import REMEDIES
from .noise_scores import FOLDS, KEPT, MOST_ROWS, K, NoiseScores
from .noise_targets import compression, rescue

NOISE = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
NAMES = {"none": "No method", **REMEDIES}


def show_clean_table(look: Look) -> Shown:
    noise_scores = NoiseScores(look.workspace)
    return Shown(
        _facts(look, noise_scores), ends={"model.components": KEPT[: noise_scores.width][-1]}
    )


def show_no_remedy(look: Look) -> Shown:
    return Shown(charts=[_remedy_bars(NoiseScores(look.workspace), look.knob("noise"), "none")])


def show_noise(look: Look) -> Shown:
    noise_scores, noise, space = NoiseScores(look.workspace), look.knob("noise"), look.workspace
    row = picked_row(look)
    here, near = space.coordinates[row], noise_scores.neighbors(row, noise)
    drawn = [marks.path([(here, space.coordinates[i])], space.labels[i], width=2.5) for i in near]
    drawn += [
        marks.dots(space.coordinates[near], radius=7, width=1),
        marks.dots(here, radius=13, width=3.5),
    ]
    if len(space) > MOST_ROWS:  # the lines are lost under so many points
        drawn += [marks.label(space.coordinates[i], str(rank)) for rank, i in enumerate(near, 1)]
    now = noise_scores.score(noise)
    curve = look.gather(lambda run: noise_scores.score(run[1]), _runs(noise_scores, "none"))
    layers: list[Layer] = [_curve(curve), _dot(noise, now)]
    return Shown(
        {**_facts(look, noise_scores), "finding": findings.of_noise(look)},
        f"With {counted(noise, 'noise column')}: {_said(noise_scores, now)}.",
        drawn,
        [
            _against_noise(noise_scores, _score_name(noise_scores), layers),
            _neighbor_table(space, row, near),
        ],
    )


def show_remedies(look: Look) -> Shown:
    noise_scores = NoiseScores(look.workspace)
    noise, remedy, kept = (look.knob(name) for name in ("noise", "remedy", "kept"))
    now = noise_scores.score(noise, remedy, kept)
    before = look.gather(lambda run: noise_scores.score(run[1]), _runs(noise_scores, "none"))
    after = look.gather(
        lambda run: noise_scores.score(run[1], remedy, kept), _runs(noise_scores, remedy)
    )
    layers = _curve(before, NAMES["none"], "contrast", "dash"), _curve(after, NAMES[remedy])
    bars = replace(_remedy_bars(noise_scores, noise, remedy, kept), note=findings.remedy_note(look))
    curves = _against_noise(noise_scores, "For each amount of noise", [*layers, _dot(noise, now)])
    facts = {"target": percent(rescue(look).score), "finding": findings.of_remedy(look)}
    return Shown(facts, charts=[bars, curves])


def show_components(look: Look) -> Shown:
    noise_scores = NoiseScores(look.workspace)
    counts = KEPT[: noise_scores.width]
    kept = min(look.scene.model.components, counts[-1])
    scores = {counted(count, "component"): noise_scores.score(0, "pca", count) for count in counts}
    errors = {
        name: 1 - score for name, score in ({"No PCA": noise_scores.score(0)} | scores).items()
    }
    name = counted(kept, "component")
    title = "Variance left unexplained" if noise_scores.regression else "Wrong answers"
    two, target = (
        _said(noise_scores, noise_scores.score(0, "pca", 2)),
        percent(compression(look).score),
    )
    return Shown(
        {
            **_facts(look, noise_scores),
            "two": two,
            "target": target,
            "finding": findings.of_pca(look),
        },
        f"On {name}: {_said(noise_scores, scores[name])}.",
        charts=[_bars(title, errors, name)],
        ends={"model.components": counts[-1]},
    )


def _remedy_bars(noise_scores: NoiseScores, noise: int, remedy: str, kept: int = 0) -> Plot:
    scores = {"No noise": noise_scores.score(0), NAMES["none"]: noise_scores.score(noise)}
    scores[NAMES[remedy]] = noise_scores.score(noise, remedy, kept)
    title = f"{_score_name(noise_scores)} with {counted(noise, 'noise column')}"
    return _bars(title, scores, NAMES[remedy])


def _neighbor_table(space: TrainingSet, row: int, near: Ints) -> Table:
    def answer(i: int) -> str:
        classes = space.source.classes
        return classes[int(space.labels[i])] if classes else number(space.labels[i])

    cells = [(answer(i), f"{space.dataset.rows[i]:,}") for i in near.tolist()]
    class_ids = space.labels[near].astype(int).tolist() if space.source.classes else ()
    return Table(
        f"Neighbors of the circled point ({answer(row)})", ("Answer", "Row"), cells, class_ids
    )


def _runs(noise_scores: NoiseScores, remedy: str) -> list[tuple[str, int]]:
    """Named by table and remedy, so that a new curve is not taken for a half-done one."""
    return [(noise_scores.training_set.key + remedy, noise) for noise in NOISE]


def _facts(look: Look, noise_scores: NoiseScores) -> Facts:
    size, used = len(noise_scores.training_set), len(noise_scores.rows)
    first = "the first two principal components" if noise_scores.width > 1 else "its only component"
    return {
        "table": _table_name(look),
        "rows": f"{size:,} rows" if used == size else f"{used} of its {size:,} rows",
        "features": counted(noise_scores.width, "real feature"),
        "clean": _said(noise_scores, noise_scores.score(0)),
        "first": first,
        "k": K,
    }


def _table_name(look: Look) -> str:
    data = look.scene.data
    return "your table" if isinstance(data, Tabular) and data.file else f"the {data.name} table"


def _score_name(noise_scores: NoiseScores) -> str:
    return "Variance explained" if noise_scores.regression else "Accuracy"


def _said(noise_scores: NoiseScores, score: float) -> str:
    return (
        f"{percent(score, 1)} {'of the variance explained' if noise_scores.regression else 'right'}"
    )


def _curve(scores: list[float], name: str = "", color: str = "accent", dash: str = "solid") -> Line:
    return Line(range(len(scores)), scores, name, color, dash)


def _dot(noise: int, score: float) -> Dots:
    return Dots([NOISE.index(noise)], [score], [percent(score, 1)])


def _against_noise(noise_scores: NoiseScores, title: str, layers: Sequence[Layer]) -> Plot:
    return Plot(
        title,
        [*layers, Rule("guessing", y=noise_scores.guessing, below=not noise_scores.regression)],
        x="Noise columns",
        x_range=(-0.5, len(NOISE) + 2),  # with room for the last dot's number
        y_range=(max(-0.04, noise_scores.guessing - 0.15), 1.07),
        x_ticks={place: f"{noise:,}" for place, noise in enumerate(NOISE) if place % 3 == 0},
        percent="y",
        note=f"k = {K} on standardized columns, scored over {FOLDS} folds.",
        wide=True,
    )


def _bars(title: str, scores: dict[str, float], chosen: str) -> Plot:
    texts = [percent(score, 1) for score in scores.values()]
    colors = ["accent" if name == chosen else "muted" for name in scores]
    bars = Bars(list(scores), list(scores.values()), texts, color=colors)
    return Plot(title, [bars], x_range=(0, 1.3 * max(*scores.values(), 0.01)), wide=True)
