"""What the-vote, ties-and-weights and boundaries say, against independent answers."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from knn_playground.lessons import BY_SLUG
from knn_playground.lessons.boundaries import OUTLIER
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.staging import BLUE, RED
from knn_playground.lessons.kit.tracing import borders, field_map
from knn_playground.lessons.ties_and_weights import tied_shares


def grid(x, y, cells=150):
    return np.stack(np.meshgrid(np.linspace(*x, cells), np.linspace(*y, cells)), -1).reshape(-1, 2)


def share(text):
    return float(text.rstrip("%")) / 100


def corners(mark):
    return np.array([at for at in zip(mark["x"], mark["y"], strict=True) if at[0] is not None])


@pytest.mark.parametrize(("number", "query", "votes"), [(4, (2.5, 3), 3), (5, (4, 5), 2)])
def test_the_four_lines_of_numpy_give_the_answer_shown(opened, number, query, votes):
    step = opened("the-vote", number)
    X, y = step.data
    assert X.tolist() == [[1, 2], [2, 3], [3, 3], [6, 7], [7, 8], [8, 7]]
    names = {"np": np, "X": X, "y": y.astype(int), "query": query, "k": 3}
    *lines, last = (each.code for each in BY_SLUG["the-vote"].steps[:4])
    exec("\n".join(lines), names)
    assert step.facts == {"winner": f"Class {eval(last, names)}", "at": str(query)}
    assert max(step.charts[1].layers[0].values) == votes
    assert step.facts["winner"] == "Class 0"
    assert [row[3] for row in step.charts[0].rows] == [f"{d:.2f}" for d in np.sort(names["d"])]


def test_every_line_carries_its_distance(opened):
    step = opened("the-vote", 1)
    texts = [mark["text"] for mark in step.shown.marks if mark["type"] == "label"]
    assert {f"{d:.3g}" for d in cdist([(2.5, 3)], step.data[0])[0]} <= set(texts)
    assert step.facts == {"dx": "1.5", "dy": "1", "distance": "1.8"}


def test_of_two_equally_far_points_the_earlier_goes_first(opened):
    assert opened("the-vote", 2).shown.headline == "Nearest first: B, C, A, D, E, F."


def test_only_k_4_is_the_smallest_that_lets_class_1_in(opened):
    assert [k for k in range(1, 7) if opened("the-vote", 3, {"model.k": k}).visit.met] == [4]


def test_the_worked_example(opened):
    level, weighted = opened("ties-and-weights", 1), opened("ties-and-weights", 2).solved()
    facts = {"k": 4, "blue": "2 and 500", "red": "3 and 4", "farthest": "500"}
    assert level.facts.items() >= facts.items()
    assert (level.charts[1].layers[0].texts, level.look.working.label) == (["2", "2"], BLUE)
    sums = ["1/2 = 0.500", "1/3 = 0.333", "1/4 = 0.250", "1/500 = 0.002"]
    assert [row[2] for row in weighted.charts[0].rows] == sums
    assert weighted.charts[1].layers[0].texts == ["0.583", "0.502"]


def test_the_flipping_share_is_where_scikit_learn_answers_otherwise(opened):
    step = opened("ties-and-weights", 3)
    (X, y), coordinates = step.data, grid((-7, 7), (-7, 7))
    theirs = KNeighborsClassifier(4).fit(X, np.where(y == RED, "Red", "Blue")).predict(coordinates)
    first_label = opened("ties-and-weights", 3, {"model.ties": "lowest"}).look.fitted
    assert ((first_label.predict(coordinates) == RED) == (theirs == "Red")).all()
    flips = (step.look.fitted.predict(coordinates) == RED) != (theirs == "Red")
    assert flips.mean() == pytest.approx(share(step.facts["flips"]), abs=0.01)


def test_odd_k_prevents_tied_votes_only_for_two_classes():
    assert not any(tied_shares(2)[::2])
    assert all(tied_shares(2)[1::2])
    assert all(tied_shares(3)[2::2])


def test_row_order_alone_settles_equal_distances(opened):
    before = opened("ties-and-weights", 5)
    after = before.solved()
    assert before.look.working.explanation.equal_at_cutoff
    assert all(np.array_equal(a[::-1], b) for a, b in zip(before.data, after.data, strict=True))
    assert (before.look.working.label, after.look.working.label) == (RED, BLUE)


def test_a_neighbor_at_distance_zero_takes_the_whole_vote(opened):
    near = opened("ties-and-weights", 6, {knob("gap"): 0.01})
    assert near.charts[0].rows[0][2] == "1/0.01 = 100.000"
    on_it = near.solved()
    assert [row[2] for row in on_it.charts[0].rows] == ["1", "0", "0", "0", "0"]
    assert (on_it.look.fitted.predict(on_it.data[0]) == on_it.data[1]).all()


def test_thin_walls_lie_halfway_between_points_of_one_class(opened):
    step = opened("boundaries", 1)
    X, y = step.data
    (walls,) = step.shown.marks
    distances = cdist(corners(walls).reshape(-1, 2, 2).mean(axis=1), X)
    first, second = np.argsort(distances)[:, :2].T
    assert np.allclose(*np.sort(distances)[:, :2].T)
    assert (y[first] == y[second]).all()


def test_plain_boundaries_follow_bisectors_and_weighted_ones_leave_them(opened):
    def furthest_from_a_swap(step):
        distances = np.sort(
            cdist(np.vstack(borders(field_map(step.look.fitted.model, 900))), step.data[0])
        )
        return (distances[:, 3] - distances[:, 2]).max()

    plain = opened("boundaries", 2)
    assert furthest_from_a_swap(plain) < 0.1
    assert furthest_from_a_swap(plain.solved()) > 1


def test_the_outlier_is_outvoted_unless_votes_are_weighted(opened):
    X, y = opened("boundaries", 4).data
    beside = [np.add(OUTLIER, 0.05)]
    for k, weights in [(1, "uniform"), (3, "uniform"), (9, "uniform"), (3, "distance")]:
        step = opened("boundaries", 4, {"model.k": k, "model.weighted": weights == "distance"})
        outvoted = KNeighborsClassifier(k, weights=weights).fit(X, y).predict(beside)[0] == RED
        assert step.visit.met == outvoted == (k > 1 and weights == "uniform")


def test_the_two_maps_differ_by_the_share_given(opened):
    step = opened("boundaries", 5)
    coordinates = grid(step.charts[0].box.x, step.charts[0].box.y)
    a, b = (KNeighborsClassifier(k).fit(*step.data).predict(coordinates) for k in (1, 9))
    assert (a != b).mean() == pytest.approx(share(step.facts["differ"]), abs=0.01)


def test_at_k_equal_to_n_the_larger_class_wins_everywhere(opened):
    step = opened("boundaries", 6).solved()
    assert step.facts == {"red": 26, "blue": 14, "n": 40}
    assert (step.look.fitted.predict(grid((-50, 50), (-50, 50), 30)) == RED).all()
    assert step.shown.headline.endswith("Blue has 0% of the map.")
