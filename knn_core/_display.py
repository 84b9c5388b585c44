"""Sentences, tables and code, as plain text for a terminal and as HTML for a notebook.

The HTML takes its text color from the page and adds only see-through grey, so it reads well in
light and dark notebooks. All text is escaped here: callers never write HTML.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape

_LINE = "1px solid rgba(128,128,128,.5)"
_SHADE = "background:rgba(128,128,128,.16)"


class Heading(str):
    """A sentence that stands out."""


class Code(str):
    """Lines that keep their spacing."""


@dataclass(frozen=True)
class TextTable:
    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    marked: Collection[int] = ()  # rows that are shaded in HTML; plain text does not show it


Block = str | TextTable


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_text(block) for block in blocks)


def as_html(blocks: Iterable[Block]) -> str:
    # These classes stop a notebook from reading $...$ in a label as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_html, blocks))}</div>'


def cell(value: object) -> str:
    """One value on one line. A float gets four significant digits, or all its whole digits."""
    if isinstance(value, float):
        return f"{value:.0f}" if 1e3 <= abs(value) < 1e12 else f"{value:.4g}"
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(value))


def _text(block: Block) -> str:
    if isinstance(block, Code):
        return "\n".join(f"    {line}" for line in block.splitlines())
    if isinstance(block, str):
        return block
    rows = [[cell(value) for value in row] for row in (block.header, *block.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)


def _html(block: Block) -> str:
    if isinstance(block, Code):
        style = f"margin:.5em 0;padding:.5em;color:inherit;white-space:pre-wrap;{_SHADE}"
        return f'<pre style="{style}">{escape(block)}</pre>'
    if isinstance(block, str):
        weight = "bold" if isinstance(block, Heading) else "normal"
        return f'<p style="margin:.5em 0;max-width:50em;font-weight:{weight}">{escape(block)}</p>'
    rows = [_html_row("th", block.header, f"border-bottom:{_LINE}")] + [
        _html_row("td", row, _SHADE if number in block.marked else "background:none")
        for number, row in enumerate(block.rows)
    ]
    style = "margin:.5em 0;border-collapse:collapse;color:inherit"
    return f'<div style="overflow-x:auto"><table style="{style}">{"".join(rows)}</table></div>'


def _html_row(tag: str, values: Sequence[object], style: str) -> str:
    start = f'<{tag} style="padding:.2em .7em;text-align:right">'
    cells = "".join(f"{start}{escape(cell(value))}</{tag}>" for value in values)
    return f'<tr style="{style}">{cells}</tr>'
