"""Requests a second beside the baseline, both on two workers: `python -m benchmarks.throughput`."""

import argparse
import asyncio
import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from pydantic_core import to_json

from tests.support.connection import Connection
from tests.support.servers import BASELINE, deployed
from tests.support.students import Student, enrolled, keys_of, map_picture

CONNECTIONS = 24  # kept open, as browsers keep theirs
ROUNDS = 3
SCENES = 200
CLICKS_EACH = 10
NEW_CLICKS = 30_000  # more than a run can use, so that no answer is remembered
MAP_CELLS = (512, 512)


async def rate(port: int, path: str, bodies: Sequence[bytes], seconds: float) -> float:
    waiting = itertools.cycle(bodies)

    async def ask_until(end: float) -> int:
        connection, answered = Connection(port), 0
        while time.perf_counter() < end:
            reply = await connection.request(path, next(waiting))
            if reply.status != 200:
                raise RuntimeError(f"{path} answered {reply.status}.")
            answered += 1
        connection.close()
        return answered

    async def run(length: float) -> float:
        start = time.perf_counter()
        counts = await asyncio.gather(*(ask_until(start + length) for _ in range(CONNECTIONS)))
        return sum(counts) / (time.perf_counter() - start)

    await run(seconds / 5)  # warms both workers
    return await run(seconds)


async def our_rates(port: int, seconds: float) -> tuple[float, float]:
    students = [replace(enrolled(number), stage=MAP_CELLS) for number in range(SCENES)]
    connection, random, haves = Connection(port), np.random.default_rng(0), []
    for student in students:
        view = (await connection.request("api/view", student.request({}))).json()
        if map_picture(view["map"]).size != MAP_CELLS or not student.is_answered_by(view):
            raise RuntimeError("A map is coarser than was asked for, or wrong.")
        haves.append(keys_of(view))
    connection.close()
    seats = list(zip(students, haves, strict=True))
    turns = zip(*(_clicks(student, have, random) for student, have in seats), strict=True)
    clicks = list(itertools.islice(itertools.chain.from_iterable(turns), NEW_CLICKS))
    # The server keeps no maps, so each of these is drawn anew.
    maps = [student.request({"data": have["data"]}) for student, have in seats]
    return await rate(port, "api/view", clicks, seconds), await rate(
        port, "api/view", maps, seconds
    )


def _clicks(blank: Student, have: dict[str, str], random: np.random.Generator) -> Iterator[bytes]:
    while True:
        student = blank
        for _ in range(CLICKS_EACH):
            student = student.clicking(random)
            yield student.request(have)


async def baseline_rates(port: int, seconds: float) -> tuple[float, float]:
    students, random = list(map(enrolled, range(SCENES))), np.random.default_rng(0)
    clicks = [
        _baseline_call(student, "graph.clickData", random.random((1 + i % CLICKS_EACH, 2)).tolist())
        for i, student in enumerate(students)
    ]
    maps = [_baseline_call(student, "k.value", []) for student in students]
    path = "_dash-update-component"
    return await rate(port, path, clicks, seconds), await rate(port, path, maps, seconds)


def _baseline_call(student: Student, changed: str, clicks: list[list[float]]) -> bytes:
    def named(name: str, **value: object) -> dict[str, object]:
        return dict(zip(("id", "property"), name.split("."), strict=True)) | value

    outputs = ("graph.figure", "verdict.children", "queries.data")
    click = {"points": [{"x": clicks[-1][0], "y": clicks[-1][1]}]} if clicks else None
    return to_json(
        {
            "output": f"..{'...'.join(outputs)}..",
            "outputs": list(map(named, outputs)),
            "inputs": [
                named("graph.clickData", value=click),
                named("k.value", value=student.k),
                named("weighted.value", value=["Weighted"] * student.weighted),
            ],
            "state": [named("queries.data", value=clicks[:-1])],
            "changedPropIds": [changed],
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    seconds = parser.parse_args().seconds
    rounds = []
    for _ in range(ROUNDS):
        with deployed() as server:
            ours = asyncio.run(our_rates(server.port, seconds))
        with deployed(app=BASELINE) as server:
            rounds.append((ours, asyncio.run(baseline_rates(server.port, seconds))))
    ours, theirs = np.median(rounds, axis=0)
    rows = (("clicks", 2), ("maps, 512x512 against 100x100", 2))
    for (name, target), our, their in zip(rows, ours, theirs, strict=True):
        print(f"{name}: {our:,.0f}/s against {their:,.0f}/s, {our / their:.1f}x (target {target}x)")


if __name__ == "__main__":
    main()
