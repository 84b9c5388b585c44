"""Numbers and lists as a teacher would write them."""

import math
from collections.abc import Sequence

WIDEST_IN_COLUMN = 6  # characters; numbers of very different sizes would need more


def number(value: float, digits: int = 3) -> str:
    """About `digits` significant digits, but never fewer than the whole part has."""
    size = abs(value)
    if size and not 1e-4 <= size < 1e15:
        return f"{value:.{digits}g}".replace("-", "−")
    decimals = max(0, digits - 1 - math.floor(math.log10(size))) if size else 0
    text = f"{value + 0.0:,.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")


def column(values: Sequence[float]) -> list[str]:
    """Numbers that stand below each other get the same decimals, so their digits line up."""
    texts = [number(value) for value in values]
    decimals = max((len(text.partition(".")[2]) for text in texts), default=0)
    aligned = [f"{value + 0.0:,.{decimals}f}".replace("-", "−") for value in values]
    fits = all(len(text) <= WIDEST_IN_COLUMN for text in aligned) and "e" not in "".join(texts)
    return aligned if fits else texts


def distinct(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with as many digits as it takes to show that they differ."""
    for digits in range(3, 18):
        texts = number(first, digits), number(second, digits)
        if first == second or texts[0] != texts[1]:
            break
    return texts


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def as_sentence(words: str) -> str:
    """With one full stop, even if someone else's words at its end already have one."""
    return words if words.endswith((".", "!", "?")) else f"{words}."
