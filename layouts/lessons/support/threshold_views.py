"""Made-up patients, the sick share of their votes, and what each threshold on it gives."""

from dataclasses import dataclass

import numpy as np

from knn_core import KNNClassifier, share_map
from knn_core.arrays import Bools, Floats, Ints
from knn_core.generators import two_clouds
from knn_core.thresholds import ThresholdCurves, reaches, threshold_curves

from ...state.scene import Box
from ..kit import Band, Chart, Dots, Line, Look, Map, Plot, Shown, Table, experiment
from ..kit.staging import MAP_SHAPE, neighbor_classes, percent

HEALTHY, SICK = 0, 1
SIZE, TESTS, K = 300, 2000, 15
SICK_SHARE, SEPARATION = 0.2, 1.8
BOX = Box(x=(-5, 5), y=(-3.8, 4.3))
PERCENTS = range(5, 95, 5)  # any higher gives no alarm at all, and so no precision
GROUPS = 5  # of vote shares, in the calibration chart
ENDS = (-0.03, 1.05)


def patients(count: int = SIZE, seed: int = 1) -> tuple[Floats, Ints]:
    return two_clouds(count, SICK_SHARE, SEPARATION, seed)


@experiment
def votes(k: int) -> tuple[Bools, Floats]:
    """Whether each new patient is sick, and the sick share of their vote."""
    Q, truth = patients(TESTS, seed=2)
    return truth == SICK, KNNClassifier(k).fit(*patients()).predict_proba(Q)[:, SICK]


@experiment
def curves() -> ThresholdCurves:
    return threshold_curves(*votes(K))


@experiment
def _shares_across() -> Floats:
    return share_map(KNNClassifier(K).fit(*patients()), BOX.x, BOX.y, MAP_SHAPE)[..., SICK].copy()


@dataclass(frozen=True)
class Outcome:
    """The new patients under one threshold."""

    found: int
    missed: int
    false_alarms: int
    cleared: int
    recall: float
    precision: float
    false_positive_rate: float

    def cost(self, of_a_miss: float) -> float:
        return of_a_miss * self.missed + self.false_alarms


def outcome(threshold_in_percent: float) -> Outcome:
    every = curves()
    at = every.point_at(threshold_in_percent / 100)
    found, alarms = int(every.true_positives[at]), int(every.false_positives[at])
    missed, cleared = int(every.true_positives[-1]) - found, int(every.false_positives[-1]) - alarms
    rates = every.recall[at], every.precision[at], every.false_positive_rate[at]
    return Outcome(found, missed, alarms, cleared, *map(float, rates))


def now(look: Look) -> Outcome:
    return outcome(look.knob("threshold"))


def sick_votes(look: Look) -> int:
    return neighbor_classes(look.working).count(SICK)


def one_patient(look: Look) -> Shown:
    facts = {"sick": sick_votes(look), "share": percent(sick_votes(look) / look.k)}
    return Shown(facts, f"Sick neighbors: {facts['sick']} of {look.k}, or {facts['share']}.")


