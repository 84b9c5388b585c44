"""Receipts as course systems hand them over, and the gradebook as a spreadsheet reads it."""

import copy
import csv
import io
import textwrap
import zipfile

import openpyxl
import pytest

from tests.support.activities import EVERY_KIND, ask, receipt
from tests.support.calls import attached

NAMES = ["=cmd|' /C calc'!A0", 'Ñ. 李, "B"', "student c"]


@pytest.fixture(scope="module")
def receipts(client):
    return [
        receipt(client, NAMES[0], choice=0, number=31.5, sentence="+SUM(A1)\n<b>near</b>"),
        receipt(client, NAMES[1], choice=1, number=31.5, spot=[-2, 1.4], data=[1.8, -7, 1]),
        receipt(client, NAMES[2], choice=0, number="not a number", map=[-3, 0, 0, 3, 0, 0]),
    ]


def marked(client, text, activity=EVERY_KIND):
    book = ask(client, "gradebook", activity=activity, text=text)
    return book, [*csv.DictReader(io.StringIO(book["csv"] or "", newline=""))]


def test_marks_answers_and_common_mistakes(client, receipts):
    book, (first, third, second) = marked(client, "\n".join(receipts))
    assert [row["Name"] for row in (first, second, third)] == ["'" + NAMES[0], *NAMES[1:]]
    assert [(row["Right"], row["Out of"]) for row in (first, second, third)] == [
        ("1", "8"),
        ("3", "8"),
        ("0", "8"),
    ]
    assert (second["Percent"], second["Step 11 answer"]) == ("37.5", "(1.8, -7) Coffee")
    assert (first["Step 8 answer"], first["Step 9 answer"]) == ("'=1+1", "'+SUM(A1)\n<b>near</b>")
    assert (third["Step 7 answer"], third["Step 10 answer"]) == (
        "",
        "the same as KNN at 1 of 2 places",
    )
    assert book["questions"][7]["mistakes"] == "Common mistakes: =1+1 (2)."
    assert book["questions"][7]["result"] == "1 of 3 right. The answer: Two."
    assert book["questions"][5]["result"].startswith("1 of 3 right, 2 skipped. The answer: near")
    assert book["problems"] == []


def test_damaged_repeated_foreign_and_namesake_receipts_are_listed(client, receipts):
    good = receipts[2]
    changed = good[:30] + ("A" if good[30] != "A" else "B") + good[31:]
    others = [receipt(client, "d", "another"), receipt(client, " Student  C", choice=1)]
    text = "\n".join([good, f"row two {changed}", good[:60], good, *others, "KNN2.AAAA.END"])
    book, rows = marked(client, text)
    assert [row["Note"] for row in rows] == ["2 different receipts have this name"] * 2
    expected = [
        "“row two”, is damaged",
        "Receipt 3 is damaged",
        "4 is a duplicate",
        "another activity",
        "newer",
    ]
    assert [
        words in problem for words, problem in zip(expected, book["problems"], strict=False)
    ] == [True] * 5


def test_new_words_keys_and_order_keep_receipts_and_a_new_scene_does_not(client, receipts):
    edited = copy.deepcopy(EVERY_KIND)
    choice, number = edited["steps"][7], edited["steps"][6]
    choice |= {"words": "New words", "key": {"choice": 0}}
    choice["question"]["choices"][1] = "Two."
    number["scene"] = {"model": {"k": 9}}
    edited["steps"].reverse()
    _, [row] = marked(client, receipts[0], edited)
    assert (row["Right"], row["Out of"], row["Step 5 mark"], row["Step 6 mark"]) == (
        "1",
        "7",
        "1",
        "",
    )
    assert "step 6 does not count" in row["Note"]
    choice["question"]["choices"].reverse()
    assert marked(client, receipts[0], edited)[1][0]["Out of"] == "6"


def test_the_students_copy_says_that_it_has_no_keys(client, receipts):
    book, [row] = marked(
        client, receipts[1], ask(client, "student-copy", activity=EVERY_KIND)["activity"]
    )
    assert "does not have your answer key" in book["problems"][0] and row["Out of"] == "5"


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(texts):
    book = openpyxl.Workbook()
    for i, text in enumerate(texts):
        book.active.append([i, text])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def word(text):
    return zipped({"word/document.xml": f"<w:p><w:t>{text[:2]}</w:t><w:t>{text[2:]}</w:t></w:p>"})


EXPORTS = {
    "quoted.csv": lambda texts: "".join(f'7;"My work:\r\n{t}"\r\n' for t in texts).encode(
        "utf-8-sig"
    ),
    "excel.txt": lambda texts: "\r\n".join(f"Ünal\t{t}" for t in texts).encode("utf-16"),
    "page.html": lambda texts: "".join(
        f"<p>{t.replace(' ', '&nbsp;<br/>')}</p>" for t in texts
    ).encode(),
    "mail.txt": lambda texts: "\n> ".join(textwrap.wrap("\n".join(texts), 50)).lower().encode(),
    "grades.xlsx": workbook,
    "all.zip": lambda texts: zipped(
        {
            "a/onlinetext.html": f"<p>{texts[0]}</p>",
            "b.docx": word(texts[1]),
            "c.txt": texts[2],
            "d.png": b"\x89PNG\0\0\0",
        }
    ),
}


def read_export(client, name, content, status=200):
    file, files = attached(content, name)
    return ask(client, "receipts-in-export", status, file=file, files=files)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_the_same_gradebook_as_pasting(client, receipts, name):
    found = read_export(client, name, EXPORTS[name](receipts))
    assert marked(client, found["text"]) == marked(client, " ".join(receipts))
    assert found["without"] == (["d.png"] if name == "all.zip" else [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"%PDF\0\0\1", "no receipt"),
        (b"PK\x03\x04cut", "no receipt"),
        (zipped({"a": bytes(51_000_000)}), "too large when it is unzipped"),
    ],
    ids=["pdf", "cut", "huge"],
)
def test_an_unusable_export_gets_a_sentence(client, content, words):
    assert words in read_export(client, "export", content, 400)["error"]
