"""A class of students who click and drag at once, each in a scene of their own."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import numpy as np
import psutil

from tests.support.connection import FAILURES, RETRY_SECONDS, Connection, Reply
from tests.support.servers import Server, megabytes_of, workers_of
from tests.support.students import Student, enrolled, keys_of

CLICKERS = 200
DRAGGERS = 10
FRAME_SECONDS = 1 / 60  # a pointer moves no more often
ARRIVALS_AT_ONCE = 4
Mishap = Callable[[Server, int], Awaitable[None]]  # for so many seconds


@dataclass
class ClassRecord:
    """What happened. Replies are checked afterwards, to leave the cores to the server."""

    seconds: int
    replies: list[tuple[Student, Reply]] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)  # from each click to its answer
    frames: int = 0
    dropped: int = 0  # requests that had to be sent again
    megabytes: list[float] = field(default_factory=list)  # all processes, each second

    @property
    def refused(self) -> int:
        return sum(reply.status != 200 for _, reply in self.replies)

    @property
    def wrong(self) -> int:
        answered = ((student, reply) for student, reply in self.replies if reply.status == 200)
        return sum(not student.is_answered_by(reply.json()) for student, reply in answered)


@dataclass
class Seat:
    record: ClassRecord
    connection: Connection
    student: Student
    have: dict[str, str] = field(default_factory=dict)

    async def show(self, student: Student, *, moving: bool = False) -> Reply:
        """Ask as the page does: the whole scene, and again after a pause if that fails."""
        self.student, body = student, student.request(self.have, moving=moving)
        for _ in range(5):
            try:
                reply = await self.connection.request("api/view", body)
            except FAILURES:
                self.record.dropped += 1
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self.record.replies.append((student, reply))
                return reply
        raise RuntimeError("The server has stopped answering.")

    async def arrive(self, door: asyncio.Semaphore) -> None:
        async with door:
            self.have = keys_of((await self.show(self.student)).json())

    async def click(self, start: float) -> None:
        random = np.random.default_rng(self.student.number)
        for due in start + random.random() + np.arange(self.record.seconds):
            await asyncio.sleep(due - time.perf_counter())
            await self.show(self.student.clicking(random))
            # From when the click was due, so that a late answer counts against the next too.
            self.record.waits.append(time.perf_counter() - due)

    async def drag(self, start: float) -> None:
        self.student = self.student.clicking(np.random.default_rng(self.student.number))
        while (now := time.perf_counter()) < start + self.record.seconds:
            await self.show(self.student.dragging(round((now - start) * 60)), moving=True)
            self.record.frames += 1
            await asyncio.sleep(now + FRAME_SECONDS - time.perf_counter())


async def teach(
    server: Server,
    seconds: int,
    mishap: Mishap | None = None,
    clickers: int = CLICKERS,
    draggers: int = DRAGGERS,
) -> ClassRecord:
    record, door = ClassRecord(seconds), asyncio.Semaphore(ARRIVALS_AT_ONCE)
    seats = [Seat(record, Connection(server.port), enrolled(i)) for i in range(clickers + draggers)]
    await asyncio.gather(*(seat.arrive(door) for seat in seats))
    start = time.perf_counter()
    await asyncio.gather(
        *(seat.click(start) for seat in seats[:clickers]),
        *(seat.drag(start) for seat in seats[clickers:]),
        _watch(server, record),
        *([mishap(server, seconds)] if mishap else []),
    )
    for seat in seats:
        seat.connection.close()
    return record


async def _watch(server: Server, record: ClassRecord) -> None:
    for _ in range(record.seconds):
        record.megabytes.append(await asyncio.to_thread(megabytes_of, server))
        await asyncio.sleep(1)


async def kill_a_worker(server: Server, seconds: int) -> None:
    await asyncio.sleep(seconds / 2)
    max(workers_of(server), key=psutil.Process.num_fds).kill()  # the one with more students
