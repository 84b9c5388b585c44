"""One arrival at the page: how long it takes, what it asks for and what it weighs."""

from dataclasses import dataclass

from tests.support.visitor import Visitor

# Resolves to the time since the visit began, once something matches the selector.
SEEN = """(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) && resolve(performance.now() / 1000);
  const changes = { attributes: true, childList: true, subtree: true };
  new MutationObserver(look).observe(document, changes);
  look();
})"""
STAGE_CENTER = """() => {
  const { x, y, width, height } = document.getElementById("stage").getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


@dataclass(frozen=True)
class Visit:
    seconds: float  # until our first click is answered, or the baseline shows its graph
    addresses: list[str]
    size: int  # bytes on the wire, headers too, until the page is quiet


def visit(visitor: Visitor, *, ours: bool) -> Visit:
    page, sizes, addresses = visitor.page, [], []
    page.goto("about:blank")
    session = visitor.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    page.goto(visitor.url, wait_until="commit")
    if ours:
        page.evaluate(SEEN, "#stage[data-training]:not([data-training='0'])")
        page.mouse.click(*page.evaluate(STAGE_CENTER))
    seconds = page.evaluate(SEEN, "#stage[data-classified='1']" if ours else "#graph .point")
    page.evaluate(SEEN, ".js-plotly-plot .xtick")
    page.wait_for_load_state("networkidle")
    session.detach()
    return Visit(seconds, addresses, int(sum(sizes)))
