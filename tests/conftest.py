"""One app, one deployed server and one Chromium for all tests; a fresh visitor for each."""

import itertools
import os
import re
import shutil
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from knn_playground.runtime import slices
from knn_playground.server import create_app
from knn_playground.site.export import export
from tests.support.file_server import serving
from tests.support.needs import missing, public_file
from tests.support.profiles import SHARED_SCRIPTS, Profiles
from tests.support.servers import deployed
from tests.support.visitor import HOW_TO_GET, PUBLIC_NAME, Visitor, chromium, find_chromium


def pytest_configure(config):
    config.option.loadscopereorder = False  # or xdist starts the files with few tests last


def pytest_collection_modifyitems(config, items):
    """Leave out the long journeys. Slow files start first, so that workers end together."""
    if not os.environ.get("KNN_ALL_JOURNEYS"):
        lines = Path(__file__).with_name("long_journeys.txt").read_text().splitlines()
        is_long = re.compile("|".join(line for line in lines if line[0] != "#")).search
        config.hook.pytest_deselected(items=[item for item in items if is_long(item.nodeid)])
        items[:] = [item for item in items if not is_long(item.nodeid)]
    sizes = Counter(item.path for item in items)
    with_server = {
        item.path
        for item in items
        if "browser" in item.fixturenames or "server" in item.fixturenames
    }
    items.sort(key=lambda item: (item.path not in with_server, -sizes[item.path], item.path))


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
    with chromium(*SHARED_SCRIPTS) as running:
        yield running


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The folder of the exported site: a new one, unless KNN_SITE names one."""
    if not shutil.which("npm"):
        missing("Exporting the site needs Node.js.")
    if (folder := Path(os.environ.get("KNN_SITE", "")) / "offline.js").is_file():
        return folder.parent
    export(folder := tmp_path_factory.mktemp("site"), print)
    return folder


@pytest.fixture(scope="session")
def server(request):
    """With KNN_SITE set, the journeys run on the exported site in place of a server."""
    if on_site := os.environ.get("KNN_SITE"):
        expect.set_options(timeout=30_000)
    with (
        serving(request.getfixturevalue("exported"), like_a_host=True)
        if on_site
        else deployed() as running
    ):
        yield running


@pytest.fixture(scope="session")
def second_server():
    with deployed() as running:
        yield running


@pytest.fixture(scope="session")
def profiles(browser, server):
    return Profiles(browser, f"{server.url}healthz")


@pytest.fixture
def new_visitor(browser, profiles, server):
    """Makes visitors. Any console error or 5xx that one of them met fails the test."""
    visitors = []

    def make(url=None, size=(1366, 768), *, cold=False, animated=False, **options):
        """A `cold` visitor has nothing in the browser's cache either."""
        url = url or server.url
        profile = browser.new_context(**options) if cold else profiles.lend(url, **options)
        visitor = Visitor(browser, url, size, in_use.enter_context(profile))
        visitor.page.emulate_media(reduced_motion="no-preference" if animated else "reduce")
        visitors.append(visitor)
        return visitor

    with ExitStack() as in_use:
        yield make
        # Before the pages are left, which cuts off their requests.
        faults = [fault for visitor in visitors for fault in visitor.faults]
    assert faults == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor().open()


@pytest.fixture
def public_url(server):
    """The server as a class reaches it, by a name and on plain HTTP."""
    return server.url.replace("127.0.0.1", PUBLIC_NAME)


@pytest.fixture
def public_files(monkeypatch):
    monkeypatch.chdir(public_file("."))
