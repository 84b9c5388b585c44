"""A live room on two workers: `python -m benchmarks.room [--students 500]`.

Beside 20 rooms of 5, every student of a large room answers three quiz questions, each within 5 s.
Their phones also ask for each step's picture, and for its map and their mark at the reveal. One
bystander clicks in the playground meanwhile. The phones share the two cores with the server.
"""

import argparse
import asyncio
import time

import numpy as np
from pydantic_core import to_jsonable_python

from layouts.activities.built_in.quiz import quiz
from tests.support.classroom import ClassRecord, Seat
from tests.support.connection import Connection
from tests.support.live_room import SCREENS, Phone, Teacher, until
from tests.support.servers import Server, deployed, megabytes_of
from tests.support.students import enrolled

SMALL_ROOMS, SMALL_SIZE = 20, 5
QUESTIONS = 3
ANSWER_SECONDS = 5
JOIN_SECONDS = 10
LOOK_SECONDS = 4


async def lesson(server: Server, seed: int, size: int) -> dict[str, list[float]]:
    """The seconds that each thing took."""
    random, loop = np.random.default_rng(seed), asyncio.get_running_loop()
    teacher = Teacher(server.port, steps=to_jsonable_python(quiz(seed).steps))
    tasks = [asyncio.create_task(teacher.run())]
    await until(lambda: teacher.code)
    phones = [
        Phone(server.port, code=teacher.code, screen=SCREENS[i % len(SCREENS)]) for i in range(size)
    ]
    for phone in phones:
        tasks.append(asyncio.create_task(phone.run()))
        await asyncio.sleep(JOIN_SECONDS / size)
    times: dict[str, list[float]] = {"turn": [], "picture": [], "map": []}

    async def show(at: int, *, shown: bool) -> None:
        teacher.show(at, shown=shown)
        start, turn = time.perf_counter(), teacher.turn
        await until(lambda: all(turn in phone.painted for phone in phones), 60)
        times["turn"] += [phone.turned[turn] - start for phone in phones]
        times["map" if shown else "picture"] += [phone.painted[turn] - start for phone in phones]

    for at in range(1, QUESTIONS + 1):
        await show(at, shown=False)
        for phone in phones:
            loop.call_later(ANSWER_SECONDS * random.random(), phone.answer, int(random.integers(2)))
        await asyncio.sleep(ANSWER_SECONDS + 2)
        await show(at, shown=True)
        await asyncio.sleep(LOOK_SECONDS)
    for task in tasks:
        task.cancel()
    given = {(s, phone.student): when for phone in phones for s, when in phone.answered.items()}
    arrived = given.keys() & teacher.answers.keys()
    return times | {
        "answer": [teacher.answers[each]["seen"] - given[each] for each in arrived],
        "lost": [len(given) - len(arrived)],
        "failed": [sum(page.failed for page in (teacher, *phones))],
    }


async def measure(server: Server, students: int) -> None:
    record = ClassRecord(1)
    bystander, megabytes = Seat(record, Connection(server.port), enrolled(0)), []
    await bystander.arrive(asyncio.Semaphore())
    sizes = [students, *[SMALL_SIZE] * SMALL_ROOMS]
    rooms = asyncio.gather(*(lesson(server, seed, size) for seed, size in enumerate(sizes)))
    random = np.random.default_rng(0)
    while not rooms.done():
        start = time.perf_counter()
        await bystander.show(enrolled(0).clicking(random))
        record.waits.append(time.perf_counter() - start)
        if len(record.waits) % 10 == 0:
            megabytes.append(await asyncio.to_thread(megabytes_of, server))
        await asyncio.sleep(0.2)
    results = rooms.result()
    for name, waits, target in (
        ("answers are on the teacher's page", results[0]["answer"], " (target 1)"),
        ("phones have the new step", results[0]["turn"], " (target 1.5)"),
        ("phones have its picture", results[0]["picture"], ""),
        ("phones have the map at a reveal", results[0]["map"], ""),
        ("a bystander's clicks are answered", record.waits, " (target 0.1)"),
    ):
        median, high = np.percentile(waits, [50, 95])
        print(f"95% of {name} within {high:.3f} s{target}; median {median:.3f}")
    lost, failed = (sum(each[name][0] for each in results) for name in ("lost", "failed"))
    print(f"answers lost: {lost}; requests that failed: {failed}")
    print(f"memory: {max(megabytes):.0f} MB at most (target 400)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    students = parser.parse_args().students
    with deployed() as server:
        asyncio.run(measure(server, students))


if __name__ == "__main__":
    main()
