"""The controls of the positive class and its threshold, and the words that go with them."""

from dash import html
from dash.development.base_component import Component

from ...state.settings import Settings
from ...ui.controls import hint, name_option, option, select, slider
from ..report import ScoreReport

CONTROLS, WORDS = "threshold-controls", "threshold-words"
ROC_CHART, PRECISION_CHART = "roc-chart", "precision-chart"
FIRST_THRESHOLD = 0.5


def threshold_controls(settings: Settings, classes: tuple[str, ...]) -> list[Component]:
    is_chosen = settings.positive_in(classes) is not None
    # A class of other data may still be named in the scene, and then counts as none.
    plain = option("" if is_chosen else settings.positive, "None", {"model.threshold": None})
    named = (name_option(name, name, {"model.threshold": FIRST_THRESHOLD}) for name in classes)
    menu = select("Positive class", "model.positive", [plain, *named])
    if is_chosen:
        return [menu, slider("Threshold", "model.threshold", 0, 1, 0.01)]
    return [
        menu,
        hint("Choose the class to detect. Then set the share of the vote that it needs."),
    ]


def threshold_words(score: ScoreReport, positive: int) -> Component:
    assert score.confusion
    counts, name = score.confusion.counts, score.confusion.classes[positive]
    if score.by_threshold is None:
        return hint(f"The curves need tested rows of {name} and of another class.")
    found = counts[positive, positive]
    dots = "The dots on the curves show this threshold."
    if not counts[:, positive].any():
        dots = (
            "This class is never predicted, so its precision is not defined. Lower the threshold."
        )
    return html.P(
        f"{name}: found {found:,} of {counts[positive].sum():,}. False positives: "
        f"{counts[:, positive].sum() - found:,} of {score.tested - counts[positive].sum():,}. "
        f"{dots}",
        className="hint",
    )
