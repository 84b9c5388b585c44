"""The content security policy and the usual headers."""

import flask
from dash import Dash

EVERYWHERE = {"X-Content-Type-Options": "nosniff"}
DOCUMENT_TYPES = ("text/html", "image/svg+xml")


def register(app: Dash) -> None:
    on_documents = {
        "Content-Security-Policy": _policy(app),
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


def _policy(app: Dash) -> str:
    """The policy has no frame-ancestors, on purpose: any course page may embed the playground."""
    directives = [
        "default-src 'self'",
        " ".join(["script-src 'self'", *app.csp_hashes()]),
        "style-src 'self' 'unsafe-inline'",  # Dash and Plotly insert style elements
        "img-src 'self' data: blob:",
        "connect-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'self'",
    ]
    return "; ".join(directives)
