"""Seeded tables as people save them, with several kinds of mess in each."""

import csv
import datetime
import io
import json

from tests.support.sample_tables import workbook

GAPS = ["", " ", "NA", "?", "-", "n/a", "NaN", "#DIV/0!", "null"]
STRAYS = ["see note", "<5", "1e999", "12 kg", "1.2.3", "=A1", "−4", "two\nlines", '5"', "inf"]
LABELS = [
    ["oak", "fern"],
    ["Adélie", "Gentoo", "adélie ", "NA"],
    ["yes, twice", 'the "other"', "first line\nsecond line"],
    [0, 1, 2],
    [True, False],
    ["only one"],
]
ENCODINGS = ["utf-8"] * 4 + ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "mac-roman", "cp932"]


def messy_table(chance):
    """A file's name and its bytes. All have much the same columns, so that two can be matched."""
    kind = chance.choice(["csv"] * 7 + ["xlsx", "xlsx", "json"])
    mark = chance.choice("..,") if kind == "csv" else "."
    header, rows = _cells(chance, mark)
    if kind == "json":
        records = [dict(zip(header, row, strict=False)) for row in rows]
        content = json.dumps(records, default=str).encode()
    elif kind == "xlsx":
        notes = {"Notes": [["Read me"]]} if chance.random() < 0.3 else {}
        content = workbook(**notes, Data=_with_extras(chance, header, rows))
    else:
        content = _as_text(chance, _with_extras(chance, header, rows), mark)
    if chance.random() < 0.15:
        content = content[: chance.randrange(len(content) + 1)]
    return f"saved.{kind}", content


def _cells(chance, mark):
    labels = chance.choice(LABELS)
    money = chance.choice(["{:,.2f}", "${:,.2f}", "{:.0f}%", "{:.1e}", "({:.0f})"]).format
    marks = str.maketrans(",.", ".," if mark == "," else ",.")
    columns = {
        "id": lambda i: f"{i:03}",
        "Größe (cm)": lambda _: round(chance.gauss(20, 5), 2),
        "count": lambda _: chance.randrange(4),
        "price": lambda _: money(chance.uniform(0, 3000)).translate(marks),
        "day": lambda i: datetime.date(2024, 1, 1) + datetime.timedelta(i),
        "site": lambda _: chance.choice(["east", "west"]),
        "kind": lambda _: chance.choice(labels),
    }
    header = [name for name in columns if chance.random() < 0.9] or ["kind"]
    count = chance.choice([0, 1, 2, 5, 12, 12, 30, 30, 30, 30])
    rows = [[columns[name](i) for name in header] for i in range(count)]
    for odd, share in ((GAPS, [0, 0, 0.03, 0.3]), (STRAYS, [0, 0, 0, 0.02])):
        rate = chance.choice(share)
        rows = [[chance.choice(odd) if chance.random() < rate else c for c in row] for row in rows]
    if chance.random() < 0.15:
        header[chance.randrange(len(header))] = chance.choice(["", "kind", "2024", "a\nb"])
    if rows and chance.random() < 0.15:
        row = chance.choice(rows)
        row[:] = chance.choice([row[:-1], row[:1], [*row, "extra"], [*row, "", ""]])
    return header, rows


def _with_extras(chance, header, rows):
    """Titles, units, totals, footnotes and blank lines."""

    def sometimes(*lines):
        return lines if chance.random() < 0.2 else ()

    numbers = (
        [c for c in column if type(c) in (int, float)] for column in zip(*rows, strict=False)
    )
    totals = [round(sum(column), 2) if column else "" for column in numbers]
    middle = len(rows) // 2
    return [
        *sometimes(["Survey, spring 2024"], []),
        *sometimes(["# exported by hand"]),
        *([header] if chance.random() < 0.9 else []),
        *sometimes(["(unit)"] * len(header)),
        *rows[:middle],
        *sometimes(chance.choice([[], header, [""] * len(header)])),
        *rows[middle:],
        *sometimes(["Total", *totals[1:]]),
        *sometimes([], ["Source: our own count"]),
    ]


def _as_text(chance, lines, mark):
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=chance.choice(",,,;;\t| "),
        lineterminator=chance.choice(["\n", "\r\n", "\r\n", "\r"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    for line in lines:
        writer.writerow(str(c).replace(".", mark) if type(c) is float else c for c in line)
    return text.getvalue().encode(chance.choice(ENCODINGS), "replace")
