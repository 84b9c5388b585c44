"""One app, one deployed server and one Chromium for all tests; a fresh visitor for each."""

import itertools

import pytest

from knn_playground.runtime import slices
from knn_playground.server import create_app
from tests.support.needs import missing, public_file
from tests.support.servers import deployed
from tests.support.visitor import HOW_TO_GET, PUBLIC_NAME, Visitor, chromium, find_chromium


@pytest.fixture(scope="session")
def client():
    return create_app().server.test_client()


@pytest.fixture
def thin_slices(monkeypatch):
    """Each request does one run of a few rows, as on a very slow server."""
    monkeypatch.setattr(slices, "clock", itertools.count().__next__)
    monkeypatch.setattr(slices._Pace, "learn", lambda pace, *_: setattr(pace, "rows", 7))


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        missing(HOW_TO_GET)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with deployed() as running:
        yield running


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors. Any console error or 5xx that one of them met fails the test."""
    visitors = []

    def make(url=None, **options):
        visitors.append(Visitor(browser, url or server.url, **options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor().open()


@pytest.fixture
def public_url(server):
    """The server as a class reaches it, by a name and on plain HTTP."""
    return f"http://{PUBLIC_NAME}:{server.port}/"


@pytest.fixture
def public_files(monkeypatch):
    monkeypatch.chdir(public_file("."))
