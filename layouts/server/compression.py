"""Brotli and gzip: a high level, once, for fixed content; a fast level for each answer.

Flask-Compress has one level for both, so either first visits or clicks would be slower with it.
"""

import gzip
import threading
from collections.abc import Callable

import flask

from ..runtime.cache import fingerprint

SMALLEST_BYTES = 1400  # anything shorter already travels in one packet
CACHE_FOREVER = "public, max-age=31536000, immutable"
REVALIDATE = "no-cache"
# Brotli's next levels take twice as long over plotly.js, and save a further 1%.
HIGH_LEVELS = {"br": 7, "gzip": 9}
FAST_LEVELS = {"br": 2, "gzip": 1}


class FixedContent:
    """Bytes that never change while the process lives. The first request compresses them."""

    def __init__(self, load: Callable[[], bytes], mimetype: str) -> None:
        self._load = load
        self._mimetype = mimetype
        self._by_encoding: dict[str | None, tuple[bytes, str]] = {}
        self._lock = threading.Lock()  # so that a class arriving at once compresses it only once

    def response(self, caching: str = REVALIDATE) -> flask.Response:
        encoding = _accepted_encoding()
        with self._lock:
            if encoding not in self._by_encoding:
                body = compress(self._load(), encoding, HIGH_LEVELS) if encoding else self._load()
                self._by_encoding[encoding] = body, fingerprint(body)
        body, tag = self._by_encoding[encoding]
        headers = {"Cache-Control": caching, "ETag": f'"{tag}"', "Vary": "Accept-Encoding"}
        if flask.request.if_none_match.contains_weak(tag):
            return flask.Response(status=304, headers=headers, mimetype=self._mimetype)
        if encoding:
            headers["Content-Encoding"] = encoding
        return flask.Response(body, headers=headers, mimetype=self._mimetype)


def compress_answer(response: flask.Response) -> flask.Response:
    """Compress JSON that was made for this request. Fixed content, which has an ETag, is left."""
    if "ETag" in response.headers or not response.is_json:
        return response
    if (response.content_length or 0) >= SMALLEST_BYTES and (encoding := _accepted_encoding()):
        response.set_data(compress(response.get_data(), encoding, FAST_LEVELS))
        response.headers.extend({"Content-Encoding": encoding, "Vary": "Accept-Encoding"})
    return response


def compress(content: bytes, encoding: str, levels: dict[str, int]) -> bytes:
    if encoding == "gzip":
        return gzip.compress(content, levels[encoding], mtime=0)
    import brotli  # here, so that the app can answer without it when nothing asks for Brotli

    return bytes(brotli.compress(content, quality=levels[encoding]))


def _accepted_encoding() -> str | None:
    return flask.request.accept_encodings.best_match(("br", "gzip"))
