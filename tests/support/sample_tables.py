"""Small tables that several features are tested on."""

import io

import numpy as np
import openpyxl
import pandas as pd

FEATURES = ["a", "b", "c", "d"]


def mixed_table(rows=60, seed=0):
    random = np.random.RandomState(seed)
    X = (random.normal(size=(rows, 4)) + random.normal(size=(rows, 1))) * [1, 10, 3, 0.1]
    table = pd.DataFrame(X.round(6), columns=FEATURES)
    table["site"] = random.choice(["east", "west", "west"], rows)
    table["size"] = (X[:, 0] + random.normal(size=rows)).round(6)
    table["class"] = np.where(table["size"] > 0, "big", "small")
    return table


def repeated_subjects(subjects=30, each=4, spread=0.02, seed=0):
    """Each subject has a place of its own, and a class that has nothing to do with it."""
    random = np.random.RandomState(seed)
    who = np.repeat(np.arange(subjects), each)
    X = random.normal(size=(subjects, 2))[who] + random.normal(0, spread, (len(who), 2))
    labels = random.choice(["x", "y"], subjects)[who]
    return pd.DataFrame(
        {"who": [f"S{i}" for i in who], "a": X[:, 0], "b": X[:, 1], "class": labels}
    )


def independent_rows(rows=300, seed=0):
    random = np.random.RandomState(seed)
    table = pd.DataFrame(random.normal(size=(rows, 3)), columns=[*"abc"])
    return table.assign(**{"class": np.where(table.a + random.normal(size=rows) > 0, "x", "y")})


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()
