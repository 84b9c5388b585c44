"""The one queue of a worker. Costly requests wait here, and clicks go past them.

Threads share one interpreter. Fifty maps drawn at once finish no sooner than in turn, take fifty
times the memory, and leave a click a fiftieth of the time.
"""

import sys
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True, eq=False)
class Kind:
    """Requests of one kind start in the order of their arrival, and do not delay other kinds."""

    at_once: int
    head_start: float  # seconds that a request runs alone, before the next may start beside it


MAP = Kind(at_once=4, head_start=0.1)
PANEL = Kind(at_once=3, head_start=0.1)
TABLE = Kind(at_once=2, head_start=0.25)
HUGE_TABLE = Kind(at_once=1, head_start=0)  # two at once would not fit in memory


class Queue:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # A condition for each waiting request, so that only the first is ever woken.
        self._waiting: dict[Kind, deque[threading.Condition]] = defaultdict(deque)
        self._started: dict[Kind, dict[int, float]] = defaultdict(dict)  # when, by thread

    @contextmanager
    def turn(self, kind: Kind | None) -> Iterator[None]:
        """Wait until a request of this kind may run. A request never waits a second time."""
        thread = threading.get_ident()
        with self._lock:
            if any(thread in running for running in self._started.values()):
                kind = None
            if kind:
                self._wait_for_start(kind)
                self._started[kind][thread] = monotonic()
        try:
            yield
        finally:
            if kind:
                with self._lock:
                    del self._started[kind][thread]
                    self._wake_first(kind)

    def _wait_for_start(self, kind: Kind) -> None:
        waiting, running = self._waiting[kind], self._started[kind]
        waiting.append(mine := threading.Condition(self._lock))
        while True:
            if waiting[0] is not mine or len(running) >= kind.at_once:
                mine.wait()
            elif running and (left := max(running.values()) + kind.head_start - monotonic()) > 0:
                mine.wait(left)
            else:
                break
        waiting.popleft()
        self._wake_first(kind)

    def _wake_first(self, kind: Kind) -> None:
        if waiting := self._waiting[kind]:
            waiting[0].notify()


QUEUE = Queue()


def favor_short_work() -> None:
    """For a server's process. Each time a click lets go of the interpreter, as NumPy and sockets
    often do, a busy thread keeps it for a whole interval, which is 5 ms unless set."""
    sys.setswitchinterval(0.0005)
