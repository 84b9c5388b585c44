"""A distance needs numbers: what to do with missing values, and with categories."""

from ..state.scene import Box, Scene
from ..state.selected import Selected
from ..state.settings import Settings
from ..state.sources import Drawn, Tabular
from .kit import Choice, Goal, Lesson, Look, Menu, Question, Slider, Step, Toggle, changed, knob
from .kit.controls import Changes
from .kit.staging import blank_stage, points, winner
from .support import category_views as categories
from .support import gap_views as gaps

BLANK = blank_stage(Box(x=(-1.4, 1.4), y=(-0.9, 1.2)))
PENGUINS = {"data": Tabular(name="penguins"), "viewport": None}
TRIPS = Scene(
    data=Drawn(axes=("Trip length (km)", "Code"), classes=categories.ARRIVALS),
    model=Settings(k=categories.K),
    regions="off",
    viewport=Box(x=(-0.6, 7.4), y=(-0.5, 4)),
)
ORDER = Menu("Order", knob("order"), {order: order for order in categories.ORDERS})


def _bird_near_the_mean(look: Look) -> Changes:
    picks = ({"selected.row": row} for row in range(len(look.workspace)))
    return next((p for p in picks if gaps.mean_is_closer(Look(changed(look.scene, p)))), {})


LESSON = Lesson(
    slug="gaps-and-categories",
    title="Gaps and categories",
    summary="Fill missing values from neighbors, and turn categories into fair numbers.",
    part="More kinds of data",
    steps=(
        Step(
            "A few gaps cost many rows",
            "A **gap** is a missing value. The usual distance needs every value, so the simplest "
            "fix is to drop each row that has a gap. This is called **listwise deletion**.\n\n"
            "These {all} real penguins have four measurements each. We hide values at random, "
            "and **{left}** complete rows are left.",
            BLANK,
            gaps.dropping,
            controls=(Slider("Chance of a gap", knob("missing"), 0, 40, 5, "%", play=True),),
            knobs={"missing": 5},
            layout="charts",
            playground=PENGUINS,
            goal=Goal(
                "Add gaps until half of the rows are dropped.",
                lambda look: gaps.lost_share(look.knob("missing")) >= 0.5,
                {knob("missing"): 20},
                "About {missing} of the values are missing, but {lost} of the rows are gone. One "
                "gap is enough to lose a row, with all its good values.",
            ),
            question=Question(
                "Each penguin has four measurements. We drop every row that has a **gap**, a "
                "missing value.\n\nIf 20% of the values are missing, what share of the rows do "
                "we lose?",
                gaps.first_rows,
            ),
        ),
        Step(
            "Fill a gap from neighbors",
            "**Imputation** fills a gap with a guess. Suppose that we know this bird's flipper, "
            "{flipper} mm, but not its mass.\n\n"
            "**Mean imputation** guesses {mean} g, the mean of all the others. **KNN "
            "imputation** finds the three nearest birds by the values that we do have. These "
            "**donors** have a mean of **{filled} g**.",
            Scene(
                data=Drawn(
                    axes=("Flipper length (mm)", "Body mass (g)"),
                    same_unit=False,
                    classes=("Adelie", "Chinstrap", "Gentoo"),
                ),
                model=Settings(k=3),
                viewport=Box(x=(168, 235), y=(2600, 6500)),
                selected=Selected(row=26),
                concealed=True,
            ),
            gaps.one_gap,
            reshape=lambda _: {"points": points(*gaps.few_penguins())},
            layout="both",
            tool="pick",
            goal=Goal(
                "Click other birds. Find one for which the mean is the better guess.",
                gaps.mean_is_closer,
                _bird_near_the_mean,
                "The mean can win by luck, for a bird of about average mass. For most birds, the "
                "neighbors are closer.",
            ),
            question=Question(
                "Suppose that we know only the flipper length of the bird on the dashed line.\n\n"
                "How would you guess its mass from the other birds?",
                gaps.picked_bird,
            ),
        ),
        Step(
            "Test the filling",
            "Now we hide the flipper length of half the birds, the test set. Their five donors "
            "are the nearest by the other three features. We know the hidden values, so we can "
            "check each guess.\n\n"
            "The donors and the scale come from the training half only. Taking them from test "
            "rows is **data leakage**: the test would no longer be fair.",
            BLANK,
            gaps.tested,
            controls=(Choice("Fill by", knob("method"), gaps.METHODS),),
            knobs={"method": "mean"},
            layout="charts",
            playground=PENGUINS,
            goal=Goal(
                "Find the method with the smallest error.",
                lambda look: bool(look.knob("method") == min(gaps.METHODS, key=gaps.typical_error)),
                {knob("method"): "scaled"},
                "The error falls from {mean} to **{scaled}**. Filling uses distances, so it "
                "needs [scaling](lessons/scaling) too.",
                lambda look: (
                    "Without scaling, the mass in grams chooses the donors almost alone."
                    if look.knob("method") == "raw"
                    else None
                ),
            ),
            question=Question(
                "We hide some flipper lengths, and fill each with the mean of the known ones.\n\n"
                "Where will the dots lie in this chart? And with KNN imputation?",
                gaps.empty_test,
            ),
        ),
        Step(
            "Codes invent distances",
            "These made-up trips to work have a **categorical** feature: bike, bus or train. "
            "**Label encoding** writes them as 1, 2 and 3.\n\n"
            "Now {first} is twice as far from {last} as from {middle}. The data never said so: "
            "our order did. The five nearest trips say: the new bike trip will be **{winner}**.",
            TRIPS,
            categories.numbered,
            controls=(ORDER,),
            knobs={"order": categories.ORDERS[0]},
            reshape=categories.on_stage,
            layout="both",
            tool="look",
            goal=Goal(
                "Change the answer without changing any trip.",
                lambda look: winner(look.working) == "On time",
                {knob("order"): categories.ORDERS[1]},
                "Same trips, another answer. Use such codes only for an **ordinal** feature, "
                "which has a real order: small, medium, large.",
            ),
            question=Question(
                "These made-up trips went by bike, bus or train, written as 1, 2 and 3.\n\n"
                "Can another order of the three codes change the answer for the new trip?",
                categories.named_rows,
            ),
        ),
        Step(
            "One column for each category",
            "Bike, bus and train have no real order: the feature is **nominal**.\n\n"
            "**One-hot encoding** gives each category a column of its own, called a **dummy "
            "variable**. A trip has 1 in the column of its category, and 0 in the others. The "
            "price is more columns: 100 categories need 100.",
            BLANK,
            categories.every_order,
            controls=(ORDER, Toggle("One-hot encoding", knob("one-hot"))),
            knobs={"order": categories.ORDERS[0], "one-hot": False},
            layout="both",
            tool="look",
            axes=False,
            playground={
                "data": TRIPS.data,
                "viewport": TRIPS.viewport,
                **categories.trips_in(categories.ORDERS[0]),
            },
            goal=Goal(
                "Make the order stop mattering.",
                lambda look: bool(look.knob("one-hot")),
                {knob("one-hot"): True},
                "Two different categories always differ in two columns, so they are √2 = 1.41 "
                "apart. None lies between the others.",
            ),
            question=Question(
                "On a line, one of three categories must lie between the other two.\n\n"
                "How can we place them so that all three are equally far apart?",
                categories.placed,
            ),
        ),
    ),
)
