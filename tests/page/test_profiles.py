"""Browser tests use profiles again, and must still not meet what an earlier test stored."""

from tests.support.random_csv import random_csv
from tests.support.table_steps import pick, previewed
from tests.support.visitor import Visitor

STORED = "async () => [localStorage.length, (await indexedDB.databases()).length]"


def test_a_profile_comes_back_empty(browser, profiles, server):
    with profiles.lend(server.url) as first:
        visitor = Visitor(browser, server.url, context=first).open()
        previewed(pick(visitor, random_csv(30, 2))).press("Open")
        assert all(visitor.page.evaluate(STORED))
    with profiles.lend(server.url) as second:
        page = second.new_page()
        page.goto(f"{server.url}healthz")
        assert second is first and page.evaluate(STORED) == [0, 0]
