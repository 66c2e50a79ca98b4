import socket
from types import SimpleNamespace

import pytest

from logitlab_app.command import main
from logitlab_app.server.addresses import network_addresses


def test_a_taken_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as stopped:
        main(["--no-browser", "--port", str(taken.getsockname()[1])])
    assert "Try another --port" in stopped.value.code
    assert "\n" not in stopped.value.code


def test_only_addresses_that_others_can_open_are_printed(monkeypatch):
    interfaces = {
        "loop": ["127.0.0.1", "::1"],
        "wifi": ["192.0.2.7", "2001:db8::7", "fe80::7%wifi"],
        "dead": ["192.0.2.8", "2001:db8::8"],
    }

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(address=address, family=family)

    entries = {name: list(map(entry, addresses)) for name, addresses in interfaces.items()}
    states = {name: SimpleNamespace(isup=name != "dead") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    assert network_addresses(socket.AF_INET) == ["192.0.2.7"]
    assert network_addresses(socket.AF_INET6) == ["2001:db8::7"]
