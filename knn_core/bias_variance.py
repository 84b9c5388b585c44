"""Measure the parts of KNN's error by redrawing its training sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Floats
from knn_core.bayes import true_probabilities
from knn_core.checks import check_count
from knn_core.evaluation import predictions_by_k
from knn_core.generators import MAX_SEED, class_clouds, generate, noise_variance, true_function
from knn_core.model import KNNClassifier, KNNRegressor

TEST_POINTS = 200
VOTE_TEST_POINTS = 400


@dataclass(frozen=True)
class ErrorParts:
    """Each array has one figure for each k."""

    bias_squared: Floats  # how far the average prediction is from the truth
    variance: Floats  # how much predictions move from sample to sample
    noise: float  # what even the true function gets wrong
    error: Floats  # measured apart, on fresh noisy targets: close to the sum of the three


@dataclass(frozen=True)
class VoteParts:
    """The same idea for classes, where the parts do not add up. One share for each k."""

    bias: Floats  # how often the samples' usual answer is not the likeliest class
    variance: Floats  # how often one sample's answer is not the usual one


def bias_variance(
    name: str, size: int, noise: float, ks: Sequence[int], repeats: int = 40, seed: int = 0
) -> ErrorParts:
    """Train on `repeats` samples from a regression generator and test all at the same points."""
    random = np.random.RandomState(seed)
    test_seed, *seeds = random.randint(2**31 - 1, size=1 + check_count("repeats", repeats, 2))
    Q, _ = generate(name, TEST_POINTS, noise, seed=test_seed)
    truth = true_function(name, Q)
    models = [KNNRegressor(1).fit(*generate(name, size, noise, seed=each)) for each in seeds]
    predicted = np.array([predictions_by_k(model, Q, ks) for model in models])  # (repeats, ks, Q)
    targets = random.normal(truth, np.sqrt(noise_variance(noise)), (repeats, 1, len(Q)))
    return ErrorParts(
        bias_squared=np.square(predicted.mean(axis=0) - truth).mean(axis=1),
        variance=predicted.var(axis=0).mean(axis=1),
        noise=noise_variance(noise),
        error=np.square(predicted - targets).mean(axis=(0, 2)),
    )


def vote_parts(
    name: str, size: int, noise: float, ks: Sequence[int], seeds: Sequence[int]
) -> VoteParts:
    """Train on one two-class sample for each seed, and ask all of them about the same points."""
    Q, _ = generate(name, VOTE_TEST_POINTS, noise, seed=MAX_SEED)
    best = true_probabilities(class_clouds(name, noise), Q).argmax(axis=1)
    models = [KNNClassifier(1).fit(*generate(name, size, noise, seed=each)) for each in seeds]
    predicted = np.array([predictions_by_k(model, Q, ks) for model in models])  # (seeds, ks, Q)
    usual = predicted.mean(axis=0) > 0.5
    return VoteParts(
        bias=(usual != best).mean(axis=1), variance=(predicted != usual).mean(axis=(0, 2))
    )
