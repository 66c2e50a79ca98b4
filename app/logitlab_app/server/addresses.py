"""Where other machines can reach this server."""

import ipaddress
import socket

import psutil
from starlette.requests import HTTPConnection

from logitlab_app.server.guard import is_loopback

_EVERY_ADDRESS = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses(family: socket.AddressFamily) -> list[str]:
    """Those that another machine's browser can open, the likeliest first."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = (
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == family
    )
    # A link-local IPv6 address needs an interface's name, which browsers do not take.
    usable = [
        address
        for address in addresses
        if not address.is_loopback and not (address.version == 6 and address.is_link_local)
    ]
    # A machine is number 1 on the networks that it makes for containers and virtual machines.
    usable.sort(key=lambda address: (address.is_link_local, address.packed[-1] == 1))
    return [str(address) for address in usable]


def network_origin(connection: HTTPConnection, listening_on: str) -> str:
    """For links that are copied on the server's own machine; empty if there is none to give.

    Behind a proxy or a container's port, this machine's addresses are not the ones to use.
    """
    name, client = connection.url.hostname or "", connection.client
    is_local = (is_loopback(name) or name in _EVERY_ADDRESS) and client and is_loopback(client.host)
    if listening_on not in _EVERY_ADDRESS or not is_local or connection.scope.get("root_path"):
        return ""
    addresses = network_addresses(_EVERY_ADDRESS[listening_on])
    return origin(addresses[0], connection.scope["server"][1]) if addresses else ""
