"""What the dimensions lesson says, against independent answers, and on the learner's own tables."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import r2_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import shuffled_folds, stratified_folds
from knn_core.datasets import load
from knn_core.dimensions import add_noise_columns, cube_points
from knn_playground.lessons.kit import knob
from knn_playground.lessons.support import cube_views
from knn_playground.lessons.support.noise_scores import NoiseScores
from knn_playground.runtime import uploads
from knn_playground.state.errors import InputError

PENGUINS = load("penguins")


class NearerSideWins(KNeighborsClassifier):
    """With the page's rule for a tied vote."""

    def predict(self, X):
        return np.array([max(v, key=v.count) for v in self._y[self.kneighbors(X)[1]].tolist()])


def their_score(noise, *reduce, metric="euclidean"):
    steps = make_pipeline(StandardScaler(), *reduce, NearerSideWins(5, metric=metric))
    split = PredefinedSplit(stratified_folds(PENGUINS.y, 5, 0))
    said = cross_val_predict(steps, add_noise_columns(PENGUINS.X, noise), PENGUINS.y, cv=split)
    return (said == PENGUINS.y).mean()


def own_table(columns):
    lines = [
        ",".join(columns),
        *(",".join(map(str, r)) for r in zip(*columns.values(), strict=True)),
    ]
    digest = uploads.keep("\n".join(lines).encode()).hash
    return {"data": {"kind": "table", "file": {"hash": digest, "name": "mine.csv"}}}


def odd_table(name):
    """Tables that behave unlike the penguins."""
    random, kinds = np.random.RandomState(0), np.arange(120) % 2
    X = random.uniform(-1, 1, (60 if name == "sturdy" else 2, 120))
    if name == "sturdy":  # so many telling columns that noise cannot drown them
        X += 3 * kinds
    if name == "checkered":  # neither column says anything alone
        kinds = (X[0] * X[1] > 0).astype(int)
    columns = {f"x{i}": x for i, x in enumerate(X.round(2))}
    return own_table(columns | {"kind": np.array(["a", "b"])[kinds]})


@pytest.mark.parametrize("d", [1, 2, 1000])
def test_each_point_is_drawn_at_its_true_distance_and_angle(d):
    X = cube_points(d, 300, seed=39)
    distances = cdist(X[:1], X[1:])[0]
    drawn = np.hypot(*cube_views.around_one(d, 300).points.T)
    assert drawn == pytest.approx(distances / distances.max())
    X = cube_points(d, 300)
    across, up = cube_views.fan(d, 300).points.T
    assert across == pytest.approx(1 - cdist(X[:1], X[1:], "cosine")[0])
    assert (up >= 0).all()


def test_the_cloud_becomes_a_shell_and_the_histogram_a_spike(opened):
    flat, deep = (opened("dimensions", 1, {knob("d"): d}) for d in (2, 1000))
    assert cube_views.nearest_share(flat.look) < 0.05 < 0.85 < cube_views.nearest_share(deep.look)
    assert (
        max(flat.charts[0].layers[0].heights) < 0.05 < 0.5 < max(deep.charts[0].layers[0].heights)
    )
    assert (np.diff(deep.charts[1].layers[0].y) > 0).all()


@pytest.mark.parametrize(
    ("d", "share", "text"),
    [(1, 1, "100%"), (2, math.pi / 4, "79%"), (3, math.pi / 6, "52%"), (1000, 0, "10⁻¹¹⁸⁷")],
)
def test_the_darts_measure_the_balls_share(opened, d, share, text):
    step = opened("dimensions", 2, {knob("d"): d})
    assert step.facts["share"] == text
    assert cube_views.hits(step.look) / 1000 == pytest.approx(share, abs=0.04)


def test_a_dart_can_look_well_inside_and_miss():
    view = cube_views.darts(10, 1000)
    assert ((np.hypot(*view.points.T) < 0.25) & (view.values == 0)).sum() > 100


def test_angles_start_even_and_gather_at_a_right_angle(opened):
    even = opened("dimensions", 3)
    assert cube_views.near_right_angle(even.look) == pytest.approx(20 / 180, abs=0.01)
    assert cube_views.near_right_angle(even.solved().look) > 0.98


@pytest.mark.parametrize(("noise", "about"), [(0, 0.985), (50, 0.82), (1000, 0.5)])
def test_noise_drowns_the_penguins(opened, noise, about):
    step = opened("dimensions", 4, {knob("noise"): noise})
    assert step.shown.headline.endswith(f": {their_score(noise):.1%} right.")
    assert their_score(noise) == pytest.approx(about, abs=0.03)
    assert (step.facts["rows"], step.facts["features"]) == ("342 rows", "4 real features")


def test_the_followed_penguins_neighbors_become_strangers(opened):
    clean = opened("dimensions", 4)
    assert [row[0] for row in clean.charts[1].rows] == ["Gentoo"] * 5
    row = clean.look.scene.selected.row
    X = add_noise_columns(PENGUINS.X, 1000)
    X = StandardScaler().fit(np.delete(X, row, 0)).transform(X)
    theirs = np.argsort(cdist(X[[row]], X)[0])[1:6]
    assert [int(cells[1]) - 1 for cells in clean.solved().charts[1].rows] == theirs.tolist()
    assert len(set(PENGUINS.y[theirs])) == 3


