"""Formulas become MathML, and their live numbers add up as they are printed."""

import math
import re

import pytest

from knn_playground.lessons import COURSE
from knn_playground.lessons.formulas import formula_pieces

FORMULAS = [
    (lesson.slug, number, formula)
    for lesson in COURSE
    for number, step in enumerate(lesson.steps, 1)
    for formula in re.findall(r"\$\$(.+?)\$\$", step.text)
    if "{" in formula and "=" in formula
]
PYTHON = {"mfrac": "(({})/({}))", "msup": "(({})**({}))", "msqrt": "sqrt({})"}
SIGNS = str.maketrans({"−": "-", "×": "*", ",": "", "%": "e-2", "°": "", "C": ""})


def as_python(node):
    if isinstance(node, str):
        return node.translate(SIGNS)
    inside = [as_python(child) for child in node[2:]]
    return PYTHON[node[0]].format(*inside) if node[0] in PYTHON else "".join(inside)


def test_brackets_group_and_stay_only_where_they_are_needed():
    a, b, two = ["mi", {}, "a"], ["mi", {}, "b"], ["mn", {}, "2"]
    opening, closing = (["mo", {"stretchy": "false"}, sign] for sign in "()")
    (root,), (power,) = formula_pieces("sqrt((a b)/2)", {}), formula_pieces("(a b)^2", {})
    assert root[2] == ["msqrt", {}, ["mrow", {}, ["mfrac", {}, ["mrow", {}, a, b], two]]]
    assert power[2] == ["msup", {}, ["mrow", {}, opening, a, b, closing], two]


def test_a_fact_is_never_read_as_a_formula():
    fact = "sqrt(<b>) = {x}"
    assert formula_pieces("{x}", {"x": fact}) == [["mrow", {}, ["mn", {}, fact]]]


@pytest.mark.parametrize(("slug", "number", "formula"), FORMULAS)
def test_the_printed_numbers_give_the_printed_result(opened, slug, number, formula):
    first = opened(slug, number)
    # The goal of that step is p = 1,000, and 4 ** 1000 is too large for a float.
    later = opened(slug, 1, {"model.p": 3}) if "{p}" in formula else first.solved()
    for step in (first, later):
        *_, numbers, result = (as_python(row)[1:] for row in formula_pieces(formula, step.facts))
        value = eval(numbers, {"sqrt": math.sqrt})
        assert value == pytest.approx(float(result), rel=0.005, abs=0.005)
