"""A step's words and hints, over the states that its controls and its query can reach."""

import itertools
import re
from decimal import Decimal

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_playground.lessons import BY_SLUG, bias_variance, cover_hart, when_not_to
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.staging import BLUE, RED, asking, percent, points
from knn_playground.lessons.kit.tracing import borders, field_map


def coordinates(slug, number, count):
    """Seeded places all over the step's view."""
    view, random = BY_SLUG[slug].opening(number).viewport, np.random.RandomState(0)
    return random.uniform(*np.transpose([view.x, view.y]), (count, 2)).round(2).tolist()


def dragged(opened, slug, number, count=40, also=()):
    return [opened(slug, number, asking(*at)) for at in (*coordinates(slug, number, count), *also)]


def percents(text):
    return [Decimal(figure) for figure in re.findall(r"([\d.]+)%", text)]


def test_a_share_is_never_rounded_to_none_or_all():
    shares = (0, 0.004, 0.006, 0.996, 1)
    assert [percent(share) for share in shares] == ["0%", "< 1%", "1%", "> 99%", "100%"]
    assert [percent(share, 1) for share in (0.0004, 0.9996)] == ["< 0.1%", "> 99.9%"]


def test_the_votes_hint_of_a_smaller_k_is_true(opened):
    for at, k in itertools.product(coordinates("the-vote", 3, 8), range(1, 7)):
        step = opened("the-vote", 3, asking(*at) | {"model.k": k})
        X, y = step.data
        smallest = 1 + y[cdist([at], X)[0].argsort()].argmax()
        assert (step.visit.met, bool(step.visit.hint)) == (k == smallest, k > smallest)
        assert ("The others" in step.shown.headline) == (k < 6)


def test_weights_are_said_to_bend_the_boundary_only_if_they_do(opened):
    apart = [(-6, 0), (-6, 0.4), (-5.6, 0.2), (6, 0), (6, 0.4), (5.6, 0.2), (6.3, 0.2)]
    changes = {"points": points(apart, [RED] * 3 + [BLUE] * 4), "model.weighted": True}
    step = opened("boundaries", 2, changes)
    anywhere = coordinates("boundaries", 2, 2000)
    plain, weighted = (
        KNeighborsClassifier(3, weights=weights).fit(*step.data).predict(anywhere)
        for weights in ("uniform", "distance")
    )
    assert (plain == weighted).all()
    assert step.shown.headline == "The boundary has only straight parts."
    assert not step.visit.met and "change no answer" in step.goal


def test_only_a_point_with_red_all_around_is_an_outlier_and_any_other_gets_a_hint(opened):
    X, y = opened("boundaries", 3).data
    outcomes = set()
    for at in coordinates("boundaries", 3, 40):
        step = opened("boundaries", 3, {"points": points([*X, at], [*y, BLUE])})
        deep = (y[cdist([at], X)[0].argsort()[:5]] == RED).all()
        assert step.visit.met == deep == (not step.visit.hint)
        assert deep or at[0] > -4  # so "further left" is good advice
        outcomes.add(deep)
    assert outcomes == {False, True}


def test_the_hint_about_tie_rules_says_why_they_agree(opened):
    hints = set()
    for step in dragged(opened, "ties-and-weights", 3, 24):
        (X, y), at = step.data, step.look.working.point
        nearest = y[cdist([at], X)[0].argsort()[:4]]
        level = nearest.sum() == 2
        assert step.visit.met == (level and nearest[0] == RED)
        assert ("both rules choose Blue" in step.goal) == (level and nearest[0] == BLUE)
        assert ("not tied" in step.goal) == (not level)
        hints.add(step.visit.hint)
    assert len(hints) == 3


def test_unscaled_distance_is_nearly_all_income_wherever_the_applicant_is(opened):
    for step in dragged(opened, "scaling", 1, also=[(89_000, 9), (89_000, 4)]):
        assert step.charts[1].layers[0].texts == ["> 99.9%", "< 0.1%"]


