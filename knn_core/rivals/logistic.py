"""Logistic regression with no penalty: straight borders between the classes.

Each class has a score that is linear in the features, and softmax turns the scores into
probabilities. Newton's method finds the weights that make the training labels most likely.

When a line separates the classes, no weights are best: larger ones always fit a little better.
The search then stops once the gain is too small to matter, with a border inside the gap.
"""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.rivals.base import Classifier, one_hot, softmax
from knn_core.rivals.whitening import Whitening

MOST_STEPS = 100
LEVEL = 1e-8  # a gradient this small counts as none


class LogisticRegression(Classifier):
    def _learn(self, rows: Floats, codes: Ints) -> None:
        self.whiten_ = Whitening(rows)
        Z, truth = self._inputs(rows), one_hot(codes)
        weights = np.zeros((len(truth), len(Z)))
        for _ in range(MOST_STEPS):
            scores = weights @ Z
            probabilities = softmax(scores)
            gradient = (probabilities - truth) @ Z.T / len(rows)
            if np.abs(gradient).max() < LEVEL:
                break
            step = newton_step(Z, probabilities, gradient)
            length = safe_length(scores, step @ Z, truth)
            if not length:
                break
            weights += length * step
        self.weights_ = weights

    def _probabilities(self, queries: Floats) -> Floats:
        return softmax(self.weights_ @ self._inputs(queries))

    def _inputs(self, rows: Floats) -> Floats:
        """(axes + 1, rows). The weight of the line of ones is the intercept."""
        return np.vstack([self.whiten_(rows), np.ones(len(rows))])


def log_loss(scores: Floats, truth: Floats) -> float:
    """The sum of -log(the probability of the true class) over the rows."""
    scores = scores - scores.max(axis=0)
    return float(np.log(np.exp(scores).sum(axis=0)).sum() - np.vdot(scores, truth))


def safe_length(scores: Floats, change: Floats, truth: Floats) -> float:
    """The first of 1, 1/2, 1/4, ... of a step that lowers the loss, or 0 if none does."""
    before = log_loss(scores, truth)
    lengths = (0.5**halvings for halvings in range(30))
    return next((part for part in lengths if log_loss(scores + part * change, truth) < before), 0)


def newton_step(Z: Floats, probabilities: Floats, gradient: Floats) -> Floats:
    """Solve `curvature @ step = -gradient` by conjugate gradients.

    They need only products with the curvature, whose own size would be (classes * axes) squared.
    """
    step, rest, direction = np.zeros_like(gradient), -gradient, -gradient
    error = np.vdot(rest, rest)
    close_enough = error * min(0.01, np.sqrt(error))
    for _ in range(min(2 * gradient.size, MOST_STEPS)):
        change = direction @ Z
        change -= (probabilities * change).sum(axis=0)
        bent = (probabilities * change) @ Z.T / Z.shape[1]
        if (curvature := np.vdot(direction, bent)) <= 1e-14 * np.vdot(direction, direction):
            break
        step, rest = step + error / curvature * direction, rest - error / curvature * bent
        earlier, error = error, np.vdot(rest, rest)
        if error < close_enough:
            break
        direction = rest + error / earlier * direction
    return step if step.any() else -gradient
