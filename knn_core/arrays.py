"""The array types of the core, and a way to work through large arrays in blocks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

BLOCK_SIZE = 1 << 17  # numbers in one working array: bounds memory, and fits the processor's cache


def blocks(count: int, width: int, size: int = BLOCK_SIZE) -> Iterator[slice]:
    """Cut `count` rows, each needing `width` numbers, into blocks of about `size` numbers."""
    step = max(1, size // max(1, width))
    return (slice(start, start + step) for start in range(0, count, step))


def as_intp(numbers: NDArray[np.integer]) -> Ints:
    """Whole numbers as indices, which have only 32 bits in a browser."""
    return numbers.astype(np.intp, copy=False)
