"""A distance needs numbers: what to do with missing values, and with categories."""

from ..state.scene import Box, Scene
from ..state.selected import Selected
from ..state.settings import Settings
from ..state.sources import Drawn, Tabular
from .captions import PLAIN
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
    title="Missing values and categories",
    summary="Fill missing values from neighbors, and turn categories into numbers.",
    part="More kinds of data",
    steps=(
        Step(
            "Dropping rows loses data",
            "The usual distance needs every value. The simplest solution is to drop each row that "
            "has a **missing value**. This is called [[listwise deletion]].\n\n"
            "These {all} real penguins have four features each. We hide values at random, and "
            "**{left}** complete rows remain.",
            BLANK,
            gaps.dropping,
            controls=(Slider("Missing values", knob("missing"), 0, 40, 5, "%", play=True),),
            knobs={"missing": 5},
            layout="charts",
            playground=PENGUINS,
            goal=Goal(
                "Hide more values, until half of the rows are dropped.",
                lambda look: gaps.lost_share(look.knob("missing")) >= 0.5,
                {knob("missing"): 20},
                "About {missing} of the values are missing, but {lost} of the rows are dropped. "
                "One missing value removes a whole row, with all its good values.",
            ),
            question=Question(
                "Each penguin has four features. We drop every row that has a **missing "
                "value**.\n\n"
                "If 20% of the values are missing, what share of the rows do we lose?",
                gaps.first_rows,
            ),
            data=gaps.DATA,
            method="",
        ),
        Step(
            "Fill a value from neighbors",
            "[[Imputation]] fills a missing value with an estimate. Suppose that we know this "
            "penguin's flipper length, {flipper} mm, but not its mass.\n\n"
            "**Mean imputation** uses the mean of all the other penguins: {mean} g.\n\n"
            "**KNN imputation** finds the three nearest penguins by the known values. These "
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
                "Click other penguins. Find one where the mean is the better estimate.",
                gaps.mean_is_closer,
                _bird_near_the_mean,
                "The mean can be better by luck, for a penguin of about average mass. For most "
                "penguins, the neighbors give a better estimate.",
            ),
            question=Question(
                "We know only the flipper length of the penguin on the dashed line.\n\n"
                "How would you estimate its mass from the other penguins?",
                gaps.picked_bird,
            ),
            data=gaps.DATA,
            method=lambda look: f"KNN: k = {look.k}, {PLAIN}, on flipper length alone.",
        ),
        Step(
            "Test the imputation",
            "We hide the flipper length of half the penguins: the test set. Each gets five "
            "donors, the nearest by the other three features. Then we compare each estimate with "
            "the true value.\n\n"
            "The donors and the scale come only from the training set. Using test rows would be "
            "[[data leakage]], and the test would not be fair.",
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
                "The error falls from {mean} to **{scaled}**. KNN imputation uses distances, so "
                "it also needs [scaling](lessons/scaling).",
                lambda look: (
                    "Without scaling, the mass in grams decides almost all of the distance."
                    if look.knob("method") == "raw"
                    else None
                ),
            ),
            question=Question(
                "We hide some flipper lengths, and fill each with the mean of the known ones.\n\n"
                "Where will the dots lie in this chart? And with KNN imputation?",
                gaps.empty_test,
            ),
            data=gaps.DATA,
            method=f"Filled by the mean, or by KNN: k = {gaps.DONORS}, Euclidean distance, "
            "with standard scaling where it is named.",
        ),
        Step(
            "Codes create false distances",
            "These made-up trips to work have a [[categorical feature]]: bike, bus or train. "
            "[[Label encoding]] writes them as 1, 2 and 3.\n\n"
            "Now {first} is twice as far from {last} as from {middle}. This comes from our order, "
            "not from the data.\n\n"
            "The five nearest trips predict that the new bike trip will be **{winner}**.",
            TRIPS,
            categories.numbered,
            controls=(ORDER,),
            knobs={"order": categories.ORDERS[0]},
            reshape=categories.on_stage,
            tool="look",
            layout="both",
            goal=Goal(
                "Change the answer without changing any trip.",
                lambda look: winner(look.working) == "On time",
                {knob("order"): categories.ORDERS[1]},
                "The trips are the same, but the answer changed. Use such codes only for an "
                "**ordinal** feature, which has a real order: small, medium, large.",
            ),
            question=Question(
                "These made-up trips went by bike, bus or train, written as 1, 2 and 3.\n\n"
                "Can another order of the three codes change the answer for the new trip?",
                categories.named_rows,
            ),
            data="made-up trips to work.",
        ),
        Step(
            "One column for each category",
            "Bike, bus and train have no real order: the feature is **nominal**.\n\n"
            "[[One-hot encoding]] gives each category its own column. A trip has 1 in the column "
            "of its category, and 0 in the others.\n\n"
            "This needs more columns: 100 categories need 100 columns.",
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
                "Get the same answer for every order.",
                lambda look: bool(look.knob("one-hot")),
                {knob("one-hot"): True},
                "Two different categories always differ in two columns, so their distance is "
                "$sqrt(2) ≈ 1.41$. No category is between the others.",
            ),
            question=Question(
                "On a line, one of three categories must lie between the other two.\n\n"
                "How can we place them so that all three are equally far apart?",
                categories.placed,
            ),
            data="made-up trips to work.",
            method=f"KNN: k = {categories.K}, {PLAIN}.",
        ),
    ),
)
