"""A kept-alive HTTP connection that costs little, since it shares the cores with the server."""

import asyncio
import json
import re
from dataclasses import dataclass
from typing import Any

import brotli

TIMEOUT_SECONDS = 10  # as long as the page waits
RETRY_SECONDS = 1  # as in assets/modules/core/failures.mjs
# What a request can end in when the server drops it.
FAILURES = (OSError, asyncio.IncompleteReadError)


@dataclass(frozen=True)
class Reply:
    status: int
    head: bytes
    body: bytes  # as it travelled

    def json(self) -> Any:
        packed = b"content-encoding: br" in self.head
        return json.loads(brotli.decompress(self.body) if packed else self.body)


class Connection:
    def __init__(self, port: int, visitor: str = "") -> None:
        self._port, self._visitor = port, visitor
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(
        self, path: str, body: bytes | None = None, seconds: float = TIMEOUT_SECONDS
    ) -> Reply:
        """A GET, or with a body a POST."""
        lines = [
            f"{'GET' if body is None else 'POST'} /{path} HTTP/1.1",
            f"Host: 127.0.0.1:{self._port}",
            "Accept-Encoding: gzip, deflate, br",
            "Content-Type: application/json",
            f"Content-Length: {len(body or b'')}",
            *[f"X-Visitor: {self._visitor}"] * (path == "api/file"),
        ]
        try:
            async with asyncio.timeout(seconds):
                return await self._exchange("\r\n".join(lines).encode() + b"\r\n\r\n", body or b"")
        except FAILURES:
            self.close()
            raise

    async def _exchange(self, head: bytes, body: bytes) -> Reply:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(head + body)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        (length,) = re.findall(rb"content-length: (\d+)", head)
        reply = Reply(int(head.split()[1]), head, await reader.readexactly(int(length)))
        if b"connection: close" in head:
            self.close()
        return reply

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
