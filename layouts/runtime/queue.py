"""The one queue of a worker. Costly requests wait here, and clicks go past them.

Threads share one interpreter. Fifty maps drawn at once finish no sooner than in turn, take fifty
times the memory, and leave a click a fiftieth of the time.

New work starts in the order of its arrival. Long jobs wait behind it, and the oldest is finished
first: taking turns would finish none sooner, and push all their tables out of the cache.
"""

import sys
import threading
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic

from cachetools import TTLCache

from .slices import clock, waited

# Half of what a page waits, so that it hears "busy" before it would give up.
PATIENCE_SECONDS = 5.0
BYTE_SECONDS = 1e-5
FIRST_SECONDS = 0.5  # of a long job, which still count as new work
KEPT_ACCOUNTS = 2_000

# Whether the visitor of this request has closed the connection. The server sets it.
is_abandoned: ContextVar[Callable[[], bool]] = ContextVar("is_abandoned", default=lambda: False)


@dataclass(frozen=True, eq=False)
class Kind:
    """Requests of one kind wait for each other, and do not delay other kinds."""

    at_once: int
    head_start: float  # seconds that a request runs alone, before the next may start beside it


MAP = Kind(at_once=4, head_start=0.1)
PANEL = Kind(at_once=3, head_start=0.1)
TABLE = Kind(at_once=2, head_start=0.25)
HUGE_TABLE = Kind(at_once=1, head_start=0)  # two at once would not fit in memory


class BusyError(Exception):
    """The request got no turn in time, or nobody waits for it any more. A page asks again."""


@dataclass
class _Account:
    """A visitor's present run of work."""

    since: float
    seconds: float = 0


@dataclass(order=True)
class _Ticket:
    is_patient: bool
    since: float
    woken: threading.Condition = field(compare=False)


class Queue:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # A condition for each waiting request, so that only the first is ever woken.
        self._waiting: dict[Kind, list[_Ticket]] = defaultdict(list)
        self._started: dict[Kind, dict[int, float]] = defaultdict(dict)  # when, by thread
        self._accounts: TTLCache[str, _Account] = TTLCache(KEPT_ACCOUNTS, 2 * PATIENCE_SECONDS)

    @contextmanager
    def turn(
        self, kind: Kind | None, continues: str | None = None, size: int = 0
    ) -> Iterator[None]:
        """Wait until a request of this kind may run. A request never waits a second time.

        `continues` names the visitor, if this is a later slice of their long job. `size` is the
        request's in bytes, since a page waits longer for a large one.
        """
        thread, arrival = threading.get_ident(), monotonic()
        with self._lock:
            if any(thread in running for running in self._started.values()):
                kind = None
            account = self._account(continues, arrival)
            if kind:
                is_patient = account.seconds > FIRST_SECONDS
                since = account.since if is_patient else arrival
                ticket = _Ticket(is_patient, since, threading.Condition(self._lock))
                self._wait_for_start(kind, ticket, arrival + PATIENCE_SECONDS + size * BYTE_SECONDS)
                self._started[kind][thread] = monotonic()
        if kind is None:
            yield
            return
        began, token = clock(), waited.set(monotonic() - arrival)
        try:
            if is_abandoned.get()():
                raise BusyError
            yield
        finally:
            waited.reset(token)
            with self._lock:
                account.seconds += clock() - began
                del self._started[kind][thread]
                self._wake_first(kind)

    def _account(self, visitor: str | None, now: float) -> _Account:
        if visitor is None:
            return _Account(now)
        self._accounts[visitor] = account = self._accounts.get(visitor) or _Account(now)
        return account

    def _wait_for_start(self, kind: Kind, mine: _Ticket, deadline: float) -> None:
        waiting, running = self._waiting[kind], self._started[kind]
        insort(waiting, mine)
        try:
            while (now := monotonic()) < deadline:
                if waiting[0] is not mine or len(running) >= kind.at_once:
                    mine.woken.wait(deadline - now)
                elif running and (left := max(running.values()) + kind.head_start - now) > 0:
                    mine.woken.wait(left)
                else:
                    return
            raise BusyError
        finally:
            waiting[:] = [ticket for ticket in waiting if ticket is not mine]
            self._wake_first(kind)

    def _wake_first(self, kind: Kind) -> None:
        if waiting := self._waiting[kind]:
            waiting[0].woken.notify()


QUEUE = Queue()


def favor_short_work() -> None:
    """For a server's process. Each time a click lets go of the interpreter, as NumPy and sockets
    often do, a busy thread keeps it for a whole interval, which is 5 ms unless set."""
    sys.setswitchinterval(0.0005)
