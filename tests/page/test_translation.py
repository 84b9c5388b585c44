"""A page that the browser translates shows what an English page shows, as things change."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.table_steps import pick, previewed
from tests.support.translation import translate, wait_for_translation

TABLE = "Mass,Wing,Bird\n" + "".join(
    f"{i * 7 % 23},{i * 5 % 17 if i % 9 else ''},{('Swift', 'Crane')[i % 2]}\n" for i in range(40)
)
# The texts that are in view, without those of charts, and whether each may be translated.
TEXTS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!parent.closest("svg") && (parent.closest("select") ?? parent).checkVisibility())
      texts.push([data, !parent.closest("[translate=no]"), !!parent.closest("code, kbd, math")]);
  }
  return texts;
}"""
NAMES = {"KNN Playground", "Mass", "Wing", "Bird", "Swift", "Crane"}


class Twins:
    """Two visitors who do the same, one of them on a translated page."""

    def __init__(self, new_visitor, manner="chrome"):
        self.english, self.translated = new_visitor(), translate(new_visitor(), manner)

    def do(self, action):
        for visitor in (self.english, self.translated):
            action(visitor)
        english = self.english.settle().page.evaluate(TEXTS)
        translated = wait_for_translation(self.translated).page.evaluate(TEXTS)
        assert self.translated.faults == []
        assert words(translated) == words(english)
        assert not [text for text, may, code in english if may and (code or text in NAMES)]

    def click(self, *selectors):
        for selector in selectors:
            self.do(lambda visitor, at=selector: visitor.page.click(f"{at} >> visible=true"))

    def shown(self, selector):
        return expect(self.translated.page.locator(selector))


def words(texts):
    return Counter(word for text, *_ in texts for word in re.findall(r"[^\s«»]+", text))


def drawer(name):
    return f".tabs [data-pressed='ui.drawer={name}']"


def test_the_playground_a_lesson_and_a_quiz_follow_when_translated(new_visitor):
    twins = Twins(new_visitor)
    twins.do(lambda visitor: visitor.open().click(0.3, 0.2).set_k(7))
    twins.shown("html").to_have_attribute("lang", "en")
    twins.shown("#verdict font font").to_have_text(f"«{twins.english.verdict}»")
    twins.shown("#k-number").to_have_value("7")
    twins.click(drawer("evaluate"))
    twins.do(lambda visitor: visitor.set_k(2))
    twins.click(drawer("data"))
    twins.do(lambda visitor: previewed(pick(visitor, TABLE.encode())))
    twins.click("[data-field='ui.draft.fill_gaps']", "[data-command=openDraft]")
    twins.do(lambda visitor: visitor.click(9, 9))
    twins.click(drawer("evaluate"), "#confusion button", drawer("predict"))

    twins.do(lambda visitor: visitor.open("lessons/metrics?step=1"))
    twins.do(lambda visitor: visitor.page.press("[data-slides]", "ArrowRight"))
    twins.click("[data-command=solveStep]", "[data-command=nextStep]")

    twins.do(lambda visitor: visitor.open("quiz"))
    twins.click("[data-choice]")
    twins.shown("#activity-score font font").to_contain_text("of 1")
    twins.click("#activity-next")
