"""Rows that sum up other rows, found by their arithmetic.

Each sign is weighed as the chance that an ordinary row would show it, and the chances multiply.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..numbers import is_gap, is_number, is_word

Numbers = NDArray[np.float64]
Rows = NDArray[np.intp]

_SURE, _POSSIBLE = 1e-5, 2e-4
_UNUSUAL = 0.35  # a look that is rarer than this sets a row apart
_BLOCK_ROWS = 12
_COLUMNS = 20
_SAMPLE_ROWS = 40
_SMALL_TABLE, _LARGE_TABLE = 2_000, 20_000
_GROUP_ROWS = 5_000
# This backs up arithmetic that fits; alone, it raises a question. Min and Max are names too.
_SUMMARY_WORD = re.compile(r"(?i)(grand )?(totals?|sum|mean|average|avg|median)\b")


@dataclass(frozen=True)
class TotalRows:
    sure: list[int]
    possible: list[int]  # the evidence is even


@dataclass(frozen=True)
class _Look:
    chance: float  # that a row of data looks as odd
    has_new_word: bool  # where the other rows have numbers, or words of another form
    has_usual_label: bool


@dataclass(frozen=True)
class _Evidence:
    statistic: str  # "" if the row's numbers are no statistic of the others
    chance: float  # of such numbers
    look: _Look
    apart: bool  # whether it also looks unlike a row of data
    may_join: bool  # whether it is odd enough to start, or stand in, a block of summaries


class _Judge:
    def __init__(
        self, columns: Sequence[Numbers], cells: Callable[[int], list[str]], lines: Sequence[int]
    ) -> None:
        self.columns, self.lines = columns, lines
        self.cells = cache(lambda row: cells(row)[: 2 * _COLUMNS])
        self.forms = cache(lambda row: list(map(_form, self.cells(row))))
        self.numbers = cache(lambda row: [float(column[row]) for column in columns])
        self.steps = cache(lambda row: list(map(_step, self.numbers(row))))
        self.extremes = cache(self._extremes)

    def _extremes(self, sample: tuple[int, ...]) -> tuple[Numbers, Numbers]:
        """Each column's largest size, and the place of its finest decimal."""
        largest = np.fmax.reduce(np.abs(list(map(self.numbers, sample))))
        return largest, np.min(list(map(self.steps, sample)), axis=0)

    def words(self, row: int) -> list[str]:
        return list(filter(is_word, self.cells(row)))

    def has_summary_word(self, row: int) -> bool:
        return any(map(_SUMMARY_WORD.match, self.words(row)))

    def look(self, row: int, body: Rows) -> _Look:
        """How the row differs from those of `body`, apart from its arithmetic."""
        sample = _sample(body)
        rare, chance, labelled, new_word = 1 / (len(sample) + 1), 1.0, False, False
        for place, form in enumerate(self.forms(row)):
            if form == "0":
                continue
            forms = Counter(self.forms(other)[place] for other in sample)
            if form not in forms:
                odd = rare * (1 + (list(forms.values()).count(1) if form else 0))
                chance, new_word = chance * odd, new_word or (bool(form) and odd < _UNUSUAL)
            labels = {self.cells(other)[place] for other in sample}
            labelled |= bool(form) and len(labels) > 1 and self.cells(row)[place] in labels
        largest, finest = self.extremes(tuple(sample))
        if np.any((np.abs(self.numbers(row)) > 3 * largest) | (self.steps(row) < finest)):
            chance *= rare
        if self._follows_blank(row) and not any(map(self._follows_blank, sample)):
            chance *= rare
        return _Look(max(chance, 0.01), new_word, labelled and not new_word)

    def _follows_blank(self, row: int) -> bool:
        return row > 0 and self.lines[row] - self.lines[row - 1] > 1

    def weigh(self, rows: Sequence[int], body: Rows) -> Iterator[_Evidence]:
        """How well each of `rows` sums up `body`."""
        summaries = [_Summary(column[body]) for column in self.columns]
        return (self._weigh(row, body, summaries) for row in rows)

    def _weigh(self, row: int, body: Rows, summaries: list["_Summary"]) -> _Evidence:
        cells = [
            (summary, float(column[row]))
            for summary, column in zip(summaries, self.columns, strict=True)
            if summary.statistics and not math.isnan(column[row])
        ]
        look = self.look(row, body)
        labelled, apart = look.has_usual_label, look.chance < _UNUSUAL
        best, chance = "", 1.0
        for name in cells[0][0].statistics if cells else ():
            may_miss = name == "sum" or look.has_new_word  # a cell was edited, or holds a ratio
            if not may_miss and not cells[0][0].chance(name, cells[0][1]):
                continue
            found = [summary.chance(name, value) for summary, value in cells]
            if name == "sum" and any(found):  # a row of totals may average a price or a rate
                pairs = zip(found, cells, strict=True)
                found = [p or summary.chance("mean", value) for p, (summary, value) in pairs]
            misses = found.count(None)
            if misses == 0 or (may_miss and 2 * misses < len(found)):
                product = math.prod(p or 10 for p in found)
                if product < chance:
                    best, chance = name, product
        if not best or (labelled and (best != "sum" or len(cells) < 2)):
            return _Evidence("", 1, look, apart, look.has_new_word)
        # Columns rise and fall together, so a copy of another row is no rarer than that row.
        copies = np.all([summary.all_values == value for summary, value in cells], axis=0)
        chance = max(chance, float(copies.mean()), 1e-30)
        if not labelled and self.has_summary_word(row):
            chance, apart = chance * _SURE / 10, True
        may_join = chance <= 0.2 or look.has_new_word or (apart and not copies.any())
        if best not in ("sum", "mean"):
            chance *= 3  # with so many statistics to try, one of them fits more easily
        apart |= best == "sum" and len(cells) > 1 and not labelled
        return _Evidence(best, chance, look, apart, may_join)

    def dwarfs(self, row: int, body: Rows) -> bool:
        """Whether the row is as large as a total, which may be out of date."""
        pairs = [(c[row], np.abs(c[body])) for c in self.columns if not math.isnan(c[row])]
        large = sum(v > max(3 * np.fmax.reduce(rest), np.nansum(rest) / 2) for v, rest in pairs)
        return (
            len(body) > 4
            and large > max(1, len(pairs) / 2)
            and not self.look(row, body).has_usual_label
        )


