"""A teacher's page and phones that keep to the rules of assets/modules/room/, with no browser."""

import asyncio
import contextlib
import json
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from tests.support.connection import FAILURES, RETRY_SECONDS, Connection

HOST_POLL_SECONDS = 0.35
GUEST_POLL_SECONDS = 0.9
# Width and pixel density of phones that a class may have.
SCREENS = ((274, 3), (304, 3), (307, 3), (326, 2.625), (344, 3), (289, 2), (298, 2.75), (316, 3))

Json = dict[str, Any]


@dataclass
class RoomPage:
    port: int
    prefix: str = ""
    failed: int = 0
    idle: list[Connection] = field(default_factory=list)  # a browser opens another only if need be
    hurry: asyncio.Event = field(default_factory=asyncio.Event)

    async def post(self, route: str, request: Json) -> Json | None:
        connection = self.idle.pop() if self.idle else Connection(self.port)
        try:
            reply = await connection.request(f"{self.prefix}api/{route}", to_json(request))
        except FAILURES:
            reply = None
        finally:
            self.idle.append(connection)
        self.failed += reply is None or reply.status != 200
        return reply.json() if reply and reply.status == 200 else None

    async def poll(self) -> float:
        """Gives the seconds to rest."""
        raise NotImplementedError

    async def run(self) -> None:
        try:
            while True:
                self.hurry.clear()
                rest = await self.poll()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self.hurry.wait(), rest)
        finally:
            for connection in self.idle:
                connection.close()


@dataclass
class Teacher(RoomPage):
    steps: list[Json] = field(default_factory=list)  # as they are written
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    code: str = ""
    at: int = 0
    shown: bool = False
    turn: int = 1
    told: int = 0
    place: Json = field(default_factory=dict)  # in the log of answers
    answers: dict[tuple[str, str], Json] = field(default_factory=dict)  # by stamp and student

    def show(self, at: int, *, shown: bool = False) -> None:
        self.at, self.shown, self.turn = at, shown, self.turn + 1
        self.hurry.set()

    async def poll(self) -> float:
        turn, about = self.turn, {"title": "", "count": len(self.steps), "address": "http://a/"}
        showing = about | {"step": self.steps[self.at], "at": self.at, "shown": self.shown}
        request = {"key": self.key, "turn": turn, "showing": None if self.told == turn else showing}
        news = await self.post("room-host", request | self.place)
        if news is None:
            return RETRY_SECONDS
        self.code, self.told = news["code"], 0 if news["wantsStep"] else turn
        self.place = {name: news[name] for name in ("log", "read") if name in news} or self.place
        for message in news.get("messages", ()):
            if "stamp" in message:
                arrived = message | {"seen": time.perf_counter()}
                self.answers.setdefault((message["stamp"], message["student"]), arrived)
        return 0 if news["wantsStep"] else HOST_POLL_SECONDS


@dataclass
class Phone(RoomPage):
    code: str = ""
    screen: tuple[float, float] | None = None  # with one, it also asks for each step's picture
    student: str = field(default_factory=lambda: secrets.token_hex(16))
    seat: Json = field(default_factory=dict)
    showing: Json = field(default_factory=lambda: {"turn": 0})
    given: dict[str, Json] = field(default_factory=dict)
    sent: set[str] = field(default_factory=set)
    answered: dict[str, float] = field(default_factory=dict)  # when, by stamp
    turned: dict[int, float] = field(default_factory=dict)  # when, by the teacher's turn
    painted: dict[int, float] = field(default_factory=dict)
    have: dict[str, str] = field(default_factory=dict)
    painting: asyncio.Task[None] | None = None

    def answer(self, value: object) -> None:
        stamp = self.showing["step"]["stamp"]
        self.given[stamp] = {"stamp": stamp, "value": value, "turn": 1}
        self.answered[stamp] = time.perf_counter()
        self.hurry.set()

    async def poll(self) -> float:
        answer = next((each for stamp, each in self.given.items() if stamp not in self.sent), None)
        request = {"code": self.code, "student": self.student, "turn": self.showing["turn"]}
        reply = await self.post("room-guest", request | self.seat | {"answer": answer})
        if reply is None or reply["status"] != "open":
            return GUEST_POLL_SECONDS
        if reply["seat"] != self.seat.get("seat"):
            self.seat, self.sent = {"room": reply["room"], "seat": reply["seat"]}, set()
        self.sent |= {answer["stamp"]} if answer else set()
        if reply.get("showing"):
            self.showing = json.loads(reply["showing"])
            self.turned[self.showing["turn"]] = time.perf_counter()
            if self.screen:
                self.painting = asyncio.create_task(self._paint(self.showing, *self.screen))
        return 0 if self.given.keys() - self.sent else GUEST_POLL_SECONDS

    async def _paint(self, showing: Json, width: float, density: float) -> None:
        step, shown = showing["step"], showing["shown"]
        scene = step["written"]["scene"] | {"concealed": not shown}
        frame = scene["viewport"] | {"width": width, "height": 227, "density": density}
        request = {"scene": scene, "frame": frame, "have": self.have, "in_activity": True}
        while (view := await self.post("view", request)) is None:
            await asyncio.sleep(RETRY_SECONDS)
        self.have = {"data": view["data"]["key"]} if "data" in view else self.have
        self.painted[showing["turn"]] = time.perf_counter()
        if shown:
            answer = self.given.get(step["stamp"], {}).get("value")
            await self.post("mark", {"step": step["written"], "answer": answer})


async def until(is_done: Any, seconds: float = 30) -> None:
    async with asyncio.timeout(seconds):
        while not is_done():
            await asyncio.sleep(0.05)