def test_cosine_does_not_rescue_pca_helps_partly_and_selection_cures(opened):
    noise_scores = NoiseScores(opened("dimensions", 5).look.workspace)
    cosine, pca, best = (noise_scores.score(200, remedy, 4) for remedy in ("cosine", "pca", "best"))
    assert cosine == pytest.approx(their_score(200, metric="cosine"))
    assert pca == pytest.approx(their_score(200, PCA(4, svd_solver="full")))
    assert best == pytest.approx(their_score(200, SelectKBest(k=4)))
    plain, clean = noise_scores.score(200), noise_scores.score(0)
    assert abs(cosine - plain) < 0.03 and plain + 0.05 < pca < clean - 0.2 and best == clean
    assert max(noise_scores.scores_by_kept(1000, "pca")) < noise_scores.score(1000) + 0.03


def test_two_components_hurt_and_the_slight_third_repairs_it(opened):
    step = opened("dimensions", 6)
    assert step.facts["two"] == f"{their_score(0, PCA(2)):.1%} right"
    assert their_score(0, PCA(2)) < their_score(0) - 0.08
    assert step.visit.solution == {"model.components": 3}
    assert PCA().fit(StandardScaler().fit_transform(PENGUINS.X)).explained_variance_ratio_[2] < 0.1


def test_a_long_table_of_numbers_is_sampled_and_scored_by_variance_explained(opened):
    a, b, wobble = np.random.RandomState(0).normal(size=(3, 3000)).round(4)
    changes = own_table({"a": a, "b": b, "price": (a + b + wobble / 5).round(4)})
    step = opened("dimensions", 4, changes)
    assert (step.facts["table"], step.facts["rows"]) == ("your table", "400 of its 3,000 rows")
    X, y = (part[NoiseScores(step.look.workspace).rows] for part in step.data)
    steps = make_pipeline(StandardScaler(), KNeighborsRegressor(5))
    said = cross_val_predict(steps, X, y, cv=PredefinedSplit(shuffled_folds(400, 5, 0)))
    assert step.facts["clean"] == f"{r2_score(y, said):.1%} of the variance explained"
    assert opened("dimensions", 5, changes | {knob("remedy"): "best", knob("kept"): 2}).visit.met
    assert opened("dimensions", 6, changes).look.scene.data.show == "components"


@pytest.mark.parametrize("number", [4, 5, 6])
def test_one_feature_and_a_class_of_one_row_are_fine(opened, number):
    changes = own_table({"size": np.arange(40) ** 1.5, "kind": ["rare"] + ["a"] * 19 + ["b"] * 20})
    step = opened("dimensions", number, changes)
    assert step.charts and "two" not in step.facts.get("first", "")


def test_a_short_table_is_refused_and_a_forgotten_one_is_asked_for(opened):
    with pytest.raises(InputError, match="30 rows or more"):
        opened("dimensions", 4, own_table({"a": [1.5, 2.5, 4, 7], "kind": list("xxyy")}))
    with pytest.raises(uploads.MissingFile):
        opened("dimensions", 4, {"data": {"kind": "table", "file": {"hash": "0", "name": "a.csv"}}})


@pytest.mark.parametrize("number", [4, 5, 6])
@pytest.mark.parametrize("table", ["wine", "digits"])
def test_every_noise_goal_is_in_reach_on_other_tables(opened, table, number):
    changes = {"data": {"kind": "table", "name": table}}
    solution = opened("dimensions", number, changes).visit.solution
    assert opened("dimensions", number, changes | solution).visit.met


@pytest.mark.parametrize(
    ("table", "number", "finding"),
    [
        ("penguins", 4, "score fell 9"),
        ("penguins", 5, "Select raises the score from 62.9%"),
        ("penguins", 6, "You need 3 components"),
        ("sturdy", 4, "less than halfway"),
        ("sturdy", 5, "without any method"),
        ("sturdy", 6, "needs only 1 component."),
        ("random", 4, "no better than guessing"),
        ("random", 5, "no better than guessing"),
        ("random", 6, "no better than guessing"),
        ("checkered", 5, "Without noise, it is"),
    ],
)
def test_the_conclusion_is_drawn_from_the_table_at_hand(opened, table, number, finding):
    changes = {} if table == "penguins" else odd_table(table)
    solution = opened("dimensions", number, changes).visit.solution
    step = opened("dimensions", number, changes | solution)
    assert step.visit.met and finding in step.facts["finding"]


@pytest.mark.parametrize(
    ("noise", "remedy", "kept", "effect", "hint"),
    [
        (0, "pca", 1, "is worse", "too little noise"),
        (200, "cosine", 1, "does little", "Try another method"),
        (200, "best", 1, "helps", "Change how many"),
    ],
)
def test_a_remedys_note_and_hint_follow_its_score(opened, noise, remedy, kept, effect, hint):
    step = opened(
        "dimensions", 5, {"lesson.knobs": {"noise": noise, "remedy": remedy, "kept": kept}}
    )
    assert f" {effect}. " in step.charts[0].note and hint in step.visit.hint


def test_a_target_is_near_the_clean_score_or_else_the_best_there_is(opened):
    assert [opened("dimensions", number).facts["target"] for number in (5, 6)] == ["95%"] * 2
    # Eleven pairs of like columns outweigh the one that tells, and the slider keeps only ten.
    random, kinds = np.random.RandomState(0), np.arange(400) % 2
    pairs = np.repeat(random.normal(size=(11, 400)), 2, axis=0)
    X = (np.vstack([pairs, kinds]) + random.normal(0, 0.05, (23, 400))).round(2)
    columns = {f"x{i}": x for i, x in enumerate(X)} | {"kind": np.array(["a", "b"])[kinds]}
    step = opened("dimensions", 6, own_table(columns))
    noise_scores = NoiseScores(step.look.workspace)
    best = max(noise_scores.scores_by_kept(0, "pca"))
    assert best < noise_scores.score(0) - 0.04
    assert step.facts["target"] == f"{int(100 * best)}%"
    assert "PCA drops useful information" in step.facts["finding"]
