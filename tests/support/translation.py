"""A visitor whose browser translates the page, with the stand-in of translator.js."""

from pathlib import Path

MANNERS = ("chrome", "firefox", "safari")


def translate(visitor, manner="chrome"):
    """Every page that the visitor opens from now on is translated."""
    source = Path(__file__).with_name("translator.js").read_text().strip().removesuffix(";")
    visitor.page.add_init_script(f"(\n{source}\n)({manner!r})")
    return visitor


def wait_for_translation(visitor):
    """It never ends on a page that writes its English back over each translation."""
    visitor.settle().page.wait_for_function("() => !translator.isBusy")
    return visitor
