import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from knn_playground.ui.theme import CLASS_COLORS
from tests.support.calls import link_to

ODD_NAME = "<b>A&B</b>\x01"
SCENE = {
    "v": 1,
    "data": {"kind": "drawn", "classes": [ODD_NAME, "Other"]},
    "points": {"x": [0, 1, 4, 5], "y": [0, 1, 0, 1], "label": [0, 0, 1, 1]},
    "queries": [{"x": 1, "y": 0}],
    "selected": {"query": 0},
    "model": {"k": 3, "metric": "manhattan"},
}


def saved(visitor, button):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def read_svg(content):
    """Its words, and how many images it embeds."""
    assert not re.search(rb"foreignObject|var\(|url\(.?http|#eef0f4|238, 240, 244", content)
    root = ElementTree.fromstring(content)
    texts = ("".join(text.itertext()).strip() for text in root.findall(".//{*}text"))
    return " ".join(texts), len(root.findall(".//{*}image"))


def test_figures_save_on_white_with_their_captions(new_visitor):
    visitor = new_visitor(color_scheme="dark").open(f"#{link_to(json.dumps(SCENE).encode())}")
    words, images = read_svg(saved(visitor.press("Share"), "Picture (SVG)"))
    assert "<b>A&B</b>, 2 votes to 1." in words and images == 1
    assert "k = 3, Manhattan distance, no scaling" in words
    picture = Image.open(io.BytesIO(saved(visitor, "Picture (PNG)")))
    assert picture.width >= 2400 and picture.getpixel((0, 0)) == (255, 255, 255, 255)
    colors = {bytes(color[:3]).hex() for _, color in picture.getcolors(1 << 20)}
    assert {CLASS_COLORS[0][1:], CLASS_COLORS[1][1:]} <= colors

    visitor.press("Evaluate").page.locator(".matrix .enlarge").click()
    matrix = saved(visitor, "Save as SVG")
    assert "Recall" in read_svg(matrix)[0] and not re.search(rb"<path[^>]* stroke=", matrix)

    visitor.open("lessons/choosing-k?step=3")
    # The browser's own Print turns the curves to the colors of paper.
    curve = visitor.page.locator("#lesson-charts .js-line").last
    expect(curve).to_have_css("stroke", "rgb(179, 157, 255)")
    visitor.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    visitor.page.emulate_media(media="print")
    expect(curve).to_have_css("stroke", "rgb(91, 53, 201)")
    visitor.page.emulate_media(media="screen")
    visitor.page.get_by_role("button", name="Enlarge").click()
    words, images = read_svg(saved(visitor, "Save as SVG"))
    assert "Validation" in words and "each k" in words and images == 0


def handout(visitor):
    visitor.page.evaluate("() => { window.print = () => {} }")
    kept = "[history.length, location.href, JSON.stringify(localStorage)]"
    before = visitor.state("scene"), visitor.page.evaluate(kept)
    visitor.page.get_by_role("button", name="Print").click()
    visitor.page.wait_for_selector(".handout.ready", state="attached")
    assert (visitor.state("scene"), visitor.page.evaluate(kept)) == before
    return visitor.page.locator(".handout")


def test_handouts_hold_every_step_and_no_answer(new_visitor):
    visitor = new_visitor().open("lessons/the-vote?step=3")
    paper = handout(visitor)
    expect(paper.locator("section")).to_have_count(5)
    expect(paper.locator("math").first).to_be_attached()
    visitor.page.emulate_media(media="print")
    expect(visitor.page.locator("main")).to_be_hidden()
    # Steps follow one another, so five need only three pages.
    assert len(re.findall(rb"/Type\s*/Page\b", visitor.page.pdf(format="Letter"))) == 3
    visitor.page.emulate_media(media="screen")

    visitor.open("quiz/1").page.locator("[data-choice]").first.click()
    expect(visitor.page.locator("#verdict")).to_contain_text("like its nearest neighbor")
    visitor.settle().page.get_by_text("For teachers").first.click()
    paper = handout(visitor)
    expect(paper.locator(".choices")).to_have_count(10)
    assert paper.locator("image").count() == 0
    assert not any(paper.locator(".sheet-title").all_text_contents())
