"""A visitor who uses, at random, whatever controls the page shows."""

import random
from collections import Counter
from contextlib import suppress

from playwright.sync_api import Error

from knn_core.generators import generate
from tests.support.page_checks import check_page, settled

# Each control that can be used now, with a name for its kind. Links to other sites are left out.
CONTROLS = """() => {
  const top = document.querySelector("[data-enlarged]") ?? [...document.querySelectorAll(":modal:not(html)")].at(-1);
  window.controls = [...(top ?? document).querySelectorAll("button, a[href], summary, select, input, textarea")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[inert], :disabled"))
    .filter((each) => !each.readOnly && !each.target && (!each.href || each.origin === location.origin));
  return controls.map(({ dataset, id, className, type, tagName, pathname }) => [
    dataset.term ? "term" : pathname ? "link" : tagName === "BUTTON" ? "button" : type ?? "summary",
    dataset.command ?? dataset.field ?? dataset.slides ?? dataset.set ?? (id || className),
  ]);
}"""  # noqa: E501
# Where to press a control, unless something covers it.
PLACE = """(i) => {
  controls[i].scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = controls[i].getClientRects()[0];
  const place = box && [box.x + box.width / 2, box.y + box.height / 2];
  return place && controls[i].contains(document.elementFromPoint(...place)) ? place : null;
}"""
CHOOSE = """([i, share]) => {
  const open = [...controls[i].options].filter((option) => !option.disabled && !option.hidden);
  if (open.length) open[Math.floor(share * open.length)].selected = true;
  for (const type of ["input", "change"])
    controls[i].dispatchEvent(new Event(type, { bubbles: true }));
}"""
STAGE = """() => {
  const stage = document.querySelector("#stage");
  if (!stage.checkVisibility() || document.querySelector("dialog[open], [data-enlarged]")) return null;
  stage.scrollIntoView({ block: "nearest" });
  return stage.getBoundingClientRect().toJSON();
}"""  # noqa: E501
NUMBERS = ["1", "2", "4", "9", "40", "10000", "0", "-3", "0.5", ""]
TEXTS = ["3", "1,5", "-2", "", "Tea\nCoffee", "<b>近傍</b> & co", "=1+1", "Wide" * 30]
KEYS = ["Control+z", "Control+y", "n", "Delete", "Enter", "Escape", "PageDown", "PageUp", "r"]


def _table(rows, seed, *, labelled=True):
    """Numbers with gaps, a column of categories, groups, and a few rows with no class."""
    X, y = generate("mixture", rows, classes=3, seed=seed)
    lines = [["u", "v", "w", "soil", "farm", "kind"]]
    for i, ((u, v), kind) in enumerate(zip(X, y, strict=True)):
        w, soil = f"{u * v:.1f}" * bool(i % 11), ["clay", "sand", "clay", "peat"][i * 7 % 4]
        lines.append([str(u), str(v), w, soil, f"F{i % 7}", "abc"[kind] * bool(i % 19)])
    return "\n".join(";".join(line if labelled else line[:-1]) for line in lines).encode()


TABLES = [_table(90, 0), _table(30, 1), _table(30, 2, labelled=False)]


def as_file(content):
    return {"name": "t.csv", "mimeType": "text/csv", "buffer": content}


class Walk:
    def __init__(self, visitor, seed):
        self.visitor, self.page, self.dice = visitor, visitor.page, random.Random(seed)
        self.used = Counter()
        self.page.set_default_timeout(20_000)
        self.page.add_init_script("window.print = () => {}")
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("filechooser", self._choose_file)

    def _choose_file(self, chooser):
        with suppress(Error):  # the walk has left that page
            chooser.set_files(as_file(self.dice.choice(TABLES)))

    def open(self, path=""):
        for _ in range(2):  # the last action may still be taking the page elsewhere
            with suppress(Error):
                self.page.evaluate("sessionStorage.clear()")  # which ends presenting
                self.page.goto("about:blank")  # or a new "#" would not load the page
        self.page.goto(self.visitor.url + path)
        settled(self.page)

    def wander(self, steps):
        """Checks the page after each step, which is at times two actions with no wait between."""
        odds = {self.use_control: 12, self.click: 3, self.drag: 1, self.press_key: 2}
        for _ in range(steps):
            count = self.dice.choice([1, 1, 2])
            for action in self.dice.choices(list(odds), list(odds.values()), k=count):
                try:
                    action()
                except Error as error:
                    if not any(sign in str(error) for sign in ("navigat", "controls is not")):
                        raise  # anything but a page that an earlier action has left
            check_page(self.visitor)

    def spot(self):
        box = self.page.evaluate(STAGE)
        sides = ("x", "width"), ("y", "height")
        return box and [box[at] + box[size] * self.dice.uniform(0.1, 0.9) for at, size in sides]

    def click(self):
        if spot := self.spot():
            self.page.mouse.click(*spot)

    def drag(self):
        if (start := self.spot()) and (end := self.spot()):
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()

    def press_key(self):
        self.page.evaluate("document.querySelector('#stage')?.focus()")
        self.page.keyboard.press(key := self.dice.choice(KEYS))
        print(key)

    def use_control(self):
        """Prefers the kinds of control that it has used least. Links, which leave, are rare."""
        found = [tuple(each) for each in self.page.evaluate(CONTROLS)]
        alike = Counter(found)
        odds = [
            (0.1 if each[0] == "link" else 1) / alike[each] / (1 + self.used[each]) ** 2
            for each in found
        ]
        if found:
            (i,) = self.dice.choices(range(len(found)), odds)
            self.used[found[i]] += 1
            print(*found[i])  # pytest shows the way to a fault
            self._use(i, found[i][0])

    def _use(self, i, kind):
        keyboard = self.page.keyboard
        if not (place := self.page.evaluate(PLACE, i)):
            return
        if kind == "select-one":
            self.page.evaluate(CHOOSE, [i, self.dice.random()])
        elif kind == "range":
            self.page.evaluate("(i) => controls[i].focus()", i)
            keyboard.press(self.dice.choice(["ArrowLeft", "ArrowRight", "Home", "End"]))
        elif kind in ("number", "text", "textarea"):
            self.page.evaluate("(i) => (controls[i].focus(), controls[i].select())", i)
            keyboard.press("Delete")
            keyboard.insert_text(self.dice.choice(NUMBERS if kind == "number" else TEXTS))
            keyboard.press(self.dice.choice(["Tab", "Enter"]))
        else:
            self.page.mouse.click(*place)
