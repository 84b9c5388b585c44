"""In a real browser: behind nginx, through a killed worker, and what a visit weighs."""

import re

import pytest

from tests.support.nginx import behind_nginx
from tests.support.servers import workers_of
from tests.support.visits import visit


@pytest.fixture
def proxy(server, second_server, tmp_path):
    with behind_nginx(server, second_server, tmp_path) as nginx:
        yield nginx


def test_under_a_prefix_across_two_servers(new_visitor, proxy, server, second_server, tmp_path):
    visitor, asked = new_visitor(f"{proxy.url}knn/"), []
    visitor.page.on("response", lambda response: asked.append((response.url, response.status)))
    visitor.open().click(0, 0).click(1, 1).set_k(9).press("Evaluate")
    verdict = visitor.verdict
    visitor.page.reload()
    assert (visitor.settle().count("classified"), visitor.verdict) == (2, verdict)

    visitor.page.get_by_role("link", name="Lessons", exact=True).click()
    visitor.page.locator("a[href^='lessons/']").first.click()
    visitor.page.wait_for_url(re.compile("/knn/lessons/."))
    assert visitor.settle().count("training") > 0

    assert [each for each in asked if not each[0].startswith(visitor.url) or each[1] >= 400] == []
    log = (tmp_path / "access.log").read_text()
    assert all(f":{each.port} POST" in log for each in (server, second_server))


def test_killed_workers_cost_no_point(new_visitor, second_server):
    visitor = new_visitor(second_server.url).open().click(0, 0)
    coordinates = [visitor.pixel(x / 2, 1) for x in range(-3, 3)]
    visitor.throttle(100)
    for number, place in enumerate(coordinates):
        visitor.page.mouse.click(*place)
        if number == 2:
            for worker in workers_of(second_server):
                worker.kill()
    assert visitor.settle().count("classified") == 1 + len(coordinates)
    visitor.faults = [fault for fault in visitor.faults if "net::ERR_" not in fault]


def test_a_visit_is_light_and_asks_no_other_host(new_visitor):
    visitor = new_visitor(cold=True)
    first, second = visit(visitor, ours=True), visit(visitor, ours=True)
    assert any(address.endswith("plotly.min.js") for address in first.addresses)
    assert all(each.startswith((visitor.url, "data:", "blob:")) for each in first.addresses)
    assert 1_000_000 < first.size < 1_700_000
    assert second.size < 50_000