def calibration(k: int) -> tuple[Floats, Floats, float]:
    """For groups with like votes: the mean share, and the share that is sick. Then how far off."""
    is_sick, shares = votes(k)
    group = np.minimum(np.round(shares * k).astype(int) * GROUPS // k, GROUPS - 1)
    members = [group == each for each in np.unique(group)]
    said, true = (np.array([each[rows].mean() for rows in members]) for each in (shares, is_sick))
    return said, true, float(np.average(abs(said - true), weights=np.sum(members, axis=1)))


def calibrating(look: Look) -> Shown:
    said, true, off = calibration(look.k)
    layers = (
        Line((0, 1), (0, 1), "Calibrated", "muted", "dash", 1.5),
        Line(said, true, f"k = {look.k}"),
        Dots(said, true, [percent(each) for each in true]),
    )
    title, x = f"{TESTS:,} new patients, grouped by their vote", "Vote share for Sick"
    chart = Plot(title, layers, x, "Really sick", ENDS, ENDS, percent="xy")
    facts = {"off": f"{100 * off:.1f}", "sure": percent(calibration(1)[1][-1])}
    return Shown(facts, charts=[chart])


def only_patients(look: Look) -> Shown:
    return Shown(charts=[Map("Healthy (red) and sick (blue)", look.workspace, None, BOX)])


def _with_map_and_matrix(look: Look, *charts: Chart, **facts: object) -> Shown:
    """What every step with a threshold shows, after its own charts."""
    threshold, result = look.knob("threshold"), now(look)
    called = reaches(_shares_across(), threshold / 100).astype(np.intp)
    regions = Map("Blue region: predicted sick", look.workspace, None, BOX, answers=called)
    rows = (
        ("Sick", f"TP {result.found:,}", f"FN {result.missed:,}"),
        ("Healthy", f"FP {result.false_alarms:,}", f"TN {result.cleared:,}"),
    )
    matrix = Table(
        f"Confusion matrix of {TESTS:,} new patients",
        ("True class", "Predicted sick", "Predicted healthy"),
        rows,
        (SICK, HEALTHY),
        note="T: true. F: false. P: positive (predicted sick). N: negative (predicted healthy).",
    )
    facts |= {
        "threshold": f"{threshold}%",
        "needed": int((~reaches(np.arange(K + 1) / K, threshold / 100)).sum()),
        "found": f"{result.found:,}",
        "cleared": f"{result.cleared:,}",
        "missed": f"{result.missed:,}",
        "alarms": f"{result.false_alarms:,}",
        "recall": percent(result.recall, 1),
        "precision": percent(result.precision, 1),
        "rate": percent(result.false_positive_rate, 1),
    }
    return Shown(facts, charts=[*charts, regions, matrix])


def moving(look: Look) -> Shown:
    return _with_map_and_matrix(look)


def roc(look: Look) -> Shown:
    every, result = curves(), now(look)
    layers = (
        Band(every.false_positive_rate, 0, every.recall, "accent", 0.15),
        Line((0, 1), (0, 1), "Guessing", "muted", "dash", 1.5),
        Line(every.false_positive_rate, every.recall, "KNN", markers=True),
        Dots([result.false_positive_rate], [result.recall], color=SICK, size=16),
    )
    auc, x = f"{every.auc:.2f}", "False positive rate"
    chart = Plot(f"ROC curve: AUC = {auc}", layers, x, "Recall", ENDS, ENDS, percent="xy")
    return _with_map_and_matrix(look, chart, auc=auc)


def precision_and_recall(look: Look) -> Shown:
    every, result = curves(), now(look)
    layers = (
        Line((0, 1), (SICK_SHARE, SICK_SHARE), "Guessing", "muted", "dash", 1.5),
        Line(every.recall[1:], every.precision[1:], "KNN", markers=True),
        Dots([result.recall], [result.precision], color=SICK, size=16),
    )
    chart = Plot("Precision-recall curve", layers, "Recall", "Precision", ENDS, ENDS, percent="xy")
    return _with_map_and_matrix(look, chart)


def cheapest(look: Look) -> int:
    return min(PERCENTS, key=lambda each: outcome(each).cost(look.knob("miss")))


def is_cheapest(look: Look) -> bool:
    """Or within 1% of it, which the chart cannot tell apart."""
    miss = look.knob("miss")
    return now(look).cost(miss) <= 1.01 * outcome(cheapest(look)).cost(miss)


def costs(look: Look) -> Shown:
    miss = look.knob("miss")
    totals, total = [outcome(each).cost(miss) for each in PERCENTS], now(look).cost(miss)
    layers = (
        Line(np.divide(PERCENTS, 100), totals),
        Dots([look.knob("threshold") / 100], [total], [f"{total:,}"], color=SICK, size=16),
    )
    chart = Plot("Total cost", layers, "Threshold", "", ENDS, (0, 1.1 * max(totals)), percent="x")
    facts = {"miss": miss, "total": f"{total:,}", "rule": percent(1 / (1 + miss))}
    return _with_map_and_matrix(look, chart, **facts)
