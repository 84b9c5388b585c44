"""Arriving at 10 Mbit/s and 40 ms, beside the baseline: `python -m benchmarks.first_visit`."""

import argparse
import asyncio
import statistics
import time
from typing import Any

from playwright.sync_api import Browser

from tests.support.connection import Connection
from tests.support.servers import BASELINE, Server, deployed, workers_of
from tests.support.visitor import Visitor, chromium
from tests.support.visits import Visit, visit

MEGABITS = 10
ROUND_TRIP_MS = 40
CROWD = 200


def two_visits(browser: Browser, server: Server, *, ours: bool) -> tuple[Visit, Visit]:
    visitor = Visitor(browser, server.url)
    visitor.throttle(ROUND_TRIP_MS, MEGABITS)
    visits = visit(visitor, ours=ours), visit(visitor, ours=ours)
    visitor.context.close()
    return visits


async def crowd(port: int, paths: list[str]) -> None:
    async def arrive() -> None:
        connection = Connection(port)
        for path in paths:
            if (await connection.request(path)).status != 200:
                raise RuntimeError(f"/{path} was not served.")
        connection.close()

    await asyncio.gather(*(arrive() for _ in range(CROWD)))


def crowd_cost(server: Server, paths: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and of the workers' processor time."""

    def used() -> Any:
        return sum(sum(worker.cpu_times()[:2]) for worker in workers_of(server))

    clock, processor = time.perf_counter(), used()
    asyncio.run(crowd(server.port, paths))
    return time.perf_counter() - clock, used() - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3)
    repeats = range(parser.parse_args().visits)
    with chromium() as browser:
        with deployed() as server:
            ours = [two_visits(browser, server, ours=True) for _ in repeats]
        with deployed(app=BASELINE) as other:
            theirs = [two_visits(browser, other, ours=False) for _ in repeats]
    our, their = (statistics.median(one.seconds for one, _ in runs) for runs in (ours, theirs))
    first, second = ours[-1]
    print(f"click answered after {our:.2f} s; the baseline's graph shown after {their:.2f} s")
    print(f"  {their / our:.1f}x sooner (target 4x)")
    print(f"first visit: {first.size / 1e6:.2f} MB (target 1.7); ", end="")
    print(f"the baseline's {theirs[-1][0].size / 1e6:.2f} MB")
    print(
        f"second visit: {second.size / 1e3:.1f} kB (target 50), click after {second.seconds:.2f} s"
    )

    own = (url.removeprefix(server.url) for url in first.addresses if url.startswith(server.url))
    paths = [path for path in dict.fromkeys(own) if not path.startswith("api/")]
    with deployed() as fresh:
        for name in ("on a fresh server", "again"):
            clock, processor = crowd_cost(fresh, paths)
            print(f"{CROWD} first visits at once, {name}: {clock:.1f} s, {processor:.1f} s of CPU")


if __name__ == "__main__":
    main()
