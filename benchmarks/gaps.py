"""Filling gaps from neighbors, against scikit-learn's KNNImputer."""

from functools import partial

import numpy as np
from sklearn import impute

from knn_core.imputing import KNNImputer

from .timing import best_time, duration, table_head, table_row, times_faster

CASES = (
    (400, 7, 0.02),
    (2_000, 8, 0.1),
    (10_000, 3, 0.05),
    (5_000, 30, 0.1),
    (50_000, 8, 0.01),
    (1_000, 500, 0.05),
)


def main() -> None:
    print(table_head("Rows x features", "Gaps", "Time", "Against scikit-learn"))
    dice = np.random.RandomState(0)
    for rows, features, share in CASES:
        X = dice.normal(size=(rows, features))
        X[dice.rand(rows, features) < share] = np.nan
        ours, filled = best_time(partial(KNNImputer().fit_transform, X))
        theirs, expected = best_time(partial(impute.KNNImputer().fit_transform, X))
        np.testing.assert_allclose(filled, expected, atol=1e-9)
        gaps, ratio = f"{np.isnan(X).sum():,}", times_faster(theirs / ours)
        print(table_row([f"{rows:,} x {features}", gaps, duration(ours), ratio]))


if __name__ == "__main__":
    main()
