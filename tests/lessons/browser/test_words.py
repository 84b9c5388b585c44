"""Formulas and glossary terms in a browser."""

from playwright.sync_api import expect


def test_a_term_opens_in_place_and_leads_to_the_glossary_and_back(new_visitor):
    visitor = new_visitor().open("lessons/the-vote")
    page = visitor.page
    above, below = (page.locator(".formula msup").first.locator("> *").nth(i) for i in (1, 0))
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    term, definition = page.locator("[data-term=query]"), page.locator("[data-defines=query]")
    term.click()
    expect(definition).to_be_visible()
    term.press("Space")
    expect(definition).to_be_hidden()
    term.press("Enter")
    visitor.click(1, 1)  # the sentence gets new numbers
    expect(term).to_have_attribute("aria-expanded", "true")
    definition.locator("a").click()
    expect(page.locator("#query:target")).to_be_in_viewport()
    page.click(".glossary nav a:text-is('O')")
    expect(page.locator("#one-hot-encoding:target")).to_be_in_viewport()
    assert not visitor.read("ui.notice")
    page.click("#overfitting dd a")
    expect(page.locator("[data-term=overfitting]")).to_be_visible()
