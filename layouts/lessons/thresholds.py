"""The vote's share as a probability, the threshold on it, and what each kind of mistake costs."""

from ..stage.captions import model_sentence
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
    summary="Use the vote as a probability, draw the ROC curve, and compare the costs of mistakes.",
    part="Judging a model",
    data="made-up patients.",
    # Named here, so that the maps, which bring their own regions, state it too.
    method=lambda look: model_sentence(look.scene.model, look.workspace),
    steps=(
        Step(
            "The vote is a probability",
            "One in five of these made-up patients is sick. The 15 patients nearest to a new "
            "patient vote.\n\n"
            "The **vote share** is KNN's estimate of the probability that the new patient is "
            "sick:$$P(sick) ≈ 'sick neighbors'/k = {sick}/15 ≈ {share}$$\n\n"
            "A strong color means that the neighbors agree.",
            CLINIC.model_copy(update={"regions": "share", **asking(-0.8, 0.5)}),
            views.one_patient,
            code="model.predict_proba(new_patients)",
            reshape=_patients,
            tool="ask",
            goal=Goal(
                "Find a patient who is predicted healthy, but is sick with a probability of 30% "
                "or more.",
                lambda look: 0.3 <= views.sick_votes(look) / look.k < 0.5,
                asking(0.8, 0),
                "Healthy wins the vote, but the probability of being sick is {share}. Would you "
                "send this patient home? The class alone does not show the risk.",
            ),
            question=Question(
                "Two made-up patients are both predicted healthy. One has 15 healthy neighbors "
                "out of 15, and the other has 8.\n\n"
                "Should a doctor treat them in the same way?"
            ),
        ),
        Step(
            "Is the probability correct?",
            "A model is [[calibrated|calibration]] if its probabilities match what happens. Of "
            "the patients who get 30%, about 30% should be sick.\n\n"
            "With *k* = 1, the vote share is always 0% or 100%. But only {sure} of the patients "
            "who get 100% are sick.\n\n"
            "With your *k*, the shares are wrong by **{off}** percentage points on average.",
            CLINIC.model_copy(update={"model": Settings(k=1)}),
            views.calibrating,
            controls=(Stops("k", "model.k", (1, 3, 5, 15, 25, 75, 200)),),
            reshape=_patients,
            layout="charts",
            goal=Goal(
                "Make the shares wrong by 3 percentage points or less.",
                lambda look: views.calibration(look.k)[2] <= 0.03,
                {"model.k": views.K},
                "More neighbors give a finer and more stable estimate. It is still only an "
                "estimate, so check it on new data.",
                lambda look: (
                    "This *k* is too large. Every vote share moves toward 20%, the share of all "
                    "patients who are sick."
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
            "Sick is the **positive** class. We predict it if its vote share reaches a "
            "[[threshold]]: now {needed} of the 15 votes.\n\n"
            "The [[confusion matrix]] counts the results. A [[false negative]] (FN) is a missed "
            "sick patient. A [[false positive]] (FP) is a false alarm.\n\n"
            "[[Recall]], or sensitivity, is the share of sick patients who are found:$$recall = "
            "TP/(TP + FN) = {found}/({found} + {missed}) ≈ {recall}$$",
            CLINIC,
            views.moving,
            controls=(THRESHOLD,),
            knobs=USUAL,
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Find at least 85% of the sick patients.",
                lambda look: views.now(look).recall >= 0.85,
                {knob("threshold"): 10},
                "Only {missed} are missed, but there are {alarms} false alarms. The model is the "
                "same: only our decision changed.",
            ),
            question=Question(
                "We usually predict Sick if half of the neighbors are sick.\n\n"
                "What gets better if 2 of 15 are enough? What gets worse?",
                views.only_patients,
            ),
        ),
        Step(
            "The ROC curve",
            "The [[ROC curve]] has one point for each threshold. Its *y* is recall: {recall}. Its "
            "*x* is the **false positive rate** (FPR), which is 1 minus [[specificity]]:$$FPR = "
            "FP/(FP + TN) = {alarms}/({alarms} + {cleared}) ≈ {rate}$$\n\n"
            "[[AUC]] is the area under the curve. It is 0.5 for guessing, and 1 for a perfect "
            "model.",
            CLINIC,
            views.roc,
            controls=(THRESHOLD,),
            knobs=USUAL,
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Find 75% of the sick patients, with a false positive rate of at most 20%.",
                lambda look: (
                    views.now(look).recall >= 0.75 and views.now(look).false_positive_rate <= 0.2
                ),
                {knob("threshold"): 25},
                "The point moved, but the AUC is still {auc}. It is the probability that a sick "
                "patient gets a higher vote share than a healthy patient. A tie counts as half.",
                _roc_hint,
            ),
            question=Question(
                "We lower the threshold step by step.\n\n"
                "Which rises faster at first: the share of sick patients who are found, or the "
                "share of healthy patients who get a false alarm?",
                views.only_patients,
            ),
        ),
        Step(
            "Precision and recall",
            "An alarm is a prediction of Sick. [[Precision]] is the share of alarms that are "
            "correct:$$precision = TP/(TP + FP) = {found}/({found} + {alarms}) ≈ {precision}$$\n\n"
            "Recall is **{recall}**. Most patients are healthy, so even a small false positive "
            "rate gives many false alarms. For a rare class, this curve shows that better than "
            "the ROC curve.",
            CLINIC,
            views.precision_and_recall,
            controls=(THRESHOLD,),
            knobs={"threshold": 10},
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Get a precision of at least 80%.",
                lambda look: views.now(look).precision >= 0.8,
                {knob("threshold"): 70},
                "Now an alarm is usually correct, but {missed} sick patients are missed. Higher "
                "precision usually means lower recall.",
            ),
            question=Question(
                "One patient in five is sick. A low threshold finds almost all of them.\n\n"
                "What share of the patients who are predicted sick are then really sick?",
                views.only_patients,
            ),
        ),
        Step(
            "The cost of each mistake",
            "A curve cannot choose the threshold for you. You must decide what each mistake "
            "costs.\n\n"
            "Here a false positive costs 1, and a false negative costs {miss}:$$cost = {miss} × "
            "FN + FP = {miss} × {missed} + {alarms} = {total}$$\n\n"
            "Choose the threshold on validation data, as you choose *k*. Do not use the test set.",
            CLINIC,
            views.costs,
            controls=(
                Stops("Cost of a false negative", knob("miss"), (1, 2, 5, 10, 20)),
                THRESHOLD,
            ),
            knobs=USUAL | {"miss": 5},
            reshape=_patients_at_threshold,
            layout="charts",
            goal=Goal(
                "Find the threshold with the lowest total cost.",
                views.is_cheapest,
                lambda look: {knob("threshold"): views.cheapest(look)},
                "With exact probabilities, the best threshold is $1/(1 + {miss}) ≈ {rule}$. Vote "
                "shares are only estimates, so yours can differ: it is {threshold}.",
            ),
            question=Question(
                "Missing a sick patient costs five times as much as a false alarm.\n\n"
                "Should the threshold be above 50% or below it? How far?",
                views.only_patients,
            ),
        ),
    ),
)
