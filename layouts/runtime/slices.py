"""The one way to cut long work short: do a little, time it, and do as much more as fits.

No cost is estimated, so the slices suit any data and any machine. The page asks for the rest.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from .cache import get_or_compute

RUN_SECONDS = 0.25
MOST_GROWTH = 64  # from one run to the next; Windows' clock reads 0 for anything under 16 ms

T = TypeVar("T")

# This thread's own time, so that a busy server does not cut its slices ever thinner. In a browser
# there is only one thread, and no such clock.
clock: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)
# The seconds that this request waited for its turn. Past each of these, a map is half as fine.
waited = ContextVar("waited", default=0.0)
COARSER_AFTER = (0.25, 1.0)


def strain() -> int:
    """0 on a server that keeps up, and more on one that does not."""
    return sum(waited.get() > seconds for seconds in COARSER_AFTER)


@dataclass
class _Pace:
    """How many rows of one job to do in a run. It stays in the worker: a visitor could lie."""

    rows: int = 1
    quickest: float = math.inf  # about what a run costs before its first row, such as a fit

    def learn(self, rows: int, seconds: float, aim: float = RUN_SECONDS) -> None:
        self.quickest = min(self.quickest, seconds)
        growth = max(aim, 2 * self.quickest) / max(seconds, 1e-6)
        if rows > 1:  # where the fit is most of the time, the rows have room to grow faster
            for_rows = max(seconds - self.quickest, seconds / 10, 1e-6)
            growth = max(growth, max(aim - self.quickest, self.quickest) / for_rows)
        if rows >= self.rows or growth < 1:  # a job's last few rows say little about a full run
            self.rows = math.ceil(rows * min(growth, MOST_GROWTH))


class TimeSlice:
    """The time that one request may spend on long work."""

    def __init__(self, seconds: float, run_seconds: float = RUN_SECONDS) -> None:
        self._end, self._run_seconds = clock() + seconds, run_seconds
        self._has_run = False

    @property
    def is_over(self) -> bool:
        return clock() > self._end

    def runs(self, job: Hashable, rows: range) -> Iterator[range]:
        """The first of `rows`, in runs for the caller to do. A slice has at least one run."""
        pace = get_or_compute(("pace", job), _Pace, lambda _: 0)
        while rows and not (self._has_run and self.is_over):
            run, began = rows[: pace.rows], clock()
            yield run
            pace.learn(len(run), clock() - began, self._run_seconds)
            rows, self._has_run = rows[len(run) :], True

    def largest(
        self, make: Callable[[int], T], sizes: Sequence[int], first: int, most_fixed: float = 0
    ) -> T:
        """`make` of the size `first`, and then of the largest of `sizes` that there is time for.

        Up to the share `most_fixed` of its time may be the same at any size.
        """
        sizes = sorted(sizes)[: max(1, len(sizes) - strain())]
        size, earlier = min(first, sizes[-1]), 0.0
        while True:
            began = clock()
            made = make(size)
            seconds = max(clock() - began, 1e-4)
            fixed, earlier = min(earlier, seconds * most_fixed), seconds
            affordable = size * (self._end - clock() - fixed) / (seconds - fixed)
            larger = [other for other in sizes if size < other <= affordable]
            if not larger:
                return made
            size = max(larger)
