"""What Share shows belongs to the scene, and leads where phones can go."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from knn_playground.state.documents import read_link


def codes(page):
    return [each.text for each in zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))]


def test_an_older_scenes_link_cannot_be_scanned_or_copied(new_visitor, public_url):
    visitor = new_visitor(public_url).open().press("Share")
    page = visitor.page
    held = []
    page.route("**/api/share", lambda route: held.append(route))
    page.fill("#k", "9")
    for field in page.locator("input[data-share]").all():
        expect(field).to_have_value("")
    expect(page.get_by_role("button", name="Copy link")).to_be_disabled()
    page.get_by_role("button", name="Show the QR code large").click()
    assert codes(page) == []

    held.pop().continue_()
    visitor.settle()
    [link] = codes(page)
    assert read_link(link.partition("#")[2]).scene.model.k == 9

    visitor.press("Close")
    page.route("**/api/share", lambda route: route.fulfill(status=400, json={"error": "No."}))
    visitor.set_k(3)
    expect(page.locator(".drawer:visible")).to_contain_text("No.")
    expect(page.locator("[data-share]:visible")).to_have_count(0)


def test_on_this_computer_alone_there_is_no_code_and_regions_need_no_model(visitor, new_visitor):
    page = visitor.press("Share").page
    expect(page.locator(".drawer:visible")).to_contain_text("Phones cannot open this link")
    expect(page.locator(".qr:visible, .regions-card:visible")).to_have_count(0)
    visitor.press("Add as a step", "Everything").page.get_by_text("Choose each control").click()
    page.locator(".offers").get_by_label("Model").uncheck()
    student = new_visitor(visitor.press("Link for students").read("ui.share.link")).open()
    assert student.press("Vote share").read("regions") == "share"
    expect(student.page.get_by_role("button", name="Model")).to_be_hidden()
