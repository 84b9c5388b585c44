"""What the digits and embeddings lessons say, against independent answers."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets
from sklearn.decomposition import PCA
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize

from knn_core import stratified_folds
from knn_core.words import load_words
from knn_playground.lessons import digits, embeddings
from knn_playground.lessons.kit import knob
from knn_playground.lessons.support import digit_views
from knn_playground.lessons.support.word_spaces import MEANING, Space, choosing, nearest
from tests.core.handwriting import STYLES, write

X, Y = datasets.load_digits(return_X_y=True)
WORDS = load_words()


def drawn(opened, strokes):
    """The pen's y runs upward, and the test handwriting's downward."""
    return opened("digits", 1, {"lesson.strokes": [(s * (1, -1)).tolist() for s in strokes]})


def others_in_order(vectors, metric="euclidean"):
    distances = cdist(vectors, vectors, metric).round(12)
    np.fill_diagonal(distances, np.inf)
    return np.argsort(distances, axis=1, kind="stable")


def hidden_in_turn(vectors, y, metric="euclidean"):
    """Each row's answer from its five nearest others. A tie goes to the nearer class."""
    voters = y[others_in_order(vectors, metric)[:, :5]].tolist()
    return np.array([max(votes, key=votes.count) for votes in voters])


def test_nine_in_ten_drawings_on_the_stage_are_read_rightly(opened):
    random = np.random.default_rng(1)
    right = [
        digit_views.reads_as(drawn(opened, write(STYLES[style], random)).look, int(style[0]))
        for style in list(STYLES) * 4
    ]
    assert np.mean(right) >= 0.9


def test_the_neighbors_shown_are_the_nearest_images_and_they_vote(opened):
    step = opened("digits", 1).solved()
    own, *shown = step.charts[0].pictures
    rows = np.argsort(cdist([16 * own.ink.ravel()], X)[0], kind="stable")[:5]
    assert np.array_equal([16 * picture.ink.ravel() for picture in shown], X[rows])
    assert step.shown.headline == f"That is a 4, with {(Y[rows] == 4).sum()} of the 5 votes."
    assert step.facts["count"] == f"{len(X):,}"


def test_a_square_open_four_is_read_as_a_four(opened):
    strokes = [[(2.5, 7), (2.3, 4), (6, 4)], [(5.3, 7), (5.3, 1)]]
    assert opened("digits", 1, {"lesson.strokes": strokes}).visit.met


def test_a_misreading_is_explained_and_the_advised_style_is_the_datas_own(opened):
    step = drawn(opened, write(STYLES["9 straight"], np.random.default_rng(0)))
    order = np.argsort(cdist([16 * step.charts[0].pictures[0].ink.ravel()], X)[0], kind="stable")
    assert "mistake" in step.visit.hint and step.facts["read"] == "a 9"
    assert step.facts["nearest_four"] == Y[order].tolist().index(4) + 1
    fours = X[Y == 4].reshape(-1, 8, 8)
    bar_row, left_edge = fours.sum(axis=2).argmax(axis=1), (fours > 4).argmax(axis=2)
    assert (bar_row >= 4).mean() > 0.8
    assert (left_edge[:, 0] >= left_edge[:, 4] + 2).mean() > 0.8


def test_a_misreading_is_still_explained_after_the_goal_was_met(opened):
    high_bar = [[(2, 7), (2, 5), (6, 5)], [(5, 7), (5, 1)]]
    step = opened("digits", 1, {"lesson.strokes": high_bar, "lesson.met": True})
    assert step.facts["read"] == "a 9" and "line looks like a 9" in step.charts[1].note


def test_a_three_counts_only_when_it_is_prepared(opened):
    large = [(np.array(s) - (1.4, 6.1)) * 2.3 + 4 for s in digits.SMALL_THREE]
    step = opened("digits", 3, {"lesson.strokes": [stroke.tolist() for stroke in large]})
    assert step.shown.headline.startswith("That is a 3") and not step.visit.met
    assert "Center and scale" in step.visit.hint
    away = opened("digits", 3, {"lesson.strokes": [[(20, 20), (21, 22)]]})
    assert away.shown.headline == "Your drawing is outside the frame."


