"""Live rooms, over HTTP."""

import time

import flask
from dash import Dash

from ..room import limits
from ..room.rooms import Rooms
from ..room.routes import answer_guest, host_route
from ..runtime import uploads
from . import api
from .network import hosts_for_visitor
from .room_store import SharedStore


def register(app: Dash) -> None:
    rooms = Rooms(SharedStore(), time.time)
    uploads.lenders[:] = [rooms.lend]
    api.register(app, [host_route(rooms, _address, hosts_for_visitor)])
    largest = limits.GUEST_REQUEST_BYTES
    api.add_route(app, "room-guest", lambda body: answer_guest(rooms, _address(), body), largest)


def _address() -> str:
    """The last in X-Forwarded-For is what the nearest proxy saw. It only bounds wrong codes."""
    return next(reversed(flask.request.access_route), "")[:60]
