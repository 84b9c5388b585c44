"""A plain file server for the exported site, under a path prefix."""

import gzip
import mimetypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

PREFIX = "/course/knn/"
CHUNK_BYTES = 16_384


@dataclass
class FileServer:
    folder: Path
    like_a_host: bool  # it compresses, knows WebAssembly's type and lets browsers cache
    megabits: float = 0  # shared by all requests; 0 is unlimited
    round_trip: float = 0  # seconds
    url: str = ""
    port: int = 0
    is_up: bool = True
    log: list[tuple[str, str, int]] = field(default_factory=list)  # method, path and bytes sent
    held: str = "\0"  # a request whose path has this in it waits until it is changed
    wire: threading.Lock = field(default_factory=threading.Lock)


@cache
def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6)


def _handler(site: FileServer) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            address = urlsplit(self.path)
            path = site.folder / unquote(address.path).removeprefix(PREFIX).lstrip("/")
            while site.held in address.path:
                time.sleep(0.02)
            if not site.is_up:
                self.close_connection = True
            elif not address.path.startswith(PREFIX) or not path.exists():
                self.answer(404, b"Not found.", {"Content-Type": "text/plain"})
            elif path.is_dir() and not address.path.endswith("/"):
                self.answer(
                    301, b"", {"Location": address._replace(path=f"{address.path}/").geturl()}
                )
            else:
                self.send_file(path / "index.html" if path.is_dir() else path)

        def do_POST(self) -> None:
            self.answer(405, b"", {"Connection": "close"})

        def send_file(self, path: Path) -> None:
            is_known = site.like_a_host or path.suffix not in (".wasm", ".mjs")
            kind = (is_known and mimetypes.guess_type(path)[0]) or "application/octet-stream"
            content, headers = path.read_bytes(), {"Content-Type": kind}
            if site.like_a_host:
                headers["Cache-Control"] = "max-age=600"
                if path.suffix not in (".pack", ".png"):
                    content, headers["Content-Encoding"] = compressed(content), "gzip"
            self.answer(200, content, headers)

        def answer(self, status: int, content: bytes, headers: dict[str, str]) -> None:
            time.sleep(site.round_trip)
            site.log.append((self.command, self.path, len(content)))
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in (headers | {"Content-Length": str(len(content))}).items():
                    self.send_header(name, value)
                self.end_headers()
                for start in range(0, len(content), CHUNK_BYTES):
                    chunk = content[start : start + CHUNK_BYTES]
                    if site.megabits:
                        with site.wire:
                            time.sleep(8 * len(chunk) / site.megabits / 1e6)
                    self.wfile.write(chunk)

        def log_message(self, *_: object, **__: object) -> None:
            pass

    return Handler


@contextmanager
def serving(folder: Path, *, like_a_host: bool = False) -> Iterator[FileServer]:
    site = FileServer(folder, like_a_host)
    with ThreadingHTTPServer(("127.0.0.1", 0), _handler(site)) as server:
        server.handle_error = lambda *_: None  # type: ignore[method-assign]  # a tab was closed
        site.port = server.server_port
        site.url = f"http://127.0.0.1:{site.port}{PREFIX}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.held = "\0"
            server.shutdown()
