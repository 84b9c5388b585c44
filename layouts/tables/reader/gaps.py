"""Whether NA and its like, in a column of text, are gaps or labels."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from ..columns import TEXT, Column
from ..numbers import GAPS, TRUTHS
from ..options import Guess, ReadOptions, answer, first_few, quoted

_COULD_BE_LABELS = ("NA", "null", "NULL")


def settle_gaps(column: Column, options: ReadOptions, known: Collection[str] | None) -> Column:
    """`known` has the words that are labels in the training table, when this is a second file."""
    is_word = np.zeros(len(column.levels), np.bool_)
    for word in GAPS:
        is_word |= column.levels == np.array(word, TEXT)
    if not is_word.any():
        return column
    codes = column.values[~np.isnan(column.values)].astype(np.intp)
    counts = np.bincount(codes, minlength=len(is_word))
    others, usual = column.levels[~is_word][:100], counts[~is_word]
    gaps, labels, question = [], [], None
    for code in np.flatnonzero(is_word):
        word = str(column.levels[code])
        is_label = options.na == "label" or (options.na is None and word in (known or ()))
        could_be = word in _COULD_BE_LABELS and options.na is None and known is None
        if could_be and len(usual) and counts[code] > max(1, np.median(usual) / 3):
            is_label = word == "NA" and all(map(_is_code, others))
            if not is_label:
                doubt = f"In {column.name}, {quoted(word)} is as common as a label"
                question = f"{doubt}: say whether it is a label or a missing value."
        if word and is_label and not column.fault:
            labels.append(word)
        else:
            column.values[column.values == code] = np.nan
            gaps += [word] * bool(word)
    guesses = [
        Guess(
            f"In {column.name}, read {first_few(list(map(quoted, words)))} as a {meaning}.",
            answer("na", other),
        )
        for words, meaning, other in ((gaps, "missing value", "label"), (labels, "label", "gap"))
        if words and options.na is None and not question
    ]
    return replace(
        column,
        guesses=tuple(guesses),
        question=(question, "na") if question else None,
        gap_labels=tuple(labels),
    )


def _is_code(label: str) -> bool:
    """Such as EU or APAC, among which NA is one more."""
    is_answer = label.lower() in (*TRUTHS, "yes")
    return 2 <= len(label) <= 5 and label.isalpha() and label.isupper() and not is_answer
