"""A whole class on two workers: `python -m benchmarks.classroom [--seconds 60]`.

200 students click once a second while 10 more drag a point with regions on, each in a scene of
their own. Then two shorter lessons: in one a worker is killed, and in the other somebody opens
tables of the largest size.
"""

import argparse
import asyncio
import time

import numpy as np
from pydantic_core import to_json

from layouts.state.table_limits import MAX_CELLS, MAX_ROWS
from tests.support.classroom import CLICKERS, DRAGGERS, ClassRecord, Mishap, kill_a_worker, teach
from tests.support.connection import Connection
from tests.support.servers import Server, deployed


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


def report(record: ClassRecord) -> None:
    median, high, worst = 1000 * np.percentile(record.waits, [50, 95, 100])
    memory, half = record.megabytes, len(record.megabytes) // 2
    print(f"  clicks: {len(record.waits):,}; median {median:.0f} ms, slowest {worst:.0f} ms")
    print(f"  95% answered within {high:.0f} ms (target 100)")
    print(f"  drags: {record.frames / record.seconds / DRAGGERS:.1f} frames/s each")
    print(f"  refused {record.refused}, dropped and sent again {record.dropped}")
    print(f"  replies with a wrong or missing point: {record.wrong} of {len(record.replies):,}")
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
            record = asyncio.run(teach(server, length, mishap))
        print(f"{title}, for {length} s")
        report(record)


if __name__ == "__main__":
    main()
