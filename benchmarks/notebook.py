"""`plot` against scikit-learn's DecisionBoundaryDisplay: `python -m benchmarks.notebook`.

Both get a fitted model, draw as many cells, and add the points. Neither figure is rendered.
"""

from functools import partial
from typing import Any

import matplotlib.pyplot as plt
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from benchmarks.timing import best_time, duration, table_head, table_row, times_faster
from knn_core import KNNClassifier
from knn_core.generators import generate
from layouts.notebook.figure import HEIGHT, WIDTH, plot

SIDE = round((WIDTH * HEIGHT) ** 0.5)


def display(model: Any, X: Any, y: Any) -> None:
    shown = DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=SIDE, response_method="predict"
    )
    shown.ax_.scatter(*X.T, c=y)
    plt.close()


def main() -> None:
    plt.switch_backend("agg")
    print(table_head("Case", "plot", "DecisionBoundaryDisplay", "Ratio"))
    for size, k, weights in ((60, 1, "uniform"), (300, 5, "uniform"), (5000, 15, "distance")):
        X, y = generate("spirals", size, 0.3, 3)
        ours = best_time(partial(plot, KNNClassifier(k, weights).fit(X, y)))[0]
        peers = (KNeighborsClassifier(k, weights=weights, algorithm=a) for a in ("auto", "brute"))
        theirs = min(best_time(partial(display, peer.fit(X, y), X, y), 1.5)[0] for peer in peers)
        case = f"{size:,} points, k={k}, {weights}"
        print(table_row([case, duration(ours), duration(theirs), times_faster(theirs / ours)]))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