class _Summary:
    """One column's statistics."""

    def __init__(self, values: Numbers) -> None:
        self.all_values = values
        self.values = values = np.sort(values[~np.isnan(values)])
        self.statistics: dict[str, float] = {}
        if (count := len(values)) < 2:
            return
        variance = float(values.var(ddof=1))
        of_all = variance * (count - 1) / count
        quartiles = np.interp(np.arange(1, 4) * (count - 1) / 4, np.arange(count), values)
        self.statistics = {
            "sum": float(values.sum()),
            "mean": float(values.mean()),
            "count": count,
            "min": values[0],
            "max": values[-1],
            "range": values[-1] - values[0],
            "variance": variance,
            "population variance": of_all,
            "deviation": math.sqrt(variance),
            "population deviation": math.sqrt(of_all),
            "standard error": math.sqrt(variance / count),
            **dict(zip(("lower quartile", "median", "upper quartile"), quartiles, strict=True)),
        }

    def chance(self, name: str, value: float) -> float | None:
        """That an ordinary value is as near to this statistic; None if `value` is not near."""
        values, wanted = self.values, self.statistics[name]
        if abs(value - wanted) > 0.51 + 0.002 * abs(wanted):
            return None
        reach = max(_step(value) / 2, 1e-9 * abs(value)) * 1.001
        miss, slack = abs(value - wanted), 0.0
        if name in ("sum", "mean") and miss > reach:
            # The cells may show fewer digits than were added up.
            drift = min(map(_step, values[:20].tolist())) * math.sqrt(len(values))
            slack = min(drift / (len(values) if name == "mean" else 1), 0.002 * abs(wanted))
        if not miss <= reach + slack:
            return None
        reach = max(reach, miss)
        low, high = np.searchsorted(values, [value - reach, value + reach])
        spread = max(2.5 * self.statistics["deviation"], reach)
        beyond = max(0, values[0] - value, value - values[-1]) / spread
        smooth = 2 * reach / spread / (1 + 3 * beyond) ** 3
        return float(min(1, max((high - low) / len(values), smooth, 1e-12)))


def _sample(rows: Rows) -> list[int]:
    """Some of the rows, unevenly spaced, since labels often alternate."""
    if len(rows) > _SAMPLE_ROWS:
        rows = rows[(np.sqrt(np.arange(_SAMPLE_ROWS) + 0.5) % 1 * len(rows)).astype(np.intp)]
    return list(map(int, rows))


def _form(cell: str) -> str:
    """A cell without its digits, so that m1 and m2 look alike, and unlike any word."""
    return "0" if is_number(cell) else "" if is_gap(cell) else re.sub(r"\d+", "0", cell) + " "


def _step(value: float) -> float:
    """The place of the last decimal, such as 0.01 for 2.25."""
    digits, _, exponent = f"{value:.12g}".partition("e")
    return 10.0 ** min(0, int(exponent or 0) - len(digits.partition(".")[2]))


