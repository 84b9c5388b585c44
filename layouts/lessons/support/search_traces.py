"""The fast-search lesson's points, and each search's trace of the learner's query among them."""

from collections.abc import Sequence

from knn_core.arrays import Floats
from knn_core.ball_tree import Ball, build_ball_tree
from knn_core.cell_tree import CellTree
from knn_core.dimensions import cube_points
from knn_core.hnsw import HNSW, build_hnsw
from knn_core.kd_tree import BoxCell, build_kd_tree
from knn_core.search_trace import SearchStep, Trace, brute_force

from ..kit import Look, experiment

K, SIZE = 3, 120
SIZES = (30, 60, SIZE, 2 * SIZE)
LINKS, WIDTH = 4, 4  # few enough to follow by eye, and to miss a neighbor now and then
SEARCHES = BRUTE_FORCE, KD_TREE, BALL_TREE, GRAPH = "Brute force", "KD-tree", "Ball tree", "HNSW"


def coordinates(size: int = SIZE) -> Floats:
    """From -5 to 5 both ways. A larger size only adds points."""
    return (10 * cube_points(size, 2, seed=1).T).round(2)


def places_of(look: Look) -> Floats:
    return coordinates(look.knob("n") or SIZE)


@experiment
def tree(name: str) -> CellTree[BoxCell] | CellTree[Ball]:
    return build_kd_tree(coordinates()) if name == KD_TREE else build_ball_tree(coordinates())


@experiment
def graph() -> HNSW:
    return build_hnsw(coordinates(), links=LINKS, build_width=WIDTH, seed=16)


def trace(look: Look, name: str) -> Trace:
    query = look.query.x, look.query.y
    if name == BRUTE_FORCE:
        return brute_force(places_of(look), query, K)
    return graph().search(query, K, WIDTH) if name == GRAPH else tree(name).search(query, K)


def moves_made(look: Look, name: str) -> Sequence[SearchStep]:
    return trace(look, name).steps[: int(look.knob("move"))]


def leaves_measured(look: Look, name: str) -> int:
    return sum(step.action == "measure" for step in trace(look, name).steps)
