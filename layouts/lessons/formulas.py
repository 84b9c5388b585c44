"""Turns a formula, written as plain text, into MathML nodes: [tag, attributes, *children].

It reads `a/b`, `a^b`, `a_b`, `sqrt(a)`, `abs(a)`, `sum`, `'some words'` and `{facts}`. Brackets
group, and are left out where a fraction bar, a root or a raised position already shows the group.
"""

import re
from typing import Any

from .kit.charts import Facts

Node = list[Any]
TOKEN = re.compile(r"\{\w+\}|'[^']+'|\d+(?:\.\d+)?%?|[A-Za-z]+|\S")
RELATIONS = ("=", "≈")
SCRIPTS = {"^": "msup", "_": "msub"}


def formula_pieces(source: str, facts: Facts) -> list[Node]:
    """One row for each side of an equation. A line may break between them, and nowhere else."""
    pieces: list[Node] = [["mrow", {}]]
    for node in _row(TOKEN.findall(source), facts):
        if node[0] == "mo" and node[2] in RELATIONS:
            pieces.append(["mrow", {}])
            node[1]["form"] = "infix"
        pieces[-1].append(node)
    return pieces


def _row(tokens: list[str], facts: Facts) -> list[Node]:
    """Uses up the tokens as far as the next closing bracket."""
    nodes: list[Node] = []
    while tokens and (token := tokens.pop(0)) != ")":
        if token == "/":
            below = _with_scripts(tokens.pop(0), tokens, facts)
            nodes.append(["mfrac", {}, _bare(nodes.pop()), _bare(below)])
        else:
            nodes.append(_with_scripts(token, tokens, facts))
    return nodes


def _with_scripts(token: str, tokens: list[str], facts: Facts) -> Node:
    node = _atom(token, tokens, facts)
    while tokens and tokens[0] in SCRIPTS:
        tag = SCRIPTS[tokens.pop(0)]
        node = [tag, {}, node, _bare(_atom(tokens.pop(0), tokens, facts))]
    return node


def _atom(token: str, tokens: list[str], facts: Facts) -> Node:
    if token == "(":
        return _between("(", _row(tokens, facts), ")")
    if token in ("sqrt", "abs"):
        inside = _bare(_atom(tokens.pop(0), tokens, facts))
        return ["msqrt", {}, inside] if token == "sqrt" else _between("|", [inside], "|")
    if token == "sum":
        return ["mo", {"largeop": "false"}, "∑"]
    if token == "∕":  # a fraction on one line, for an exponent
        return ["mo", {"lspace": "0", "rspace": "0"}, "/"]
    if token[0] == "{" or token[0].isdigit():
        return ["mn", {}, token.format_map(facts)]
    if token[0] == "'":
        return ["mtext", {}, token.strip("'")]
    return ["mi" if token.isalpha() else "mo", {}, token]


def _between(opening: str, nodes: list[Node], closing: str) -> Node:
    left, right = (["mo", {"stretchy": "false"}, sign] for sign in (opening, closing))
    return ["mrow", {}, left, *nodes, right]


def _bare(node: Node) -> Node:
    """Without its round brackets."""
    return ["mrow", {}, *node[3:-1]] if node[0] == "mrow" and node[2][2] == "(" else node
