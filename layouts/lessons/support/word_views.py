"""What the embeddings lesson shows: a word's neighbors by spelling and by meaning, and scores."""

from collections import Counter
from dataclasses import replace

import numpy as np

from knn_core.arrays import Floats
from knn_core.words import load_words

from ...ui import marks
from ...ui.marks import Mark
from ...ui.wording import listed
from ..kit import Bars, Dots, Line, Look, Plot, Rule, Shown, Table
from ..kit.charts import Chart, Facts, Layer
from ..kit.staging import percent, picked_row
from .word_spaces import (
    COMPONENTS,
    FOLDS,
    KS,
    MEANING,
    SPELLING,
    K,
    Space,
    accuracies,
    accuracy_by_components,
    agreement,
    metric_spaces,
    nearest,
    neighbors,
    on_topic,
    picked_word,
    principal,
    vectors_in,
)

LABELLED = "The topics are model-labelled."
CREDIT = f"Vectors: sentence-transformers/all-MiniLM-L6-v2 (Apache 2.0). {LABELLED}"


def show_word(look: Look) -> Shown:
    """The chosen word on the map, without its neighbors."""
    row, coordinates = picked_row(look), look.workspace.coordinates
    drawn = [marks.dots(coordinates[row], radius=11, width=3.5), *_names(coordinates, [row])]
    return Shown(_facts() | {"word": picked_word(look)}, marks=drawn)


def show_topics(_: Look) -> Shown:
    words = load_words()
    rows = [
        (topic, ", ".join(np.array(words.words)[words.y == class_id][::10]))
        for class_id, topic in enumerate(words.topics)
    ]
    table = Table("The topics", ("Topic", "Some words"), rows, range(len(rows)), note=LABELLED)
    return Shown(_facts(), charts=[table])


def show_spelling(look: Look) -> Shown:
    row = picked_row(look)
    letters = sorted(Counter(load_words().words[row]).items())
    facts = {"letters": ", ".join(f"{letter}\u00a0=\u00a0{count}" for letter, count in letters)}
    table = _table("Neighbors by spelling", SPELLING, row, LABELLED)
    return _on_map(look, SPELLING, facts, [table])


def show_meaning(look: Look) -> Shown:
    row, words = picked_row(look), load_words()
    start = ", ".join(f"{value:.2f}".replace("-", "−") for value in words.embeddings[row, :3])
    topic, alike = words.topics[words.y[row]], on_topic(MEANING, row)
    title = f"“{words.words[row]}” ({topic}) by embedding"
    tables: list[Chart] = [
        _table(title, MEANING, row, CREDIT),
        _table("By spelling", SPELLING, row),
    ]
    facts = {"start": start, "topic": topic, "on_topic": alike, "off_topic": K - alike}
    return _on_map(look, MEANING, facts, tables)


def show_scores(look: Look) -> Shown:
    k, words = look.knob("k"), load_words()
    spelling, meaning = accuracies(SPELLING), accuracies(MEANING)
    now = [spelling[k - 1], meaning[k - 1]]
    texts, chance = [percent(score) for score in now], 1 / len(words.topics)
    bars = Bars(["By spelling", "By embedding"], now, texts, color=("contrast", "accent"))
    layers: list[Layer] = [
        Line(KS, meaning, "By embedding"),
        Line(KS, spelling, "By spelling", "contrast", "dash"),
        Dots([k, k], now, texts),
        Rule("guessing", y=chance, below=True),
    ]
    title = "Leave-one-out accuracy"
    return Shown(
        _facts() | {"spelling": texts[0], "meaning": texts[1], "chance": percent(chance, 1)},
        charts=[
            Plot(f"Topics predicted correctly at k = {k}", [bars], x_range=(0, 1.1), wide=True),
            Plot(title, layers, "k", y_range=(0, 1.08), percent="y", note=CREDIT, wide=True),
        ],
    )


def show_shadow(look: Look) -> Shown:
    count, scores = look.knob("components"), accuracy_by_components()
    space, now = Space(metric="euclidean", components=count), scores[count]
    curve = Plot(
        f"Accuracy over {FOLDS} folds",
        [Line(COMPONENTS, [*scores.values()]), Dots([count], [now], [percent(now)])],
        x="Principal components",
        x_range=(1, COMPONENTS[-1] + 1),
        y_range=(0.4, 1.07),
        percent="y",
    )
    facts = {
        "kept": percent(principal("embeddings").explained[:2].sum()),
        "map": percent(scores[2]),
        "score": percent(now),
    }
    table = _table(f"Neighbors in {count} dimensions", space, picked_row(look))
    return _on_map(look, space, facts, [table, curve])


def show_metrics(look: Look) -> Shown:
    row, (cosine, euclidean) = picked_row(look), metric_spaces(look)
    scores = [accuracies(space)[K - 1] for space in (cosine, euclidean)]
    bars = Bars(["Cosine", "Euclidean"], scores, [percent(score, 1) for score in scores])
    word, tables = load_words().words[row], []
    for name, space, other in (("Cosine", cosine, euclidean), ("Euclidean", euclidean, cosine)):
        near, lengths = neighbors(space, row), np.linalg.norm(vectors_in(space), axis=1)
        table = _table(f"{name} neighbors of “{word}”", space, row)
        cells = [(*own, f"{lengths[i]:.1f}") for own, i in zip(table.rows, near, strict=True)]
        only = [place for place, i in enumerate(near) if i not in neighbors(other, row)]
        note = "In bold: on this list only." if only else "The same words on both lists."
        columns = (*table.columns, "Length")
        tables.append(replace(table, columns=columns, rows=cells, marked=only, note=note))
    return Shown(
        {"agreement": percent(agreement(look)), "k": K},
        charts=[
            *tables,
            Plot("Leave-one-out accuracy", [bars], x_range=(0, 1.1), note=CREDIT),
        ],
    )


def _facts() -> dict[str, object]:
    words = load_words()
    size, width = words.embeddings.shape
    return {"count": size, "topics": len(words.topics), "width": width, "k": K}


def _table(title: str, space: Space, row: int, note: str = "") -> Table:
    words, near = load_words(), neighbors(space, row)
    cells = [
        (words.words[i], words.topics[words.y[i]], f"{distance:.2f}")
        for i, distance in zip(near, nearest(space)[0][row], strict=True)
    ]
    return Table(title, ("Word", "Topic", "Distance"), cells, words.y[near].tolist(), note=note)


def _on_map(look: Look, space: Space, facts: Facts, charts: list[Chart]) -> Shown:
    row, words, coordinates = picked_row(look), load_words(), look.workspace.coordinates
    near = neighbors(space, row)
    drawn = [marks.path([coordinates[[row, i]]], int(words.y[i]), width=2.5) for i in near]
    drawn += [
        marks.dots(coordinates[near], radius=8),
        marks.dots(coordinates[row], radius=11, width=3.5),
    ]
    headline = f"“{words.words[row]}” is nearest to {listed([words.words[i] for i in near[:3]])}."
    facts = {**_facts(), **facts, "word": words.words[row]}
    return Shown(facts, headline, drawn + _names(coordinates, [row, *near]), charts)


def _names(coordinates: Floats, rows: list[int]) -> list[Mark]:
    return [marks.label(coordinates[row], load_words().words[row], rise=20) for row in rows]
