"""Handwritten digits: draw one, see it as 64 numbers, browse the mistakes, keep fewer numbers."""

from knn_core.digits import load_digits

from ..state.lesson_place import Stroke
from ..state.scene import Box
from ..state.settings import Settings
from ..state.sources import Tabular
from .captions import PLAIN
from .kit import Button, Goal, Lesson, Look, Question, Slider, Step, Stops, Toggle, knob
from .kit.staging import blank_stage
from .support import digit_views as views
from .support.digit_views import COMPONENTS, EXAMPLE, PIXELS, K, accuracy_on, right_votes

PAD = blank_stage(Box(x=(-0.1, 8.1), y=(-0.1, 8.1)))
TABLE = {
    "data": Tabular(name="digits", show="components"),
    "model": Settings(k=K),
    "viewport": None,
}
STROKES = "lesson.strokes"
FIRST_MISTAKE, FIRST_COMPONENTS = 1, 2
CLEAR = Button("Clear", {STROKES: []})
FOUR: tuple[Stroke, ...] = (((4.9, 7), (2, 3), (6.2, 3)), ((4.9, 7), (4.9, 1)))
SMALL_THREE: tuple[Stroke, ...] = (
    (
        (0.6, 7.2), (1.0, 7.5), (1.5, 7.6), (2.0, 7.45), (2.25, 7.05), (2.1, 6.6), (1.7, 6.3),
        (1.3, 6.2), (1.8, 6.1), (2.25, 5.8), (2.4, 5.3), (2.15, 4.85), (1.6, 4.6), (1.0, 4.65),
        (0.5, 4.95),
    ),
)  # fmt: skip


def _misread_four(look: Look) -> str | None:
    if not look.strokes:
        return None
    return (
        "KNN reads {read}. If your 4 is finished, that is a **mistake**: the nearest 4 is "
        "neighbor number {nearest_four}. Try a sloping left side and a low horizontal line."
    )


def _misread_three(look: Look) -> str | None:
    if not look.strokes:
        return "Draw a 3, or press Start over to get the small one back."
    if look.knob("prepared"):
        return "KNN reads this as {read}. Compare it with its neighbors, and try a rounder 3."
    if views.reads_as(look, 3):
        return (
            "KNN reads a 3 at this position and size. Now turn on “Center and scale the drawing”."
        )
    return None


def _still_the_same_digit(look: Look) -> str | None:
    return "That is still a {digit}. Try a farther neighbor." if look.knob("rank") > 1 else None


def _some_were_right(look: Look) -> str | None:
    tried = look.knob("mistake") != FIRST_MISTAKE
    return (
        "Here {right} of the {k} neighbors voted correctly. Choose another mistake."
        if tried
        else None
    )


def _fewest_components() -> int:
    return next(count for count in COMPONENTS if accuracy_on(count) >= accuracy_on(PIXELS) - 0.01)


def _more_or_fewer(look: Look) -> str | None:
    count = look.knob("components")
    if count > _fewest_components():
        return "That is within one percentage point, but fewer components are enough."
    return (
        "That is more than one percentage point below {best}."
        if count != FIRST_COMPONENTS
        else None
    )


def _hopeless_mistake(_: Look) -> dict[str, int]:
    rights = [right_votes(row) for row, _ in views.mistakes()]
    return {knob("mistake"): rights.index(0)}