def test_the_hint_points_toward_the_fewest_components(opened):
    hints = [opened("digits", 5, {knob("components"): n}).visit.hint for n in (8, 10, 12)]
    assert "below" in hints[0] and hints[1] is None and "fewer" in hints[2]


def test_a_one_with_a_foot_can_be_misread(opened):
    random = np.random.default_rng(0)
    looks = [drawn(opened, write(STYLES["1 serif"], random)).look for _ in range(5)]
    assert sum(digit_views.reads_as(look, 1) for look in looks) < 5


def test_the_distance_is_pixel_by_pixel_and_a_digit_keeps_to_its_own_kind(opened):
    step, row = opened("digits", 2, {knob("rank"): 7}), digit_views.EXAMPLE
    squares = np.sort(((X - X[row]) ** 2).sum(axis=1))
    assert step.facts["squares"] == f"{squares[7]:.0f}"
    assert float(step.facts["distance"]) == pytest.approx(squares[7] ** 0.5, abs=0.005)
    assert step.facts["alike"] == (Y[others_in_order(X)[row]] == Y[row]).tolist().index(False)
    assert (Y[others_in_order(X)[:, :20]] == Y[:, None]).mean() > 0.9


def test_an_unprepared_three_has_ink_only_top_left_and_is_misread(opened):
    step = opened("digits", 3)
    ink = step.charts[0].pictures[0].ink
    assert ink[:5, :4].sum() == ink.sum() > 0
    assert not digit_views.reads_as(step.look, 3)
    assert digit_views.reads_as(opened("digits", 3, {knob("prepared"): True}).look, 3)
    images = X.reshape(-1, 8, 8)
    assert (images[:, 0].any(axis=1) & images[:, -1].any(axis=1)).mean() > 0.95


def test_every_mistake_is_listed(opened):
    step, said = opened("digits", 4), hidden_in_turn(X, Y)
    wrong = np.flatnonzero(said != Y)
    assert [p.caption for p in step.charts[0].pictures] == [f"{Y[i]} → {said[i]}" for i in wrong]
    assert (step.facts["wrong"], step.facts["accuracy"]) == (
        len(wrong),
        f"{(said == Y).mean():.1%}",
    )
    own, *voters = step.solved().charts[1].pictures
    assert own.caption[-1] not in {voter.caption[-1] for voter in voters}


def test_a_few_components_blur_the_images_and_keep_the_accuracy(opened):
    step = opened("digits", 5).solved()
    count = step.look.knob("components")
    pca = PCA(count, svd_solver="full").fit(X)
    rebuilt = np.array([16 * picture.ink.ravel() for picture in step.charts[0].pictures[10:]])
    assert rebuilt == pytest.approx(pca.inverse_transform(pca.transform(X[:10])))
    assert step.facts["variance"] == f"{pca.explained_variance_ratio_.sum():.1%}"
    split = PredefinedSplit(stratified_folds(Y, 5, 0))
    theirs = cross_val_score(make_pipeline(pca, KNeighborsClassifier(5)), X, Y, cv=split).mean()
    assert digit_views.accuracy_on(count) == pytest.approx(theirs, abs=0.004)  # tied votes
    assert count <= 16 and pca.explained_variance_ratio_.sum() < 0.9
    assert np.corrcoef(X[:, 26], X[:, 34])[0, 1] > 0.5  # one pixel above the other


def test_the_maps_classes_are_the_words_topics():
    assert WORDS.topics == embeddings.TOPICS


@pytest.mark.parametrize(("number", "vectors"), [(1, WORDS.letters), (2, WORDS.embeddings)])
def test_the_map_is_pca_and_the_neighbors_come_from_the_full_vectors(opened, number, vectors):
    step, row = opened("embeddings", number, choosing("piano")), WORDS.words.index("piano")
    theirs = PCA(2, svd_solver="full").fit_transform(normalize(vectors))
    assert np.abs(step.look.workspace.coordinates) == pytest.approx(np.abs(theirs), abs=0.001)
    near = [WORDS.words.index(cells[0]) for cells in step.charts[0].rows]
    distances = cdist(vectors[[row]], vectors, "cosine")[0]
    assert distances[near] == pytest.approx(np.sort(distances)[1:6])
    assert "model-labelled" in step.charts[0].note


