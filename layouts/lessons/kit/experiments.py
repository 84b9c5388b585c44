"""Results that a whole class shares: each is worked out once, however many ask at the same time."""

import pickle
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

from ...runtime.cache import get_or_compute

P = ParamSpec("P")
T = TypeVar("T")


def experiment(function: Callable[P, T]) -> Callable[P, T]:
    """Keep the results of a pure function of hashable arguments. Callers must not change them."""

    @wraps(function)
    def kept(*arguments: P.args, **named: P.kwargs) -> T:
        key = function, arguments, tuple(named.items())
        return named_experiment(key, lambda: function(*arguments, **named))

    return kept


def named_experiment(name: Hashable, run: Callable[[], T]) -> T:
    """The same by name, for work on a visitor's table, which the cache must not keep alive."""
    return get_or_compute(name, run, lambda result: len(pickle.dumps(result)))
