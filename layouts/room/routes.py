"""What a room's pages ask for."""

from collections.abc import Callable
from typing import Any

from ..runtime.routes import Route
from ..sharing.reach import widest_reach
from ..sharing.share import NO_PHONES, SAME_NETWORK, qr_code
from ..state.fields import validated
from .requests import GuestRequest, HostRequest, TallyRequest
from .rooms import Rooms
from .tally import tally

ROUTES: list[Route[Any]] = [Route("tally", TallyRequest, tally)]


def host_route(
    rooms: Rooms, address: Callable[[], str], network_hosts: Callable[[], list[str] | None]
) -> Route[HostRequest]:
    """`address` is the visitor's, and `network_hosts` are the server's."""

    def host(request: HostRequest) -> dict[str, Any]:
        reply = rooms.host(request, address())
        if request.showing and "code" in reply:
            reach = widest_reach(f"{request.showing.address}join", network_hosts())
            link = f"{reach.address}/{reply['code']}"
            reply["share"] = {
                "link": link,
                "typed": reach.address.partition("://")[2],
                "code": qr_code(link),
                "note": SAME_NETWORK if reach.who == "network" else "",
                "warning": NO_PHONES.get(reach.who),
            }
        return reply

    return Route("room-host", HostRequest, host)


def answer_guest(rooms: Rooms, address: str, body: bytes) -> dict[str, Any]:
    """Every phone asks this once a second, so it carries no scene and waits in no queue."""
    return rooms.guest(validated(GuestRequest, body, "This answer"), address)
