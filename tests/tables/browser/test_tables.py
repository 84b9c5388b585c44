"""A visitor's own data: opening it, evaluating it, tracing a mistake and taking it away."""

import json
import sys
from hashlib import sha256

import pytest
from PIL import Image
from playwright.sync_api import expect

from knn_playground.state.documents import write_link
from knn_playground.state.scene import Scene
from knn_playground.state.sources import File, Tabular
from tests.support.needs import public_file
from tests.support.random_csv import random_csv
from tests.support.sample_tables import workbook
from tests.support.servers import free_port, restart_workers, running
from tests.support.table_steps import DROP, PASTE, pick, previewed, save, score, tick

D3ML = json.dumps([{"x": i * 7 % 11, "y": i, "type": "AB"[i > 5]} for i in range(12)])


def test_penguins_from_the_file_to_a_mistakes_neighbors_and_a_script(visitor, capsys):
    page = visitor.page
    previewed(pick(visitor, public_file("penguins_excel_cp1252.csv")))
    expect(page.locator("#table-preview")).to_contain_text("Skipped 2 rows")
    tick(visitor, "year", on=False).press("Open", "Evaluate").choose("Test by", "Leave-one-out")
    score(visitor).to_contain_text("337 of 342")
    score(visitor.set_k(1)).to_contain_text("336 of 342")
    page.get_by_role("button", name="Chinstrap predicted as Adélie").click()
    row = page.locator(".row-list button").first
    row.click()
    assert visitor.settle().verdict.startswith(f"Row {row.inner_text()} is Chinstrap")
    assert "Adélie" in page.inner_text("#neighbors tbody tr")
    assert len(visitor.state("marks")["evaluation"][0]["x"]) == page.locator(".row-list *").count()
    expect(page.locator("#shares tbody tr")).to_have_count(4)
    score(visitor.press("Model", "None", "Evaluate")).to_contain_text("298 of 342")
    visitor.press("Model", "Standard", "Share")
    exec(save(visitor, "scikit-learn script").read_text("utf-8"), {"__name__": "__main__"})
    assert "Correct: 336 of 342" in capsys.readouterr().out


