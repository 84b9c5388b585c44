"""The curse of dimensionality: first on random points, then on a table with noise columns."""

from ..state.scene import Box, Scene
from ..state.selected import Selected
from ..state.settings import Settings
from ..state.sources import Tabular
from .kit import Button, Choice, Goal, Lesson, Look, Question, Slider, Step, Stops, knob
from .kit.controls import Changes
from .kit.staging import blank_stage
from .support import cube_views, noise_findings, noise_views
from .support.noise_findings import REMEDIES
from .support.noise_scores import MOST_KEPT, K
from .support.noise_targets import HEAVY_NOISE, compression, lost, rescue
from .support.noise_views import NOISE

PENGUINS = Tabular(name="penguins", x=2, y=0)
TABLE = Scene(
    data=PENGUINS,
    model=Settings(k=K, scale="standard"),
    selected=Selected(row=188),
    concealed=True,
)
FLATTENED = Scene(
    data=Tabular(name="penguins", show="components"),
    model=Settings(k=K, scale="standard", components=2),
    concealed=True,
)
ALL_FEATURES = {"data": PENGUINS, "model": TABLE.model, "viewport": None}

D_SLIDER = Stops("Dimensions", knob("d"), cube_views.DIMENSIONS, play=True)
NOISE_SLIDER = Stops("Noise columns", knob("noise"), NOISE, play=True)
OWN_TABLE = Button("Use my table…", command="chooseFile")


def _tables(scene: Scene) -> tuple[Button, Button]:
    fresh = {"data": scene.data, "selected": scene.selected, "viewport": None}
    return OWN_TABLE, Button("Use the penguins", fresh)


def _projected(look: Look) -> dict[str, object]:
    """A table that the learner brought is turned to its components too."""
    data = look.scene.data
    turned = not isinstance(data, Tabular) or data.show == "components"
    return {} if turned else {"data.show": "components", "viewport": None}


def _nearly(close: bool) -> str | None:
    return "You are close. Add more dimensions." if close else None


def _rescued(look: Look) -> bool:
    noise, remedy, kept = map(look.knob, ("noise", "remedy", "kept"))
    return bool(noise >= HEAVY_NOISE and rescue(look).is_met(noise, remedy, kept))


def _rescuing(look: Look) -> Changes:
    target = rescue(look)
    return {knob("noise"): HEAVY_NOISE, knob("remedy"): target.remedy, knob("kept"): target.kept}


