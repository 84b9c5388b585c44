"""The curse of dimensionality: first on random points, then on a table with noise columns."""

from ..state.scene import Box, Scene
from ..state.selected import Selected
from ..state.settings import Settings
from ..state.sources import Tabular
from .captions import PLAIN
from .kit import Button, Choice, Goal, Lesson, Look, Question, Slider, Step, Stops, knob
from .kit.controls import Changes
from .kit.staging import blank_stage
from .support import cube_views, noise_findings, noise_views
from .support.noise_findings import REMEDIES
from .support.noise_scores import FOLDS, MOST_KEPT, MOST_ROWS, K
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
SCALED = f"KNN: k = {K}, standard scaling"
TESTED = f"Tested in {FOLDS} folds, on at most {MOST_ROWS} rows."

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
    summary="With many features, all points are far away. See why, and try ways to fix it.",
    part="Beyond two dimensions",
    steps=(
        Step(
            "No point is near",
            "A query and {others} other points are placed at random in a cube. Each point is "
            "drawn at its **true distance** from the query.\n\n"
            "In two dimensions, some points are near and some are far. Each new feature adds one "
            "dimension.\n\n"
            "With many dimensions, the distances become almost equal: the [[curse of "
            "dimensionality]].",
            blank_stage(Box(x=(-1.08, 1.08), y=(-1.08, 1.14))),
            cube_views.show_distances,
            controls=(D_SLIDER,),
            knobs={"d": 2},
            goal=Goal(
                "Make the nearest point at least 80% as far as the farthest point.",
                lambda look: cube_views.nearest_share(look) >= 0.8,
                {knob("d"): 500},
                "The points now form a ring. The nearest point is only a little nearer than the "
                "others.",
                lambda look: _nearly(cube_views.nearest_share(look) >= 0.65),
            ),
            question=Question(
                "In two dimensions, shown here, the nearest point is much closer than the "
                "farthest point.\n\n"
                "How will they compare in 1,000 dimensions?",
                cube_views.show_flat_distances,
            ),
            layout="both",
            tool="look",
            axes=False,
            playground=ALL_FEATURES,
            data="random points in a cube.",
            method=f"{PLAIN}.",
        ),
        Step(
            "The middle is almost empty",
            "Put the largest possible ball in the cube, and add {darts} random points. In {d}, "
            "the ball fills **{share}** of the cube.\n\n"
            "The picture shows at most two dimensions. A point can seem to be inside the ball, "
            "but be outside it because of the other dimensions.\n\n"
            "A smaller cube that holds 10% of the points needs this share of each side:$$edge = "
            "0.1^(1 ∕ d) = 0.1^(1 ∕ {dimensions}) ≈ {edge}$$",
            blank_stage(Box(x=(-0.54, 0.54), y=(-0.6, 0.53))),
            cube_views.show_ball,
            controls=(D_SLIDER,),
            knobs={"d": 2},
            goal=Goal(
                "Add dimensions until no point is in the ball.",
                lambda look: cube_views.hits(look) == 0,
                {knob("d"): 15},
                "The ball touches every side of the cube, but it is almost empty. A neighborhood "
                "must be very wide to hold any points.",
                lambda look: _nearly(cube_views.hits(look) <= 20),
            ),
            question=Question(
                "In two dimensions, shown here, the largest ball in the cube holds most of the "
                "random points.\n\n"
                "What share will it hold in 10 dimensions?",
                cube_views.show_flat_ball,
            ),
            layout="both",
            tool="look",
            axes=False,
            playground=ALL_FEATURES,
            data="random points in a cube.",
            method=f"{PLAIN}.",
        ),
        Step(
            "All angles are near 90°",
            "Does it help to compare directions, as cosine distance does? Each point is drawn at "
            "its **true angle** from the query, seen from the center of the cube.\n\n"
            "In two dimensions, all angles are common.",
            blank_stage(Box(x=(-1.1, 1.1), y=(-0.15, 1.15))),
            cube_views.show_angles,
            controls=(D_SLIDER,),
            knobs={"d": 2},
            goal=Goal(
                "Get 90% of the angles between 80° and 100°.",
                lambda look: cube_views.near_right_angle(look) >= 0.9,
                {knob("d"): 200},
                "The angles become almost equal, like the distances. No random point has a "
                "direction similar to the query's.",
                lambda look: _nearly(cube_views.near_right_angle(look) >= 0.75),
            ),
            question=Question(
                "In two dimensions, shown here, the points are at all angles from the query.\n\n"
                "What will the angles be in 1,000 dimensions?",
                cube_views.show_flat_angles,
            ),
            tool="look",
            axes=False,
            playground=ALL_FEATURES,
            data="random points in a cube.",
            method="",
        ),
        Step(
            "Add noise to a table",
            "Now we use {table}: {rows} with {features}. Without noise, KNN gets **{clean}**.\n\n"
            "Add columns of random numbers. They hold no information, but each counts in the "
            "distance as much as a real feature.\n\n"
            "Click any point to see its {k} neighbors.",
            TABLE,
            noise_views.show_noise,
            controls=(NOISE_SLIDER, *_tables(TABLE)),
            knobs={"noise": 0},
            goal=Goal(
                "Add noise until the score falls halfway to guessing, or the slider ends.",
                lambda look: lost(look) >= 0.5 or look.knob("noise") == NOISE[-1],
                {knob("noise"): 1000},
                "{finding}",
                noise_findings.more_noise,
            ),
            question=Question(
                "Now we use {table}: {rows} with {features}. KNN gets **{clean}**.\n\n"
                "What will it get when we add 1,000 columns of random numbers?",
                noise_views.show_clean_table,
            ),
            layout="both",
            tool="pick",
            faint=True,
            any_data=True,
            method=f"{SCALED}, Euclidean distance, with noise columns added. {TESTED}",
        ),
        Step(
            "Try three methods",
            "**Cosine** compares directions. [[PCA]] keeps the few directions in which the rows "
            "vary most. **Select** keeps the columns most related to the answer: [[feature "
            "selection]].\n\n"
            "PCA and Select learn only from the training rows of each fold.",
            TABLE,
            noise_views.show_remedies,
            controls=(
                Choice("Method", knob("remedy"), REMEDIES),
                Slider("Features kept by PCA or Select", knob("kept"), 1, MOST_KEPT),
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
                "vary most. **Select** keeps the columns most related to the answer.\n\n"
                "Which method works best against the noise?",
                noise_views.show_no_remedy,
            ),
            layout="charts",
            any_data=True,
            method=f"{SCALED}, Euclidean distance or as named, with noise columns added. {TESTED}",
        ),
        Step(
            "PCA can lower the score",
            "Now there is no noise. With every feature, KNN gets {clean}. On {first}, drawn here, "
            "it gets **{two}**.\n\n"
            "PCA keeps the directions that *vary* most. They may not be the ones that *predict* "
            "best. In the playground, PCA is under Model.",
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
            tool="look",
            any_data=True,
            reshape=_projected,
            method=f"{SCALED}, Euclidean distance, on principal components as named. {TESTED}",
        ),
    ),
)
