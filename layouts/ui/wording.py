"""Numbers and lists as a teacher would write them."""

import math
from collections.abc import Sequence


def number(value: float, digits: int = 3) -> str:
    """About `digits` significant digits, but never fewer than the whole part has."""
    size = abs(value)
    if size and not 1e-4 <= size < 1e15:
        return f"{value:.{digits}g}".replace("-", "−")
    decimals = max(0, digits - 1 - math.floor(math.log10(size))) if size else 0
    text = f"{value + 0.0:,.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")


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
