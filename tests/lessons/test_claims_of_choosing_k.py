"""What bias-variance, choosing-k and cover-hart say, against independent answers."""

import re
from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from knn_core.bayes import local_errors, root_k, true_probabilities
from knn_core.generators import MAX_SEED, class_clouds, generate
from knn_playground.lessons import bias_variance, choosing_k, cover_hart
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.tracing import borders, field_map


def test_a_new_sample_moves_the_colors_but_not_the_bayes_boundary(opened):
    first = opened("bias-variance", 1)
    later = first.solved()
    assert first.shown.marks == later.shown.marks
    agreement = (later.look.fitted.predict(first.data[0]) == first.data[1]).mean()
    assert 0.7 < agreement < 0.95


def test_small_k_is_jumpy_and_large_k_is_stubborn():
    Q, _ = generate("moons", 400, 0.7, seed=MAX_SEED)
    best = true_probabilities(class_clouds("moons", 0.7), Q).argmax(axis=1)
    samples = [generate("moons", 100, 0.7, seed=seed) for seed in range(1, 21)]
    parts = bias_variance.measured_votes()
    for at, k in ((0, 1), (-1, 81)):
        answers = np.array([KNeighborsClassifier(k).fit(*each).predict(Q) for each in samples])
        usual = answers.sum(axis=0) > 10
        assert parts.variance[at] == pytest.approx((answers != usual).mean())
        assert parts.bias[at] == pytest.approx((usual != best).mean())
    assert (parts.variance.argmax(), parts.bias.argmin()) == (0, 0)
    assert parts.variance.argmin() == parts.bias.argmax() == len(parts.bias) - 1


def test_twenty_samples_each_draw_a_boundary_across_the_stage(opened):
    thin = opened("bias-variance", 3).shown.marks[0]
    at_the_edge = sum(8 in (abs(x), abs(y)) for x, y in zip(thin["x"], thin["y"], strict=True) if x)
    assert at_the_edge == 2 * 20


def test_a_wide_average_flattens_the_peaks(opened):
    _, truth, average = opened("bias-variance", 4).solved().shown.marks
    assert np.ptp(average["y"][:-1]) < np.ptp(truth["y"][:-1]) / 2


def test_the_three_parts_add_up_to_an_error_with_a_valley(opened):
    parts = bias_variance.measured_means()
    assert parts.noise + parts.variance + parts.bias_squared == pytest.approx(parts.error, rel=0.04)
    best = opened("bias-variance", 5).facts["best"]
    assert parts.error[best - 1] == parts.error.min() < 0.7 * min(parts.error[[0, -1]])


@pytest.mark.parametrize("k", bias_variance.MEAN_KS)
def test_the_printed_parts_make_the_printed_sum(opened, k):
    headline = opened("bias-variance", 5, {"model.k": k}).shown.headline
    *terms, total, measured = map(Decimal, re.findall(r"\d\.\d\d", headline))
    assert len(terms) == 3 and sum(terms) == total
    assert float(measured) == pytest.approx(float(total), rel=0.05)


def test_one_neighbor_is_perfect_on_its_own_points_even_with_random_labels(opened):
    step = opened("choosing-k", 1).solved()
    assert step.shown.headline == "k = 1 gets 0 of its own 100 points wrong."
    labels = np.random.RandomState(0).randint(2, size=100)
    assert KNeighborsClassifier(1).fit(step.data[0], labels).score(step.data[0], labels) == 1


def test_each_point_is_hidden_once_and_the_rounds_add_up(opened):
    rounds = [opened("choosing-k", 2, {knob("fold"): fold}) for fold in range(1, 6)]
    _, times_voting = np.unique(np.vstack([s.data[0] for s in rounds]), axis=0, return_counts=True)
    assert times_voting.tolist() == [4] * 100
    wrong = sum(len(step.shown.marks[-1]["x"]) for step in rounds)
    assert rounds[-1].charts[0].rows[-1][-1] == f"{wrong} of 100"
    assert rounds[-1].facts["error"] == f"{wrong}%"


def test_the_curve_is_scikit_learns_and_is_high_at_both_ends():
    study = choosing_k.study()
    split, ks = PredefinedSplit(study.folds), choosing_k.KS
    errors = [
        1 - cross_val_score(KNeighborsClassifier(k), study.X, study.y, cv=split).mean() for k in ks
    ]
    assert study.validation_error == pytest.approx(errors)
    assert min(errors[0], errors[-1]) > 2 * min(errors)
    assert study.training_error[0] == 0 < study.training_error[-1]


def test_the_test_score_shows_only_when_unsealed_and_k_is_final(opened):
    sealed = opened("choosing-k", 4, {"model.k": 1})
    assert (sealed.facts["error"], list(sealed.shown.marks)) == ("hidden", [])
    assert sealed.look.k == opened("choosing-k", 3).solved().look.k
    test = generate("moons", 100, 0.7, seed=choosing_k.TEST_SEED)
    error = 1 - KNeighborsClassifier(sealed.look.k).fit(*sealed.data).score(*test)
    assert sealed.solved().facts["error"] == f"{error:.0%}"
    assert error > choosing_k.study().validation_error.min()


def test_the_bayes_error_of_two_round_clouds(opened):
    clouds = class_clouds("blobs", 1)
    floor = norm.cdf(-np.linalg.norm(clouds.anchors[0] - clouds.anchors[1]) / 2 / clouds.spread)
    assert f"gets {floor:.1%} wrong" in opened("cover-hart", 1).solved().shown.headline


def test_two_tosses_differ_at_most_twice_as_often_as_the_best_rule_errs():
    chances = np.linspace(0, 1, 21)
    least, copied = local_errors(chances)
    first, second = np.random.RandomState(0).random_sample((2, 40_000, 1)) < chances
    assert (first != second).mean(axis=0) == pytest.approx(copied, abs=0.01)
    assert (first != (chances > 0.5)).mean(axis=0) == pytest.approx(least, abs=0.01)
    assert (least <= copied).all() and (copied <= 2 * least).all()


def test_one_neighbor_starts_above_the_band_and_settles_inside_it():
    limits = cover_hart.limits(cover_hart.NAME, cover_hart.NOISE)
    assert limits.upper_bound == pytest.approx(2 * limits.bayes * (1 - limits.bayes))
    assert cover_hart.measured(10).one_neighbor > limits.upper_bound + 0.05
    for size in (2000, 5000):
        assert cover_hart.measured(size).one_neighbor == pytest.approx(
            limits.one_neighbor, abs=0.01
        )
    assert limits.bayes + 0.03 < limits.one_neighbor < limits.upper_bound - 0.03


def test_a_growing_k_loses_the_speckles_and_nears_the_floor(opened):
    one, many = (opened("cover-hart", number).solved() for number in (3, 4))
    assert many.look.k == root_k(5000) == 71
    pieces = [len(borders(field_map(step.look.fitted.model, 200))) for step in (one, many)]
    assert pieces[0] > 20 * pieces[1]
    test = generate(cover_hart.NAME, 20_000, cover_hart.NOISE, seed=9)
    error = 1 - KNeighborsClassifier(71).fit(*many.data).score(*test)
    assert error == pytest.approx(cover_hart.limits(cover_hart.NAME, 0.5).bayes, abs=0.01)
