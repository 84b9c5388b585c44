"""Students who open a table and evaluate it, under the page's rules for retries and time-outs."""

import asyncio
import base64
import hashlib
import time
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from knn_playground.server.dash_adapter import panel_call
from tests.support.connection import FAILURES, RETRY_SECONDS, TIMEOUT_SECONDS, Connection, Reply

# As in assets/modules/core/server.mjs.
SECONDS_A_BYTE = 2e-5
LARGE_FILE_CHARACTERS = 1_000_000
SEPARATE_UPLOADS = 4
PANELS = ("evaluation", "split")

Json = dict[str, Any]


@dataclass
class LabRecord:
    outputs: dict[str, str]  # Dash's names for the panels
    waits: list[float] = field(default_factory=list)  # of single requests
    time_outs: int = 0
    busy: int = 0
    coarse: int = 0
    sent_bytes: int = 0


@dataclass
class LabStudent:
    record: LabRecord
    port: int
    visitor: str
    stage: tuple[int, int]
    content: bytes = b""
    scene: Json = field(default_factory=dict)
    have: Json = field(default_factory=dict)
    memo: Any = None
    idle: list[Connection] = field(default_factory=list)

    async def send(self, path: str, body: bytes) -> Reply:
        """Until there is an answer."""
        while True:
            connection = self.idle.pop() if self.idle else Connection(self.port, self.visitor)
            self.record.sent_bytes += len(body)
            began = time.perf_counter()
            try:
                reply = await connection.request(
                    path, body, TIMEOUT_SECONDS + SECONDS_A_BYTE * len(body)
                )
            except FAILURES:
                self.record.time_outs += 1
            else:
                self.record.waits.append(time.perf_counter() - began)
                self.idle.append(connection)
                if reply.status != 429 and b'"busy":true' not in reply.body:
                    return reply
                self.record.busy += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def ask(self, name: str, request: Json) -> Json:
        """A route or a panel. If the worker lacks the table, it is sent again."""
        request, misses = request | {"visitor": self.visitor}, 0
        while True:
            if name in PANELS:
                call = to_json(panel_call(name, self.record.outputs[name], request))
                response = (await self.send("_dash-update-component", call)).json()["response"]
                reply = response[f"{name}-reply"]["data"] | {"outputs": response}
            else:
                reply = (await self.send(f"api/{name}", to_json(request))).json()
            if not reply.get("error"):
                return dict(reply)
            if not reply["missing"]:
                raise RuntimeError(reply["error"])
            misses += 1
            if len(self.content) * 4 / 3 > LARGE_FILE_CHARACTERS and misses <= SEPARATE_UPLOADS:
                await self.upload()
            else:
                request["files"] = {reply["missing"]: base64.b64encode(self.content).decode()}

    async def upload(self) -> Json:
        await self.send("api/file", self.content)
        return {"hash": hashlib.sha256(self.content).hexdigest(), "name": "mine.csv"}

    async def open_table(self, draft: Json) -> None:
        opened = await self.ask("table", {"scene": {}, "draft": draft})
        for path, value in opened["changes"].items():
            part, _, name = path.partition(".")
            if part != "ui":
                self.scene[part] = self.scene.get(part, {}) | {name: value} if name else value
        view = await self.ask("view", {"scene": self.scene})
        self.scene["viewport"], self.have = view["fit"], {"data": view["data"]["key"]}
        await self.paint()

    async def paint(self) -> None:
        frame = self.scene["viewport"] | dict(zip(("width", "height"), self.stage, strict=True))
        view = await self.ask("view", {"scene": self.scene, "frame": frame, "have": self.have})
        self.record.coarse += bool(view["map"].get("coarse"))

    async def evaluate(self) -> float:
        """Gives the moment of the first reply, which has the score of the rows done so far."""
        scored, more = 0.0, True
        while more:
            reply = await self.ask("evaluation", {"scene": self.scene, "memo": self.memo})
            self.memo, more = reply["memo"], reply["more"]
            scored = scored or time.perf_counter()
        return scored

    def leave(self) -> None:
        for connection in self.idle:
            connection.close()
