"""A visitor whose browser translates the page, with the stand-in of translator.js."""

from pathlib import Path

MANNERS = ("chrome", "firefox", "safari")
# A page that writes its English back over each translation keeps the translator at work for ever.
AT_REST = """async () => {
  const { passes } = translator;
  await new Promise((resume) => setTimeout(resume, 30));
  return translator.passes === passes && !translator.isBusy;
}"""
TRIES = 100


def translate(visitor, manner="chrome"):
    """Every page that the visitor opens from now on is translated."""
    source = Path(__file__).with_name("translator.js").read_text().strip().removesuffix(";")
    visitor.page.add_init_script(f"(\n{source}\n)({manner!r})")
    return visitor


def wait_for_translation(visitor):
    page = visitor.settle().page
    assert any(page.evaluate(AT_REST) for _ in range(TRIES)), "The page and the translator loop."
    return visitor
