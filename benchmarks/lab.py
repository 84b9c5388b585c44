"""A lab with real tables, on a small server: `python -m benchmarks.lab [penguins] [uploads]`.

penguins: 150 students arrive within 30 s, on one worker that is held to one core. Each opens the
penguins with all four features, then Evaluate, and then changes k three times, about 10 s apart.
uploads: 60 students arrive within 10 s, on two workers. Each opens and evaluates their own file.
"""

import asyncio
import os
import sys
import tempfile
import time
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

import numpy as np

from layouts.server import create_app
from tests.support.calls import panel_outputs
from tests.support.lab import LabRecord, LabStudent
from tests.support.servers import Server, deployed, megabytes_of, workers_of

from .features import write_table

FEATURES = 8
ROW_BYTES = 57

Times = dict[str, list[float]]


def seated(record: LabRecord, server: Server, number: int) -> LabStudent:
    """Each has a window of another size, so that no map is the same."""
    return LabStudent(record, server.port, f"student-{number}", (700 + number, 560))


async def with_penguins(student: LabStudent, random: np.random.Generator, times: Times) -> None:
    await asyncio.sleep(30 * random.random())
    began = time.perf_counter()
    await student.open_table({"name": "penguins"})
    times["the table is drawn"].append(time.perf_counter() - began)
    for change in range(4):
        await asyncio.sleep(random.uniform(5, 15) if change else 3)
        began, jobs = time.perf_counter(), list[Coroutine[Any, Any, object]]()
        if change:
            student.scene["model"]["k"] = int(random.integers(6, 40))
            jobs.append(student.paint())
        else:
            jobs.append(student.ask("split", {"scene": student.scene}))
        await asyncio.gather(student.evaluate(), *jobs)
        times["Evaluate, or a new k, is shown"].append(time.perf_counter() - began)
    student.leave()


async def with_a_file(student: LabStudent, delay: float, times: Times) -> None:
    await asyncio.sleep(delay)
    began = time.perf_counter()
    await student.open_table({"file": await student.upload()})
    times["the table is drawn"].append(time.perf_counter() - began)
    _, scored = await asyncio.gather(
        student.ask("split", {"scene": student.scene}), student.evaluate()
    )
    times["a running score is in view"].append(scored - began)
    times["the whole evaluation is done"].append(time.perf_counter() - began)
    student.leave()


async def watch(server: Server, record: LabRecord, students: list[Any], times: Times) -> None:
    work, megabytes = asyncio.gather(*students), []
    while not work.done():
        megabytes.append(await asyncio.to_thread(megabytes_of, server))
        await asyncio.sleep(1)
    work.result()
    for name, waits in {"a request is answered": record.waits, **times}.items():
        print(
            f"  {name}: 95% within {np.percentile(waits, 95):.2f} s; median {np.median(waits):.2f}"
        )
    print(
        f"  {len(record.waits):,} requests: {record.time_outs} timed out, {record.busy} were busy"
    )
    print(f"  coarser maps: {record.coarse}; sent: {record.sent_bytes / 1e6:.0f} MB")
    print(f"  memory: {max(megabytes):.0f} MB at most")


def penguins(record: LabRecord) -> None:
    print("150 students with penguins, on one core (targets: no time-out, 95% within 1 s)")
    times: Times = {"the table is drawn": [], "Evaluate, or a new k, is shown": []}
    with deployed(env={"WEB_CONCURRENCY": "1"}) as server:
        for worker in workers_of(server):
            worker.cpu_affinity([min(os.sched_getaffinity(0))])
        students = [
            with_penguins(seated(record, server, i), np.random.default_rng(i), times)
            for i in range(150)
        ]
        asyncio.run(watch(server, record, students, times))


def uploads(record: LabRecord) -> None:
    names = ("the table is drawn", "a running score is in view", "the whole evaluation is done")
    times: Times = {name: [] for name in names}
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder, deployed() as server:
        students = [seated(record, server, i) for i in range(60)]
        for student, size in zip(students, random.uniform(2e5, 2e6, 60), strict=True):
            student.content = write_table(
                Path(folder), int(size / ROW_BYTES), FEATURES
            ).read_bytes()
        megabytes = sum(len(student.content) for student in students) / 1e6
        print(f"60 students with {megabytes:.0f} MB of files (targets: 450 MB, no time-out, 25 s)")
        jobs = [with_a_file(student, 10 * random.random(), times) for student in students]
        asyncio.run(watch(server, record, jobs, times))


def main() -> None:
    outputs = panel_outputs(create_app().server.test_client())
    for lab in (penguins, uploads):
        if lab.__name__ in sys.argv[1:] or not sys.argv[1:]:
            lab(LabRecord(outputs))


if __name__ == "__main__":
    main()
