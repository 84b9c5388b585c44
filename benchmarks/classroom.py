"""A whole class on two workers: `python -m benchmarks.classroom [--seconds 60]`.

200 students click once a second while 10 more drag a point with regions on, each in a scene of
their own. Then two shorter lessons: in one a worker is killed, and in the other somebody opens
tables of the largest size.
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import numpy as np
import psutil
from pydantic_core import to_json

from layouts.state.table_limits import MAX_CELLS, MAX_ROWS
from tests.support.servers import Server, deployed, workers_of

from .connection import FAILURES, Connection, Reply
from .students import Student, enrolled, keys_of

CLICKERS = 200
DRAGGERS = 10
FRAME_SECONDS = 1 / 60  # a pointer moves no more often
RETRY_SECONDS = 1  # as in assets/modules/core/server.mjs
ARRIVALS_AT_ONCE = 4

Mishap = Callable[[Server, int], Awaitable[None]]  # for so many seconds


@dataclass
class Lesson:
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
    lesson: Lesson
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
                self.lesson.dropped += 1
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self.lesson.replies.append((student, reply))
                return reply
        raise RuntimeError("The server has stopped answering.")

    async def arrive(self, door: asyncio.Semaphore) -> None:
        async with door:
            self.have = keys_of((await self.show(self.student)).json())

    async def click(self, start: float) -> None:
        random = np.random.default_rng(self.student.number)
        for due in start + random.random() + np.arange(self.lesson.seconds):
            await asyncio.sleep(due - time.perf_counter())
            await self.show(self.student.clicking(random))
            # From when the click was due, so that a late answer counts against the next too.
            self.lesson.waits.append(time.perf_counter() - due)

    async def drag(self, start: float) -> None:
        self.student = self.student.clicking(np.random.default_rng(self.student.number))
        while (now := time.perf_counter()) < start + self.lesson.seconds:
            await self.show(self.student.dragging(round((now - start) * 60)), moving=True)
            self.lesson.frames += 1
            await asyncio.sleep(now + FRAME_SECONDS - time.perf_counter())


async def teach(
    server: Server,
    seconds: int,
    mishap: Mishap | None = None,
    clickers: int = CLICKERS,
    draggers: int = DRAGGERS,
) -> Lesson:
    lesson, door = Lesson(seconds), asyncio.Semaphore(ARRIVALS_AT_ONCE)
    seats = [Seat(lesson, Connection(server.port), enrolled(i)) for i in range(clickers + draggers)]
    await asyncio.gather(*(seat.arrive(door) for seat in seats))
    start = time.perf_counter()
    await asyncio.gather(
        *(seat.click(start) for seat in seats[:clickers]),
        *(seat.drag(start) for seat in seats[clickers:]),
        _watch(server, lesson),
        *([mishap(server, seconds)] if mishap else []),
    )
    for seat in seats:
        seat.connection.close()
    return lesson


async def _watch(server: Server, lesson: Lesson) -> None:
    for _ in range(lesson.seconds):
        processes = [psutil.Process(server.pid), *workers_of(server)]
        # Resident sizes count what the workers share once for each, so this errs high.
        lesson.megabytes.append(sum(each.memory_info().rss for each in processes) / 1e6)
        await asyncio.sleep(1)


async def kill_a_worker(server: Server, seconds: int) -> None:
    await asyncio.sleep(seconds / 2)
    max(workers_of(server), key=psutil.Process.num_fds).kill()  # the one with more students


def opening_heavy_tables() -> Mishap:
    cells = np.random.default_rng(0).integers(10**8, size=(MAX_ROWS, MAX_CELLS // MAX_ROWS))
    cells[:, -1] %= 3
    rows = "\n".join(",".join(map(str, row)) for row in cells.tolist()).encode()

    async def open_them(server: Server, seconds: int) -> None:
        connection, end = Connection(server.port), time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            # New names make a new file, which no worker remembers.
            header = ",".join(f"c{column}-{now}" for column in range(cells.shape[1]))
            kept = await connection.request("api/file", f"{header}\n".encode() + rows)
            data = {"kind": "table", "file": {"name": "heavy.csv", **kept.json()}}
            frame = {"x": (0, 10**8), "y": (0, 10**8), "width": 900, "height": 560}
            body = to_json({"scene": {"data": data}, "frame": frame})
            if (await connection.request("api/view", body)).status != 200:
                raise RuntimeError("The heavy table did not open.")
        connection.close()

    return open_them


def report(lesson: Lesson) -> None:
    median, high, worst = 1000 * np.percentile(lesson.waits, [50, 95, 100])
    memory, half = lesson.megabytes, len(lesson.megabytes) // 2
    print(f"  clicks: {len(lesson.waits):,}; median {median:.0f} ms, slowest {worst:.0f} ms")
    print(f"  95% answered within {high:.0f} ms (target 100)")
    print(f"  drags: {lesson.frames / lesson.seconds / DRAGGERS:.1f} frames/s each")
    print(f"  refused {lesson.refused}, dropped and sent again {lesson.dropped}")
    print(f"  replies with a wrong or missing point: {lesson.wrong} of {len(lesson.replies):,}")
    print(f"  memory: {memory[0]:.0f} MB at first, {memory[half]:.0f} halfway, ", end="")
    print(f"{memory[-1]:.0f} at the end, {max(memory):.0f} at most (target 400)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    short = max(4, seconds // 6)
    for title, length, mishap in (
        (f"{CLICKERS} students click and {DRAGGERS} drag", seconds, None),
        ("The same, with a worker killed halfway", short, kill_a_worker),
        ("The same, beside one heavy table after another", short, opening_heavy_tables()),
    ):
        with deployed() as server:
            lesson = asyncio.run(teach(server, length, mishap))
        print(f"{title}, for {length} s")
        report(lesson)


if __name__ == "__main__":
    main()