LESSON = Lesson(
    slug="digits",
    title="Handwritten digits",
    summary="Draw a digit, and see how KNN reads it from real handwritten examples.",
    part="Beyond two dimensions",
    data=f"handwritten digits of 8 × 8 pixels. {views.CREDIT}",
    method=f"KNN: k = {K}, {PLAIN}.",
    steps=(
        Step(
            "Draw a digit",
            "Use a mouse or a finger. As you draw, KNN finds the {k} most similar of **{count} "
            "handwritten digits**, and they vote.\n\n"
            "KNN has no rules about shapes. It has only these examples. So it can misread a rare "
            "style, such as a 1 with a line under it.",
            PAD,
            views.show_drawing,
            controls=(CLEAR,),
            goal=Goal(
                "Draw a 4, and watch the vote change as you draw.",
                lambda look: views.reads_as(look, 4),
                {STROKES: FOUR},
                "KNN measures, sorts and votes, as it did with six points. Press Clear, and try "
                "to make it give a wrong answer.",
                _misread_four,
            ),
            question=Question(
                "Draw a digit. The {k} most similar of {count} handwritten digits will vote on "
                "it.\n\nWhich digit will they choose?",
                views.show_pad,
            ),
            layout="both",
            tool="pen",
            axes=False,
            playground=TABLE,
        ),
        Step(
            "A picture is a point",
            "This {digit} is 64 numbers: the amount of ink in each pixel. So it is one point in "
            "64 dimensions.\n\n"
            "To compare two images *a* and *b*, use the Euclidean distance over all pixels:$$d = "
            "sqrt(sum (a_i − b_i)^2) = sqrt({squares}) ≈ {distance}$$",
            PAD,
            views.show_pixels,
            controls=(Slider("Compare with neighbor number", knob("rank"), 1, 400),),
            knobs={"rank": 1},
            goal=Goal(
                "Try farther neighbors until you find a different digit.",
                lambda look: views.compared_digit(look) != load_digits().y[EXAMPLE],
                {knob("rank"): 400},
                "The {alike} nearest images are all {digit}s. Each digit fills only a small part "
                "of the 64 dimensions, so the nearest neighbors are still useful.",
                _still_the_same_digit,
            ),
            question=Question(
                "This {digit} is 64 numbers. We sort all the other images by their distance from "
                "it.\n\nHow many come before the first one that is not a {digit}?",
                views.show_example,
            ),
            layout="both",
            tool="look",
            axes=False,
            playground=TABLE,
            method=f"{PLAIN}.",
        ),
        Step(
            "Prepare the image first",
            "For you, a small 3 in a corner is still a 3. KNN only compares the ink in each "
            "pixel.\n\n"
            "Every digit in the data was centered and scaled to fill its frame. A query must be "
            "**prepared in the same way**, as in step 1.\n\n"
            "We also try a few slopes and widths, and keep the version that is nearest to any "
            "image.",
            PAD,
            views.show_drawing,
            controls=(Toggle("Center and scale the drawing", knob("prepared")), CLEAR),
            knobs={"prepared": False},
            strokes=SMALL_THREE,
            goal=Goal(
                "Make KNN read a 3 correctly, at any position and size.",
                lambda look: look.knob("prepared") and views.reads_as(look, 3),
                {knob("prepared"): True, STROKES: SMALL_THREE},
                "Now each pixel shows the same part of a digit in every image. KNN works well "
                "only if the distance measures real similarity.",
                _misread_three,
            ),
            question=Question(
                "Every digit in the data is centered and fills its frame.\n\n"
                "Which digit will KNN see in this drawing?",
                views.show_pad,
            ),
            layout="both",
            tool="pen",
            axes=False,
            playground=TABLE,
        ),
        Step(
            "The mistakes",
            "We hide one image at a time, and its {k} nearest neighbors vote on it. They get "
            "**{accuracy}** right, and {wrong} of {count} wrong.\n\n"
            "Choose a mistake to see its neighbors. Can you read it correctly?",
            PAD,
            views.show_mistakes,
            knobs={"mistake": FIRST_MISTAKE},
            goal=Goal(
                "Find a mistake where no neighbor voted correctly.",
                lambda look: right_votes(views.chosen_mistake(look)[0]) == 0,
                _hopeless_mistake,
                "By its pixels, this image is nearer to other digits than to its own. More "
                "examples in this style, or a better distance, could fix that.",
                _some_were_right,
            ),
            question=Question(
                "We hide one of the {count} images at a time, and its {k} nearest neighbors vote "
                "on it.\n\n"
                "How many will they get wrong?",
                views.show_samples,
            ),
            layout="charts",
            playground=TABLE,
        ),
        Step(
            "Fewer numbers",
            "Pixels next to each other are often similar, so a digit needs fewer than 64 "
            "numbers.\n\n"
            "[[PCA]] finds the patterns in which the images differ most. It describes each image "
            "by the amount of each pattern.\n\n"
            "With {kept} for each image, it keeps {variance} of the variance, and KNN gets "
            "**{accuracy}** right.",
            PAD,
            views.show_components,
            controls=(Stops("Principal components", knob("components"), COMPONENTS, play=True),),
            knobs={"components": FIRST_COMPONENTS},
            goal=Goal(
                "Find the fewest components that score within one percentage point of all 64.",
                lambda look: look.knob("components") == _fewest_components(),
                lambda _: {knob("components"): _fewest_components()},
                "The images are still blurred, but KNN reads almost all of them correctly. Each "
                "distance now needs much less work.",
                _more_or_fewer,
            ),
            question=Question(
                "Each image is 64 numbers. PCA can describe it with fewer.\n\n"
                "How few are enough for KNN to read the digits almost as well?",
                views.show_samples,
            ),
            layout="charts",
            playground=TABLE,
            method=f"KNN: k = {K}, {PLAIN}, on principal components.",
        ),
    ),
)
