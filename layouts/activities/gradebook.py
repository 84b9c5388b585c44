"""Receipts to a gradebook. Every mark is worked out here, from the answers."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..state.activity import Activity
from ..state.errors import InputError
from ..tables.writing import csv_line
from ..ui.wording import as_sentence, counted
from .marking import Marker
from .prompts import prompt_for
from .receipts import Receipt, find_receipts
from .steps import is_same_step, question_of, stamp

MOST_RECEIPTS = 3_000
LISTED_MISTAKES = 3
KEYED = ("choice", "number", "spot")
NO_KEYS = (
    "This is the students' copy, which does not have your answer key. To mark with the key, open "
    "your own link or file."
)


@dataclass(frozen=True)
class Entry:
    """What one student gave at one step."""

    answer: Any
    right: bool | None  # None if it is not marked
    is_outdated: bool  # it was given before the question changed


def gradebook(activity: Activity, text: str) -> dict[str, object]:
    receipts, problems = _sorted_out(activity, text)
    receipts.sort(key=lambda receipt: _name_key(receipt.name))
    markers = {i: Marker(step) for i, step in enumerate(activity.steps, 1) if question_of(step)}
    stamps = {i: stamp(marker.step) for i, marker in markers.items()}
    rows = [{i: _entry(each, stamps[i], markers[i]) for i in markers} for each in receipts]
    header = ["Name", "Right", "Out of", "Percent"]
    for i, marker in markers.items():
        header += [f"Step {i} answer", *[f"Step {i} mark"] * bool(marker.solution.accepts)]
    lines, percents = [csv_line([*header, "Note"])], []
    names = Counter(_name_key(receipt.name) for receipt in receipts)
    for receipt, row in zip(receipts, rows, strict=True):
        notes = _notes(row, names[_name_key(receipt.name)])
        problems += [f"{receipt.name}: {note}." for note in notes]
        marks = [entry.right for entry in row.values() if entry.right is not None]
        percents += [100 * sum(marks) / len(marks)] if marks else []
        percent = f"{percents[-1]:.1f}".removesuffix(".0") if marks else ""
        cells = [cell for i in markers for cell in _cells(row[i], markers[i])]
        totals = str(sum(marks)), str(len(marks)), percent
        lines.append(csv_line([receipt.name, *totals, *cells, "; ".join(notes)]))
    mean = f", with a mean of {sum(percents) / len(percents):.0f}% right" if percents else ""
    lacks_keys = activity.for_students and any(m.question.kind in KEYED for m in markers.values())
    return {
        "summary": f"{counted(len(receipts), 'receipt')}{mean}.",
        "csv": "".join(lines) if rows else None,
        "questions": [_summary(i, markers[i], [row[i] for row in rows]) for i in markers if rows],
        "problems": [NO_KEYS] * lacks_keys + [*dict.fromkeys(problems)],
    }


def _entry(receipt: Receipt, asked: str, marker: Marker) -> Entry:
    answer = receipt.answers.get(asked)
    if answer is None and any(is_same_step(asked, given) for given in receipt.answers):
        return Entry(None, None, is_outdated=True)
    return Entry(answer if marker.fits(answer) else None, marker.is_right(answer), False)


def _cells(entry: Entry, marker: Marker) -> list[str]:
    words = "" if entry.answer is None else marker.in_words(entry.answer)
    mark = "" if entry.right is None else str(int(entry.right))
    return [words, mark] if marker.solution.accepts else [words]


def _sorted_out(activity: Activity, text: str) -> tuple[list[Receipt], list[str]]:
    """The receipts to mark, and a sentence about each of the others."""
    kept: dict[str, Receipt] = {}
    problems = []
    for position, found in enumerate(find_receipts(text), 1):
        if position > MOST_RECEIPTS:
            raise InputError(f"That is over {MOST_RECEIPTS:,} receipts: mark one class at a time.")
        which = f"Receipt {position}" + f", after “{found.before}”," * bool(found.before)
        if found.is_newer:
            problems.append(f"{which} is from a newer KNN Playground: update this one.")
        elif (receipt := found.receipt) is None:
            problems.append(f"{which} is damaged or incomplete: ask for it again.")
        elif receipt.activity != activity.id:
            problems.append(f"{receipt.name}: receipt {position} is for another activity.")
        elif kept.setdefault(_contents(receipt), receipt) is not receipt:
            problems.append(f"{receipt.name}: receipt {position} is a duplicate, and counts once.")
    return [*kept.values()], problems


def _contents(receipt: Receipt) -> str:
    return repr((_name_key(receipt.name), sorted(receipt.answers.items())))


def _name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def _notes(row: dict[int, Entry], namesakes: int) -> list[str]:
    notes = [f"{namesakes} different receipts have this name"] * (namesakes > 1)
    outdated = (i for i, entry in row.items() if entry.is_outdated)
    return notes + [f"step {i} does not count, because its question has changed" for i in outdated]


def _summary(position: int, marker: Marker, entries: list[Entry]) -> dict[str, object]:
    given = [entry for entry in entries if entry.answer is not None]
    wrong = Counter(marker.mistake(entry.answer) for entry in given if entry.right is False)
    marks = [entry.right for entry in entries if entry.right is not None]
    result = f"{len(given):,} answered. It is not marked."
    if marker.solution.accepts:
        skipped = len(marks) - len(given)
        result = (
            f"{sum(marks):,} of {len(marks):,} right{f', {skipped:,} skipped' * bool(skipped)}. "
        )
        result += as_sentence(f"The answer: {marker.solution.text}")
    mistakes = [f"{words} ({count:,})" for words, count in wrong.most_common(LISTED_MISTAKES)]
    return {
        "title": f"Step {position}. {prompt_for(marker.question, marker.scene)}",
        "result": result,
        "mistakes": f"Common mistakes: {'; '.join(mistakes)}." if mistakes else "",
    }
