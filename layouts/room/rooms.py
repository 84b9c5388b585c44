"""What passes between a teacher's page and the phones.

The pages are the source of truth, and the store is only their letter box. Whenever it may have lost
something, a new log of answers starts. Every phone then gets a new seat and sends its answers
again, and the teacher's page keeps one for each student and step.
"""

import base64
import hmac
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Protocol

from pydantic_core import to_json

from ..activities.playing import playable_step
from ..activities.steps import student_step
from ..runtime import uploads
from ..runtime.cache import fingerprint
from ..state.errors import InputError
from . import limits
from .codes import Guesses, code_of, room_id, typed_code
from .requests import GuestRequest, HostRequest, Showing

NO_ROOM = "There is no room with this code: check it on the teacher's screen."
FULL = f"This room is full: it has {limits.STUDENTS} students."
NO_SPACE = "This server has no space for another live room now: try again in a few minutes."
TOO_LARGE = "This server has no space for this step's table now: go to another step."
DIRECTORY = "rooms"

Head = dict[str, Any]  # a room's id, its log's secret, and when its step and tables were written


class Store(Protocol):
    """Shared by all workers. Everything in it expires, and it may forget anything sooner."""

    def get(self, key: str) -> Any: ...
    def get_recent(self, key: str, version: object = None) -> Any:
        """As it was a moment ago, which spares the store when a whole class asks."""

    def set(self, key: str, value: object) -> None: ...
    def delete(self, key: str) -> None: ...
    def append(self, log: str, message: object) -> None: ...
    def read(self, log: str, after: int) -> list[Any] | None:
        """The messages after so many, or None if some of them are lost."""

    def writing(self) -> AbstractContextManager[object]:
        """A lock, to read and then write a key."""


