"""Measure the working memory of a job."""

import tracemalloc
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray


def peak_bytes(job: Callable[[], NDArray[Any]]) -> int:
    """The most memory held at once beyond the input and the result."""
    tracemalloc.start()
    try:
        result = job()
        return tracemalloc.get_traced_memory()[1] - result.nbytes
    finally:
        tracemalloc.stop()