def test_dropped_points_can_be_copied_edited_saved_and_opened_again(visitor, new_visitor):
    visitor.page.evaluate(DROP, ["d3ml.json", D3ML])
    page, late_views = previewed(visitor).page, []
    if not visitor.read("ui.site"):  # where no request travels
        page.route("**/api/view", lambda route: late_views.append(route), times=1)
        page.get_by_role("button", name="Open", exact=True).click()
        expect(page.get_by_role("button", name="Copy as editable points")).to_be_disabled()
        late_views[0].continue_()
    else:
        visitor.press("Open")
    visitor.press("Copy as editable points", "Add").click(5, 2.5)
    assert (visitor.count("training"), visitor.read("data.classes")) == (13, ["A", "B"])
    picture = Image.open(save(visitor.press("Share"), "Picture (PNG)")).convert("RGB")
    axis_strip = picture.crop((0, 200, picture.width // 12, picture.height // 2))
    assert (224, 72, 62) in {color for _, color in picture.getcolors(10**6)}
    assert len(axis_strip.getcolors(10**6)) > 1
    other = pick(new_visitor().open(), save(visitor, "Scene (JSON)"))
    expect(other.page.locator("#stage")).to_have_attribute("data-training", "13")


def test_a_new_picture_keeps_typed_queries_and_says_that_it_cleared_clicks(visitor):
    page = visitor.page
    page.evaluate(PASTE, random_csv(40, 3).decode().replace(",", "\t"))
    previewed(visitor).press("Open").click(5, 5)
    page.get_by_text("Type a query").first.click()
    page.get_by_role("spinbutton", name="f2").fill("6.5")
    said = visitor.press("Add query").verdict
    visitor.choose("x axis", "f1")
    assert visitor.read("view.data.names") == ["f1", "f0"]
    assert (visitor.count("classified"), visitor.verdict) == (1, said)
    assert visitor.read("queries.0.values.2") == 6.5
    expect(page.locator("#notice")).to_contain_text("were removed")
    assert visitor.press("Undo").count("classified") == 2


def test_a_refusal_leaves_the_scene_and_a_doubt_is_asked(visitor, tmp_path):
    page, before = visitor.page, visitor.click(0.3, 0.2).state("scene")
    (tmp_path / "huge.csv").write_bytes(b"1,2\n" * 5_300_000)
    pick(visitor, tmp_path / "huge.csv")
    expect(page.locator("#notice")).to_contain_text("limit of 20 MB")
    pick(visitor, b'{"v": 1, "data": {')
    expect(page.locator("#notice")).to_contain_text("damaged")
    previewed(pick(visitor, b"a;b;c\n1,234;2;x\n2,345;3;y\n3,456;1;x\n4.567;5;y\n"))
    expect(page.get_by_role("button", name="Open", exact=True)).to_be_disabled()
    visitor.choose("Decimals", "Comma: 1.234,5")
    expect(page.locator("#table-account")).to_contain_text("4 rows in use")
    page.keyboard.press("Escape")
    assert visitor.settle().state("scene") == before


def test_on_a_phone_a_stray_word_is_named_and_each_answer_comes_into_view(new_visitor):
    visitor = new_visitor(size=(390, 844), has_touch=True, is_mobile=True).open().press("Data")
    page, rows = visitor.page, [f"{i % 7}.5,{i % 5}.5,{'ab'[i % 2]}" for i in range(30)]
    page.locator(".paste").first.scroll_into_view_if_needed()
    previewed(pick(visitor, "\n".join(["size,mass,kind", *rows, "1.5,lost,a"]).encode()))
    expect(page.locator("#table-account")).to_contain_text('line 32 has "lost"')
    expect(page.get_by_role("button", name="Open", exact=True)).to_be_disabled()
    visitor.press('Leave out "mass"', "Open")
    expect(page.locator("#verdict")).to_be_in_viewport()
    visitor.press("Evaluate").page.locator("#confusion button").first.tap()
    expect(page.locator(".row-list")).to_be_in_viewport(ratio=0.9)
    page.locator(".row-list button").first.tap()
    expect(page.locator("#verdict")).to_contain_text("Row ")
    expect(page.locator("#verdict")).to_be_in_viewport()


def test_a_sheet_is_chosen_and_one_feature_is_a_curve(visitor):
    doses = [["dose", "effect"], *([i / 4, i * i / 7] for i in range(1, 21))]
    previewed(pick(visitor, workbook(first=doses[:6], second=doses))).choose("Sheet", "second")
    visitor.press("Open").set_k(2).click(1.1, 20)
    assert (visitor.count("training"), visitor.read("view.data.curve")) == (20, True)
    assert visitor.read("view.answers.0.label") == pytest.approx((4**2 + 5**2) / 7 / 2)


def test_markup_stays_text(visitor):
    page, tag = visitor.page, "<a href=//x><b>{}</b></a><img src=x>".format
    rows = [f"{i},{i % 7}.5,{i % 5}.5,{tag(i % 2)},{i * i}.5" for i in range(100, 400, 13)]
    header = ",".join([tag("p"), tag("q"), "=1+1", "class", tag("t")])
    previewed(pick(visitor, "\n".join([header, *rows]).encode()))
    expect(page.locator("#table-account")).to_contain_text(tag(0))
    visitor.press("Open", "Evaluate").page.locator("#confusion button").first.click()
    page.locator(".row-list button").first.click()
    for part in ("#verdict", "#legend", "#confusion", "#neighbors"):
        expect(page.locator(part)).to_contain_text(tag(0))
    expect(page.locator("#axes")).to_contain_text(tag("p"))
    previewed(visitor.press("Data", "Columns…")).choose("Target", tag("t")).press(
        "Open", "Evaluate"
    )
    expect(page.locator("#residual-chart")).to_contain_text(tag("t"))
    # A chart that was hidden is first drawn too tall, and its points move when it shrinks.
    expect(page.locator("#residual-chart .main-svg").first).not_to_have_css("height", "450px")
    visitor.settle().page.locator("#residual-chart .point").first.hover(force=True)
    page.wait_for_selector("#residual-chart .hovertext")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#verdict")).to_contain_text("Row 1 is")
    assert page.locator("img[src=x], a[*|href='//x']").count() == 0
    assert ",'=1+1," in save(visitor.press("Share"), "Data (CSV)").read_text("utf-8-sig")


def test_a_table_outlives_its_workers_and_long_work_can_be_stopped(new_visitor, server):
    visitor = new_visitor().open()
    page, sizes = visitor.page, []
    previewed(pick(visitor, random_csv(20_000, 8))).press("Open", "Model", "Off")
    said = visitor.click(5, 5).verdict
    scene_file = save(visitor.press("Share"), "Scene (JSON)").read_bytes()
    visitor.press("Share")
    restart_workers(server)
    visitor.page.reload()
    assert visitor.settle().verdict == said
    page.on("request", lambda r: "api/view" in r.url and sizes.append(len(r.post_data)))
    assert visitor.click(4, 6).count("classified") == 2
    assert max(sizes) < 20_000

    visitor.press("Model").choose("Distance", "Minkowski")
    page.get_by_role("button", name="Evaluate").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".progress")).to_contain_text("Stopped at")
    assert visitor.click(6, 4).count("classified") == 3
    visitor.page.close()

    restart_workers(server)
    other = pick(new_visitor().open(), scene_file)
    expect(other.page.locator("#verdict")).to_have_text(said, timeout=20_000)


def test_a_worker_that_never_saw_the_table_is_sent_it(new_visitor, server, second_server):
    """Every stage request is passed to a second server, as a router would to another machine."""
    visitor = new_visitor().open()
    replies = []

    def elsewhere(route):
        reply = route.fetch(url=route.request.url.replace(server.url, second_server.url))
        replies.append(reply.status)
        route.fulfill(response=reply)

    visitor.page.route("**/api/view", elsewhere)
    previewed(pick(visitor, random_csv(50, 2))).press("Open").click(5, 5)
    assert (visitor.count("training"), visitor.count("classified")) == (50, 1)
    assert replies.count(400) == 1 and visitor.read("ui.problem") is None
    visitor.page.unroute_all(behavior="wait")


def test_a_link_that_only_names_its_table_opens_once_it_has_the_file(new_visitor):
    content = random_csv(41, 3)
    data = Tabular(
        file=File(hash=sha256(content).hexdigest(), name="lab.csv"), features=("f2", "f0")
    )
    visitor = new_visitor().open(f"#{write_link(Scene(data=data))}")
    assert "needs the file “lab.csv”" in visitor.verdict
    expect(pick(visitor, content).page.locator("#stage")).to_have_attribute("data-training", "41")
    assert visitor.read("view.data.names") == ["f2", "f0"]


def test_the_command_starts_the_page_with_its_file(new_visitor, tmp_path):
    (tmp_path / "lab.csv").write_bytes(random_csv(30, 2))
    port = free_port()
    with running(
        [sys.executable, "app.py", str(tmp_path / "lab.csv"), f"--port={port}"], port
    ) as app:
        visitor = previewed(new_visitor(app.url).open())
        assert visitor.page.inner_text("#table-name") == "lab.csv"
        assert visitor.press("Open").count("training") == 30
        visitor.page.close()
