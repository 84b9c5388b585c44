"""What the fast-search lesson says, against independent answers."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_core.digits import load_digits
from knn_playground.lessons.kit import knob
from knn_playground.lessons.kit.staging import asking
from knn_playground.lessons.support import search_costs
from knn_playground.lessons.support.search_traces import (
    BALL_TREE,
    GRAPH,
    KD_TREE,
    SIZE,
    coordinates,
    graph,
    trace,
    tree,
)

QUERIES = np.random.RandomState(0).uniform(-6, 6, (40, 2)).round(2).tolist()


def true_neighbors(query):
    return np.argsort(cdist([query], coordinates())[0], kind="stable")[:3].tolist()


def test_brute_force_trains_for_nothing_and_pays_n_times_d(opened):
    step = opened("fast-search", 1)
    assert [s.charts[0].layers[0].values for s in (step, step.solved())] == [[0, 120], [0, 240]]
    assert [row[2] for row in step.charts[1].rows] == ["240", "115,008", "384,000,000"]


@pytest.mark.parametrize(("number", "name"), [(2, KD_TREE), (3, BALL_TREE)])
def test_a_tree_is_exact_and_prunes_only_what_is_outside_the_circle(opened, number, name):
    for query in QUERIES:
        step = opened("fast-search", number, asking(*query))
        found = trace(step.look, name)
        assert found.indices.tolist() == true_neighbors(query)
        for move in (move for move in found.steps if move.action == "prune"):
            assert (
                cdist([query], coordinates()[tree(name).cells[move.node].rows]).min() > move.radius
            )
        assert f"{SIZE - found.rows_measured} of {SIZE} points were never" in step.shown.headline


@pytest.mark.parametrize("number", [2, 3])
def test_every_move_accounts_for_every_point(opened, number):
    moves = opened("fast-search", number).shown.ends[knob("move")]
    steps = [opened("fast-search", number, {knob("move"): move + 1}) for move in range(moves)]
    waiting = [int(step.charts[1].rows[2][1]) for step in steps]
    assert waiting == sorted(waiting, reverse=True) and (waiting[0], waiting[-1]) == (SIZE, 0)
    assert {step.shown.headline.split()[0] for step in steps} == {"Open", "A", "This", "Done."}


def test_the_kd_tree_measures_the_querys_own_box_first(opened):
    look = opened("fast-search", 2).look
    first = next(move for move in trace(look, KD_TREE).steps if move.action == "measure")
    assert (
        tree(KD_TREE).cells[first.node].least_distance(np.array([look.query.x, look.query.y])) == 0
    )


def test_neither_tree_always_wins(opened):
    looks = [opened("fast-search", 3, asking(*query)).look for query in QUERIES]
    gaps = [trace(look, KD_TREE).evaluations - trace(look, BALL_TREE).evaluations for look in looks]
    assert min(gaps) < 0 < max(gaps)


def test_the_trees_fall_back_to_brute_force_as_d_nears_twenty(opened):
    flat = opened("fast-search", 4)
    brute, *trees = (np.array(line.y) for line in flat.charts[1].layers)
    assert brute.tolist() == list(search_costs.SIZES)
    assert all(work[-1] < min(3 * work[0], 0.05 * brute[-1]) for work in trees)
    brute, *trees = (np.array(line.y) for line in flat.solved().charts[1].layers)
    assert all((work >= brute).all() for work in trees)
    assert search_costs.kd_share(10) < 0.6


def test_a_tree_that_saves_nothing_may_still_prune_and_says_so(opened):
    some, none = (opened("fast-search", 4, {knob("d"): d}) for d in (14, 20))
    assert some.visit.met and none.visit.met
    assert (some.facts["measured"], none.facts["measured"]) == ("91%", "100%")
    assert "saves 16%" in opened("fast-search", 4, {knob("d"): 12}).visit.hint


def test_the_ball_tree_wins_where_the_hint_says(opened):
    coordinates = np.random.RandomState(2).uniform(-5, 5, (300, 2))
    kd, ball = (
        np.array([tree(name).search(query, 3).evaluations for query in coordinates])
        for name in (KD_TREE, BALL_TREE)
    )
    high = kd > np.quantile(kd, 0.8)
    assert (ball < kd)[high].mean() > 3 * (ball < kd)[~high].mean()
    step = opened("fast-search", 3, asking(4, 4))
    assert [step.facts["kd"], step.facts["ball"]] == step.charts[0].layers[0].values[1:]


def test_the_walk_takes_long_hops_first_and_each_leads_nearer(opened):
    step = opened("fast-search", 5).solved()
    query, X = [(step.look.query.x, step.look.query.y)], coordinates()
    hops = [move for move in trace(step.look, GRAPH).steps if move.came_from is not None]
    top, bottom = (
        [np.linalg.norm(X[h.node] - X[h.came_from]) for h in hops if h.layer == layer]
        for layer in (step.facts["layers"] - 1, 0)
    )
    assert np.mean(top) > 3 * np.mean(bottom)
    away = cdist(query, X)[0]
    assert all(away[hop.node] < away[hop.came_from] for hop in hops if hop.layer)
    sizes = [len(layer) for layer in graph().layers]
    assert sizes == sorted(set(sizes), reverse=True)


def test_the_walk_owns_up_to_what_it_missed(opened):
    counts = []
    for query in np.random.RandomState(1).uniform(-5, 5, (40, 2)).round(2).tolist():
        step = opened("fast-search", 5, {**asking(*query), knob("move"): 240})
        counts.append(len({*trace(step.look, GRAPH).indices} & {*true_neighbors(query)}))
        assert f"found {counts[-1]} of the true 3" in step.shown.headline
        assert ("missed nothing" in step.facts["outcome"]) == (counts[-1] == 3)
    assert "missed nothing" in opened("fast-search", 5).solved().facts["outcome"]
    assert min(counts) < 3 and np.mean(counts) > 2.5


def test_a_wider_search_reaches_the_recall_on_a_quarter_of_the_digits_at_most(opened):
    step, index = opened("fast-search", 6).solved(), search_costs.digit_graph()
    queries, width = load_digits().X[:: search_costs.ASKED_EVERY], step.look.knob("width")
    tenth = np.sort(cdist(queries, index.points), axis=1)[:, 9:10]
    traces = [index.search(query, 10, width) for query in queries]
    recall = (np.array([found.distances for found in traces]) <= tenth + 1e-9).mean()
    share = np.mean([found.rows_measured for found in traces]) / index.size
    assert (step.facts["recall"], step.facts["share"]) == (f"{recall:.1%}", f"{share:.1%}")
    assert recall >= 0.95 and share <= 0.25 and tenth.min() > 0
    curve = step.charts[0].layers[0]
    assert (np.diff(curve.x) > 0).all() and (np.diff(curve.y) >= 0).all()