class Rooms:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock, self._guesses = store, clock, Guesses()

    def host(self, request: HostRequest, address: str) -> dict[str, Any]:
        """Take the teacher's step, and give the answers that have come since the last time."""
        room = room_id(request.key)
        code = code_of(room)
        head: Head | None = self._store.get(f"room/{code}")
        if head is None or head["id"] != room:
            # Opening a room also tries a code.
            self._guesses.check(address, self._clock())
            self._guesses.add(address, code)
            if head:
                return {"taken": True}
        if request.end or (head and head.get("ended")):
            if head:
                self._end(code, head)
            return {"ended": True}
        if request.showing and request.turn >= (head["turn"] if head else 0):
            head = self._show(code, head or _new_head(room), request.showing, request.turn, address)
        if head is None:
            return {"code": code, "wantsStep": True}
        is_old = self._clock() - head["written"] > limits.RENEW_SECONDS
        wants_step = head["turn"] < request.turn or (is_old and head["turn"] == request.turn)
        return {"code": code, "wantsStep": wants_step} | self._news(code, head, request)

    def guest(self, request: GuestRequest, address: str) -> dict[str, Any]:
        """Seat a student, take an answer, and give the teacher's step if it is new."""
        code = typed_code(request.code)
        if request.room is None:
            self._guesses.check(address, self._clock())
        head = self._store.get_recent(f"room/{code}")
        if request.room is None and head is None:
            self._guesses.add(address, code)
            raise InputError(NO_ROOM)
        # An id cannot be guessed, so a phone that has one may wait as long as it likes.
        if head is None or request.room not in (None, head["id"]):
            return {"status": "waiting"}
        if head.get("ended"):
            return {"status": "ended"}
        seat = hmac.digest(head["secret"].encode(), request.student.encode(), "sha256")[:12].hex()
        if not hmac.compare_digest(seat.encode(), request.seat.encode()):
            self._take_seat(head, request.student)
        if request.answer:
            message = {"student": request.student, **request.answer.model_dump(mode="json")}
            self._store.append(f"answers/{_log_name(head)}", message)
        reply = {"status": "open", "code": code, "room": head["id"], "seat": seat}
        if head["turn"] > request.turn:
            reply["showing"] = self._store.get_recent(f"step/{head['id']}", head["turn"])
        return reply

    def lend(self, visitor: str, digest: str) -> Callable[[], bytes] | None:
        """A student's phone calls itself "word@id", and may then use the table of the step."""
        room = visitor.partition("@")[2]
        if len(room) != 32 or room.strip("0123456789abcdef"):
            return None
        head = self._store.get(f"room/{code_of(room)}")
        if not head or head["id"] != room or digest not in head.get("files", ()):
            return None
        return lambda: base64.b64decode(self._store.get(f"file/{room}/{digest}") or "")

    def _news(self, code: str, head: Head, request: HostRequest) -> dict[str, Any]:
        read = request.read if request.log == _log_name(head) else 0
        messages = self._store.read(f"answers/{_log_name(head)}", read)
        if messages is None:
            head, read, messages = head | {"secret": secrets.token_hex(16)}, 0, []
            self._store.set(f"room/{code}", head)
        return {"log": _log_name(head), "read": read + len(messages), "messages": messages}

    def _take_seat(self, head: Head, student: str) -> None:
        seats = f"seats/{_log_name(head)}"
        seated = self._store.read(seats, 0)
        if seated is not None and student not in seated and len(seated) < limits.STUDENTS:
            self._store.append(seats, student)
            # Read again, since others may have come first.
            seated = self._store.read(seats, 0)
        if student not in (seated or [])[: limits.STUDENTS]:
            raise InputError(FULL)
        self._store.append(f"answers/{_log_name(head)}", {"student": student})

    def _show(self, code: str, head: Head, showing: Showing, turn: int, address: str) -> Head:
        room, now = head["id"], self._clock()
        step = playable_step(student_step(showing.step, with_key=showing.shown))
        about = showing.model_dump(include={"title", "at", "count", "shown"})
        text = to_json({"turn": turn, "step": step, **about}).decode()
        tables = {file.hash: uploads.recall(file) for file in showing.step.scene.named_files}
        keys = [f"step/{room}", *(f"file/{room}/{digest}" for digest in tables)]
        size = len(text) + sum(map(len, tables.values())) * 4 // 3
        self._list(code, {"keys": keys, "bytes": size, "from": fingerprint(address), "at": now})
        files = {digest: head["files"].get(digest, 0) for digest in tables}
        for digest, content in tables.items():
            if not files[digest] or now - files[digest] > limits.RENEW_SECONDS:
                self._store.set(f"file/{room}/{digest}", base64.b64encode(content).decode())
                files[digest] = now
        self._store.set(f"step/{room}", text)
        head = head | {"turn": turn, "written": now, "files": files}
        self._store.set(f"room/{code}", head)
        return head

    def _end(self, code: str, head: Head) -> None:
        self._store.set(f"room/{code}", {"id": head["id"], "ended": True})
        self._list(code, {"keys": [], "bytes": 0, "from": None, "at": self._clock()})

    def _list(self, code: str, entry: dict[str, Any]) -> None:
        """Hold a room to the limits, and free what it and the expired rooms no longer need."""
        with self._store.writing():
            listed = dict(self._store.get(DIRECTORY) or {})
            for name, other in [*listed.items()]:
                if entry["at"] - other["at"] > limits.LIFE_SECONDS and name != code:
                    for key in (f"room/{name}", *listed.pop(name)["keys"]):
                        self._store.delete(key)
            earlier = listed.pop(code, None)
            senders = [other["from"] for other in listed.values() if other["from"]]
            is_crowded = senders.count(entry["from"]) >= limits.ROOMS_AN_ADDRESS
            if entry["from"] and not earlier and (is_crowded or len(senders) >= limits.ROOMS):
                raise InputError(NO_SPACE)
            held = sum(other["bytes"] for other in listed.values())
            if entry["bytes"] and held + entry["bytes"] > limits.HELD_BYTES:
                raise InputError(TOO_LARGE if earlier else NO_SPACE)
            for key in {*(earlier["keys"] if earlier else ())} - {*entry["keys"]}:
                self._store.delete(key)
            self._store.set(DIRECTORY, listed | {code: entry})


def _new_head(room: str) -> Head:
    return {"id": room, "secret": secrets.token_hex(16), "turn": 0, "files": {}}


def _log_name(head: Head) -> str:
    return fingerprint(head["secret"])
