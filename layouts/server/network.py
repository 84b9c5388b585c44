"""This computer's addresses on its networks. They are read from the system: nothing is sent."""

import ipaddress
import socket
from urllib.parse import urlsplit

import flask

from ..sharing.reach import is_this_computer

# A Flask setting: a function that lists this server's addresses. Only the command sets it.
NETWORK_HOSTS = "NETWORK_HOSTS"

# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "veth"),
    *("vbox", "virbr", "virtualbox", "vmnet", "vmware"),
    *("ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)
WIRELESS = ("wl", "wi-fi")


def network_addresses() -> list[str]:
    """The IPv4 addresses that others may reach, Wi-Fi first."""
    import psutil  # only the command needs it, and only with --host 0.0.0.0

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower(), ipaddress.ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: not pair[0].startswith(WIRELESS))
    return [
        str(address)
        for name, address in found
        if not (name.startswith(VIRTUAL) or address.is_loopback or address.is_link_local)
    ]


def hosts_for_visitor() -> list[str] | None:
    """The server's network addresses, or None unless the browser runs on the same computer."""
    find = flask.current_app.config.get(NETWORK_HOSTS)
    if not find or not is_this_computer(flask.request.remote_addr):
        return None
    return find() if is_this_computer(urlsplit(flask.request.host_url).hostname) else None