def test_colors_are_mixed_by_spelling_and_gather_by_meaning(opened):
    maps = [opened("embeddings", number).look.workspace.coordinates for number in (1, 2)]
    spelling, meaning = (
        (hidden_in_turn(coordinates, WORDS.y) == WORDS.y).mean() for coordinates in maps
    )
    assert spelling < 0.2 and meaning > 0.5


def test_anagrams_share_a_point_and_organ_has_only_one_meaning(opened):
    assert opened("embeddings", 1).solved().charts[0].rows[0] == ("melon", "Food", "0.00")
    table = opened("embeddings", 2).solved().charts[0]
    assert "(Music)" in table.title and {cells[1] for cells in table.rows} == {"Body"}


@pytest.mark.parametrize("word", ["bass", "spring", "sandal", "mouse", "organ", "bee", "horn"])
def test_the_goal_counts_neighbors_in_other_topics_and_says_no_more(opened, word):
    step, row = opened("embeddings", 2, choosing(word)), WORDS.words.index(word)
    others = (WORDS.y[others_in_order(WORDS.embeddings, "cosine")[row, :5]] != WORDS.y[row]).sum()
    assert (step.facts["off_topic"], step.facts["on_topic"]) == (others, 5 - others)
    assert step.visit.met == (others >= 3) == (step.visit.hint is None)
    assert step.visit.met or word not in ("mouse", "organ")  # the hint names these two
    assert "meaning" not in step.visit.step.goal.text


def test_no_k_closes_the_gap(opened):
    step = opened("embeddings", 3)
    right = hidden_in_turn(WORDS.embeddings, WORDS.y, "cosine") == WORDS.y
    assert step.facts["meaning"] == f"{right.mean():.0%}"
    right = hidden_in_turn(WORDS.letters, WORDS.y, "cosine") == WORDS.y
    assert float(step.facts["spelling"][:-1]) == pytest.approx(100 * right.mean(), abs=2)  # ties
    meaning, spelling = (line.y for line in step.charts[1].layers[:2])
    assert spelling.max() < 0.25 and meaning.min() > 0.9
    assert step.facts["chance"] == f"{np.bincount(WORDS.y).max() / len(WORDS.y):.1%}"


def test_the_map_keeps_little_and_its_neighbors_only_look_close(opened):
    step = opened("embeddings", 4)
    kept = PCA(2, svd_solver="full").fit(normalize(WORDS.embeddings)).explained_variance_ratio_
    assert step.facts["kept"] == f"{kept.sum():.0%}"
    flat, deep = ([cells[1] for cells in s.charts[0].rows] for s in (step, step.solved()))
    assert flat.count("Animals") <= 1 and deep.count("Animals") == 5


def test_euclidean_favors_short_vectors_until_all_have_length_one(opened):
    lengths = np.linalg.norm(WORDS.embeddings, axis=1)
    cosine, euclidean = (others_in_order(WORDS.embeddings, m)[:, :5] for m in ("cosine", "euclid"))
    assert lengths[euclidean].mean() < lengths[cosine].mean() - 0.2
    same = np.array([set(a) == set(b) for a, b in zip(cosine, euclidean, strict=True)])
    assert opened("embeddings", 5).facts["agreement"] == f"{same.mean():.0%}"
    reordered = np.flatnonzero(same & (cosine != euclidean).any(axis=1))[0]
    step = opened("embeddings", 5, choosing(WORDS.words[reordered]))
    assert step.charts[0].note == "The same words on both lists."
    scaled = nearest(Space(metric="euclidean", unit=True))[0]
    assert scaled**2 == pytest.approx(2 * nearest(MEANING)[0])