def find_totals(
    columns: Sequence[Numbers], cells: Callable[[int], list[str]], lines: Sequence[int], rows: Rows
) -> TotalRows:
    """Among `rows`: a subtotal under each group, and a block of summaries at either end."""
    # A column that counts the rows, or repeats another, is no further evidence.
    starts = {column[rows[:200]].tobytes(): column for column in columns[:_COLUMNS]}
    measured = [column for column in starts.values() if not _counts_rows(column[rows[:30]])]
    sure, possible = list[int](), list[int]()
    if not measured:
        return TotalRows(sure, possible)
    judge = _Judge(measured, cells, lines)
    with np.errstate(all="ignore"):
        sure += _subtotals(judge, rows)
        for direction in (1, -1):
            rest = np.delete(rows, np.searchsorted(rows, sure + possible))[::direction]
            block, is_sure = _last_block(judge, rest)
            (sure if is_sure else possible).extend(block)
    return TotalRows(sorted(sure), sorted(possible))


def _counts_rows(values: Numbers) -> bool:
    return len(values) > 4 and bool(np.mean(np.diff(values) == 1) > 0.7)


def _last_block(judge: _Judge, rows: Rows) -> tuple[list[int], bool]:
    """The last rows, if they seem to sum up the others, and whether that is beyond doubt."""
    sizes = range(1, min(_BLOCK_ROWS, max(len(rows) - 5, len(rows) > 3)) + 1)
    if len(rows) > _SMALL_TABLE:  # spare a large table the arithmetic unless a row stands out
        odd = [n + 2 for n in sizes if judge.look(rows[-n], rows[:-_BLOCK_ROWS]).chance < _UNUSUAL]
        sizes = sizes[: max(odd, default=int(len(rows) < _LARGE_TABLE))]
    best, chance, apart = list[int](), _POSSIBLE, False
    for size in sizes:
        block, body = rows[-size:].tolist(), rows[:-size]
        evidences = judge.weigh(block, body)
        if not ((first := next(evidences)).statistic and first.may_join):
            continue
        found = [first, *evidences]
        if (product := _block_chance(found, [judge.words(row) for row in block])) < chance:
            best, chance = block, product
            apart = any(e.apart or (size > 1 and e.chance < _SURE) for e in found)
    has_word = any(map(judge.words, best))
    if chance < _SURE and apart:
        return best, True
    if chance < _SURE / 10 or (apart and has_word and chance < _POSSIBLE):
        return best, False
    for size in sizes:
        first, body = rows[-size], rows[:-size]
        if judge.dwarfs(first, body) and (size == 1 or judge.look(first, body).has_new_word):
            return rows[-size:].tolist(), False
    is_named = judge.has_summary_word(rows[-1]) and len(rows) > 3
    is_doubtful = is_named and not judge.look(rows[-1], rows[:-1]).has_usual_label
    return [int(rows[-1])] * is_doubtful, False


def _block_chance(found: list[_Evidence], words: list[list[str]]) -> float:
    """The chance that rows of data would look so much like a block of summaries."""
    names = [evidence.statistic for evidence in found if evidence.statistic]
    labels = [tuple(row) for row in words if row]
    is_block = (
        # A statistic that is not known here may stand among others, if its row looks as they do.
        all(evidence.statistic or evidence.may_join for evidence in found)
        and len(set(names)) > len(found) / 2
        and len(set(labels)) == len(labels)  # rather than a class that comes last
        and found[0].look.has_new_word >= found[-1].look.has_new_word
        and (found[0].apart or min(evidence.chance for evidence in found) < _SURE)
    )
    # Rows that lack a label often come together, so an odd look counts once.
    look = min(evidence.look.chance for evidence in found)
    chance = math.prod(evidence.chance for evidence in found) * 3.0 ** (len(names) - 1)
    return look * chance if is_block else 1


def _subtotals(judge: _Judge, rows: Rows) -> list[int]:
    """The rows that each add up or average the run above them, if such runs fill the table."""
    found, chance = list[int](), 1.0
    while len(rows) > 2:
        values = np.array([column[rows[:_GROUP_ROWS]] for column in judge.columns[:6]])
        sums, counts = np.nancumsum(values, axis=1), np.cumsum(~np.isnan(values), axis=1)
        near = np.isclose(values[:, 2:], sums[:, 1:-1], 0.002)
        near |= np.isclose(values[:, 2:], (sums / counts)[:, 1:-1], 0.01, 0.005)
        ends = 2 + np.flatnonzero(2 * near.sum(axis=0) > np.sum(~np.isnan(values[:, 2:]), axis=0))
        for end in ends[:10].tolist():
            (evidence,) = judge.weigh([rows[end]], rows[:end])
            if evidence.apart and evidence.chance * evidence.look.chance < 0.01:
                break
        else:
            break
        found.append(int(rows[end]))
        rows, chance = rows[end + 1 :], chance * evidence.chance * evidence.look.chance
    return found if len(found) > 1 and len(rows) <= _BLOCK_ROWS and chance < _SURE**1.5 else []
