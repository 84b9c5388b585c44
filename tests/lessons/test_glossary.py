"""The glossary, and the terms that the lessons mark."""

import re

from knn_playground.lessons import COURSE
from knn_playground.lessons.glossary import DEFINITIONS, marked_terms
from knn_playground.lessons.panels.glossary import glossary_terms
from knn_playground.lessons.panels.step import prose

STEPS = [step for lesson in COURSE for step in lesson.steps]


def test_every_marked_term_is_defined_and_every_defined_term_is_marked():
    assert {term for step in STEPS for term in marked_terms(step.text)} == set(DEFINITIONS)


def test_a_hidden_step_has_no_definition_that_could_give_its_answer():
    assert [step.title for step in STEPS if marked_terms(step.question.text)] == []


def test_each_entry_links_to_a_step_that_shows_the_same_definition(opened):
    entries = glossary_terms()[-1].children
    anchors = [entry.id for entry in entries]
    assert len(set(anchors)) == len(DEFINITIONS)
    assert [anchors[0], anchors[-1]] == ["accuracy", "weighted-vote"]
    for entry in entries:
        _, definition, where = entry.children
        slug, number = re.fullmatch(r"lessons/(.+)\?step=(\d)", where.children.href).groups()
        shown = str(prose(opened(slug, int(number)).visit))
        assert f"data-term='{entry.id}'" in shown and definition.children[-30:] in shown


def test_the_definitions_are_not_in_the_first_visit(client):
    assert "<title>Glossary" in client.get("/glossary").text
    assert DEFINITIONS["Query"] not in client.get("/").text + client.get("/_dash-layout").text


def test_a_paragraph_fits_on_a_slide():
    texts = [text for step in STEPS for text in (step.text, step.question.text)]
    texts += [text for step in STEPS if step.goal for text in (step.goal.text, step.goal.done)]
    paragraphs = [each for text in texts for each in re.sub(r"\$\$.+\$\$", "", text).split("\n\n")]
    assert [each for each in paragraphs if len(each.split()) > 40] == []