def test_the_hint_names_the_metrics_that_agree_and_points_the_right_way(opened):
    metrics = {"Euclidean": "euclidean", "Manhattan": "cityblock", "Cosine": "cosine"}
    for step in dragged(opened, "metrics", 2, 30, also=[(1.8, 4.1)]):
        at = step.look.working.point
        said = {name: cdist([at], step.data[0], each).argmin() for name, each in metrics.items()}
        named = re.findall("|".join(metrics), step.visit.hint or "")
        assert len({said[name] for name in named}) == (len(set(said.values())) == 2)
        assert not step.visit.met or (at[0] < 5 and 3 < at[1] < 6)


@pytest.mark.parametrize("k", range(1, 11))
def test_jumps_are_mentioned_only_where_the_weighted_line_has_some(opened, k):
    step = opened("regression", 3, {"model.k": k, "model.weighted": True})
    road = np.linspace(0, 76, 15_201)[:, None]
    weighted, plain = (
        np.abs(np.diff(KNeighborsRegressor(k, weights=how).fit(*step.data).predict(road))).max()
        for how in ("distance", "uniform")
    )
    if k < 3:
        assert "must be 3 or more" in step.goal
    else:
        assert ("Smaller jumps remain" in step.goal) == (0.1 < weighted < plain)
        assert ("there are no jumps" in step.goal) == (weighted < 0.1)


def test_the_hint_names_the_bar_that_is_too_high(opened):
    for k in bias_variance.VOTE_KS[:-1]:
        step = opened("bias-variance", 3, {"model.k": k})
        variance, bias = percents(" ".join(step.charts[0].layers[0].texts))
        assert ("variance is too" in step.goal, "bias is" in step.goal) == (variance > 6, bias > 6)
        assert step.visit.met == (max(variance, bias) <= 6)


def test_the_printed_errors_of_two_tosses_agree_with_their_sum_and_their_bound(opened):
    for step in dragged(opened, "cover-hart", 2, also=[(4.8, 1.6), (6, 3), (11, 5), (-90, 0)]):
        least, copied = percents(step.shown.headline)
        chance, blue, red, product = percents(step.prose)
        assert (chance, blue + red, least, product) == (blue, 100, min(blue, red), copied)
        assert abs(2 * blue * red / 100 - product) <= Decimal(5).scaleb(
            product.as_tuple().exponent - 1
        )
        assert least <= copied <= 2 * least
        assert step.visit.met == (0 < least <= 10)
        assert not step.visit.met or copied >= Decimal("1.75") * least


def test_nearly_all_speckles_are_gone_at_every_size_that_meets_the_goal(opened):
    for size in cover_hart.SIZES[-3:]:
        one, many = (opened("cover-hart", number, {"data.size": size}) for number in (3, 4))
        assert one.visit.met and many.visit.met
        speckled, smooth = (borders(field_map(step.look.fitted.model, 200)) for step in (one, many))
        assert len(speckled) > 8 * len(smooth)


def test_classes_are_called_far_enough_apart_only_if_some_k_finds_the_sick(opened):
    for gap in (3.5, 4, 4.5):
        changes = [{knob("separation"): gap, "model.k": k} for k in when_not_to.KS]
        *steps, largest = (opened("when-not-to", 2, each) for each in changes)
        possible = any(step.visit.met for step in steps)
        assert {"far enough" in step.goal for step in steps if not step.visit.met} == {possible}
        assert largest.facts["recall"] == "0%" and "never win" in largest.goal


def test_a_far_click_that_misses_the_goal_is_told_why(opened):
    sides = [(-12, 0), (12, 0)]
    steps = dragged(opened, "when-not-to", 4, also=sides)
    for step in steps:
        times, votes = int(step.facts["times"]), step.charts[0].layers[0].values
        assert ("neighbors disagree" in step.goal) == (times >= 12 and max(votes) < 5)
        assert ("Go to 12" in step.goal) == (3 <= times < 12)
    assert steps[-1].visit.met and steps[-2].visit.met
    assert any("neighbors disagree" in step.goal for step in steps)
