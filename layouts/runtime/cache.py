"""The one cache of a worker. It is bounded in bytes, and anything in it can be made again."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

BUDGET_BYTES = 80_000_000
ENTRY_BYTES = 4_000  # charged for each entry, so that small ones are bounded in number too

T = TypeVar("T")

entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(BUDGET_BYTES, lambda entry: entry[1])


def get_or_compute(key: Hashable, compute: Callable[[], T], size: Callable[[T], int]) -> T:
    """The value kept under `key`, computed now if there is none. `size` estimates its bytes.

    When several requests ask at once, only one of them computes it. Callers must not change it.
    """
    return cast(T, _entry(key, compute, size)[0])


@cached(entries, key=lambda key, *_: key, condition=threading.Condition())
def _entry(key: Hashable, compute: Callable[[], T], size: Callable[[T], int]) -> tuple[T, int]:
    value = compute()
    return value, min(size(value) + ENTRY_BYTES, BUDGET_BYTES)


def fingerprint(*parts: object) -> str:
    """A short name for these values, the same in every worker."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
    return digest.hexdigest()[:32]
