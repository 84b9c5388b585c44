"""The rooms' store, on Dash's shared storage: in one worker's memory, or in Redis."""

import os
import sys
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from cachetools import TTLCache
from dash import (
    BaseSharedStorage,
    LocalSharedStorage,
    RedisSharedStorage,
    SharedStorageError,
    SharedStorageGap,
)
from werkzeug.exceptions import ServiceUnavailable

from ..room import limits
from ..runtime.cache import fingerprint

VARIABLE = "DASH_SHARED_STORAGE"
RECENT_SECONDS = 0.15

T = TypeVar("T")


class SharedStore:
    """Nothing starts until the first room needs it, which is after the workers have forked."""

    def __init__(self, namespace: str | None = None) -> None:
        self._namespace = namespace
        self._recent: TTLCache[object, Any] = TTLCache(2 * limits.ROOMS, RECENT_SECONDS)
        self._recent_lock, self._write_lock = threading.Lock(), threading.Lock()
        self._failures: tuple[type[Exception], ...] = (SharedStorageError, OSError)

    def get(self, key: str) -> Any:
        return self._call(lambda storage: storage.get(key))

    def get_recent(self, key: str, version: object = None) -> Any:
        with self._recent_lock:  # held while fetching, so that one asks for all who wait
            if (value := self._recent.get((key, version))) is None:
                value = self._recent[key, version] = self.get(key)
            return value

    def set(self, key: str, value: object) -> None:
        self._call(lambda storage: storage.set(key, value, limits.LIFE_SECONDS))

    def delete(self, key: str) -> None:
        self._call(lambda storage: storage.delete(key))

    def append(self, log: str, message: object) -> None:
        self._call(lambda storage: storage.publish(log, message, limits.LIFE_SECONDS))

    def read(self, log: str, after: int) -> list[Any] | None:
        def messages(storage: BaseSharedStorage) -> list[Any] | None:
            try:
                with storage.subscribe(log, replay_from=after) as reader:
                    return [message for _, message in reader.poll()]
            except SharedStorageGap:
                return None

        return self._call(messages)

    def writing(self) -> threading.Lock:
        return self._write_lock

    def _call(self, use: Callable[[BaseSharedStorage], T]) -> T:
        try:
            return use(self._storage)
        except self._failures as error:
            raise ServiceUnavailable from error  # the pages try again

    @cached_property
    def _storage(self) -> BaseSharedStorage:
        url = os.environ.get(VARIABLE, "")
        if url.startswith(("redis://", "rediss://")):
            from redis import RedisError

            self._failures += (RedisError,)
            storage = RedisSharedStorage(url, key_prefix="knn", buffer_size=limits.LOG_LENGTH)
            storage.start()
            return storage
        return LocalSharedStorage(self._namespace or _server_name(), limits.LOG_LENGTH)


def _server_name() -> str:
    """The same in all workers of one server, and different for another on the same machine."""
    settings = (os.environ.get(name) for name in ("PORT", "GUNICORN_CMD_ARGS"))
    return f"knn-{fingerprint(os.path.expanduser('~'), os.getcwd(), sys.argv, *settings)[:16]}"
