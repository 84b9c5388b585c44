"""Slices on a made-up clock, for work of any speed."""

import pytest

from knn_playground.runtime import slices
from knn_playground.runtime.slices import RUN_SECONDS, TimeSlice


@pytest.fixture
def now(monkeypatch):
    seconds = [0.0]
    monkeypatch.setattr(slices, "clock", lambda: seconds[0])
    return seconds


@pytest.mark.parametrize("fit", [0, 0.05, 2])
@pytest.mark.parametrize("row", [1e-6, 1e-3, 0.02])
def test_each_row_is_done_once_in_short_requests_that_waste_little(now, fit, row):
    done, requests = [], []
    while len(done) < 100_000:
        began = now[0]
        for run in TimeSlice(0.15).runs((fit, row), range(len(done), 100_000)):
            now[0] += fit + row * len(run)
            done += run
        requests.append(now[0] - began)
    assert done == list(range(100_000))
    assert max(requests) <= 0.15 + max(RUN_SECONDS, 2 * (fit + row)) + row
    assert sum(requests) <= 2.1 * row * 100_000 + 20 * fit


@pytest.mark.parametrize(("cell", "made"), [(1e-9, [4, 256]), (0.01, [4, 64]), (1, [4])])
def test_the_largest_size_that_fits_is_made_after_a_safe_one(now, cell, made):
    sizes = []

    def make(size):
        now[0] += size * cell
        sizes.append(size)
        return size

    assert TimeSlice(1).largest(make, [256, 64, 16, 4, 1], 4) == made[-1]
    assert sizes == made
