"""What a student gets by hand: fractions for the order, and 50 digits for roots and totals."""

from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction

POWERS = {"manhattan": 1, "euclidean": 2, "minkowski": 3}


def as_typed(rows):
    return [[Fraction(repr(float(value))) for value in row] for row in rows]


def digits(fraction):
    return Decimal(fraction.numerator) / fraction.denominator


class ByHand:
    def __init__(self, X, metric, scale):
        self.rows, self.metric = as_typed(X), metric
        self.centers, self.squared_spreads = [], []
        for column in zip(*self.rows, strict=True):
            center, square = Fraction(0), Fraction(1)
            if scale == "minmax":
                center, square = min(column), (max(column) - min(column)) ** 2
            if scale == "standard":
                center = sum(column) / len(column)
                square = sum((value - center) ** 2 for value in column) / len(column)
            self.centers.append(center)
            self.squared_spreads.append(square)
        self.known = {}

    def ranked(self, query):
        """(distance, row) for every row, nearest first."""
        (point,) = as_typed([query])
        with localcontext(prec=50):
            distances = [self._distance(point, row) for row in self.rows]
            return sorted((round(d, 35), row) for row, d in enumerate(distances))

    def _distance(self, a, b):
        if self.metric == "cosine":
            a, b = ([v - c for v, c in zip(row, self.centers, strict=True)] for row in (a, b))
            sizes = sum(self._products(a, a)) * sum(self._products(b, b))
            return (
                1 - digits(sum(self._products(a, b))) / digits(sizes).sqrt()
                if sizes
                else Decimal(1)
            )
        differences = tuple(abs(u - v) for u, v in zip(a, b, strict=True))
        if differences not in self.known:
            scaled = [digits(square).sqrt() for square in self._products(differences, differences)]
            p = POWERS.get(self.metric)
            self.known[differences] = (
                sum(g**p for g in scaled) ** (Decimal(1) / p) if p else max(scaled)
            )
        return self.known[differences]

    def _products(self, a, b):
        return [u * v / s for u, v, s in zip(a, b, self.squared_spreads, strict=True)]


def votes(nearest, weights):
    """(weight, row) for each neighbor."""
    if weights == "uniform":
        return [(Decimal(1), row) for _, row in nearest]
    if nearest[0][0] == 0:
        return [(Decimal(distance == 0), row) for distance, row in nearest]
    return [(1 / distance, row) for distance, row in nearest]


def verdict(nearest, y, weights, ties, balanced):
    """The winner, and all the classes that have the top total."""
    sizes, totals = Counter(y), Counter()
    with localcontext(prec=50):
        for weight, row in votes(nearest, weights):
            totals[y[row]] += weight / (sizes[y[row]] if balanced else 1)
        least = max(totals.values()) * (1 - Decimal("1e-20"))
    tied = [label for label, total in totals.items() if total > least]  # the closest first
    return tied[0] if ties == "nearest" else min(tied), sorted(tied)


def mean(nearest, targets, weights):
    cast = votes(nearest, weights)
    return float(sum(w * Decimal(targets[row]) for w, row in cast) / sum(w for w, _ in cast))
