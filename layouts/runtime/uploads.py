"""Visitors' files, held in memory only.

A scene names a file by the hash of its bytes, and links carry that name. So the hash is not
enough to use a file: a visitor must have sent the bytes to this worker. A visitor is a random
word that the browser keeps, and that is never part of a scene. A live room lends the teacher's
files to its students.
"""

import base64
import hashlib
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from ..state.activity import Step
from ..state.errors import InputError
from ..state.fields import JsonModel
from ..state.sources import File
from ..state.table_limits import check_bytes
from .cache import ENTRY_BYTES

KEPT_SENDERS = 10_000
KEPT_BYTES = 42_000_000  # two files of the largest size

P = TypeVar("P", bound=JsonModel)


@dataclass(frozen=True, eq=False)
class Upload:
    """The file can be recalled for as long as anything refers to this, even a waiting request."""

    hash: str
    content: bytes


class LockedFile(File):
    """A file that this visitor has not sent. It never equals a File, so no cache answers for it."""


class MissingFile(InputError):
    """This worker lacks the file, or lacks it from this visitor. The page sends it, if it can."""

    def __init__(self, file: File) -> None:
        super().__init__(f"This scene needs the file “{file.name}”: open it again under Data.")
        self.digest = file.hash


_in_use: WeakValueDictionary[str, Upload] = WeakValueDictionary()
_public: WeakValueDictionary[str, Upload] = WeakValueDictionary()
kept_files: LRUCache[str, Upload] = LRUCache(
    KEPT_BYTES, lambda kept: len(kept.content) + ENTRY_BYTES
)
_sizes_sent: LRUCache[tuple[str, str], int] = LRUCache(KEPT_SENDERS)  # by visitor and hash
_lock, _borrowing = threading.Lock(), threading.Lock()
# Each takes a visitor and a hash, and gives a way to fetch that file if the visitor may use it.
lenders: list[Callable[[str, str], Callable[[], bytes] | None]] = []


def keep(content: bytes, visitor: str = "") -> Upload:
    """Hold a file for a while, for the visitor who sent it."""
    check_bytes(len(content))
    digest = hashlib.sha256(content).hexdigest()
    with _lock:
        upload = _in_use.setdefault(digest, Upload(digest, content))
        _sizes_sent[visitor, digest] = len(content)
    return keep_cached(upload)


def keep_encoded(files: Mapping[str, str], visitor: str) -> list[Upload]:
    """Hold files that came in base64, each under the hash that it claims."""
    kept = []
    for claimed, text in files.items():
        try:
            content = base64.b64decode(text, validate=True)
        except ValueError:
            content = b""
        kept.append(keep(content, visitor))
        if kept[-1].hash != claimed:
            raise InputError("The table that came with this scene is damaged.")
    return kept


def publish(content: bytes) -> Upload:
    """Let every visitor use a file, for as long as the caller holds the result."""
    upload = keep(content)
    _public[upload.hash] = upload
    return upload


def publish_held(files: Iterable[File]) -> list[Upload]:
    """`publish` those of a request's files that its visitor has sent."""
    found = (_find(file.hash) for file in files if not isinstance(file, LockedFile))
    held = {upload.hash: upload for upload in found if upload}
    _public.update(held)
    return [*held.values()]


def size_sent(file: File | None, visitor: str) -> int | None:
    """The file's size in bytes, or None if this visitor may not use it."""
    if file is None:
        return None
    if public := _public.get(file.hash):
        return len(public.content)
    with _lock:
        return _sizes_sent.get((visitor, file.hash))


def lock_unsent_files(part: P, visitor: str, held: list[Upload]) -> P:
    """Lock each file in `part` that this visitor has not sent, and add the others to `held`."""
    changes: dict[str, Any] = {}
    for name, value in vars(part).items():
        if isinstance(value, File):
            is_sent = size_sent(value, visitor) is not None
            if upload := (is_sent and _find(value.hash)) or _borrow(value.hash, visitor):
                held.append(upload)
            elif not is_sent:
                changes[name] = LockedFile.model_construct(**vars(value))
        elif isinstance(value, JsonModel):
            if (inner := lock_unsent_files(value, visitor, held)) is not value:
                changes[name] = inner
        elif isinstance(value, tuple) and value and isinstance(value[0], Step):
            changes[name] = tuple(lock_unsent_files(step, visitor, held) for step in value)
    return part.model_copy(update=changes) if changes else part


def _borrow(digest: str, visitor: str) -> Upload | None:
    fetch = next(filter(None, (lender(visitor, digest) for lender in lenders)), None)
    if fetch is None:
        return None
    with _borrowing:  # a whole class asks at once, and one of them fetches
        upload = _find(digest) or keep(fetch())
    if upload.hash != digest:  # the room has just lost it
        return None
    with _lock:
        _sizes_sent[visitor, digest] = len(upload.content)
    return upload


def recall(file: File) -> bytes:
    upload = None if isinstance(file, LockedFile) else _find(file.hash)
    if upload is None:
        raise MissingFile(file)
    return upload.content


def _find(digest: str) -> Upload | None:
    with _lock:
        upload = _in_use.get(digest)
    return upload and keep_cached(upload)


def keep_cached(upload: Upload) -> Upload:
    """Apart from the cache: all else can be made again here, but a file must be sent again."""
    with _lock:
        kept_files[upload.hash] = upload
    return upload
