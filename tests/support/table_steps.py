"""What a visitor does with a table in the browser."""

from playwright.sync_api import expect

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(".explainer").dispatchEvent(drop);
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def previewed(visitor):
    visitor.page.wait_for_selector("#table-account")
    return visitor.settle()


def pick(visitor, file):
    if isinstance(file, bytes):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": file}
    visitor.page.set_input_files("#file", file)
    return visitor


def tick(visitor, *names, on=True):
    for name in names:
        visitor.page.get_by_role("checkbox", name=name, exact=True).set_checked(on)
    return visitor


def score(visitor):
    return expect(visitor.settle().page.locator(".score b"))


def save(visitor, name):
    with visitor.page.expect_download() as saved:
        visitor.press(name)
    return saved.value.path()
