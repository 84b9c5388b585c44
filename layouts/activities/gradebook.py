"""Receipts to a gradebook. Every mark is worked out here, from the answers."""

from collections import Counter
from typing import Any

from ..state.activity import Activity
from ..state.errors import InputError
from ..tables.writing import csv_line
from ..ui.wording import counted, number
from .marking import Marker
from .prompts import prompt_for
from .receipts import Receipt, find_receipts
from .steps import question_of, stamp

MOST_RECEIPTS = 3_000
LISTED_MISTAKES = 3
KEYED = ("choice", "number", "spot")
NO_KEYS = (
    "This is the students' copy, which has none of your keys. "
    "To mark with them, open your own link or file."
)


def gradebook(activity: Activity, text: str) -> dict[str, object]:
    markers = {
        (f"Step {position}", stamp(step)): Marker(step)
        for position, step in enumerate(activity.steps, 1)
        if question_of(step)
    }
    receipts, problems = _sorted_out(activity, text)
    receipts.sort(key=lambda receipt: _name_key(receipt.name))
    names = Counter(_name_key(receipt.name) for receipt in receipts)
    header, questions = ["Name", "Right", "Out of", "Percent"], []
    columns: list[list[str]] = []
    right, marked = [0] * len(receipts), 0
    for (title, mark), marker in markers.items():
        answers = [receipt.answers.get(mark) for receipt in receipts]
        answers = [answer if marker.fits(answer) else None for answer in answers]
        header.append(f"{title} answer")
        columns.append(["" if answer is None else marker.in_words(answer) for answer in answers])
        results = [marker.is_right(answer) for answer in answers]
        if marker.solution.accepts:
            marked += 1
            header.append(f"{title} mark")
            columns.append([str(int(bool(result))) for result in results])
            right = [total + bool(result) for total, result in zip(right, results, strict=True)]
        questions.append(_summary(title, marker, answers, results))
    stamps = {mark for _, mark in markers}
    lines = [csv_line([*header, "Note"])]
    for i, receipt in enumerate(receipts):
        notes = _notes(receipt, stamps, names[_name_key(receipt.name)])
        problems += [f"{receipt.name}: {note}." for note in notes]
        percent = f"{100 * right[i] / marked:.1f}".removesuffix(".0") if marked else ""
        cells = [receipt.name, str(right[i]), str(marked), percent]
        lines.append(csv_line([*cells, *(column[i] for column in columns), "; ".join(notes)]))
    summary = counted(len(receipts), "receipt")
    if receipts and marked:
        summary += f", with a mean of {number(sum(right) / len(receipts), 2)} right out of {marked}"
    lacks_keys = activity.for_students and any(m.question.kind in KEYED for m in markers.values())
    return {
        "summary": f"{summary}.",
        "csv": "".join(lines) if receipts else None,
        "questions": questions if receipts else [],
        "problems": [NO_KEYS] * lacks_keys + [*dict.fromkeys(problems)],
    }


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
            problems.append(f"{which} is damaged or cut short: ask for it again.")
        elif receipt.activity != activity.id:
            problems.append(f"{receipt.name}: receipt {position} is for another activity.")
        elif kept.setdefault(_contents(receipt), receipt) is not receipt:
            problems.append(f"{receipt.name}: receipt {position} is a repeat, and counts once.")
    return [*kept.values()], problems


def _contents(receipt: Receipt) -> str:
    return repr((_name_key(receipt.name), sorted(receipt.answers.items())))


def _name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def _notes(receipt: Receipt, stamps: set[str], namesakes: int) -> list[str]:
    notes = [f"{namesakes} different receipts have this name"] * (namesakes > 1)
    if outdated := len(receipt.answers.keys() - stamps):
        notes.append(
            f"not marked, as the question has changed since: {counted(outdated, 'answer')}"
        )
    return notes


def _summary(
    title: str, marker: Marker, answers: list[Any], results: list[bool | None]
) -> dict[str, object]:
    given = sum(answer is not None for answer in answers)
    pairs = zip(answers, results, strict=True)
    wrong = Counter(marker.mistake(a) for a, right in pairs if a is not None and right is False)
    result = f"{given:,} answered. It is not marked."
    if marker.solution.accepts:
        result = f"{results.count(True):,} of {len(answers):,} right: {marker.solution.text}."
    mistakes = [f"{words} ({count:,})" for words, count in wrong.most_common(LISTED_MISTAKES)]
    return {
        "title": f"{title}. {prompt_for(marker.question, marker.scene)}",
        "result": result,
        "mistakes": f"Common mistakes: {'; '.join(mistakes)}." if mistakes else "",
    }
