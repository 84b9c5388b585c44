"""The one cache of a worker. It is bounded in bytes, and anything in it can be made again."""

import ctypes
import hashlib
import platform
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

BUDGET_BYTES = 60_000_000
ENTRY_BYTES = 4_000  # charged for each entry, so that small ones are bounded in number too

T = TypeVar("T")

entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(BUDGET_BYTES, lambda entry: entry[1])
_lock = threading.Condition()
_needs_room = ContextVar("needs_room", default=False)
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def get_or_compute(key: Hashable, compute: Callable[[], T], size: Callable[[T], int]) -> T:
    """The value kept under `key`, computed now if there is none. `size` estimates its bytes.

    When several requests ask at once, only one of them computes it. Callers must not change it.
    """
    return cast(T, _entry(key, compute, size)[0])


@contextmanager
def leaving_room() -> Iterator[None]:
    """For a request on a large table. Before it computes anything, half of the cache makes way."""
    token = _needs_room.set(True)
    try:
        yield
    finally:
        _needs_room.reset(token)
        _release_freed_memory()


@cached(entries, key=lambda key, *_: key, condition=_lock)
def _entry(key: Hashable, compute: Callable[[], T], size: Callable[[T], int]) -> tuple[T, int]:
    if _needs_room.get():
        with _lock:
            while entries.currsize > BUDGET_BYTES // 2:
                entries.popitem()
        _release_freed_memory()
    value = compute()
    return value, min(size(value) + ENTRY_BYTES, BUDGET_BYTES)


def _release_freed_memory() -> None:
    """glibc keeps freed memory, often in pieces too small for the next large array."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def fingerprint(*parts: object) -> str:
    """A short name for these values, the same in every worker."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
    return digest.hexdigest()[:32]
