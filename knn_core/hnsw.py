"""HNSW (hierarchical navigable small world): approximate search by walking a layered graph.

Every row is linked to near rows in layer 0, and each layer above holds a random few of the layer
below. A search crosses the space in long hops at the top, then looks closely at the bottom.
Rows are tuples because a walk measures a few at a time, where `math.dist` outruns NumPy.
"""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from math import dist, inf

import numpy as np
from numpy.typing import ArrayLike

from knn_core.checks import check_count, check_k
from knn_core.search_trace import SearchStep, Trace, as_points, as_query, make_trace

Point = tuple[float, ...]
Layer = dict[int, tuple[int, ...]]  # each row in the layer, and the rows that it links to
Found = list[tuple[float, int]]  # (distance, row), nearest first


@dataclass(frozen=True)
class HNSW:
    """The graph over the first `size` points. Growing returns a new one, so it is safe to share."""

    points: tuple[Point, ...]
    levels: tuple[int, ...]  # the highest layer of each row
    links: int  # how many links a new row makes in each of its layers
    build_width: int  # how many candidates it chooses them from
    layers: tuple[Layer, ...]  # the bottom one first

    @property
    def size(self) -> int:
        return len(self.layers[0])

    @property
    def complete(self) -> bool:
        return self.size == len(self.points)

    def edges(self, layer: int) -> list[tuple[int, int]]:
        """A layer's linked pairs of rows, each pair once."""
        rows = self.layers[layer]
        return sorted({(min(a, b), max(a, b)) for a in rows for b in rows[a]})

    def grow(self, count: int) -> "HNSW":
        """Insert up to `count` more rows. The finished graph is the same for any size of step."""
        layers = [dict(layer) for layer in self.layers]
        for row in range(self.size, min(self.size + count, len(self.points))):
            self._insert(layers, row)
        return replace(self, layers=tuple(layers))

    def search(self, query: ArrayLike, k: int, width: int = 24) -> Trace:
        """Probably the k nearest. A larger `width` (at least k is used) misses fewer of them."""
        point = tuple(as_query(query, len(self.points[0])).tolist())
        width = max(check_k(k, self.size), check_count("width", width))
        walk = _Walk(self.points, point, self.layers[-1])
        steps: list[SearchStep] = []
        for level in reversed(range(len(self.layers))):
            keep = k if level == 0 else 1
            start = walk.found[0][1]
            state = walk.state(keep)
            steps.append(SearchStep("enter", start, () if steps else (start,), *state, level))
            counted = len(walk.known)
            for row, came_from in walk.explore(self.layers[level], width if level == 0 else 1):
                measured, counted = tuple(walk.known)[counted:], len(walk.known)
                steps.append(SearchStep("walk", row, measured, *walk.state(keep), level, came_from))
        return make_trace(walk.found[:k], steps)

    def _insert(self, layers: list[Layer], row: int) -> None:
        walk = _Walk(self.points, self.points[row], layers[-1])
        for level in reversed(range(len(layers))):
            joins = level <= self.levels[row]
            for _ in walk.explore(layers[level], self.build_width if joins else 1):
                pass
            if joins:
                self._link(layers[level], row, walk.found, self.links * (2 if level == 0 else 1))
        layers += [{row: ()} for _ in range(len(layers), self.levels[row] + 1)]

    def _link(self, layer: Layer, row: int, candidates: Found, most: int) -> None:
        layer[row] = self._spread_out(candidates, self.links)
        for other in layer[row]:
            layer[other] += (row,)
            if len(layer[other]) > most:
                layer[other] = self._thin_out(layer, other, most)

    def _thin_out(self, layer: Layer, row: int, most: int) -> tuple[int, ...]:
        """Choose a crowded row's links again.

        Every row's first link is kept in both directions, so that no row is ever cut off.
        """
        first, *rest = layer[row]
        kept = [first, *(end for end in rest if layer[end][0] == row)]
        free = sorted(
            (dist(self.points[row], self.points[end]), end) for end in rest if layer[end][0] != row
        )
        return (*kept, *self._spread_out(free, most - len(kept)))

    def _spread_out(self, candidates: Found, count: int) -> tuple[int, ...]:
        """Skip a candidate that a chosen link already leads toward, so links point all ways."""
        chosen: list[int] = []
        for distance, row in candidates:
            if len(chosen) >= count:
                break
            for other in chosen:
                if dist(self.points[row], self.points[other]) < distance:
                    break
            else:
                chosen.append(row)
        return tuple(chosen)


class _Walk:
    """One query's way down the layers. No row is measured twice."""

    def __init__(self, points: tuple[Point, ...], query: Point, top: Layer) -> None:
        self.points, self.query = points, query
        entry = next(iter(top))
        self.known = {entry: dist(query, points[entry])}
        self.found: Found = [(self.known[entry], entry)]

    def state(self, keep: int) -> tuple[tuple[int, ...], float, int]:
        """The best rows, the distance to beat and the work so far."""
        best = self.found[:keep]
        radius = best[-1][0] if len(best) == keep else inf
        return tuple(row for _, row in best), radius, len(self.known)

    def explore(self, layer: Layer, width: int) -> Iterator[tuple[int, int | None]]:
        """Follow links from the nearest unexplored row until none is among the `width` best.

        Yields each row explored, and the row whose link led to it.
        """
        found, known = self.found, self.known
        frontier = found.copy()
        reached: dict[int, int | None] = {row: None for _, row in found}
        while frontier and frontier[0] <= found[-1]:
            _, row = heappop(frontier)
            for other in layer[row]:
                if other in reached:
                    continue
                reached[other] = row
                if other not in known:
                    known[other] = dist(self.query, self.points[other])
                candidate = (known[other], other)
                if len(found) < width or candidate < found[-1]:
                    heappush(frontier, candidate)
                    insort(found, candidate)
                    del found[width:]
            yield row, reached[row]


def start_hnsw(X: ArrayLike, links: int = 8, build_width: int = 24, seed: int = 0) -> HNSW:
    """A graph holding the first row only; `grow` adds the rest in steps."""
    points = tuple(map(tuple, as_points(X).tolist()))
    # One row in `links` reaches the next layer up.
    rise = 1 / check_count("links", links, least=2)
    levels = (np.random.RandomState(seed).geometric(1 - rise, len(points)) - 1).tolist()
    layers: tuple[Layer, ...] = tuple({0: ()} for _ in range(levels[0] + 1))
    return HNSW(points, tuple(levels), links, check_count("build_width", build_width), layers)


def build_hnsw(X: ArrayLike, links: int = 8, build_width: int = 24, seed: int = 0) -> HNSW:
    """The whole graph in one go."""
    graph = start_hnsw(X, links, build_width, seed)
    return graph.grow(len(graph.points))
