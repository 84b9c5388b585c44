"""The vote's share as a probability, the threshold on it, and what each kind of mistake costs."""

from ..state.scene import Scene
from ..state.settings import Settings
from ..state.sources import Drawn
from .kit import Goal, Lesson, Look, Question, Step, Stops, knob
from .kit.controls import Changes
from .kit.staging import asking, points
from .support import threshold_views as views

CLINIC = Scene(
    data=Drawn(axes=("Test 1", "Test 2"), classes=("Healthy", "Sick")),
    model=Settings(k=views.K),
    viewport=views.BOX,
)
THRESHOLD = Stops("Threshold", knob("threshold"), views.PERCENTS, "%")
USUAL = {"threshold": 50}


def _patients(_: Look) -> Changes:
    return {"points": points(*views.patients())}


def _patients_at_threshold(look: Look) -> Changes:
    """The model holds the threshold too, so that it goes with the step to the playground."""
    threshold = look.knob("threshold") / 100
    return {**_patients(look), "model.positive": "Sick", "model.threshold": threshold}


def _roc_hint(look: Look) -> str | None:
    too_many = views.now(look).false_positive_rate > 0.2
    return "That gives too many false alarms. Raise the threshold." if too_many else None


LESSON = Lesson(
    slug="thresholds",
    title="Thresholds",
    summary="Read the vote as a probability, draw the ROC curve, and count what a miss costs.",
    part="Judging a model",
    steps=(
        Step(
            "The vote is a probability",
            "One in five of these made-up patients is sick. The 15 nearest to a new "
            "patient vote.\n\n"
            "The **vote share** for Sick, now **{share}**, is KNN's estimate of the "
            "**probability** that the patient is sick. A strong color means that the neighbors "
            "agree.",
            CLINIC.model_copy(update={"regions": "share", **asking(-0.8, 0.5)}),
            views.one_patient,
            code="model.predict_proba(new_patients)",
            reshape=_patients,
            tool="ask",
            goal=Goal(
                "Find a patient who is called healthy, with a chance of 30% or more of being sick.",
                lambda look: 0.3 <= views.sick_votes(look) / look.k < 0.5,
                asking(0.8, 0),
                "Healthy wins the vote. But would you send someone home with a {share} chance "
                "of being sick? The label alone hides that.",
            ),
            question=Question(
                "Two made-up patients are both called healthy. One vote is 15 to 0, and the other "
                "is 8 to 7.\n\nShould a doctor treat them in the same way?"
            ),
        ),
        Step(
            "Can you trust the number?",
            "A model is **calibrated** if its probabilities come true: of the patients who get "
            "30%, about 30% are sick.\n\n"
            "With *k* = 1, the share is always 0% or 100%. Yet of those who get 100%, only "
            "{sure} are sick. With your *k*, the shares are off by **{off}** percentage points "
            "on average.",
            CLINIC.model_copy(update={"model": Settings(k=1)}),
            views.calibrating,
            controls=(Stops("k", "model.k", (1, 3, 5, 15, 25, 75, 200)),),
            reshape=_patients,
            layout="charts",
            goal=Goal(
                "Get within 3 percentage points.",
                lambda look: views.calibration(look.k)[2] <= 0.03,
                {"model.k": views.K},
                "More voters give a finer and steadier estimate. It is still only an estimate, "
                "so check it on new data.",
                lambda look: (
                    "Too many voters: every share moves toward 20%, the share of all patients."
                    if look.k > 100
                    else None
                ),
            ),
            question=Question(
                "With *k* = 1, every vote is 0% or 100%.\n\n"
                "Of the new patients who get 100%, how many are really sick?",
                views.only_patients,
            ),
        ),
        Step(
            "Move the threshold",
            "The class that we look for, sick, is the **positive** class. We call a patient sick "
            "if the share reaches a **threshold**. That now takes {needed} of the 15 votes.\n\n"
            "A **false negative** is a sick patient whom we miss. A **false positive** is a false "
            "alarm. **Recall**, or **sensitivity**, is the share of the sick who are found: "
            "**{recall}**.",
            CLINIC,
            views.moving,
            controls=(THRESHOLD,),
            knobs=USUAL,
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Find at least 85% of the sick.",
                lambda look: views.now(look).recall >= 0.85,
                {knob("threshold"): 10},
                "Only {missed} are missed, but there are {alarms} false alarms. The model is the "
                "same: only our decision changed.",
            ),
            question=Question(
                "We usually call a patient sick if half of the neighbors are sick.\n\n"
                "What do we gain if two of 15 are enough? What do we lose?",
                views.only_patients,
            ),
        ),
        Step(
            "The ROC curve",
            "The **ROC curve** (receiver operating characteristic) has a point for each "
            "threshold. Up is recall, the **true positive rate**: {recall}. Across is the **false "
            "positive rate**, the share of the healthy who get an alarm: {rate}. The share who "
            "get none is the **specificity**.\n\n"
            "**AUC** is the area under the curve: 0.5 for guessing, and 1 for a perfect model.",
            CLINIC,
            views.roc,
            controls=(THRESHOLD,),
            knobs=USUAL,
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Find 75% of the sick, with a false positive rate of at most 20%.",
                lambda look: (
                    views.now(look).recall >= 0.75 and views.now(look).false_positive_rate <= 0.2
                ),
                {knob("threshold"): 25},
                "The point moved, and the AUC stayed {auc}. It is the chance that a sick patient "
                "gets a higher share than a healthy one. A tie counts half.",
                _roc_hint,
            ),
            question=Question(
                "We lower the threshold step by step.\n\n"
                "Which rises faster at first: the share of the sick who are found, or the share "
                "of the healthy who get a false alarm?",
                views.only_patients,
            ),
        ),
        Step(
            "How many alarms are true?",
            "**Precision** is the share of the alarms that are true: TP / (TP + FP). It is now "
            "**{precision}**, and recall is **{recall}**.\n\n"
            "Most patients are healthy, so a small false positive rate still means many false "
            "alarms. For a rare class, this curve shows that better than ROC does.",
            CLINIC,
            views.precision_and_recall,
            controls=(THRESHOLD,),
            knobs={"threshold": 10},
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Make at least 80% of the alarms true.",
                lambda look: views.now(look).precision >= 0.8,
                {knob("threshold"): 70},
                "Now an alarm is usually right, but {missed} sick patients are missed. Higher "
                "precision usually costs recall.",
            ),
            question=Question(
                "One patient in five is sick. A low threshold finds nearly all of them.\n\n"
                "What share of the alarms is then true?",
                views.only_patients,
            ),
        ),
        Step(
            "What does a miss cost?",
            "No curve can choose the threshold for you. You must say what each mistake costs.\n\n"
            "Here a false alarm costs 1, and a miss costs {miss}. The total is {miss} × {missed} "
            "+ {alarms} = **{total}**.\n\n"
            "Like *k*, choose the threshold on validation data, not on the final test set.",
            CLINIC,
            views.costs,
            controls=(Stops("Cost of a miss", knob("miss"), (1, 2, 5, 10, 20)), THRESHOLD),
            knobs=USUAL | {"miss": 5},
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Bring the total cost to the bottom of the curve.",
                views.is_cheapest,
                lambda look: {knob("threshold"): views.cheapest(look)},
                "For exact probabilities, the best threshold is 1 / (1 + {miss}) = {rule}. Votes "
                "are estimates, so yours can differ: it is {threshold}.",
            ),
            question=Question(
                "Missing a sick patient costs five times as much as a false alarm.\n\n"
                "Should the threshold be above 50% or below it? How far?",
                views.only_patients,
            ),
        ),
    ),
)