LESSON = Lesson(
    slug="dimensions",
    title="Many dimensions",
    summary="Add features until everything is far away, then try to get the neighbors back.",
    part="Beyond two dimensions",
    steps=(
        Step(
            "Nobody is near",
            "You and {others} other points are scattered through a cube. Each is drawn at its "
            "**true distance** from you.\n\n"
            "In two dimensions some are close and some are far, so *nearest* means something. "
            "Every feature that you add is one more dimension, and one more way to differ.",
            blank_stage(Box(x=(-1.08, 1.08), y=(-1.08, 1.14))),
            cube_views.show_distances,
            controls=(D_SLIDER,),
            knobs={"d": 2},
            goal=Goal(
                "Push your nearest point out to 80% of the way to your farthest.",
                lambda look: cube_views.nearest_share(look) >= 0.8,
                {knob("d"): 500},
                "The cloud became a shell. The nearest point is barely nearer than the rest: "
                "the **curse of dimensionality**.",
                lambda look: _nearly(cube_views.nearest_share(look) >= 0.65),
            ),
            question=Question(
                "In two dimensions, shown here, your nearest point is far closer than your "
                "farthest.\n\nHow will the two compare in 1,000 dimensions?",
                cube_views.show_flat_distances,
            ),
            layout="both",
            tool="look",
            axes=False,
            playground=ALL_FEATURES,
        ),
        Step(
            "The empty middle",
            "Fit the largest ball into the cube and throw {darts} darts. In {d} the ball fills "
            "**{share}** of the cube.\n\n"
            "The picture shows two dimensions at most. When there are more, a dart can look well "
            "inside and still miss along one of the others.",
            blank_stage(Box(x=(-0.54, 0.54), y=(-0.6, 0.53))),
            cube_views.show_ball,
            controls=(D_SLIDER,),
            knobs={"d": 2},
            goal=Goal(
                "Make every dart miss.",
                lambda look: cube_views.hits(look) == 0,
                {knob("d"): 15},
                "This ball touches every wall, yet holds almost nothing. To find any neighbors, "
                "a search must reach across most of the data.",
                lambda look: _nearly(cube_views.hits(look) <= 20),
            ),
            question=Question(
                "In two dimensions, shown here, the largest ball in the cube catches most of the "
                "darts.\n\nWhat share will it catch in 10 dimensions?",
                cube_views.show_flat_ball,
            ),
            layout="both",
            tool="look",
            axes=False,
            playground=ALL_FEATURES,
        ),
        Step(
            "Everything at right angles",
            "Would comparing directions help, as cosine distance does? Here each point is drawn "
            "at its **true angle** from you, seen from the cube's center.\n\n"
            "In two dimensions they point every way.",
            blank_stage(Box(x=(-1.1, 1.1), y=(-0.15, 1.15))),
            cube_views.show_angles,
            controls=(D_SLIDER,),
            knobs={"d": 2},
            goal=Goal(
                "Bring 9 in 10 angles within 10° of a right angle.",
                lambda look: cube_views.near_right_angle(look) >= 0.9,
                {knob("d"): 200},
                "Angles bunch up just as distances do. Among random points, no direction is "
                "much like yours.",
                lambda look: _nearly(cube_views.near_right_angle(look) >= 0.75),
            ),
            question=Question(
                "In two dimensions, shown here, the other points lie at every angle from "
                "you.\n\nWhere will they lie in 1,000 dimensions?",
                cube_views.show_flat_angles,
            ),
            layout="both",
            tool="look",
            axes=False,
            playground=ALL_FEATURES,
        ),
        Step(
            "Drown a table in noise",
            "Now {table}: {rows} with {features}. Without noise, KNN gets **{clean}**.\n\n"
            "Add columns of random numbers. They say nothing, but each counts in the distance as "
            "much as a real one. Click any point to follow its {k} neighbors.",
            TABLE,
            noise_views.show_noise,
            controls=(NOISE_SLIDER, *_tables(TABLE)),
            knobs={"noise": 0},
            goal=Goal(
                "Add noise until the score is halfway down to guessing, or the slider ends.",
                lambda look: lost(look) >= 0.5 or look.knob("noise") == NOISE[-1],
                {knob("noise"): 1000},
                "{finding}",
                noise_findings.more_noise,
            ),
            question=Question(
                "Now {table}: {rows} with {features}. KNN gets **{clean}**.\n\n"
                "What will it get when we add 1,000 columns of random numbers?",
                noise_views.show_clean_table,
            ),
            layout="both",
            tool="pick",
            faint=True,
            any_data=True,
        ),
        Step(
            "Try the remedies",
            "**Cosine** compares directions. **PCA** keeps the few directions in which the rows "
            "vary most. **Select** keeps the columns that best track the answer.\n\n"
            "The last two learn only from each fold's training rows.",
            TABLE,
            noise_views.show_remedies,
            controls=(
                Choice("Remedy", knob("remedy"), REMEDIES),
                Slider("How many PCA or Select keeps", knob("kept"), 1, MOST_KEPT),
                Stops("Noise columns", knob("noise"), NOISE),
                *_tables(TABLE),
            ),
            knobs=noise_findings.FIRST_TRY,
            goal=Goal(
                f"With {HEAVY_NOISE} noise columns or more, score at least {{target}}.",
                _rescued,
                _rescuing,
                "{finding}",
                noise_findings.another_remedy,
            ),
            question=Question(
                "**Cosine** compares directions. **PCA** keeps the directions in which the rows "
                "vary most. **Select** keeps the columns that best track the answer.\n\n"
                "Which of them does best against the noise?",
                noise_views.show_no_remedy,
            ),
            layout="charts",
            any_data=True,
        ),
        Step(
            "PCA can hurt",
            "No noise now. With every feature, KNN gets {clean}. On {first}, drawn here, it "
            "gets **{two}**.\n\n"
            "PCA keeps what *varies* most, which need not be what *matters*. In the playground "
            "it is under Model, for any table.",
            FLATTENED,
            noise_views.show_components,
            controls=(
                Slider("Principal components", "model.components", 1, MOST_KEPT),
                *_tables(FLATTENED),
            ),
            goal=Goal(
                "Keep enough components to score at least {target}.",
                lambda look: compression(look).is_met(0, "pca", look.scene.model.components),
                lambda look: {"model.components": compression(look).kept},
                "{finding} Choose how many to keep by cross-validation, as you choose *k*.",
                noise_findings.other_components,
            ),
            question=Question(
                "With every feature, KNN gets {clean}.\n\nWhat will it get on {first}, drawn here?",
                noise_views.show_clean_table,
            ),
            layout="both",
            tool="look",
            any_data=True,
            reshape=_projected,
        ),
    ),
)
