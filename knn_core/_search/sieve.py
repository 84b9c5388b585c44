"""Shortlists for many queries with many features: rough distances in single precision.

Rough scores are far cheaper than distances (for Euclidean and cosine, one matrix product). They
only shortlist: a point stays if its score is within the worst rounding error of the k-th best.
That k-th best is itself bounded cheaply, as the k-th smallest of the minima of groups of points,
and only the groups under the bound are looked into.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from knn_core._layout import pick, small_buffers
from knn_core._search.tree import PAIR_LIMIT, Pairs
from knn_core.arrays import Floats, Ints, Singles, blocks
from knn_core.distances import Cosine, Minkowski
from knn_core.equality import NOISE

CHUNK = 4096  # points scored at once
NARROW_CHUNK = 16_384  # the same for few features. Fewer chunks give shorter lists on the way
KEPT_NUMBERS = 1 << 23  # beyond these, points are rounded anew for each block, to bound memory
FAR = 1e12  # queries beyond this many times the data's extent could overflow single precision
PADDING_SCORE = 1e37  # above any real score
LARGEST_SUM = 1e36


class Sieve:
    """The points centered, shrunk to about unit size and rounded to single precision."""

    def __init__(self, metric: Minkowski | Cosine, points: Floats) -> None:
        self.is_cosine = isinstance(metric, Cosine)
        self.p = metric.p if isinstance(metric, Minkowski) else 2
        self.n_features, self.n_points = points.shape
        self.error = (self.n_features + 8) * 2.0**-23
        # Errors grow with the distance from the center, so one outlier must not move it.
        some = pick(points, np.arange(0, self.n_points, self.n_points // 64 + 1))
        self.center = np.sort(some, axis=1)[:, some.shape[1] // 2]
        widths = metric.widths if isinstance(metric, Minkowski) else np.ones(self.n_features)
        stretch = min(widths.min(), 1e200) / widths
        extent = np.max(np.abs(some.T - self.center) * stretch)
        extent = max(extent, NOISE if self.is_cosine else 1e-290) if extent > 0 else 1
        self.factor = stretch / extent
        # Cosine distances are equal within a fixed angle, however narrow the data's own angles.
        self.equal_angle = 10 * NOISE / extent if self.is_cosine else 0
        self.points = points
        n_chunks = -(-self.n_points // (NARROW_CHUNK if self.n_features <= 64 else CHUNK))
        self.chunks = list(blocks(self.n_points, 1, -(-self.n_points // n_chunks)))
        self._rounded: dict[int, Singles] = {}

    def shortlists(self, queries: Floats, k: int) -> Iterator[Pairs | slice]:
        """Every query's possible neighbors, block by block. A block with too many comes alone."""
        width = self.chunks[0].stop
        block_length = max(32, min(4 * self.n_features, 1024), (1 << 19) // width)
        block_length = min(block_length, PAIR_LIMIT // (8 * k))
        padded_width = width + int(np.sqrt(width))
        scores = np.empty(min(block_length, queries.shape[1]) * padded_width, np.float32)
        for block in blocks(queries.shape[1], 1, block_length):
            pairs = self._pairs(queries[:, block], k, scores)
            yield block if pairs is None else (block, *pairs)

    def _pairs(self, queries: Floats, k: int, buffer: Singles) -> tuple[Ints, Ints] | None:
        rough, sizes = self._round(queries)
        if not sizes.max() < FAR**2:
            return None
        if self.p == 2:
            rough *= -2
            rough[:, -2], rough[:, -1] = sizes, 1
        # A zero query is equally far from everything.
        slack = PADDING_SCORE / 2 * ~queries.any(axis=0) if self.is_cosine else 0
        best = np.empty((len(rough), 0), np.float32)
        found: list[tuple[Ints, Ints, Singles]] = []
        for chunk in self.chunks:
            if (points := self._rough_points(chunk)) is None:
                return None
            groups = self._score(rough, points, k, buffer)
            group_size, n_groups, _ = groups.shape
            minima = _minima(groups)
            best = np.concatenate([best, _merge_groups(minima, 8 * k + 16).T], axis=1)
            best = np.partition(best, k - 1)[:, :k]
            cutoffs = (self._cutoffs(np.maximum(best[:, -1], 0), sizes) + slack).astype(np.float32)
            group, query_ids = np.divmod(np.flatnonzero(minima <= cutoffs), len(rough))
            if len(query_ids) * group_size + sum(len(f[0]) for f in found) > 4 * PAIR_LIMIT:
                return None
            members = groups[:, group, query_ids].T
            kept = np.flatnonzero(members <= cutoffs[query_ids, None])
            if len(kept) + sum(len(f[0]) for f in found) > PAIR_LIMIT:
                return None
            pairs, member = np.divmod(kept, group_size)
            rows = chunk.start + member * n_groups + group[pairs]
            found.append((query_ids[pairs], rows, members.take(kept)))
        query_ids, rows, scores = (np.concatenate(field) for field in zip(*found, strict=True))
        kept = np.flatnonzero(scores <= cutoffs[query_ids])
        return query_ids[kept], rows[kept]

    def _score(self, queries: Singles, points: Singles, k: int, buffer: Singles) -> Singles:
        """(group size, groups, queries). For p = 2 a score is the squared distance."""
        group_size = max(1, int(np.sqrt(len(points) / (4 * k))))
        n_groups = -(-len(points) // group_size)
        scores = buffer[: len(queries) * group_size * n_groups]
        if self.p == 2:
            scores = scores.reshape(-1, len(queries))
            np.matmul(points, queries.T, out=scores[: len(points)])
        else:
            scores = scores.reshape(len(queries), -1).T
            _rough_distances(queries[:, :-2], points[:, :-2], self.p, scores[: len(points)].T)
        scores[len(points) :] = PADDING_SCORE
        return scores.reshape(group_size, n_groups, -1)

    def _cutoffs(self, kth: NDArray[np.floating], sizes: Floats) -> Floats:
        """The highest score that a true neighbor can have.

        A score errs by at most `error` times the sizes of query and point, and a point is no
        larger than the query plus the distance between them.
        """
        if self.p == 2:
            extent = sizes + kth
            kth = kth + self.equal_angle * (2 * np.sqrt(extent) + self.equal_angle)
        else:
            extent = np.sqrt(self.n_features * sizes if self.p < 2 else sizes) + kth
            if 1 < self.p < np.inf:  # logarithms round more, and small powers vanish
                extent = 8 * extent
                kth = kth + (self.n_features / PADDING_SCORE) ** (1 / self.p)
        return np.asarray(kth + 8 * self.error * extent + 1e-30)

    def _rough_points(self, chunk: slice) -> Singles | None:
        """A chunk ready to be scored, or None if it does not fit single precision."""
        if chunk.start in self._rounded:
            return self._rounded[chunk.start]
        points = self.points[:, chunk]
        rough, sizes = self._round(points)
        if not sizes.max() < FAR**2:
            return None
        if self.is_cosine:  # a zero vector is as far from everything as a right angle
            sizes[~points.any(axis=0)] += self.factor[0] ** 2
        rough[:, -2], rough[:, -1] = 1, sizes
        rough = rough if self.p == 2 else np.asfortranarray(rough)
        if chunk.stop * self.n_features <= KEPT_NUMBERS:
            self._rounded[chunk.start] = rough
        return rough

    def _round(self, points: Floats) -> tuple[Singles, Floats]:
        """Rows in single precision with two spare columns, and their squared lengths."""
        rough = np.empty((points.shape[1], self.n_features + 2), np.float32)
        sizes = np.empty(len(rough))
        with np.errstate(over="ignore"):
            for block in blocks(len(rough), self.n_features, 1 << 15):
                offsets = points.T[block] - self.center
                offsets *= self.factor
                rough[block, :-2], rough[block, -2:] = offsets, 0
                sizes[block] = np.vecdot(offsets, offsets)
        return rough, sizes


def _rough_distances(queries: Singles, points: Singles, p: float, out: Singles) -> None:
    """Fill (queries, points) with Minkowski distances, a feature at a time."""
    join, has_powers = np.maximum if p == np.inf else np.add, 1 < p < np.inf
    with small_buffers(), np.errstate(over="ignore", divide="ignore"):
        for block in blocks(len(queries), len(points), 1 << 16):
            terms, squares, total = np.zeros((3, *out[block].shape), np.float32)
            for ours, theirs in zip(queries.T[:, block, None], points.T, strict=True):
                np.abs(np.subtract(ours, theirs, out=terms), out=terms)
                if p == 3:  # the page's default, and far quicker than any other
                    terms *= np.multiply(terms, terms, out=squares)
                elif has_powers:  # twice as quick as `power`
                    np.exp(np.multiply(np.log(terms, out=terms), p, out=terms), out=terms)
                join(total, terms, out=total)
            # A sum that is cut short only keeps more points on the shortlist.
            out[block] = np.minimum(total, LARGEST_SUM) ** (1 / p) if has_powers else total


def _merge_groups(minima: Singles, wanted: int) -> Singles:
    """The minima of larger groups, at least `wanted` of them if there were as many."""
    size = max(1, len(minima) // wanted)
    count = len(minima) // size
    return _minima(minima[: size * count].reshape(size, count, -1))


def _minima(scores: Singles) -> Singles:
    """The least along the first axis, or any negative one: only rounding goes below 0.

    Other floats are in the order of their bits, and a browser compares integers 4 times as fast.
    """
    return np.asarray(scores.view(np.int32).min(axis=0)).view(np.float32)
