"""Labels and categories, and which of their spellings count as one."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .columns import TEXT, Column
from .numbers import parse_typed
from .options import Guess, ReadOptions, answer, first_few, quoted

_MOST_LABELS = 1_000  # a column with more is never used as labels
_STRAY = 5  # a slip of typing is at least this many times rarer than the usual spelling


def _cased_key(label: str) -> str:
    letters = "".join(unicodedata.normalize("NFKC", label).split())
    return letters.replace("\u200b", "").removesuffix(".") or letters


def label_key(label: str) -> str:
    """What is left of a label without its case, spacing, Unicode form and final period."""
    return _cased_key(label).casefold()


def merge_spellings(column: Column, options: ReadOptions) -> Column:
    """Mistyped labels take the commonest spelling. Case is kept where it has a meaning."""
    if options.spellings == "keep":
        return replace(column, exact=True)
    if not 0 < len(column.levels) <= _MOST_LABELS:
        return column
    values, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    count_of = dict(zip(map(column.text_of, values), counts.tolist(), strict=True))
    groups: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(count_of, key=lambda spelling: -count_of[spelling]):
        groups[label_key(spelling)].append(spelling)
    rivals = [
        (usual, other)
        for usual, *others in groups.values()
        for other in others
        if _cased_key(other) != _cased_key(usual)
        and (len(groups) == 1 or count_of[other] > max(1, count_of[usual] / _STRAY))
    ]
    keep_case = bool(rivals) and options.spellings is None
    key = _cased_key if keep_case else label_key
    names: dict[str, str] = {}
    renamed = {
        spelling: names.setdefault(key(spelling), unicodedata.normalize("NFC", spelling))
        for group in groups.values()
        for spelling in group
    }
    column = _renamed(column, renamed)
    if not keep_case:
        return column
    pair = " and ".join(map(quoted, rivals[0]))
    apart = Guess(f"In {column.name}, {pair} are different labels.", answer("spellings", "merge"))
    column = replace(column, guesses=(*column.guesses, apart))
    if not any(_is_plain_word(usual) and _is_plain_word(other) for usual, other in rivals):
        return column
    question = f"In {column.name}, {pair} are both common: say whether they are one label."
    return replace(column, question=column.question or (question, "spellings"))


def _is_plain_word(label: str) -> bool:
    """Such as yes, Yes or YES, as against a code such as Aa or AaBb."""
    styles = (label.lower(), label.upper(), label.title(), label.capitalize())
    return len(label) > 2 and label in styles


def match_labels(column: Column, names: Sequence[str]) -> Column:
    """A second file's column, with each label spelled as the one of `names` that it stands for."""
    if column.kind == "number":
        values, codes = np.unique(column.values, return_inverse=True)
        by_value = {parse_typed(name, "."): name for name in names}
        levels = np.array([by_value.get(value) or column.text_of(value) for value in values], TEXT)
        return Column(column.name, "text", np.where(np.isnan(column.values), np.nan, codes), levels)
    if column.exact:
        return column
    renamed: dict[str, str] = {}
    for key in (label_key, _cased_key):
        keys = [key(name) for name in names]
        only = {k: name for k, name in zip(keys, names, strict=True) if keys.count(k) == 1}
        spellings = set(map(column.text_of, column.distinct)) - set(names)
        renamed |= {old: only[key(old)] for old in sorted(spellings) if key(old) in only}
    return _renamed(column, renamed)


def _renamed(column: Column, renamed: Mapping[str, str]) -> Column:
    if all(old == new for old, new in renamed.items()):
        return column
    spelled = np.array([renamed.get(level, level) for level in column.levels], object)
    levels, codes = np.unique(spelled, return_inverse=True)
    values = np.append(codes, np.nan)[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
    column = replace(column, values=values, levels=levels.astype(TEXT))
    pairs = [
        f"{quoted(old)} as {quoted(new)}"
        for old, new in renamed.items()
        if unicodedata.normalize("NFC", old) != new
    ]
    merged = Guess(f"In {column.name}, counted {first_few(pairs)}.", answer("spellings", "keep"))
    return replace(column, guesses=(*column.guesses, merged)) if pairs else column


def find_labels(column: Column, rows: NDArray[np.intp]) -> tuple[str, ...]:
    """The labels in these rows, which have no gaps: numbers by value, and text by character."""
    labels = tuple(map(column.text_of, np.unique(column.values[rows])))
    return labels if column.kind == "number" else tuple(sorted(labels))


def label_positions(
    column: Column, rows: NDArray[np.intp], names: Sequence[str]
) -> NDArray[np.intp]:
    """Each row's position in `names`, or -1. A single name, as typed, may be spelled loosely."""
    values, inverse = np.unique(column.values[rows], return_inverse=True)
    labels = list(map(column.text_of, values))
    if len(names) == 1 and names[0] not in labels:
        labels, names = list(map(label_key, labels)), [label_key(names[0])]
    positions = {name: position for position, name in enumerate(names)}
    return np.array([positions.get(label, -1) for label in labels], np.intp)[inverse]
