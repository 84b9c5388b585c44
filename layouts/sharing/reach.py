"""Who can open a page's address."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Reach:
    address: str
    # "unconnected": the server is open to the network, but this computer has no address there.
    who: Literal["anyone", "network", "computer", "unconnected"]


def is_this_computer(host: str | None) -> bool:
    """Whether a name or address means the computer that it is used on, as "localhost" does."""
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def widest_reach(address: str, network_hosts: Sequence[str] | None) -> Reach:
    """`network_hosts` are the server's other "host:port"s, or None if it is not open to others."""
    parts = urlsplit(address)
    if not is_this_computer(parts.hostname):
        return Reach(address, "anyone")
    if not network_hosts:
        return Reach(address, "computer" if network_hosts is None else "unconnected")
    return Reach(parts._replace(scheme="http", netloc=network_hosts[0]).geturl(), "network")
