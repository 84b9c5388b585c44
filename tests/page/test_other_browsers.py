"""The main journey in Firefox and WebKit, and what a browser that is too old is told."""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsClassifier

from knn_playground.lessons import BY_SLUG
from knn_playground.state.documents import read_link
from tests.support.needs import missing
from tests.support.other_browsers import eventually, firefox, webkit
from tests.support.servers import ROOT

SETTLED = "$('#stage[aria-busy=false]') && !$('[aria-busy=true]')"
# How many of the stage's canvases have something on them.
PAINTED = """[...document.querySelectorAll("#stage canvas")].filter((each) =>
  each.getContext("2d").getImageData(0, 0, each.width, each.height).data.some(Boolean)).length"""
WATCH = """window.faults = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(type, (e) => faults.push(`${e.message ?? e.reason ?? e.blockedURI}`));"""
PLANTS = "height,width,kind\n" + "".join(f"{i},{i * 7 % 11},{'AB'[i > 11]}\n" for i in range(24))


class Tab:
    def __init__(self, send):
        self.send = send

    def get(self, expression):
        script = f"const $ = (css) => document.querySelector(css); return {expression}"
        return self.send("execute/sync", script=script, args=[])

    def until(self, expression):
        return eventually(lambda: self.get(expression), expression)

    def go(self, command, **parameters):
        self.send(command, **parameters)
        self.get(f"(() => {{ {WATCH} }})()")
        self.until(SETTLED)

    def linked_scene(self, condition):
        """The scene in the address, once it meets the condition."""

        def look():
            scene = read_link(self.until("location.hash.slice(1)")).scene
            return condition(scene) and scene

        return eventually(look, "the address to hold the scene")

    def place(self, css, across=0.5, down=0.5):
        self.until(f"$(`{css}`)?.offsetWidth")
        self.get(f"$(`{css}`).scrollIntoView({{block: 'nearest'}})")
        box = self.get(f"$(`{css}`).getBoundingClientRect().toJSON()")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def stroke(self, *coordinates):
        """A click at one place, or a drag through several."""
        first, *rest = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in coordinates)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("actions", actions=[mouse | {"actions": [first, down, *rest, up]}])

    def pick(self, file):
        (element,) = self.send("element", using="css selector", value="#file").values()
        self.send("value", element, text=str(file))


@pytest.fixture(
    params=[(firefox, ["firefox-esr"]), (webkit, ["WebKitWebDriver", "Xvfb"])],
    ids=["firefox", "webkit"],
)
def tab(request, tmp_path):
    start, programs = request.param
    if not all(map(shutil.which, programs)):
        missing("Install the other browsers: `apt install firefox-esr webkit2gtk-driver xvfb`.")
    with start(tmp_path) as send:
        yield Tab(send)


def checked_verdict(tab, client, scene):
    """Once it is seen to name the class that scikit-learn gives."""
    request = {"scene": scene.model_dump(mode="json")}
    data = client.post("/api/view", json=request).json["data"]
    points, [query] = data["points"], scene.queries
    model = KNeighborsClassifier(scene.model.k)
    model.fit(np.column_stack([points["x"], points["y"]]), points["label"])
    [label] = model.predict([[query.x, query.y]])
    verdict = tab.until(f"{SETTLED} && $('#verdict').textContent")
    assert verdict.startswith(data["classes"][int(label)]["name"])
    return verdict


def test_the_main_journey(tab, server, client, tmp_path):
    tab.go("url", url=server.url)
    start = tab.place("#stage", 0.3, 0.3)
    tab.stroke(start)
    clicked = tab.linked_scene(lambda scene: scene.queries)
    first = checked_verdict(tab, client, clicked)
    tab.until(f"{PAINTED} >= 2")  # regions and points

    tab.stroke(tab.place("#k"))
    wider = tab.linked_scene(lambda scene: scene.model.k > 10)
    assert checked_verdict(tab, client, wider) != first

    tab.stroke(start, tab.place("#stage", 0.5, 0.5), tab.place("#stage", 0.7, 0.7))
    dragged = tab.linked_scene(lambda scene: scene.queries[0].x > clicked.queries[0].x + 2)
    checked_verdict(tab, client, dragged)

    (tmp_path / "plants.csv").write_text(PLANTS)
    tab.pick(tmp_path / "plants.csv")
    tab.until(f"$('#table-account') && {SETTLED}")
    tab.stroke(tab.place("dialog[open] .primary"))
    tab.until(f"$('#stage').dataset.training == 24 && {SETTLED}")
    tab.stroke(tab.place("#stage", 0.4, 0.4))
    tab.until(f"$('#stage').dataset.classified == 1 && {SETTLED}")
    verdict = tab.get("$('#verdict').textContent")
    tab.linked_scene(lambda scene: scene.queries and scene.named_files)
    assert tab.get("window.faults") == []

    tab.go("refresh")
    assert tab.get("$('#stage').dataset.training") == "24"
    assert tab.get("$('#verdict').textContent") == verdict

    tab.go("url", url=f"{server.url}lessons/the-vote")
    tab.stroke(tab.place("[data-command=nextStep]"))
    title = BY_SLUG["the-vote"].steps[1].title
    tab.until(f"$('#lesson-heading h2')?.textContent == {title!r} && {SETTLED}")
    assert tab.get("window.faults") == []


def test_user_select_has_the_prefix_that_safari_needs():
    styles = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "assets").rglob("*.css"))
    assert styles.count("user-select:") == 2 * styles.count("-webkit-user-select:")


@pytest.mark.parametrize("lack", ["delete AbortSignal.timeout", "CSS.supports = () => false"])
def test_an_old_browser_is_told_so(new_visitor, lack):
    visitor = new_visitor()
    visitor.page.add_init_script(lack)
    visitor.page.goto(visitor.url, wait_until="networkidle")
    expect(visitor.page.locator("body")).to_contain_text("This browser is too old")
    assert visitor.page.locator("#stage").count() == 0
    versions = re.findall(r"\w+ \d[\d.]*", visitor.page.inner_text("body"))
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    assert versions and all(version in readme for version in versions)
