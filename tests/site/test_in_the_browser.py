"""The exported site, from a plain file server under a path prefix."""

import base64
import json
import random
import re
import shutil
import zlib
from itertools import product
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from knn_core import METRICS
from knn_playground.lessons import BY_SLUG, COURSE
from tests.support.calls import FRAME, compared_scores, finished_panel
from tests.support.file_server import serving
from tests.support.messy_tables import messy_table
from tests.support.needs import public_file
from tests.support.random_csv import random_csv
from tests.support.table_calls import download, table_scene, upload, view
from tests.support.table_steps import pick, previewed, save
from tests.support.visitor import Visitor

PATIENCE_MS = 60_000
POST = f"""async ([path, text, bytes]) => {{
  const body = bytes ? new Blob([new Uint8Array(bytes)]) : text;
  const response = await Promise.race([
    fetch(path, {{ method: "POST", body }}),
    new Promise((_, fail) => setTimeout(fail, {PATIENCE_MS}, new Error("No answer"))),
  ]);
  return [response.status, await response.text()];
}}"""


class PageClient:
    """Like Flask's test client, but Python in the page answers."""

    def __init__(self, page, client):
        self.page, self.get = page, client.get

    def post(self, path, json=None, data=None):
        status, text = self.page.evaluate(POST, [path[1:], dumps(json), data and list(data)])
        return SimpleNamespace(status_code=status, text=text, json=loads(text))


dumps, loads = json.dumps, json.JSONDecoder(parse_float=lambda x: float(f"{float(x):.9g}")).decode


@pytest.fixture(scope="module")
def site(exported):
    with serving(exported) as files:
        yield files


@pytest.fixture(scope="module")
def student(browser, site):
    """One visit for all the tests, since each start of Python takes seconds."""
    visitor = Visitor(browser, site.url, service_workers="allow")
    visitor.page.set_default_timeout(PATIENCE_MS)
    yield visitor
    visitor.context.close()
    assert [method for method, _, _ in site.log if method != "GET"] == []


@pytest.fixture
def both(student, client):
    """Asks the server and the page the same, and checks that they agree."""
    if student.page.url == "about:blank":
        student.open()

    def ask(question):
        served, in_page = question(client), question(PageClient(student.page, client))
        assert loads(dumps(in_page)) == loads(dumps(served))
        return in_page

    return ask


def test_the_picture_comes_before_python_and_clicks_wait_for_it(student, site, client):
    site.held = ".pack"
    page = student.open().page
    assert student.count("training") == 60 and student.read("view.map.key")
    for place in ((-2, 0), (2, 1)):
        page.mouse.click(*student.pixel(*place))
    expect(page.locator("#python-status")).to_contain_text("Your clicks are kept")
    assert student.count("classified") == 0
    site.held = "\0"
    served = client.post("/api/view", json={"scene": student.settle().state("scene")}).json
    assert (student.count("classified"), student.verdict) == (2, served["verdict"])
    expect(page.locator("#python-status")).to_be_hidden()


def test_a_worker_that_dies_is_replaced(student):
    (worker,) = (w for w in student.page.workers if w.evaluate("self.name") == "stage")
    worker.evaluate("setTimeout(() => self.close())")
    assert student.click(0, 2).count("classified") == 3


def test_views_equal_the_servers(both):
    sources = [{"kind": "generated", "name": "spirals", "size": 2000, "classes": 3}]
    sources += [
        {"kind": "table", "name": "digits"},
        {"kind": "built-in", "name": "iris", "x": 2, "y": 3},
    ]
    for data, metric, weighted in product(sources, METRICS, (False, True)):
        model = {"k": 4, "metric": metric, "weighted": weighted, "scale": "minmax"}
        scene = {"data": data, "model": model, "selected": {"query": 3}}
        scene["queries"] = [{"x": i / 10, "y": 1.4} for i in range(49, 79)]
        # A slice's cells depend on the time that there is.
        request = {"scene": scene, "frame": None if data["kind"] == "table" else FRAME}
        both(
            lambda client, request=request: comparable(client.post("/api/view", json=request).json)
        )


def comparable(view):
    """Keys name the very bits of the points, and zlib's bytes depend on its version."""
    image = view["map"] and zlib.decompress(
        base64.b64decode(view["map"]["image"]).partition(b"IDAT")[2]
    )
    return view | {"map": image and image.hex()}


def test_gaps_are_filled_as_on_the_server(both):
    rows = (f"{i % 7},{i * i % 11 if i % 4 else ''},{i % 3},{'ab'[i % 2]}\n" for i in range(40))
    content = "".join(["u,v,w,class\n", *rows]).encode()

    def filled(client):
        data = {"features": ["u", "v", "w"], "fill_gaps": True}
        scene = table_scene(client, content, data, selected={"tested": 5})
        return download(client, scene, "predictions"), view(client, scene)["evidence"]["filled"]

    assert both(filled)[1][0].startswith("Missing value in v")


def test_thresholds_and_other_models_score_as_on_the_server(both):
    model = {"positive": "Gold", "threshold": 0.3}
    scene = {"data": {"kind": "generated", "name": "spirals", "classes": 3}, "model": model}
    request = {"scene": scene, "frame": FRAME}
    both(lambda client: comparable(client.post("/api/view", json=request).json))
    assert len(both(lambda client: compared_scores(client, scene)[0])) == 4


def test_messy_files_read_as_on_the_server(both):
    for seed in range(40):
        name, content = messy_table(random.Random(seed))

        def preview(client, name=name, content=content):
            draft = {"file": upload(client, content) | {"name": name}}
            return client.post("/api/table", json={"scene": {}, "draft": draft}).json

        both(preview)


