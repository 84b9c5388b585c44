"""The content security policy and the usual headers."""

import base64
import hashlib

import flask
from dash import Dash

EVERYWHERE = {"X-Content-Type-Options": "nosniff"}
DOCUMENT_TYPES = ("text/html", "image/svg+xml")


def register(app: Dash) -> None:
    on_documents = {
        "Content-Security-Policy": policy(app),
        "Referrer-Policy": "no-referrer",
        "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    }

    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.extend(EVERYWHERE)
        if response.mimetype in DOCUMENT_TYPES:
            response.headers.extend(on_documents)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    app.server.after_request(add_headers)


def policy(app: Dash, *scripts: str) -> str:
    """`scripts` are inline ones to allow. Any course page may embed us, so no frame-ancestors."""
    digests = (
        base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in scripts
    )
    inline = [*app.csp_hashes(), *(f"'sha256-{digest}'" for digest in digests)]
    directives = [
        "default-src 'self'",
        " ".join(["script-src 'self'", *inline]),
        "style-src 'self' 'unsafe-inline'",  # Dash and Plotly insert style elements
        "img-src 'self' data: blob:",
        "connect-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'self'",
    ]
    return "; ".join(directives)
