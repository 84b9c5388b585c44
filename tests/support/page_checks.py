"""What must hold on every page, whatever a visitor has done."""

import hashlib
import json
import re
from dataclasses import asdict

import numpy as np
import pytest

from knn_playground.runtime import uploads
from knn_playground.state.scene import Scene
from knn_playground.training.training_set import training_set_of
from tests.support import oracle
from tests.support.visitor import STORE

LISTED = 9  # of the nearest neighbors, so many are compared
# Read in one go, so that all of it is of one moment. Null until the page has settled.
SETTLED = f"""() => {{
  if (!document.querySelector("#stage")) return null;
  window.loading ??= {STORE}.then((store) => (window.ourStore = store));
  if (!window.ourStore || window.translator?.isBusy) return null;
  const {{ scene, view, ui }} = ourStore.state;
  const busy = ui.stageless ? "[aria-busy=true]:not(#stage)" : "[aria-busy=true]";
  if (document.querySelector(busy)) return null;
  const words = [document.title];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {{
    const {{ data, parentElement: parent }} = texts.currentNode;
    if (!parent.closest("code") && parent.checkVisibility()) words.push(data);
  }}
  for (const name of ["title", "aria-label", "alt", "placeholder"])
    for (const each of document.querySelectorAll(`[${{name}}]`))
      if (each.checkVisibility()) words.push(each.getAttribute(name));
  const {{ scrollWidth, clientWidth }} = document.documentElement;
  const isPlain = !(ui.question ?? ui.headline ?? ui.problem);
  return JSON.stringify({{
    words, scene, overflow: scrollWidth - clientWidth,
    verdict: isPlain ? document.querySelector("#verdict").textContent.replace(/[«»]/g, "") : null,
    view: ui.stageless || ui.problem ? null : {{ ...view, map: null }},
  }}, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value));
}}"""
TOO_WIDE = """() => [...document.querySelectorAll("body *")]
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .slice(0, 5).map((each) => each.outerHTML.slice(0, 100))"""
# A missing value, a template that was not filled, or a lesson's markup.
BROKEN_WORDS = re.compile(r"\b(undefined|NaN|nan|null)\b|\[object|\{[\w.:,%]+\}|\[\[|\*\*")
KNOWN_FILES = set()


def keep_files(*contents):
    """The oracle can answer for these tables too."""
    for content in contents:
        uploads.keep(content)
        KNOWN_FILES.add(hashlib.sha256(content).hexdigest())


def settled(page):
    return json.loads(page.wait_for_function(SETTLED).json_value())


def check_page(visitor):
    seen = settled(visitor.page)
    assert visitor.faults == []
    assert seen["overflow"] <= 0, f"The page scrolls sideways: {visitor.page.evaluate(TOO_WIDE)}"
    assert not [text for text in seen["words"] if BROKEN_WORDS.search(text)]
    check_answers(seen)


def check_answers(seen):
    """The answers, the verdict and the neighbors, from the points that the page shows."""
    scene, view = Scene.model_validate(seen["scene"]), seen["view"]
    if not (view and view["training"] and scene.queries) or scene.concealed:
        return
    data, model = view["data"], asdict(scene.model)
    points = scene.points.model_dump() if scene.points else data["points"]
    shown, labels = np.column_stack([points["x"], points["y"]]), list(points["label"])
    clicks = [(query.x, query.y) for query in scene.queries]
    names = [each["name"] for each in data["classes"]]
    checked, selected = range(len(clicks)), scene.selected and scene.selected.query
    if scene.data.kind == "table":
        if scene.data.file and scene.data.file.hash not in KNOWN_FILES:
            return
        X, order, asked = _table_rows(scene, shown)
        X, shown, labels = X[order], shown[order], [labels[row] for row in order]
    else:
        if scene.join:  # a point is explained by those before it, with the labels that they got
            checked = [] if selected is None else [selected]
            before = scene.queries[: selected or 0]
            places = [(each.x, each.label if data["curve"] else each.y) for each in before]
            shown, labels = np.vstack([shown, *places]), labels + [each.label for each in before]
        width, model["components"] = 1 if data["curve"] else 2, 0
        X, asked = shown[:, :width], np.array(clicks)[:, :width]
        if data["curve"]:
            labels = shown[:, 1]
    if not len(X):
        return
    y = [names[int(label)] for label in labels] if names else labels
    for i in checked:
        expected = oracle.predict(X, y, asked[i], model, regression=not names)
        if not scene.join:
            found = view["answers"][i]["label"]
            assert (names[int(found)] if names else pytest.approx(found)) == expected, scene
        if i == selected:
            rows = oracle.neighbors(X, asked[i], model)[0][:LISTED]
            listed = [row["x"] for row in view["evidence"]["rows"][: len(rows)]]
            assert listed == pytest.approx(shown[rows, 0]), scene
            if seen["verdict"] is not None:
                _check_verdict(seen["verdict"], expected)


def _check_verdict(verdict, expected):
    if isinstance(expected, str):
        assert re.search(rf"(^|: )(Class )?{re.escape(expected)}( wins)?[,:.]", verdict), (
            verdict,
            expected,
        )
    else:
        said = re.search(r"(?:^|: )(\S+)[,:] ", verdict)[1].replace(",", "").replace("−", "-")
        assert float(said) == pytest.approx(expected, rel=1e-3, abs=1e-9), verdict


def _table_rows(scene, shown):
    """A table's features as the product read them, the order they are asked in, and the queries."""
    training_set = training_set_of(scene)
    X, order = training_set.dataset.X, training_set.shuffle(scene.model)
    categories = [feature.categories for feature in training_set.source.selection.features]
    asked = [
        oracle.one_hot(query.values, categories)
        if query.values
        else oracle.features_under(
            (query.x, query.y), X, scene.data.model_dump(), shown, categories
        )
        for query in scene.queries
    ]
    return X, range(len(X)) if order is None else order, asked