@pytest.mark.parametrize(
    ("name", "data", "k", "scale", "split", "right"),
    [
        ("wine.csv", {}, 1, "none", {"kind": "loo"}, "137 of 178"),
        ("wine.csv", {}, 1, "standard", {"kind": "loo"}, "170 of 178"),
        ("iris.data", {}, 15, "none", {"kind": "loo"}, "146 of 150"),
        ("glass.data", {}, 1, "none", {"kind": "loo"}, "157 of 214"),
        (
            "Smarket.csv",
            {"target": "Direction", "features": ["Lag1", "Lag2"]},
            3,
            "none",
            {"kind": "where", "column": "Year", "value": "2005"},
            "134 of 252",
        ),
    ],
)
def test_published_tables(both, name, data, k, scale, split, right):
    def evaluate(client):
        file = upload(client, public_file(name).read_bytes())
        scene = {"data": {"kind": "table", "file": file, **data}, "model": {"k": k, "scale": scale}}
        scene["evaluation"] = {"split": split}
        outputs = finished_panel(client, "evaluation", {"scene": scene})
        return outputs["score"], outputs["error-chart"], download(client, scene, "predictions")

    assert right in str(both(evaluate)[0])


def test_each_lesson_answers(both):
    for lesson in COURSE:
        scene = lesson.opening(1).model_dump(mode="json") | {"distances": True}  # not as exported
        both(
            lambda client, s=scene: finished_panel(client, "lesson", {"scene": s})["lesson-reply"][
                "data"
            ]["headline"]
        )


def test_with_no_network_a_table_a_lesson_and_a_quiz(student, site, client):
    page = student.page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    site.is_up = False
    student.open("lessons/scaling?step=2")
    expect(page.locator("#lesson-heading")).to_contain_text(BY_SLUG["scaling"].steps[1].title)
    page.goto(f"{site.url.rstrip('/')}/glossary/#overfitting")
    expect(page.locator("#overfitting:target")).to_be_in_viewport(timeout=PATIENCE_MS)
    student.open("quiz/2027")
    served = re.search(r'"prompt":"(.*?)"', client.get("/quiz/2027").text)[1]
    assert (student.read("ui.play.about.id"), student.verdict) == ("quiz-2027", served)
    expect(student.press("Red").page.locator("#activity-score")).to_contain_text("of 1")
    expect(student.press("Start a room").page.locator("#notice")).to_contain_text("needs a server")
    student.press("Step 10", "Skip").page.fill("#student-name", "A student")
    expect(student.press("Get my receipt").page.locator("#receipt")).to_be_visible()
    receipt = page.input_value("#receipt")
    page.get_by_text("For teachers", exact=True).click()
    student.press("Mark homework").page.fill("#receipts", receipt)
    expect(page.locator("#gradebook-report")).to_contain_text("1 receipt,", timeout=30_000)
    previewed(pick(student.open(), random_csv(300, 3))).press("Open", "Share")
    assert save(student, "Data (CSV)").read_text().count("\n") == 301
    site.is_up = True
    assert student.faults == []


def test_a_new_export_takes_over_whole_and_keeps_the_work(student, site, tmp_path):
    page, folder = student.page, site.folder
    old = re.search(r'"version": "(\w+)"', (folder / "offline.js").read_text())[1]
    site.folder = shutil.copytree(folder, tmp_path / "new")
    for path in (site.folder / "offline.js", *site.folder.rglob("*.html")):
        path.write_text(path.read_text().replace(old, "next"))
    update = """navigator.serviceWorker.getRegistration().then(async (kept) => {
      const worker = (await kept.update()).installing;
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => setTimeout(resolve, 50));
      return worker.state;
    })"""
    assert page.evaluate(update) == "redundant"  # its files have not arrived yet
    (site.folder / "static" / old).rename(site.folder / "static/next")
    assert page.evaluate(update) == "activated"
    assert student.set_k(9).count("training") == 300
    page.wait_for_timeout(100)
    site.is_up = False
    page.reload()
    assert (student.settle().count("training"), student.read("model.k")) == (300, 9)
    assert old not in page.content()
    site.is_up, site.folder = True, folder


def test_a_page_that_was_cut_off_says_so_and_reloads(browser, site):
    visitor = Visitor(browser, site.url)
    page, site.held = visitor.page, ".pack"
    page.route("**/modules/core/store.js", lambda route: route.abort())
    page.goto(site.url)
    expect(page.locator(".site-status.failed")).to_contain_text("did not load")
    page.unroute_all()
    page.wait_for_selector("#stage[data-training='60']")
    page.goto(f"{site.url}quiz/7")
    expect(page.locator("#python-status")).to_be_visible()
    expect(page.locator("#k")).to_be_hidden()  # the playground's, which a quiz does not have
    visitor.context.close()
    site.held = "\0"


def test_a_browser_without_webassembly_is_told(browser, site):
    visitor = Visitor(browser, site.url)
    script = (next(site.folder.glob("static/*/site/worker.js"))).read_text()
    without = {"body": f"delete self.WebAssembly;{script}", "content_type": "text/javascript"}
    visitor.context.route("**/site/worker.js", lambda route: route.fulfill(**without))
    visitor.open("lessons/the-vote")
    expect(visitor.page.locator("#python-status")).to_contain_text(
        "cannot run", timeout=PATIENCE_MS
    )
    visitor.context.close()
